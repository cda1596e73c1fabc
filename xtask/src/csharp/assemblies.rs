//! Compiles each assembly definition's folder by itself, with only the references that it declares.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::toolchain::{Toolchain, files, option};
use crate::tools::root;

/// What Unity is compiling for.
pub struct Configuration {
    pub name: &'static str,
    pub defines: &'static str,
}

pub const EDITOR: Configuration = Configuration {
    name: "editor",
    defines: "UNITY_EDITOR;UNITY_INCLUDE_TESTS;INKHULL_STAND_IN",
};

pub const PLAYER: Configuration = Configuration {
    name: "player",
    defines: "UNITY_STANDALONE",
};

struct Definition {
    name: String,
    folder: PathBuf,
    json: Value,
}

impl Definition {
    fn read(path: &Path) -> Result<Self> {
        let json: Value = serde_json::from_slice(&fs::read(path)?)?;
        let name = json["name"].as_str().context("it has no name")?.to_owned();
        let folder = path.parent().context("it has no folder")?.to_owned();
        Ok(Self { name, folder, json })
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        let items = self.json[key].as_array().into_iter().flatten();
        items.filter_map(Value::as_str)
    }

    /// As in a project that has every package which they ask about.
    fn version_defines(&self) -> impl Iterator<Item = OsString> {
        let rules = self.json["versionDefines"].as_array().into_iter().flatten();
        rules.filter_map(|rule| Some(format!("-define:{}", rule["define"].as_str()?).into()))
    }

    /// Unity's own test runner assemblies are replaced by NUnit.
    fn references(&self) -> impl Iterator<Item = &str> {
        self.list("references")
            .filter(|name| !name.ends_with(".TestRunner"))
    }
}

/// The package's assemblies, compiled for one configuration.
pub struct Build {
    pub folder: PathBuf,
    pub tests: Vec<PathBuf>,
    /// The options with which a user's script sees the engine and the package.
    pub options: Vec<OsString>,
}

impl Build {
    pub fn package(tools: &Toolchain, configuration: &Configuration) -> Result<Self> {
        let folder = super::target_folder().join("csharp");
        let (package, folder) = (
            root().join("unity-package"),
            folder.join(configuration.name),
        );
        Self::of(tools, configuration, &package, folder)
    }

    /// Compiles any copy of the package into `folder`.
    pub fn of(
        tools: &Toolchain,
        configuration: &Configuration,
        package: &Path,
        folder: PathBuf,
    ) -> Result<Self> {
        println!("compiling the package as {} code", configuration.name);
        let is_editor = configuration.name == EDITOR.name;
        tools.sh.create_dir(&folder)?;
        let dll = |name: &str| folder.join(format!("{name}.dll"));
        let defines = format!("-define:UNITY_2021_3_OR_NEWER;{}", configuration.defines);
        let defines = OsString::from(defines);

        let absent = |path: &Path| !is_editor && path.ends_with("Editor");
        let stand_in = files(&root().join("tests/support/unity"), "cs", absent)?;
        let unsafe_code = OsString::from("-unsafe");
        let options = [defines.clone(), unsafe_code.clone()];
        tools.compile(&dll("StandIn"), &stand_in, &options)?;
        let engine = option("-r:", &dll("StandIn"));

        let definitions = definitions(package)?;
        let mut waiting: Vec<&Definition> = definitions.iter().collect();
        waiting.retain(|it| is_editor || !it.list("includePlatforms").eq(["Editor"]));
        let mut tests = Vec::new();
        let mut visible = vec![defines.clone(), engine.clone()];
        let mut done: Vec<&str> = Vec::new();
        while !waiting.is_empty() {
            let ready = |it: &&Definition| it.references().all(|name| done.contains(&name));
            let next = waiting.iter().position(ready);
            let next = next.with_context(|| format!("{} lacks a reference", waiting[0].name))?;
            let assembly = waiting.remove(next);
            let output = dll(&assembly.name);

            let nested = |path: &Path| definitions.iter().any(|other| other.folder == path);
            let mut sources = files(&assembly.folder, "cs", nested)?;
            // Tests that drive the stand-in could not run in Unity, so the package does not hold them.
            let outside = root().join("tests/unity").join(&assembly.name);
            if outside.exists() {
                sources.extend(files(&outside, "cs", |_| false)?);
            }

            let mut options = vec![defines.clone()];
            options.extend(assembly.version_defines());
            options.extend(assembly.references().map(|name| option("-r:", &dll(name))));
            options.extend((assembly.json["noEngineReferences"] != true).then(|| engine.clone()));
            options.extend((assembly.json["allowUnsafeCode"] == true).then(|| unsafe_code.clone()));
            if assembly.name.ends_with(".Tests") {
                options.extend(tools.nunit_references());
                tests.push(output.clone());
            } else {
                // With this, a public member that has no XML documentation is an error.
                options.push(option("-doc:", &output.with_extension("xml")));
                visible.push(option("-r:", &output));
            }
            tools.compile(&output, &sources, &options)?;
            done.push(&assembly.name);
        }
        Ok(Self {
            folder,
            tests,
            options: visible,
        })
    }

    /// Adds the tests of what a release stored and taught, which see the package as a user's script does.
    pub fn with_released_tests(mut self, tools: &Toolchain) -> Result<Self> {
        let mut sources = files(&root().join("tests/released"), "cs", |_| false)?;
        sources.push(root().join("unity-package/Tests/Runtime/MainThread.cs"));
        let mut options = [&self.options[..], &tools.nunit_references()].concat();
        options.extend(self.tests.iter().map(|tests| option("-r:", tests)));
        let tests = self.folder.join("Released.dll");
        tools.compile(&tests, &sources, &options)?;
        self.tests.push(tests);
        Ok(self)
    }

    /// Compiles the samples' scripts as a user's own code.
    pub fn samples(&self, tools: &Toolchain) -> Result<PathBuf> {
        let sources = files(&root().join("unity-package/Samples~"), "cs", |_| false)?;
        let samples = self.folder.join("Samples.dll");
        tools.compile(&samples, &sources, &self.options)?;
        Ok(samples)
    }

    /// Compiles folders or files of the checkout to a program beside the assemblies.
    pub fn program(&self, tools: &Toolchain, name: &str, paths: &[&str]) -> Result<PathBuf> {
        let program = self.folder.join(format!("{name}.exe"));
        let mut sources = Vec::new();
        for path in paths {
            sources.extend(files(&root().join(path), "cs", |_| false)?);
        }
        tools.compile(&program, &sources, &self.options)?;
        Ok(program)
    }
}

fn definitions(package: &Path) -> Result<Vec<Definition>> {
    for entry in fs::read_dir(root().join("tests/unity"))? {
        let name = entry?.file_name();
        ensure!(
            name.to_string_lossy().ends_with(".Tests"),
            "tests/unity/{} would not be compiled: name it after a test assembly",
            name.display()
        );
    }
    let hidden = |path: &Path| path.to_string_lossy().ends_with('~');
    let definitions = files(package, "asmdef", hidden)?
        .iter()
        .map(|path| Definition::read(path).with_context(|| path.display().to_string()))
        .collect::<Result<Vec<_>>>()?;
    for script in files(package, "cs", hidden)? {
        ensure!(
            definitions.iter().any(|it| script.starts_with(&it.folder)),
            "Unity would ignore {}: it is under no assembly definition",
            script.display()
        );
    }
    Ok(definitions)
}
