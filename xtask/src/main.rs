//! The project's tasks: `cargo xtask --help`.

mod bench;
mod binaries;
mod blender;
mod csharp;
mod gallery;
mod harden;
mod header;
mod metas;
mod package;
mod rust;
mod tools;
mod workflows;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what the checks need, and run all of them or the ones named
    Test { parts: Vec<Part> },
    /// Compile the C# and run its tests under Mono
    Csharp {
        /// Only the tests with this name or namespace
        filter: Option<String>,
    },
    /// Run all the benchmarks, or the one named
    Bench(bench::Args),
    /// Draw models through the shipped shaders, unbaked beside baked, into target/gallery
    #[command(disable_help_flag = true)]
    Gallery {
        /// The models, and the options that `--help` lists
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Fuzz the C ABI, the mask input and the glTF path, and run valgrind
    Harden(harden::Args),
    /// Write include/inkhull.h
    Header,
    /// Write the .meta files that the Unity package lacks
    Metas,
    /// Build the Unity package's native libraries
    Binaries(binaries::Args),
    /// Build the command line tool for Windows, macOS and Linux, into target/cli
    Cli,
    /// Pack the UPM tarball
    Package,
    /// Pack the Blender extension
    Blender,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    Lint,
    Header,
    Metas,
    Workflows,
    Rust,
    Corpus,
    Csharp,
    Binaries,
    Package,
    Blender,
}

fn test(sh: &Shell, parts: &[Part]) -> Result<()> {
    for part in tools::named_or_all(parts) {
        println!("\n== {part:?}");
        match part {
            Part::Lint => rust::lint(sh),
            Part::Header => header::check(),
            Part::Metas => metas::check(),
            Part::Workflows => workflows::check(sh),
            Part::Rust => rust::test(sh),
            Part::Corpus => corpus(sh),
            Part::Csharp => csharp::test(sh, None),
            Part::Binaries => binaries::check(sh),
            Part::Package => package::check(sh),
            Part::Blender => blender::check(sh),
        }
        .with_context(|| format!("the {part:?} checks failed"))?;
    }
    Ok(())
}

/// Runs the tests that read real models, masks and characters, which are not part of the project.
fn corpus(sh: &Shell) -> Result<()> {
    if !tools::root().join("../shared").is_dir() {
        println!("NOT RUN: the corpus tests need the real models and masks in ../shared");
        return Ok(());
    }
    csharp::corpus(sh)?;
    rust::corpus(sh)
}

fn main() -> Result<()> {
    let task = Task::parse();
    ensure!(
        cfg!(target_os = "linux") || matches!(task, Task::Header | Task::Metas),
        "this task needs x86-64 Debian, which may be in WSL or Docker. `cargo test` runs here."
    );
    let sh = Shell::new()?;
    sh.change_dir(tools::root());
    match task {
        Task::Test { parts } => test(&sh, &parts),
        Task::Csharp { filter } => csharp::test(&sh, filter.as_deref()),
        Task::Bench(args) => bench::run(&sh, &args),
        Task::Gallery { arguments } => gallery::draw(&sh, &arguments),
        Task::Harden(args) => harden::run(&sh, &args),
        Task::Header => header::write(),
        Task::Metas => metas::write(),
        Task::Binaries(args) => binaries::build(&sh, &args),
        Task::Cli => binaries::cli::pack(&sh),
        Task::Package => package::pack(&sh),
        Task::Blender => blender::pack(&sh),
    }
}
