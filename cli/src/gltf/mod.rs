//! A glTF file as editable JSON and buffers.
//!
//! Nothing is parsed into types and written back, so whatever this program does not know
//! survives. Arrays only grow at their ends, so an index held by an unknown extension stays right.

mod accessor;
mod append;
mod check;
mod compression;
mod container;
mod files;
pub mod json;
pub mod limits;
mod links;
mod material;
mod pose;
mod primitive;
mod prune;
mod texture;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

pub use accessor::{Accessor, Format};
pub use append::Role;
pub use files::Files;
pub use material::{Map, Material, hull_mark};
pub use pose::{Placement, Pose};
pub use primitive::Primitive;
pub use texture::{Texture, Textures};

/// The largest model or linked file that is read. With a bake added it must fit a GLB's 4 GiB.
const MAX_FILE_BYTES: u64 = 2 << 30;

/// A loaded file that has passed [`check::structure`] and [`check::ranges`].
pub struct Document {
    pub json: Value,
    /// One entry a buffer; `None` for one that stores nothing.
    buffers: Vec<Option<Vec<u8>>>,
    /// GLB chunks other than JSON and BIN, each with its type.
    other_chunks: Vec<(u32, Vec<u8>)>,
    /// The canonical folder that relative URIs start from; `None` reads no other file.
    folder: Option<PathBuf>,
    kept: prune::Kept,
    /// The kinds of compression that the file came with.
    unpacked: Vec<&'static str>,
}

impl Document {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let bytes = links::read_file(path)?;
            Self::parse(&bytes, Some(crate::output::folder_of(path).canonicalize()?))
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn parse(bytes: &[u8], folder: Option<PathBuf>) -> Result<Self> {
        let parts = container::split(bytes)?;
        check::structure(&parts.json)?;
        let mut buffers = Vec::new();
        for (i, buffer) in json::list(&parts.json, "buffers").iter().enumerate() {
            if compression::is_fallback(&parts.json, i) {
                buffers.push(None);
                continue;
            }
            let bin = parts.bin.filter(|_| i == 0);
            let data = links::read_buffer(buffer, bin, folder.as_deref());
            buffers.push(data.with_context(|| format!("buffer {i}"))?);
        }
        let mut document = Self {
            json: parts.json,
            buffers,
            other_chunks: parts.other_chunks,
            folder,
            kept: prune::Kept::default(),
            unpacked: Vec::new(),
        };
        check::ranges(&document)?;
        document.decompress()?;
        Ok(document)
    }

    /// Element `index` of the top-level array `key`.
    pub fn item(&self, key: &str, index: usize) -> Result<&Value> {
        let items = json::list(&self.json, key);
        let count = items.len();
        items
            .get(index)
            .with_context(|| format!("{key}[{index}] does not exist (there are {count})"))
    }

    /// The element of the top-level array `key` that `owner[field]` points to, if it is set.
    pub fn follow(&self, owner: &Value, field: &str, key: &str) -> Result<Option<&Value>> {
        json::index(owner, field)?
            .map(|index| self.item(key, index))
            .transpose()
    }

    /// How messages name a mesh. The name is quoted, which escapes control characters.
    pub fn mesh_label(&self, mesh: usize) -> String {
        match self.json["meshes"][mesh]["name"].as_str() {
            Some(name) => format!("mesh {mesh} {name:?}"),
            None => format!("mesh {mesh}"),
        }
    }

    /// The turn, in degrees, at which the model shows its front. VRM 0.x faces -Z, and glTF +Z.
    pub fn front(&self) -> i16 {
        self.json["extensions"].get("VRM").map_or(0, |_| 180)
    }
}
