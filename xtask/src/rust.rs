//! Lints and tests of the Rust code, the shader rig included.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{gallery, tools};

pub fn lint(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    for code in [
        "--workspace --all-targets",
        "-p inkhull --no-default-features",
    ] {
        let code = code.split(' ');
        cmd!(sh, "cargo clippy --locked {code...} -- -D warnings").run()?;
    }
    Ok(())
}

/// The tests that need more than Rust are marked as ignored, with what they need.
pub fn test(sh: &Shell) -> Result<()> {
    cargo_test(sh, &["--include-ignored", "--skip", "corpus"])
}

pub fn corpus(sh: &Shell) -> Result<()> {
    cargo_test(sh, &["--ignored", "corpus"])
}

fn cargo_test(sh: &Shell, arguments: &[&str]) -> Result<()> {
    tools::apt(sh, &gallery::SHADER_RIG)?;
    // One of the CLI's tests draws with three.js.
    tools::apt(sh, &["chromium"])?;
    // The CLI's tests fetch Khronos's validator with npm, which need not be Debian's.
    if cmd!(sh, "npm --version").read().is_err() {
        tools::apt(sh, &["nodejs", "npm"])?;
    }
    Ok(cmd!(
        sh,
        "cargo test --locked --workspace --no-fail-fast -- {arguments...}"
    )
    .run()?)
}
