use xshell::{Shell, TempDir};

use super::*;

/// A small package whose metas the task has just written.
fn package() -> (Shell, TempDir) {
    let sh = Shell::new().unwrap();
    let folder = sh.create_temp_dir().unwrap();
    sh.change_dir(folder.path());
    for name in [
        "package.json",
        "Core/Bake.cs",
        "Core/.hidden",
        "Documentation~/index.md",
        "Samples~/Face/Skin.mat",
    ] {
        sh.write_file(name, "--- !u!21 &2100000\n").unwrap();
    }
    write_missing(folder.path()).unwrap();
    (sh, folder)
}

fn faults(folder: &TempDir) -> String {
    guids(folder.path()).unwrap_err().to_string()
}

#[test]
fn assets_and_samples_get_metas_and_hidden_files_do_not() {
    let (sh, folder) = package();
    let mut names: Vec<String> = guids(folder.path()).unwrap().into_values().collect();
    names.sort();
    assert_eq!(
        names.join(" "),
        "Core Core/Bake.cs Samples~/Face Samples~/Face/Skin.mat package.json"
    );
    for (meta, block) in [
        ("Core.meta", "folderAsset: yes\nDefaultImporter:"),
        ("Core/Bake.cs.meta", "MonoImporter:"),
        ("Samples~/Face/Skin.mat.meta", "mainObjectFileID: 2100000"),
        ("package.json.meta", "PackageManifestImporter:"),
    ] {
        assert!(sh.read_file(meta).unwrap().contains(block), "{meta}");
    }
}

#[test]
fn an_existing_meta_is_never_rewritten() {
    let (sh, folder) = package();
    sh.write_file("Core.meta", "edited").unwrap();
    write_missing(folder.path()).unwrap();
    assert_eq!(sh.read_file("Core.meta").unwrap(), "edited");
    assert_eq!(faults(&folder), "Core.meta has no valid GUID");
}

#[test]
fn every_fault_is_named() {
    let (sh, folder) = package();
    sh.copy_file("Core.meta", "Core/Bake.cs.meta").unwrap();
    sh.remove_path("package.json").unwrap();
    sh.create_dir("Empty").unwrap();
    assert_eq!(
        faults(&folder),
        "Core/Bake.cs has the same GUID as Core
Empty is an empty folder, which git drops
Empty has no .meta: run `cargo xtask metas`
package.json.meta has no asset"
    );
}
