//! Compressed files are unpacked as they are read, so that nothing else knows of compression.

mod draco;
mod meshopt;

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Document, MAX_FILE_BYTES, check, json, limits};
pub use meshopt::is_fallback;

impl Document {
    pub(super) fn decompress(&mut self) -> Result<()> {
        let (streams, views) = (draco::primitives(self), meshopt::views(self));
        if streams.is_empty() && views.is_empty() {
            self.keep_all();
            return Ok(());
        }
        self.check_declared_size(
            draco::declared_bytes(self, &streams)? + meshopt::declared_bytes(self, &views)?,
        )?;
        if !views.is_empty() {
            meshopt::decode(self, &views)?;
            self.unpacked.push("meshopt");
        }
        self.keep_all();
        if !streams.is_empty() {
            draco::decode(self, &streams)?;
            self.unpacked.push("Draco");
        }
        for name in meshopt::NAMES.into_iter().chain([draco::NAME]) {
            self.undeclare(name);
        }
        check::ranges(self)
    }

    /// A few bytes can stand for gigabytes, so the declared counts are judged first.
    fn check_declared_size(&self, bytes: usize) -> Result<()> {
        let (mut buffers, mut lists) = (HashSet::new(), HashSet::new());
        let (mut vertices, mut triangles) = (0, 0);
        for mesh in 0..json::list(&self.json, "meshes").len() {
            for primitive in self
                .primitives(mesh)
                .with_context(|| self.mesh_label(mesh))?
            {
                let item = primitive.json(self);
                let buffer =
                    json!([item["attributes"]["POSITION"], item["extensions"]]).to_string();
                if lists.insert((buffer.clone(), item["indices"].to_string())) {
                    triangles += primitive.triangle_count;
                }
                if buffers.insert(buffer) {
                    vertices += primitive.vertex_count;
                }
            }
        }
        limits::check_geometry(vertices, triangles)?;
        ensure!(
            bytes as u64 <= MAX_FILE_BYTES,
            "unpacked, it is over the limit of {} GiB",
            MAX_FILE_BYTES >> 30
        );
        Ok(())
    }

    fn undeclare(&mut self, extension: &str) {
        for key in ["extensionsUsed", "extensionsRequired"] {
            let mut names = json::list(&self.json, key).to_vec();
            names.retain(|name| name != extension);
            match names.is_empty() {
                true => json::remove(&mut self.json, key),
                false => self.json[key] = names.into(),
            }
        }
    }
}
