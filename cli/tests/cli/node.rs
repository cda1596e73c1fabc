//! Other people's programs, installed from npm on first use.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::program::finish;

/// Runs Node.js where it finds `package`, and returns what it printed.
pub fn run(package: &str, arguments: &[&OsStr]) -> String {
    let mut node = Command::new("node");
    let (code, printed) = finish(node.current_dir(install(package)).args(arguments));
    assert_eq!(code, Some(0), "{}", printed.err);
    printed.out
}

/// The folder whose `node_modules` holds `package`, given as name@version.
fn install(package: &str) -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(package.replace('@', "-"));
    fs::create_dir_all(&home).unwrap();
    // Some test runners start a process for each test.
    let lock = File::create(home.join("lock")).unwrap();
    lock.lock().unwrap();
    if !home.join("node_modules/.package-lock.json").exists() {
        let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
            .args("install --silent --no-audit --no-fund --ignore-scripts --prefix".split(' '))
            .arg(&home)
            .arg(package)
            .status();
        assert!(status.expect("these tests need Node.js and npm").success());
    }
    home
}
