//! The command line tool for people without Rust: an archive for each desktop system.

mod compile;
mod licences;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::{Platform, inspect, probe};
use crate::tools;
use compile::Compiler;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn pack(sh: &Shell) -> Result<()> {
    tools::apt(sh, &["zip"])?;
    let compiler = Compiler::install(sh)?;
    let windows = compiler.windows()?;
    inspect::program(sh, Platform::Windows, &windows)?;
    let linux = compiler.linux()?;
    inspect::program(sh, Platform::Linux, &linux)?;
    compare(sh, &windows, &linux)?;
    let macos = compiler.macos()?;
    inspect::program(sh, Platform::MacOs, &macos)?;

    sh.remove_path("target/cli")?;
    let folder = sh.create_dir("target/cli")?;
    let licences = licences::text(sh)?;
    for (system, program) in [("windows", windows), ("macos", macos), ("linux", linux)] {
        let staging = sh.create_temp_dir()?;
        sh.copy_file(program, staging.path())?;
        sh.copy_file("LICENSE", staging.path().join("LICENSE.txt"))?;
        let _inside = sh.push_dir(staging.path());
        sh.write_file("THIRD-PARTY.txt", &licences)?;
        let zip = folder.join(format!("inkhull-cli-{VERSION}-{system}.zip"));
        cmd!(sh, "zip -qrX {zip} .").quiet().run()?;
        println!("wrote {}", zip.display());
    }
    Ok(())
}

/// Runs both programs outside the checkout. They must bake to the same bytes.
fn compare(sh: &Shell, windows: &Path, linux: &Path) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let _inside = sh.push_dir(scratch.path());
    sh.copy_file(windows, "inkhull-cli.exe")?;
    let expected = results(sh, "linux", || Ok(sh.cmd(linux)))?;
    let found = results(sh, "windows", || probe::under_wine(sh, "inkhull-cli.exe"))?;
    ensure!(found == expected, "Windows and Linux bake to other bytes");
    println!("inkhull-cli.exe: ran under Wine, and baked the same bytes as on Linux");
    Ok(())
}

/// Runs each command, in a folder whose name is not ASCII. Returns the models and the map.
pub fn results<'a>(
    sh: &Shell,
    system: &str,
    program: impl Fn() -> Result<Cmd<'a>>,
) -> Result<Vec<Vec<u8>>> {
    let folder = PathBuf::from(format!("{system} 輪郭"));
    sh.create_dir(&folder)?;
    let run = |command: &str, input: Option<&str>, name: &str, mark: &[u8]| {
        let (input, output) = (
            input.map(|path| tools::root().join(path)),
            folder.join(name),
        );
        let command = program()?.arg(command).args(input).arg("-o").arg(&output);
        command.env("LC_ALL", "C.UTF-8").read()?;
        let bytes = sh.read_binary_file(output)?;
        let is_marked = bytes.windows(mark.len()).any(|part| part == mark);
        ensure!(is_marked, "{system} wrote a wrong {name}");
        Ok(bytes)
    };
    // A blank picture of that size compresses to a few kilobytes.
    let picture = run("demo", None, "demo.png", b"PNG")?;
    ensure!(picture.len() > 20_000, "{system} drew no demo");
    let masks = "unity-package/Samples~/FaceShadow/Masks";
    Ok(vec![
        run(
            "bake",
            Some("fuzz/seeds/gltf/draco.glb"),
            "baked.glb",
            b"COLOR_0",
        )?,
        run(
            "outline",
            Some("fuzz/seeds/gltf/meshopt.glb"),
            "lined.glb",
            b"Inkhull line",
        )?,
        run("face-map", Some(masks), "map.png", b"Inkhull face map")?,
    ])
}
