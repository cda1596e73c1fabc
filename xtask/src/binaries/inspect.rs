//! Reading each binary's headers for what would keep it from loading on a user's machine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use super::platform::Platform;
use crate::tools;

/// The binaries are committed without LFS, which the Package Manager does not always fetch.
const MAX_BYTES: usize = 2_000_000;

struct Inspector<'a> {
    sh: &'a Shell,
    llvm: PathBuf,
    /// `None` for a program.
    exports: Option<&'a [String]>,
}

/// Checks that every binary exports exactly `exports`, needs only its system and is small.
pub fn all(sh: &Shell, exports: &[String]) -> Result<()> {
    let inspector = Inspector::new(sh, Some(exports))?;
    for platform in Platform::ALL {
        let asset = platform.asset();
        let size = (inspector.inspect(platform)).with_context(|| format!("{asset} is unfit"))?;
        println!("{asset}: {size} bytes, headers in order");
    }
    Ok(())
}

/// Checks that a program for a desktop `platform` needs only its system.
pub fn program(sh: &Shell, platform: Platform, file: &Path) -> Result<()> {
    let inspector = Inspector::new(sh, None)?;
    match platform {
        Platform::MacOs => inspector.macos(file),
        Platform::Linux => inspector.linux(file),
        _ => inspector.windows_imports(file),
    }
    .with_context(|| format!("{} is unfit", file.display()))
}

impl<'s> Inspector<'s> {
    fn new(sh: &'s Shell, exports: Option<&'s [String]>) -> Result<Self> {
        tools::apt(sh, &["llvm"])?;
        let llvm = cmd!(sh, "llvm-config --bindir").read()?.into();
        Ok(Self { sh, llvm, exports })
    }

    fn inspect(&self, platform: Platform) -> Result<usize> {
        let file = &platform.binary();
        let bytes = self.sh.read_binary_file(file)?;
        ensure!(bytes.len() < MAX_BYTES, "it has {} bytes", bytes.len());
        let text = String::from_utf8_lossy(&bytes);
        for folder in ["/.cargo/", "/cross-rust/", "/ziglang/lib/"] {
            ensure!(!text.contains(folder), "it holds a path through {folder}");
        }
        match platform {
            Platform::Windows => self.windows(file, "x86_64"),
            Platform::WindowsArm64 => self.windows(file, "aarch64"),
            Platform::MacOs => self.macos(file),
            Platform::Linux => self.linux(file),
            Platform::Android => self.android(file),
            Platform::Ios => self.ios(file),
            Platform::WebGl => self.archive(file, ""),
        }?;
        Ok(bytes.len())
    }

    fn windows(&self, file: &Path, cpu: &str) -> Result<()> {
        let exports = self.read("readobj --coff-exports", file)?;
        require_only(fields(&exports, "Arch:"), |name| name == cpu)?;
        self.require_exports(fields(&exports, "Name:"), "")?;
        self.windows_imports(file)
    }

    fn windows_imports(&self, file: &Path) -> Result<()> {
        let imports = self.read("objdump -p", file)?;
        require_only(fields(&imports, "DLL Name:"), |name| {
            let name = name.to_lowercase();
            name.starts_with("api-ms-win-")
                || ["kernel32.dll", "ntdll.dll", "bcryptprimitives.dll"].contains(&&*name)
        })
    }

    fn linux(&self, file: &Path) -> Result<()> {
        let system = ["libc.so.6", "libdl.so.2", "libpthread.so.0", "libm.so.6"];
        let headers = self.elf(file, &[&system[..], &["ld-linux-x86-64.so.2"]].concat())?;
        let versions = headers.split_whitespace();
        require_only(versions.filter(|v| v.starts_with("GLIBC_")), |version| {
            let minor = version.split('.').nth(1).and_then(|n| n.parse().ok());
            minor.is_some_and(|minor: u32| minor <= 17)
        })
    }

    fn android(&self, file: &Path) -> Result<()> {
        let headers = self.elf(file, &["libc.so", "libdl.so"])?;
        require_only(fields(&headers, "LOAD"), |segment| {
            segment.ends_with("align 2**14")
        })
    }

    fn elf(&self, file: &Path, system: &[&str]) -> Result<String> {
        let exports = self.read("nm -D --defined-only -j", file)?;
        self.require_exports(exports.lines(), "")?;
        let headers = self.read("objdump -p", file)?;
        require_only(fields(&headers, "NEEDED"), |name| system.contains(&name))?;
        Ok(headers)
    }

