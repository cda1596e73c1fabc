//! The model that a command reads, and the one that it writes.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Document;
use crate::output;

#[derive(clap::Args)]
pub struct Files {
    /// A .glb, .gltf or .vrm file
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The .glb, .vrm or .gltf file to write; it may be IN itself
    #[arg(short, long, value_name = "OUT.glb")]
    pub output: PathBuf,
}

impl Files {
    /// Writes the input as `change` leaves it. That returns its report and its warnings, which are
    /// printed once the file is written.
    pub fn convert(
        &self,
        change: impl FnOnce(&mut Document) -> Result<(String, Vec<String>)>,
    ) -> Result<()> {
        let path = &self.output;
        let serialize = match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("glb" | "vrm") => Document::into_glb,
            Some("gltf") => Document::into_gltf,
            _ => bail!("{} must end in .glb, .vrm or .gltf", path.display()),
        };
        output::check_writable(path)?;
        let mut document = Document::open(&self.input)?;
        // Images are embedded first, so that what `change` adds is the last thing in the file.
        let moved = document.move_to(&output::folder_of(path).canonicalize()?)?;
        let (report, warnings) = change(&mut document)?;
        let unpacked = document.unpacked.join(" and ");
        output::write_atomically(path, &serialize(document)?)?;

        output::say(report);
        if !unpacked.is_empty() {
            output::say(format_args!(
                "The input is compressed with {unpacked}. The output is not, so it is larger."
            ));
        }
        warnings.iter().chain(&moved).for_each(output::warn);
        Ok(())
    }
}
