//! Packing the UPM tarball, and installing the project in each way that a user can.

mod notices;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::binaries::{self, Platform};
use crate::csharp::Toolchain;
use crate::{metas, tools};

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
    let csharp = Toolchain::install(sh)?;
    let outside = sh.create_temp_dir()?;
    let outside = outside.path();

    let tarball = tarball(sh, outside)?;
    cmd!(sh, "tar -xf {tarball} -C {outside}").run()?;
    bake_with(&csharp, &outside.join("package")).context("the tarball is unfit")?;

    // With the line endings that Git for Windows would choose.
    let url = snapshot(sh, outside)?;
    cmd!(
        sh,
        "git clone -q -c core.autocrlf=true {url} {outside}/clone"
    )
    .run()?;
    bake_with(&csharp, &outside.join("clone/unity-package")).context("the clone is unfit")?;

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

/// Checks that `package` arrived whole, then bakes with its C# and its binary alone.
fn bake_with(csharp: &Toolchain, package: &Path) -> Result<()> {
    let arrived = contents(package)?;
    for (name, bytes) in contents(&tools::root().join("unity-package"))? {
        let whole = arrived.get(&name) == Some(&bytes);
        ensure!(whole, "{} is missing or altered", name.display());
    }
    let is_core =
        |name: &PathBuf| name.starts_with("Core") && name.extension() == Some("cs".as_ref());
    let core = arrived.into_keys().filter(is_core);
    let mut sources: Vec<PathBuf> = core.map(|name| package.join(name)).collect();
    sources.push(tools::root().join("xtask/src/package/Consumer.cs"));
    let program = package.with_file_name("Consumer.exe");
    csharp.compile(&program, &sources, &["-unsafe".into()])?;
    let binary = package.join(Platform::Linux.asset());
    let plugins = binary.parent().context("the binary has a folder")?;
    Ok(csharp.mono(&program, plugins).arg(&binary).run()?)
}

fn contents(folder: &Path) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(folder)?.to_owned(), fs::read(&path)?);
        }
    }
    Ok(files)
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
    cmd!(sh, "{outside}/bin/inkhull-cli demo -o demo.png").run()?;
    let picture = sh.read_binary_file("demo.png")?;
    // A blank picture of that size compresses to a few kilobytes.
    ensure!(
        picture.starts_with(b"\x89PNG") && picture.len() > 20_000,
        "the installed command drew no demo"
    );
    Ok(())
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
