//! The C# checks without Unity: the package is compiled as Unity would split it, against the
//! stand-in in `tests/support/unity`, and its tests run under Mono against the real library.

mod assemblies;
mod docs;
mod folders;
mod players;
mod style;
mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::binaries::{self, Platform};
use assemblies::{Build, EDITOR, PLAYER};
use toolchain::Toolchain;

/// Runs every check but the corpus, or with a `filter` only the tests of that namespace, fixture or full name.
pub fn test(sh: &Shell, filter: Option<&str>) -> Result<()> {
    folders::check()?;
    let tools = Toolchain::install(sh)?;
    let library = build_library(sh, "dev")?;
    let editor = Build::package(&tools, &EDITOR)?.with_released_tests(&tools)?;
    let selection = filter.map_or("-exclude=Corpus".into(), |name| format!("-run={name}"));
    run_nunit(&tools, &editor, &library, &selection)?;
    if filter.is_none() {
        players::check(&tools, &library)?;
        docs::compile(&tools, &editor)?;
        style::check(&tools)?;
    }
    Ok(())
}

/// Runs the tests on real characters, which write their materials to `target/characters`.
pub fn corpus(sh: &Shell) -> Result<()> {
    let tools = Toolchain::install(sh)?;
    let library = build_library(sh, "dev")?;
    let editor = Build::package(&tools, &EDITOR)?;
    run_nunit(&tools, &editor, &library, "-include=Corpus")
}

/// Sets up characters and opens an old project with a package's own C# and binary.
pub fn use_installed(sh: &Shell, package: &Path) -> Result<()> {
    let tools = Toolchain::install(sh)?;
    let build = Build::of(&tools, &EDITOR, package, package.with_extension("build"))?;
    let selection = "-run=Released,Inkhull.Editor.Tests.CharacterSetupTests";
    let plugins = package.join("Plugins/Linux");
    run_nunit(
        &tools,
        &build.with_released_tests(&tools)?,
        &plugins,
        selection,
    )
}

/// Times the C# entry points against the loops that they replace, and on whole jobs.
pub fn bench(sh: &Shell) -> Result<()> {
    let tools = Toolchain::install(sh)?;
    // The shipped library's compiler gives other times than this machine's.
    binaries::require_current(sh)?;
    let library = Platform::Linux.binary().with_file_name("");
    let sources = [
        "benches/csharp",
        "tests/support/unity/Editor/JsonUtility.cs",
        "tests/unity/Inkhull.Editor.Tests/Corpus/RealMeshes.cs",
        "tests/unity/Inkhull.Editor.Tests/Corpus/UnityYaml.cs",
    ];
    let program = Build::package(&tools, &PLAYER)?.program(&tools, "Bench", &sources)?;
    Ok(tools.mono(&program, &library).run()?)
}

/// Returns the folder that holds the built library.
pub fn build_library(sh: &Shell, profile: &str) -> Result<PathBuf> {
    cmd!(sh, "cargo build -q --locked -p inkhull --profile {profile}").run()?;
    Ok(target_folder().join(profile.replace("dev", "debug")))
}

pub fn target_folder() -> PathBuf {
    crate::tools::root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

fn run_nunit(tools: &Toolchain, build: &Build, library: &Path, selection: &str) -> Result<()> {
    let output = tools
        .nunit(library)
        .arg(selection)
        .args(&build.tests)
        .ignore_status()
        .output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    print!("{report}{}", String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "C# tests failed");

    // NUnit also succeeds when it finds no test, or passes over some.
    let count = |label: &str| -> Result<u32> {
        let (_, rest) = report.split_once(label).context("NUnit gave no summary")?;
        Ok(rest.split(',').next().unwrap_or(rest).trim().parse()?)
    };
    ensure!(count("Tests run:")? > 0, "no C# test ran");
    let passed_over = count("Not run:")? + count("Inconclusive:")?;
    ensure!(passed_over == 0, "{passed_over} C# tests gave no result");
    Ok(())
}
