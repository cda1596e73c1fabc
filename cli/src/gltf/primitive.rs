//! Triangle primitives: lists, strips and fans, indexed or not.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{Document, json};

/// Primitive extensions that hold no vertex or triangle numbers.
const STURDY: [&str; 3] = [
    "KHR_materials_variants",
    "EXT_mesh_features",
    "EXT_structural_metadata",
];

/// A vertex's joints in one `JOINTS_n`, each with its weight.
type Holds = [(u32, f32); 4];

#[derive(Clone, Copy)]
enum Mode {
    List,
    Strip,
    Fan,
}

/// A primitive that declares at least one triangle. Finding it reads no buffer.
#[derive(Clone, Copy)]
pub struct Primitive {
    pub mesh: usize,
    pub index: usize,
    pub vertex_count: usize,
    pub triangle_count: usize,
    mode: Mode,
}

impl Document {
    /// A mesh's triangle primitives. Points, lines and the hull of `outline` are passed over.
    pub fn primitives(&self, mesh: usize) -> Result<Vec<Primitive>> {
        let mut found = Vec::new();
        for (index, primitive) in json::list(self.item("meshes", mesh)?, "primitives")
            .iter()
            .enumerate()
        {
            let mode = match json::index(primitive, "mode")?.unwrap_or(4) {
                0..=3 => continue,
                _ if self.is_hull(primitive) => continue,
                4 => Mode::List,
                5 => Mode::Strip,
                6 => Mode::Fan,
                other => bail!("primitive {index} has the unknown mode {other}"),
            };
            let Some(positions) = json::index(&primitive["attributes"], "POSITION")? else {
                continue;
            };
            let vertex_count = self.count(positions)?;
            let corners = self.count(json::index(primitive, "indices")?.unwrap_or(positions))?;
            let triangle_count = match mode {
                Mode::List => corners / 3,
                Mode::Strip | Mode::Fan => corners.saturating_sub(2),
            };
            if triangle_count > 0 {
                found.push(Primitive {
                    mesh,
                    index,
                    vertex_count,
                    triangle_count,
                    mode,
                });
            }
        }
        Ok(found)
    }
}

impl Primitive {
    pub fn json<'a>(&self, document: &'a Document) -> &'a Value {
        &document.json["meshes"][self.mesh]["primitives"][self.index]
    }

    pub fn json_mut<'a>(&self, document: &'a mut Document) -> &'a mut Value {
        &mut document.json["meshes"][self.mesh]["primitives"][self.index]
    }

    pub fn attributes<'a>(&self, document: &'a Document) -> &'a Value {
        &self.json(document)["attributes"]
    }

    pub fn targets<'a>(&self, document: &'a Document) -> &'a [Value] {
        json::list(self.json(document), "targets")
    }

    /// Null if it has fewer.
    pub fn target<'a>(&self, document: &'a Document, target: usize) -> &'a Value {
        &self.json(document)["targets"][target]
    }

    pub fn targets_mut<'a>(&self, document: &'a mut Document) -> &'a mut [Value] {
        let targets = self
            .json_mut(document)
            .get_mut("targets")
            .and_then(Value::as_array_mut);
        targets.map_or(&mut [], Vec::as_mut_slice)
    }

    pub fn is_indexed(&self, document: &Document) -> bool {
        matches!(json::index(self.json(document), "indices"), Ok(Some(_)))
    }

    /// This primitive once its JSON has been rewritten as a plain list of corners.
    pub fn unindexed(self) -> Self {
        Self {
            vertex_count: 3 * self.triangle_count,
            mode: Mode::List,
            ..self
        }
    }

    pub fn has(&self, document: &Document, attribute: &str) -> bool {
        matches!(
            json::index(self.attributes(document), attribute),
            Ok(Some(_))
        )
    }

    /// An extension that splitting or adding vertices could break.
    pub fn fragile_extension<'a>(&self, document: &'a Document) -> Option<&'a str> {
        let names = self.json(document)["extensions"].as_object()?.keys();
        names
            .map(String::as_str)
            .find(|name| !STURDY.contains(name))
    }

    /// Each of its sets of joints and weights.
    pub fn skin(&self, document: &Document) -> Result<Vec<Vec<Holds>>> {
        let read = |set: usize| {
            let joints = self.read::<4>(document, &format!("JOINTS_{set}"))?;
            let weights = self.read::<4>(document, &format!("WEIGHTS_{set}"))?;
            let pair = |(joints, weights): ([f32; 4], [f32; 4])| {
                std::array::from_fn(|i| (joints[i] as u32, weights[i]))
            };
            Ok(joints.into_iter().zip(weights).map(pair).collect())
        };
        let sets = (0..).take_while(|set| self.has(document, &format!("JOINTS_{set}")));
        sets.map(read).collect()
    }

    /// An attribute that must be there.
    pub fn read<const N: usize>(&self, document: &Document, name: &str) -> Result<Vec<[f32; N]>> {
        document
            .attribute(self.attributes(document), name)?
            .with_context(|| format!("{name} is missing"))
    }

    /// Counter-clockwise triangles, every index below `vertex_count`.
    pub fn triangles(&self, document: &Document) -> Result<Vec<[u32; 3]>> {
        let count = self.vertex_count;
        let corners = match json::index(self.json(document), "indices")? {
            Some(indices) => document.accessor(indices)?.indices()?,
            None => (0..count as u32).collect(),
        };
        let largest = corners.iter().copied().max().unwrap_or(0) as usize;
        ensure!(
            largest < count,
            "an index is {largest} but there are {count} vertices"
        );
        let triangle = |i: usize| match self.mode {
            Mode::List => [3 * i, 3 * i + 1, 3 * i + 2],
            Mode::Strip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Mode::Fan => [i + 1, i + 2, 0],
        };
        Ok((0..self.triangle_count)
            .map(|i| triangle(i).map(|corner| corners[corner]))
            .collect())
    }
}