    fn macos(&self, file: &Path) -> Result<()> {
        let scratch = self.sh.create_temp_dir()?;
        for cpu in ["x86_64", "arm64"] {
            let slice = &scratch.path().join(cpu);
            let lipo = self.llvm.join("llvm-lipo");
            cmd!(self.sh, "{lipo} -thin {cpu} {file} -output {slice}").read()?;
            let exports = self.read("nm -g --defined-only -j", slice)?;
            self.require_exports(exports.lines(), "_")?;
            let headers = self.read("objdump --macho -p", slice)?;
            require_only(fields(&headers, "name "), |name| {
                name.starts_with("@rpath/libinkhull.dylib ")
                    || name.starts_with("/usr/lib/dyld ")
                    || name.starts_with("/usr/lib/libSystem.B.dylib ")
            })?;
            let signature = (headers.split_once("LC_CODE_SIGNATURE"))
                .and_then(|(_, command)| fields(command, "dataoff").next())
                .with_context(|| format!("the {cpu} code is unsigned"))?;
            ensure!(
                is_signed(&self.sh.read_binary_file(slice)?, signature.parse()?) == Some(true),
                "the {cpu} code does not match its ad hoc signature"
            );
        }
        Ok(())
    }

    fn ios(&self, file: &Path) -> Result<()> {
        let headers = self.read("objdump --macho -p", file)?;
        require_only(fields(&headers, "platform"), |name| name == "ios")?;
        // The App Store refuses bitcode.
        require_only(fields(&headers, "segname"), |name| name != "__LLVM")?;
        self.archive(file, "_")
    }

    /// Every global of a static library shares one name space with the whole app.
    fn archive(&self, file: &Path, prefix: &str) -> Result<()> {
        let listing = self.read("nm -g --defined-only -j", file)?;
        let globals = (listing.lines()).filter(|line| !line.is_empty() && !line.ends_with(':'));
        let renamed = ["inkhull_personality", "inkhull_nil"];
        let public = globals.filter(|name| !renamed.iter().any(|ours| name.contains(ours)));
        self.require_exports(public, prefix)
    }

    fn require_exports<'a>(
        &self,
        found: impl Iterator<Item = &'a str>,
        prefix: &str,
    ) -> Result<()> {
        let Some(exports) = self.exports else {
            return Ok(());
        };
        let mut found: Vec<&str> = found.collect();
        found.sort();
        let declared = exports.iter().map(|name| format!("{prefix}{name}"));
        ensure!(
            declared.eq(found.iter().copied()),
            "it exports {found:?}, but the header declares {exports:?}"
        );
        Ok(())
    }

    fn read(&self, command: &str, file: &Path) -> Result<String> {
        let (tool, options) = command.split_once(' ').context("a tool and its options")?;
        let (tool, options) = (self.llvm.join(format!("llvm-{tool}")), options.split(' '));
        Ok(cmd!(self.sh, "{tool} {options...} {file}").read()?)
    }
}

/// What follows `label` on the lines that start with it.
fn fields<'a>(text: &'a str, label: &'a str) -> impl Iterator<Item = &'a str> {
    (text.lines()).filter_map(move |line| Some(line.trim().strip_prefix(label)?.trim()))
}

/// Finding nothing is a failure too, so that a change in a tool's output cannot pass for success.
fn require_only<'a>(
    found: impl Iterator<Item = &'a str>,
    allowed: impl Fn(&str) -> bool,
) -> Result<()> {
    let (good, bad): (Vec<&str>, Vec<&str>) = found.partition(|item| allowed(item));
    ensure!(bad.is_empty(), "it has {bad:?}");
    ensure!(!good.is_empty(), "its headers could not be read");
    Ok(())
}

/// Whether the code directory in the signature at `start` is ad hoc and holds the SHA-256 of every
/// page before it, which macOS checks as it loads them. `None` if the signature is cut short.
fn is_signed(code: &[u8], start: usize) -> Option<bool> {
    const CODE_DIRECTORY: usize = 0xfade_0c02;
    const AD_HOC: usize = 2;
    let word = |at: usize| Some(u32::from_be_bytes(*code.get(at..)?.first_chunk()?) as usize);
    let directory = start + word(start + 16)?;
    let (flags, hashes, limit) = (
        word(directory + 12)?,
        code.get(directory + word(directory + 16)?..)?,
        word(directory + 32)?,
    );
    let pages = code[..start].chunks(1 << code.get(directory + 39)?);
    let expected: Vec<u8> = pages.flat_map(Sha256::digest).collect();
    Some(
        word(directory)? == CODE_DIRECTORY
            && flags & AD_HOC != 0
            && limit == start
            && hashes.starts_with(&expected),
    )
}
