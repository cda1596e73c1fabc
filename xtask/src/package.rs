//! Packing the UPM tarball, and installing the project in each way that a user can.

mod notices;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::{binaries, csharp, metas, tools};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SNAPSHOT: &str = "inkhull-snapshot";

pub fn pack(sh: &Shell) -> Result<()> {
    binaries::require_current(sh)?;
    metas::check()?;
    let tarball = tarball(sh, &sh.create_dir("target")?)?;
    println!("wrote {}", tarball.display());
    Ok(())
}

pub fn check(sh: &Shell) -> Result<()> {
    check_manifest(sh)?;
    notices::check(sh)?;
    let outside = sh.create_temp_dir()?;
    let outside = outside.path();

    let tarball = tarball(sh, outside)?;
    cmd!(sh, "tar -xf {tarball} -C {outside}").run()?;
    check_copy(sh, &outside.join("package")).context("the tarball is unfit")?;

    // With the line endings that Git for Windows would choose.
    let url = snapshot(sh, outside)?;
    cmd!(
        sh,
        "git clone -q -c core.autocrlf=true {url} {outside}/clone"
    )
    .run()?;
    check_copy(sh, &outside.join("clone/unity-package")).context("the clone is unfit")?;

    install_cli(sh, &url, outside)
}

fn check_manifest(sh: &Shell) -> Result<()> {
    let _inside = sh.push_dir("unity-package");
    let manifest: Value = serde_json::from_str(&sh.read_file("package.json")?)?;
    ensure!(
        manifest["version"] == VERSION
            && (sh.read_file("CHANGELOG.md")?).contains(&format!("\n## {VERSION}\n")),
        "package.json and CHANGELOG.md must both have version {VERSION}"
    );
    ensure!(
        sh.read_file("LICENSE.md")? == sh.read_file("../LICENSE")?,
        "the package's LICENSE.md differs from the project's LICENSE"
    );
    for sample in manifest["samples"].as_array().context("no samples")? {
        let path = sample["path"].as_str().context("a sample has no path")?;
        ensure!(sh.path_exists(path), "the sample {path} is missing");
    }
    Ok(())
}

/// Writes the tarball into `folder`, in npm's layout and with nothing of this machine or moment.
fn tarball(sh: &Shell, folder: &Path) -> Result<PathBuf> {
    let tarball = folder.join(format!("com.inkhull.outline-{VERSION}.tgz"));
    cmd!(
        sh,
        "tar -czf {tarball} --format=ustar --sort=name --mtime=2000-01-01Z --mode=a=rX,u+w
            --owner=0 --group=0 --numeric-owner --transform=s/^unity-package/package/ unity-package"
    )
    .quiet()
    .run()?;
    Ok(tarball)
}

/// Commits the files as they are now to a repository in `folder`, and returns its URL. A clone of
/// the checkout itself would test the last commit instead.
fn snapshot(sh: &Shell, folder: &Path) -> Result<String> {
    let repository = folder.join(SNAPSHOT);
    cmd!(sh, "git init -q --bare {repository}").run()?;
    let git = || {
        cmd!(sh, "git --git-dir={repository} --work-tree=.")
            .args(["-c", "user.name=xtask", "-c", "user.email="])
            .quiet()
    };
    git().args(["add", "--all"]).run()?;
    git()
        .args(["commit", "-qm", "Snapshot", "--no-gpg-sign"])
        .run()?;
    Ok(format!("file://{}", repository.display()))
}

/// Checks that `package` arrived whole, and works.
fn check_copy(sh: &Shell, package: &Path) -> Result<()> {
    cmd!(sh, "diff -rq unity-package {package}").run()?;
    csharp::use_installed(sh, package)
}

fn install_cli(sh: &Shell, url: &str, outside: &Path) -> Result<()> {
    let _outside = sh.push_dir(outside);
    let builds = tools::cache()?.join("install-builds");
    let installed = cmd!(
        sh,
        "cargo install -q --locked --git {url} inkhull-cli --root . --target-dir {builds}"
    )
    .run();
    remove_clones(sh)?;
    installed?;
    let program = outside.join("bin/inkhull-cli");
    binaries::cli::results(sh, "installed", || Ok(sh.cmd(&program))).map(drop)
}

/// Cargo would keep two copies of every snapshot in the user's home.
fn remove_clones(sh: &Shell) -> Result<()> {
    let git = Path::new(&sh.var("CARGO_HOME")?).join("git");
    let clones = WalkDir::new(git).min_depth(2).max_depth(2);
    for clone in clones.into_iter().flatten() {
        if clone.file_name().to_string_lossy().starts_with(SNAPSHOT) {
            sh.remove_path(clone.path())?;
        }
    }
    Ok(())
}
