//! The benchmarks behind docs/benchmarks.md.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{binaries, csharp, gallery, tools};

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    Quality,
    Bake,
    FaceMap,
    Csharp,
    Cli,
}

#[derive(clap::Args)]
pub struct Args {
    /// The one to run
    suite: Option<Suite>,
    /// For `quality`: the models to measure, and `--pictures FOLDER`. For `bake`: the tables
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<String>,
}

pub fn run(sh: &Shell, Args { suite, arguments }: &Args) -> Result<()> {
    ensure!(
        arguments.is_empty() || matches!(suite, Some(Suite::Quality | Suite::Bake)),
        "only `bench quality` and `bench bake` take arguments"
    );
    for suite in tools::named_or_all(suite.as_slice()) {
        match suite {
            Suite::Quality => quality(sh, arguments)?,
            Suite::Bake => run_as_shipped(sh, "inkhull-bench-bake", arguments)?,
            Suite::FaceMap => run_as_shipped(sh, "inkhull-bench-face-map", &[])?,
            Suite::Csharp => csharp::bench(sh)?,
            Suite::Cli => cli(sh)?,
        }
    }
    Ok(())
}

/// With the compiler and the profile of the shipped libraries. Another compiler gives other times.
fn run_as_shipped(sh: &Shell, package: &str, arguments: &[String]) -> Result<()> {
    let rustc = binaries::Toolchain::install(sh)?.rust.join("bin/rustc");
    let run = cmd!(
        sh,
        "cargo run --profile dist -p {package} -- {arguments...}"
    );
    Ok(run.env("RUSTC", rustc).run()?)
}

fn quality(sh: &Shell, arguments: &[String]) -> Result<()> {
    cmd!(
        sh,
        "cargo run -q -p inkhull-bench-quality -- {arguments...}"
    )
    .run()?;
    let vita = "../shared/characters/Vita.glb";
    if arguments.is_empty() && sh.path_exists(vita) {
        gallery::draw(sh, &["--sheet", "dark", vita].map(String::from))?;
    }
    Ok(())
}

/// Times the command line from its start to its end, on the real characters.
fn cli(sh: &Shell) -> Result<()> {
    const RUNS: usize = 15;
    if !sh.path_exists("../shared/characters") {
        println!("NOT RUN: the characters need ../shared");
        return Ok(());
    }
    cmd!(sh, "cargo build -q --release -p inkhull-cli").run()?;
    let program = csharp::target_folder().join("release/inkhull-cli");
    let scratch = sh.create_temp_dir()?;
    println!("| File | MB | `inkhull-cli bake`, ms |\n|---|--:|--:|");
    for name in ["Vita.glb", "SeedSan.glb"] {
        let input = format!("../shared/characters/{name}");
        let mut times = Vec::new();
        for run in 0..RUNS {
            let (output, start) = (scratch.path().join(format!("{run}{name}")), Instant::now());
            cmd!(sh, "{program} bake {input} -o {output}").output()?;
            times.push(start.elapsed());
        }
        times.sort();
        let megabytes = sh.read_binary_file(input)?.len() as f64 / 1e6;
        println!(
            "| {name} | {megabytes:.1} | {} |",
            times[RUNS / 2].as_millis()
        );
    }
    Ok(())
}
