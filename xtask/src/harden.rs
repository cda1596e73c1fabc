//! Fuzzing under AddressSanitizer, and the C caller under valgrind.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::tools;

const CARGO_FUZZ: &str = "cargo-fuzz@0.13.2";

#[derive(clap::Args)]
pub struct Args {
    /// What to run [default: all]
    checks: Vec<Check>,
    /// How long each fuzzer runs
    #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

/// All but the first are named after their file in fuzz/fuzz_targets.
#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Check {
    /// The C program of the tests, with the release library
    Valgrind,
    /// Arguments of the bake's C ABI
    Abi,
    /// Small meshes, through the invariant checker
    Meshes,
    /// Masks, stored maps and file names, given to the face map's C ABI
    Masks,
    /// Meshes given to it
    Faces,
    /// PNG files given as masks
    MaskFiles,
    /// Files given to `bake` and `preview`
    Gltf,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    for check in tools::named_or_all(&args.checks) {
        let value = check.to_possible_value().context("no check is hidden")?;
        println!("\n== {}", value.get_name());
        match check {
            Check::Valgrind => valgrind(sh),
            _ => fuzz(sh, value.get_name(), args.seconds),
        }?;
    }
    Ok(())
}

fn valgrind(sh: &Shell) -> Result<()> {
    tools::apt(sh, &["valgrind"])?;
    let folder = crate::csharp::build_library(sh, "release")?;
    let program = folder.join("caller");
    let compile = "-g -Iinclude tests/c/caller.c -linkhull -lm".split(' ');
    cmd!(sh, "cc {compile...} -L{folder} -o {program}").run()?;
    // The pool's threads live until the process ends, so their memory is only "possibly" lost.
    let leaks = [
        "--leak-check=full",
        "--show-leak-kinds=definite",
        "--errors-for-leak-kinds=definite",
    ];
    cmd!(sh, "valgrind --error-exitcode=1 {leaks...} {program}")
        .env("LD_LIBRARY_PATH", &folder)
        .run()?;
    Ok(())
}

/// What a run learns is kept in target/fuzz, for the next to start from. So is a failing input.
fn fuzz(sh: &Shell, target: &str, seconds: u32) -> Result<()> {
    tools::apt(sh, &["g++"])?;
    let tool = tools::once("cargo-fuzz", CARGO_FUZZ, |folder| {
        Ok(cmd!(
            sh,
            "cargo install --locked --debug --root {folder} {CARGO_FUZZ}"
        )
        .run()?)
    })?
    .join("bin/cargo-fuzz");
    let corpus = sh.create_dir(format!("target/fuzz/{target}"))?;
    let seeds = Some(PathBuf::from("fuzz/seeds").join(target)).filter(|path| sh.path_exists(path));
    let limits = [
        "-timeout=60",
        "-max_len=16384",
        "-len_control=0",
        "-print_final_stats=1",
        "-print_funcs=0",
    ];
    let time = format!("-max_total_time={seconds}");
    cmd!(
        sh,
        "{tool} run --dev --target-dir target/fuzz/build {target} {corpus} {seeds...} -- {limits...} {time} -artifact_prefix={corpus}-"
    )
    // Sanitizers are an unstable option of the compiler.
    .env("RUSTC_BOOTSTRAP", "1")
    // The sanitizer checks every access that the compiler has not removed.
    .env("CARGO_PROFILE_DEV_OPT_LEVEL", "2")
    .run()
    .with_context(|| format!("fuzzing {target} failed"))
}
