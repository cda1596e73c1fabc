//! The package's `.meta` files. In a package added by git URL or tarball, Unity ignores any file
//! or folder that lacks one.

mod importer;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::tools;
pub use importer::FOOTER;

/// Writes the metas that are missing. One that exists is never touched.
pub fn write() -> Result<()> {
    write_missing(&tools::root().join("unity-package"))
}

pub fn check() -> Result<()> {
    let guids = guids(&tools::root().join("unity-package"))?;
    // Users' scenes, materials, graphs and assembly definitions refer to these.
    for line in fs::read_to_string(tools::root().join("tests/released/guids.txt"))?.lines() {
        let file = |path: &str| path.rsplit(['/', ' ']).next().map(str::to_owned);
        let now = guids.get(&line[..32]).and_then(|path| file(path));
        ensure!(now == file(line), "a released GUID has changed: {line}");
    }
    println!("{} assets, each with a GUID of its own", guids.len());
    Ok(())
}

/// Derived from the path, so that two branches adding one folder write the same file.
pub fn new_guid(name: &str) -> String {
    let hash = Sha256::digest(format!("com.inkhull.outline/{name}"));
    format!("{hash:x}")[..32].to_owned()
}

fn write_missing(package: &Path) -> Result<()> {
    for name in names(package)? {
        let meta = meta_of(package, &name);
        if !name.ends_with(".meta") && !meta.exists() {
            let text = importer::meta(&package.join(&name), &name, &new_guid(&name))?;
            fs::write(meta, text)?;
            println!("wrote {name}.meta");
        }
    }
    Ok(())
}

/// Each asset's path by its GUID, or an error listing all that is wrong with the metas.
fn guids(package: &Path) -> Result<BTreeMap<String, String>> {
    let mut guids = BTreeMap::new();
    let mut faults = Vec::new();
    for name in names(package)? {
        let path = package.join(&name);
        if let Some(asset) = name.strip_suffix(".meta") {
            if !package.join(asset).exists() {
                faults.push(format!("{name} has no asset"));
            }
            continue;
        }
        if path.is_dir() && fs::read_dir(&path)?.next().is_none() {
            faults.push(format!("{name} is an empty folder, which git drops"));
        }
        let Ok(meta) = fs::read_to_string(meta_of(package, &name)) else {
            faults.push(format!("{name} has no .meta: run `cargo xtask metas`"));
            continue;
        };
        let Some(guid) = guid_in(&meta) else {
            faults.push(format!("{name}.meta has no valid GUID"));
            continue;
        };
        if let Some(other) = guids.insert(guid.to_owned(), name.clone()) {
            faults.push(format!("{name} has the same GUID as {other}"));
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(guids)
}

fn guid_in(meta: &str) -> Option<&str> {
    let guid = meta.lines().find_map(|line| line.strip_prefix("guid: "))?;
    (guid.len() == 32 && guid.bytes().all(|b| b.is_ascii_hexdigit())).then_some(guid)
}

fn meta_of(package: &Path, name: &str) -> PathBuf {
    package.join(format!("{name}.meta"))
}

/// The package's assets and metas, as paths inside it. Unity passes over names that start with a
/// dot or end in `~`, but a sample is copied into the project, where its GUIDs must hold.
fn names(package: &Path) -> Result<Vec<String>> {
    let seen = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name == "Samples~" || !(name.starts_with('.') || name.ends_with('~'))
    };
    let walk = WalkDir::new(package).min_depth(1).sort_by_file_name();
    let mut names = Vec::new();
    for entry in walk.into_iter().filter_entry(seen) {
        let path = entry?.into_path();
        let name = path.strip_prefix(package)?.to_string_lossy();
        if name != "Samples~" {
            names.push(name.replace('\\', "/"));
        }
    }
    Ok(names)
}
