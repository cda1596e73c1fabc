//! Khronos's glTF validator, installed from npm on first use.

use std::path::Path;

use crate::node;
use crate::program::Folder;
use crate::shapes::cube;

const SCRIPT: &str = r#"
const fs = require("fs"), path = require("path"), file = process.argv[1];
const linked = async uri => new Uint8Array(fs.readFileSync(path.resolve(path.dirname(file), decodeURIComponent(uri))));
require("gltf-validator")
  .validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0, externalResourceFunction: linked })
  .then(report => report.issues.messages.filter(m => m.severity === 0).forEach(m => console.log(m.code, m.pointer)));
"#;

/// The code and place of each error.
pub fn errors(file: &Path) -> Vec<String> {
    let arguments = ["-e".as_ref(), SCRIPT.as_ref(), file.as_ref()];
    let printed = node::run("gltf-validator@2.0.0-dev.3.10", &arguments);
    printed.lines().map(String::from).collect()
}

/// Runs when the ignored tests do, so that plain `cargo test` needs no Node.js. The test below
/// says so in every run that leaves it out.
#[track_caller]
pub fn assert_valid(file: &Path) {
    if std::env::args().any(|flag| flag == "--include-ignored" || flag == "--ignored") {
        assert_eq!(errors(file), [""; 0]);
    }
}

#[test]
#[ignore = "needs Node.js and npm; with --include-ignored, the other tests validate their output too"]
fn it_reads_the_buffers_and_reports_errors() {
    let mut model = cube();
    model.set("NORMAL", &[[0.0, 0.0, 2.0]; 24]);
    let folder = Folder::with(&model);
    let file = folder.path("in.glb");
    assert!(std::panic::catch_unwind(|| assert_valid(&file)).is_err());
    let errors = errors(&file);
    assert!(
        errors[0].starts_with("ACCESSOR_VECTOR3_NON_UNIT"),
        "{errors:?}"
    );
}
