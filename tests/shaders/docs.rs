//! The manual's HLSL compiles, and its table of properties is the shaders' own.

use std::fs;
use std::path::PathBuf;

use inkhull_shader_rig::compiler::compile;
use inkhull_shader_rig::root;
use inkhull_shader_rig::shaderlab::Shader;

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "unity-package", "tests/released"].map(|name| root().join(name));
    let files = folders
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()))
        .collect()
}

/// A block is a whole program: what stands between HLSLPROGRAM and ENDHLSL.
#[test]
fn hlsl_blocks_compile() {
    let mut blocks = 0;
    for page in pages() {
        for rest in fs::read_to_string(&page).unwrap().split("```hlsl").skip(1) {
            println!("{}", page.display());
            compile(rest.split("```").next().unwrap(), &[]);
            blocks += 1;
        }
    }
    assert!(blocks > 0);
}

#[test]
fn every_property_is_listed_with_its_label_and_default() {
    let manual = fs::read_to_string(root().join("docs/shaders.md")).unwrap();
    let listed: Vec<&str> = manual
        .lines()
        .filter(|line| line.starts_with("| `_"))
        .collect();
    let mut expected: Vec<String> = Shader::all()
        .iter()
        .flat_map(|shader| &shader.properties)
        .map(|property| {
            format!(
                "| `{}` | {} | {} |",
                property.name, property.label, property.default
            )
        })
        .collect();
    expected.sort();
    expected.dedup();
    for start in &expected {
        assert!(
            listed.iter().any(|line| line.starts_with(start)),
            "docs/shaders.md lacks {start}"
        );
    }
    assert_eq!(listed.len(), expected.len());
}
