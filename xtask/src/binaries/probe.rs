//! Running the shipped binaries. One C program bakes generated meshes and a face map, and prints a
//! hash of every result. Each platform must print what this machine's own build prints.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::platform::Platform;
use crate::tools;

const MINGW: &str = "x86_64-w64-mingw32-gcc-win32";
const PACKAGES: [&str; 8] = [
    "emscripten",
    "gcc",
    "gcc-aarch64-linux-gnu",
    "gcc-mingw-w64-x86-64-win32",
    "libc6-dev-arm64-cross",
    "nodejs",
    "qemu-user",
    "wine64",
];

/// Builds the probe against `library` in the shell's folder, runs it and returns what it printed.
type Runner = fn(&Shell, PathBuf) -> Result<String>;

pub fn compare(sh: &Shell) -> Result<()> {
    tools::apt(sh, &PACKAGES)?;
    let own_build = crate::csharp::build_library(sh, "dev")?.join("libinkhull.so");
    let expected = run(sh, linux, own_build)?;
    // The library chooses its vector width by the CPU, and must give the same bytes at each.
    let runners: [(Platform, &str, Runner); 6] = [
        (Platform::Linux, "on this CPU", linux),
        (Platform::Linux, "with SSE2 only", |sh, library| {
            emulated(sh, library, "qemu64,-sse3")
        }),
        (Platform::Linux, "with AVX2 at most", |sh, library| {
            emulated(
                sh,
                library,
                "qemu64,+ssse3,+sse4.1,+sse4.2,+popcnt,+xsave,+avx,+avx2,+fma,+f16c,+bmi1,+bmi2",
            )
        }),
        (Platform::Windows, "under Wine", wine),
        (Platform::Android, "under qemu", android),
        (Platform::WebGl, "under node", node),
    ];
    for (platform, place, runner) in runners {
        let asset = format!("{} {place}", platform.asset());
        let printed =
            run(sh, runner, platform.binary()).with_context(|| format!("{asset} did not run"))?;
        let pairs = printed.lines().zip(expected.lines());
        let differences: Vec<&str> = pairs
            .filter_map(|(line, wanted)| (line != wanted).then_some(line))
            .collect();
        ensure!(
            printed == expected,
            "{asset} gives other bytes for:\n{}",
            differences.join("\n")
        );
        let results = expected.lines().count();
        println!("{asset}: ran, with the same bytes in all {results} results");
    }
    Ok(())
}

fn run(sh: &Shell, runner: Runner, library: PathBuf) -> Result<String> {
    let scratch = sh.create_temp_dir()?;
    let _inside = sh.push_dir(scratch.path());
    // The same number everywhere, so that a machine with one core still runs the threaded path.
    let _threads = sh.push_env("RAYON_NUM_THREADS", "3");
    // Cargo points this at its own build of the library.
    let _libraries = sh.push_env("LD_LIBRARY_PATH", ".");
    let printed = runner(sh, library)?;
    ensure!(printed.ends_with("done"), "the probe stopped early");
    Ok(printed.replace("\r\n", "\n"))
}

fn source(name: &str) -> PathBuf {
    tools::root().join("xtask/src/binaries/probe").join(name)
}

/// The C compiler's arguments. Fused arithmetic would give each CPU other meshes to bake.
fn probe() -> [String; 5] {
    [
        "-O1".to_owned(),
        "-Werror".to_owned(),
        "-ffp-contract=off".to_owned(),
        format!("-I{}/include", tools::root().display()),
        source("probe.c").display().to_string(),
    ]
}

fn link_for_linux(sh: &Shell, library: PathBuf) -> Result<PathBuf> {
    sh.copy_file(library, "libinkhull.so")?;
    let (probe, here) = (probe(), sh.current_dir());
    cmd!(sh, "gcc {probe...} libinkhull.so -lm -o probe").read()?;
    Ok(here.join("probe"))
}

fn linux(sh: &Shell, library: PathBuf) -> Result<String> {
    Ok(sh.cmd(link_for_linux(sh, library)?).read()?)
}

fn emulated(sh: &Shell, library: PathBuf, cpu: &str) -> Result<String> {
    let probe = link_for_linux(sh, library)?;
    Ok(cmd!(sh, "qemu-x86_64 -cpu {cpu} {probe}").read()?)
}

fn wine(sh: &Shell, library: PathBuf) -> Result<String> {
    sh.copy_file(library, "inkhull.dll")?;
    let probe = probe();
    cmd!(sh, "{MINGW} {probe...} inkhull.dll -o probe.exe").read()?;
    Ok(under_wine(sh, "probe.exe")?.read()?)
}

/// The command that runs a Windows `program` in the shell's folder.
pub fn under_wine<'a>(sh: &'a Shell, program: &str) -> Result<Cmd<'a>> {
    tools::apt(sh, &["gcc-mingw-w64-x86-64-win32", "wine64"])?;
    let random = source("bcryptprimitives.c");
    cmd!(sh, "{MINGW} -shared {random} -o bcryptprimitives.dll").read()?;
    Ok(cmd!(sh, "/usr/lib/wine/wine64 {program}")
        .env("WINEPREFIX", tools::cache()?.join("wine"))
        .env("WINEDEBUG", "-all")
        // Wine would otherwise offer to download .NET and a browser, and add menu entries.
        .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe="))
}

fn android(sh: &Shell, library: PathBuf) -> Result<String> {
    sh.copy_file(library, "libinkhull.so")?;
    let (gcc, probe, bionic) = ("aarch64-linux-gnu-gcc", probe(), source("bionic.c"));
    sh.write_file("empty.c", "")?;
    for name in ["libc.so", "libdl.so"] {
        cmd!(sh, "{gcc} -shared empty.c -o {name}").read()?;
    }
    cmd!(
        sh,
        "{gcc} {probe...} {bionic} libinkhull.so -Wl,-rpath-link,. -lm -o probe"
    )
    .read()?;
    Ok(cmd!(sh, "qemu-aarch64 -L /usr/aarch64-linux-gnu probe").read()?)
}

/// The stack is as small as the newer Emscriptens make it by default.
fn node(sh: &Shell, library: PathBuf) -> Result<String> {
    let probe = probe();
    cmd!(
        sh,
        "emcc {probe...} {library} -o probe.js -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME
            -sWASM_ASYNC_COMPILATION=0 -sTOTAL_STACK=65536 -sSTACK_OVERFLOW_CHECK=2"
    )
    .env("NODE_PATH", "/usr/share/nodejs")
    .read()?;
    Ok(cmd!(sh, "node probe.js").read()?)
}
