//! Compiling the library for one target.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use super::{Platform, Toolchain, apple};
use crate::tools;

/// The library as a static archive, optimised as a whole with its dependencies. It is compiled
/// again whenever `sources` or the options differ from the last time.
pub fn archive(
    toolchain: &Toolchain,
    platform: Platform,
    triple: &str,
    sources: &str,
) -> Result<PathBuf> {
    let (arguments, codegen) = options(platform);
    let flags = [remapped_paths(toolchain)?, codegen.join("\x1f")].join("\x1f");
    let oldest = apple::oldest_system(triple);
    let recipe = format!("{triple} {sources} {arguments:?} {flags:?} {oldest:?}");
    let folder = tools::once(&format!("cross-builds/{triple}"), &recipe, |folder| {
        let sh = toolchain.shell()?;
        let target = toolchain.builds.join(format!("{triple}.cargo"));
        sh.set_var("CARGO_TARGET_DIR", &target);
        sh.set_var("CARGO_ENCODED_RUSTFLAGS", flags.trim_end_matches('\x1f'));
        if let Some((variable, version)) = oldest {
            sh.set_var(variable, version);
        }
        if !arguments.is_empty() {
            // Allows the -Z options on a stable compiler.
            sh.set_var("RUSTC_BOOTSTRAP", "1");
        }
        let unit = format!("-q --locked -p inkhull --profile dist --target {triple}");
        let unit: &Vec<&str> = &unit.split(' ').collect();
        // Checkouts share the build folder, so cargo's file times prove nothing.
        cmd!(sh, "cargo clean {unit...}").quiet().run()?;
        cmd!(
            sh,
            "cargo rustc {unit...} --lib --crate-type staticlib {arguments...}"
        )
        .run()?;
        sh.create_dir(folder)?;
        Ok(sh.copy_file(target.join(triple).join("dist/libinkhull.a"), folder)?)
    })?;
    Ok(folder.join("libinkhull.a"))
}

/// Cargo's arguments and the compiler's.
fn options(platform: Platform) -> (&'static [&'static str], &'static [&'static str]) {
    match platform {
        // conda-forge has no standard library for Windows. That for macOS has the code that reads
        // backtraces, which would take the two CPUs' file over its size limit.
        Platform::Windows | Platform::WindowsArm64 | Platform::MacOs => (
            &[
                "-Zbuild-std=std,panic_unwind",
                "-Zbuild-std-features=panic-unwind",
            ],
            &[],
        ),
        // The plainest WebAssembly, which every Emscripten that Unity ships can link. Unwinding
        // would have to match the player's exception setting, so a panic aborts here.
        Platform::WebGl => (
            &[
                "--no-default-features",
                "-Zbuild-std=std,panic_abort",
                "-Zbuild-std-features=",
            ],
            &[
                "-Ctarget-cpu=mvp",
                "-Cpanic=abort",
                "-Crelocation-model=static",
                "-Zemscripten-wasm-eh=no",
            ],
        ),
        _ => (&[], &[]),
    }
}

/// Panic messages name source files. The checkout's own are relative already.
pub fn remapped_paths(toolchain: &Toolchain) -> Result<String> {
    let cargo = env::var("CARGO_HOME").context("run this task through cargo")?;
    let rust = toolchain.rust.join("lib/rustlib/src/rust");
    Ok(format!(
        "--remap-path-prefix={cargo}/registry/src=/crates\x1f--remap-path-prefix={}=/rust",
        rust.display()
    ))
}
