//! The native libraries in the Unity package: building them, and checking the committed ones.

pub mod cli;
mod importer;
mod inspect;
mod platform;
mod probe;
mod recipe;
mod record;

use std::thread;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::metas;
pub use platform::Platform;
pub use recipe::Toolchain;
use record::Record;
pub use record::dependencies;

#[derive(clap::Args)]
pub struct Args {
    /// Discard what earlier builds left in the cache
    #[arg(long)]
    fresh: bool,
}

pub fn build(sh: &Shell, args: &Args) -> Result<()> {
    let toolchain = Toolchain::install(sh)?;
    if args.fresh {
        sh.remove_path(&toolchain.builds)?;
    }
    sh.create_dir(&toolchain.builds)?;
    let (library, exports) = (Record::of_library(sh)?, exports(sh)?);
    let sources = library.digest();
    // Whole-program optimisation keeps to one core, so the platforms run side by side.
    let build = |platform| {
        recipe::build(&toolchain, platform, &sources, &exports)
            .with_context(|| format!("could not build for {platform:?}"))
    };
    let binaries = thread::scope(|scope| {
        let threads = Platform::ALL.map(|platform| scope.spawn(move || build(platform)));
        threads.map(|thread| thread.join().expect("a build panicked"))
    });
    if Record::of_library(sh)?.digest() != sources {
        // The archives are kept under the digest of sources that they may not be made from.
        for triple in Platform::ALL.into_iter().flat_map(Platform::triples) {
            sh.remove_path(toolchain.builds.join(triple))?;
        }
        bail!("the sources changed during the build: run it again");
    }
    let binaries: Vec<Vec<u8>> = binaries.into_iter().collect::<Result<_>>()?;

    for (platform, bytes) in Platform::ALL.into_iter().zip(binaries) {
        sh.write_file(platform.binary(), bytes)?;
        sh.write_file(meta_path(platform), importer::meta(platform))?;
    }
    metas::write()?;
    inspect::all(sh, &exports)?;
    library.with_recipe_and_binaries()?.save(sh)
}

pub fn check(sh: &Shell) -> Result<()> {
    require_current(sh)?;
    for platform in Platform::ALL {
        let meta = meta_path(platform);
        ensure!(
            sh.read_file(&meta)? == importer::meta(platform),
            "{meta} differs from the settings in xtask/src/binaries/importer.rs"
        );
    }
    inspect::all(sh, &exports(sh)?)?;
    probe::compare(sh)
}

/// Fails unless the binaries are the ones that today's sources were built into.
pub fn require_current(sh: &Shell) -> Result<()> {
    let record = Record::of_library(sh)?.with_recipe_and_binaries()?;
    record.require_saved(sh)
}

fn meta_path(platform: Platform) -> String {
    format!("unity-package/{}.meta", platform.asset())
}

/// The functions that the C header declares, sorted.
fn exports(sh: &Shell) -> Result<Vec<String>> {
    let header = sh.read_file("include/inkhull.h")?;
    let mut names: Vec<String> = (header.lines())
        .filter(|line| line.starts_with(char::is_alphabetic))
        .filter_map(|line| Some(line[line.find("inkhull_")?..].split_once('(')?.0.to_owned()))
        .collect();
    names.sort();
    ensure!(!names.is_empty(), "include/inkhull.h declares no function");
    Ok(names)
}
