//! Running the binary in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::DynamicImage;

use crate::model::Model;
use crate::validator;

const PROGRAM: &str = env!("CARGO_BIN_EXE_inkhull-cli");
pub const BAKE: &str = "bake in.glb -o out.glb";
pub const PREVIEW: &str = "preview in.glb -o out.png";

pub struct Folder(tempfile::TempDir);

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds `in.glb`.
    pub fn with(model: &Model) -> Self {
        let folder = Self::new();
        folder.write("in.glb", &model.glb());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn model(&self, name: &str) -> Model {
        Model::from_glb(&self.read(name))
    }

    pub fn image(&self, name: &str) -> DynamicImage {
        image::open(self.path(name)).unwrap()
    }

    /// In a command line, `␣` stands for a space inside an argument.
    pub fn command(&self, line: &str) -> Command {
        let words = line.split(' ').filter(|word| !word.is_empty());
        let mut command = Command::new(PROGRAM);
        command.args(words.map(|word| word.replace('␣', " ")));
        command.current_dir(self.0.path());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Printed {
        let (code, printed) = finish(&mut self.command(line));
        assert_eq!(code, Some(0), "{line}: {}", printed.err);
        printed
    }

    /// The command must fail without a panic, say `cause`, and leave every file as it was.
    /// Returns the message.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) -> String {
        let before = contents(self.0.path());
        let (code, Printed { err, .. }) = finish(&mut self.command(line));
        // Only the argument parser points to the help.
        assert_eq!(code, Some(1 + i32::from(err.contains("'--help'"))), "{err}");
        assert_has(&err, &[cause]);
        assert!(contents(self.0.path()) == before, "files changed: {err}");
        err
    }

    /// The errors of a command that runs after the shell commands `limits`.
    #[cfg(unix)]
    pub fn under(&self, limits: &str, line: &str) -> String {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("{limits}; exec \"$0\" {line}"), PROGRAM]);
        finish(shell.current_dir(self.0.path())).1.err
    }
}

pub fn finish(command: &mut Command) -> (Option<i32>, Printed) {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code(), Printed { out, err })
}

/// A path as one word of a command line.
pub fn word(path: &Path) -> String {
    path.to_str().unwrap().replace(' ', "␣")
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in: {text}");
    }
}

/// The start of every file, which for the small ones here is all of it.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.append(&mut contents(&path));
        } else {
            let file = fs::File::open(&path).unwrap();
            file.take(1 << 20)
                .read_to_end(files.entry(path).or_default())
                .unwrap();
        }
    }
    files
}

/// Runs a command on a model, and requires a result in which Khronos's validator finds no error.
#[track_caller]
pub fn run_on(model: &Model, command: &str, flags: &str) -> Model {
    let folder = Folder::with(model);
    folder.run(&format!("{command} in.glb -o out.glb {flags}"));
    validator::assert_valid(&folder.path("out.glb"));
    folder.model("out.glb")
}

#[track_caller]
pub fn bake(model: &Model, flags: &str) -> Model {
    run_on(model, "bake", flags)
}
