//! The C and Rust blocks of the manual compile, and those that are whole programs run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::c_program::{ROOT, compiler, library_folder, link, run, scratch};

const RELEASED: &str = "tests/released/manual.md";

/// The blocks of `language` in today's manual and the first release's, each with a scratch path
/// named after its place.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut blocks = Vec::new();
    for page in pages.chain(["README.md", RELEASED].map(|page| Path::new(ROOT).join(page))) {
        let text = fs::read_to_string(&page).unwrap();
        let mut lines = (1..).zip(text.lines());
        while let Some((number, _)) =
            lines.find(|(_, line)| line.trim().strip_prefix("```") == Some(language))
        {
            let code = lines
                .by_ref()
                .map(|(_, line)| line)
                .take_while(|line| line.trim() != "```");
            let name = format!("{}_line_{number}", page.file_stem().unwrap().display());
            blocks.push((scratch(&name), code.flat_map(|line| [line, "\n"]).collect()));
        }
    }
    assert!(!blocks.is_empty(), "the manual has no {language} block");
    blocks
}

/// A block is a whole program, or declarations and functions.
#[test]
#[ignore = "needs Linux and a C compiler"]
fn c_blocks_compile() {
    for (program, code) in blocks("c") {
        let source = program.with_extension("c");
        fs::write(&source, format!("#include \"inkhull.h\"\n{code}")).unwrap();
        if code.contains("int main(") {
            link(&source, &program);
            run(Command::new(program).env_remove("LD_LIBRARY_PATH"));
        } else {
            run(compiler(&source, &program.with_extension("o")).arg("-c"));
        }
    }
}

#[test]
#[ignore = "needs Linux and a C compiler"]
fn c_programs_built_against_the_released_header_run() {
    let released = Path::new(ROOT).join("tests/released");
    let header = format!("#include {:?}\n", released.join("inkhull.h"));
    let driver = fs::read_to_string(released.join("driver.c")).unwrap();
    let mut printed = String::new();
    for (path, code) in blocks("c") {
        if path
            .file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("manual_")
        {
            let (source, program) = (path.with_extension("old.c"), path.with_extension("old"));
            let main = if code.contains("int main(") {
                ""
            } else {
                &driver
            };
            fs::write(&source, [&header, &code, main].concat()).unwrap();
            link(&source, &program);
            printed += &run(Command::new(program).env_remove("LD_LIBRARY_PATH"));
        }
    }
    assert_eq!(printed, "0.50 0.85 0.85\n0: 128 128 191 77\n");
}

/// A block is a whole program, or the body of a `main` that may use `?`.
#[test]
fn rust_blocks_compile_and_run() {
    for (program, mut code) in blocks("rust") {
        if !code.contains("fn main(") {
            code = format!(
                "fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}Ok(())\n}}\n"
            );
        }
        let source = program.with_extension("rs");
        let program = program.with_extension(std::env::consts::EXE_EXTENSION);
        fs::write(&source, code).unwrap();
        let mut rustc = Command::new("rustc");
        rustc
            .args(["--edition=2024", "-Dwarnings", "-Aunused", "-L"])
            .arg(library_folder());
        rustc.arg("--extern").arg(format!(
            "inkhull={}",
            library_folder().join("libinkhull.rlib").display()
        ));
        run(rustc.arg(source).arg("-o").arg(&program));
        run(&mut Command::new(program));
    }
}
