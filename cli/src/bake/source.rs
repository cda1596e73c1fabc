//! One mesh, read for the bake. Its primitives are joined, or the hull would tear between materials.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;

use anyhow::{Context, Result};
use glam::Vec2;
use inkhull::{BoneWeight, Motion};

use super::is_shell;
use super::plan::{uv_attribute, vertex_sets};
use super::vertices::Vertices;
use crate::gltf::{Document, Primitive, Textures, json};

/// The primitives that draw from one vertex buffer.
pub struct Set {
    /// Each with the number of its submesh.
    pub primitives: Vec<(Primitive, usize)>,
    /// Its place among the mesh's vertices.
    pub range: Range<usize>,
}

impl Set {
    /// Any of them stands for the buffer.
    pub fn first(&self) -> &Primitive {
        &self.primitives[0].0
    }
}

#[derive(Default)]
pub struct Source {
    pub sets: Vec<Set>,
    pub vertices: Vertices,
    /// White where there are none.
    pub colors: Vec<[f32; 4]>,
    /// 0 where the material cuts a vertex away or masks its line.
    pub line: Vec<[f32; 1]>,
    pub lineless: Vec<u32>,
    /// `None` without bones and morphs.
    pub motion: Option<Vec<Motion>>,
}

impl Source {
    pub fn read(
        document: &Document,
        primitives: &[Primitive],
        textures: &mut Textures,
    ) -> Result<Self> {
        let mut source = Self::default();
        for set in vertex_sets(document, primitives) {
            let range = source.add_vertices(document, &set[0])?;
            let (mut primitives, mut uv_sets) = (Vec::new(), UvSets::new());
            for primitive in set {
                let submesh = source.vertices.submeshes.len();
                let triangles = primitive.triangles(document)?;
                source.vertices.add_submesh(&triangles, range.start);
                let line = &mut source.line[range.clone()];
                let is_a_line = document.material(&primitive)?.is_ink()
                    && is_shell(&source.vertices.positions[range.clone()], &triangles);
                if is_a_line
                    || !mark_line(
                        document,
                        &primitive,
                        &triangles,
                        textures,
                        &mut uv_sets,
                        line,
                    )?
                {
                    source.lineless.push(submesh as u32);
                }
                primitives.push((primitive, submesh));
            }
            source.sets.push(Set { primitives, range });
        }
        source.motion = source.read_motion(document)?;
        Ok(source)
    }

    /// Returns where they went.
    fn add_vertices(&mut self, document: &Document, primitive: &Primitive) -> Result<Range<usize>> {
        let (all, attributes) = (&mut self.vertices, primitive.attributes(document));
        let range = all.positions.len()..all.positions.len() + primitive.vertex_count;
        all.positions
            .extend(primitive.read::<3>(document, "POSITION")?);
        all.normals.extend(primitive.read::<3>(document, "NORMAL")?);
        // Zeros stand for what this set lacks, and the library replaces them.
        let tangents = document.attribute::<4>(attributes, "TANGENT")?;
        all.tangents.extend(tangents.unwrap_or_default());
        all.tangents.resize(range.end, [0.0; 4]);
        // V runs down in glTF and up for MikkTSpace. Unflipped, every bitangent would be reversed
        // and with it the green of every normal map.
        let uvs = document.attribute::<2>(attributes, &uv_attribute(document, primitive))?;
        all.uvs
            .extend(uvs.into_iter().flatten().map(|[u, v]| [u, 1.0 - v]));
        all.uvs.resize(range.end, [0.0; 2]);
        self.colors
            .extend(colors(document, primitive).context("COLOR_0")?);
        self.colors.resize(range.end, [1.0; 4]);
        all.alpha
            .extend(self.colors[range.clone()].iter().map(|color| [color[3]]));
        self.line.resize(range.end, [0.0]);
        Ok(range)
    }

    pub fn target_count(&self, document: &Document) -> usize {
        let counts = self
            .sets
            .iter()
            .map(|set| set.first().targets(document).len());
        counts.max().unwrap_or(0)
    }

    /// One attribute of a morph target over the whole mesh, if any set has it.
    pub fn deltas(
        &self,
        document: &Document,
        target: usize,
        name: &str,
    ) -> Result<Option<Vec<[f32; 3]>>> {
        let mut all = None;
        for set in &self.sets {
            let deltas = document.attribute::<3>(set.first().target(document, target), name);
            if let Some(deltas) = deltas.with_context(|| format!("morph target {target}"))? {
                let all = all.get_or_insert_with(|| vec![[0.0; 3]; self.line.len()]);
                all[set.range.clone()].copy_from_slice(&deltas);
            }
        }
        Ok(all)
    }

    fn read_motion(&self, document: &Document) -> Result<Option<Vec<Motion>>> {
        let mut motion = None;
        let still = || vec![Motion::default(); self.line.len()];
        for set in self
            .sets
            .iter()
            .filter(|set| set.first().has(document, "JOINTS_0"))
        {
            let sets = set.first().skin(document)?;
            let (mut counts, mut weights) = (Vec::new(), Vec::new());
            for vertex in 0..set.range.len() {
                let held = sets
                    .iter()
                    .flat_map(|set| set[vertex])
                    .filter(|held| held.1 > 0.0);
                let before = weights.len();
                weights.extend(
                    held.take(255)
                        .map(|(bone, weight)| BoneWeight { weight, bone }),
                );
                counts.push((weights.len() - before) as u8);
            }
            let motion = motion.get_or_insert_with(still);
            Motion::add_skin(&mut motion[set.range.clone()], &counts, &weights)?;
        }
        for target in 0..self.target_count(document) {
            let positions = self.deltas(document, target, "POSITION")?;
            let normals = self.deltas(document, target, "NORMAL")?;
            // Beside normal deltas, they may be an earlier bake's, which must not sway this one.
            let tangents = self
                .deltas(document, target, "TANGENT")?
                .filter(|_| normals.is_none());
            let [positions, normals, tangents] =
                [&positions, &normals, &tangents].map(|deltas| deltas.as_deref().map(Into::into));
            Motion::add_morph(
                motion.get_or_insert_with(still),
                positions,
                normals,
                tangents,
            )?;
        }
        Ok(motion)
    }
}

/// Empty where there are none.
fn colors(document: &Document, primitive: &Primitive) -> Result<Vec<[f32; 4]>> {
    let Some(index) = json::index(primitive.attributes(document), "COLOR_0")? else {
        return Ok(Vec::new());
    };
    let colors = document.accessor(index)?;
    match colors.format.width {
        3 => Ok(colors
            .floats()?
            .iter()
            .map(|&[r, g, b]| [r, g, b, 1.0])
            .collect()),
        _ => colors.floats(),
    }
}

/// A vertex buffer's UV sets, each read once however many primitives use it.
type UvSets = HashMap<usize, Option<Vec<[f32; 2]>>>;

/// Sets `line` to 1 at the vertices where a primitive's material draws one. Returns whether it has
/// a line at all.
fn mark_line(
    document: &Document,
    primitive: &Primitive,
    triangles: &[[u32; 3]],
    textures: &mut Textures,
    uv_sets: &mut UvSets,
    line: &mut [[f32; 1]],
) -> Result<bool> {
    /// A corner often lies on the very edge of its texture, so it is read a little way inside.
    const INSET: f32 = 0.02;
    let material = document.material(primitive)?;
    if !material.has_line {
        return Ok(false);
    }
    let maps = [
        material
            .base
            .filter(|_| material.cutoff.is_some())
            .map(|map| (map, 3)),
        material.width,
    ];
    for (map, _) in maps.iter().flatten() {
        if let Entry::Vacant(entry) = uv_sets.entry(map.uv_set) {
            let name = format!("TEXCOORD_{}", map.uv_set);
            entry.insert(document.attribute(primitive.attributes(document), &name)?);
        }
    }
    let [alpha, width] = maps.map(|map| {
        let (map, channel) = map?;
        let (uvs, texture) = (
            uv_sets[&map.uv_set].as_ref()?,
            textures.get(document, &map)?,
        );
        Some(move |triangle: &[u32; 3], vertex: u32| {
            let uv = |i: u32| Vec2::from(uvs[i as usize]);
            let inside = uv(vertex).lerp(triangle.map(uv).iter().sum::<Vec2>() / 3.0, INSET);
            texture.at(map.transform.transform_point2(inside))[channel]
        })
    });
    for triangle in triangles {
        for &vertex in triangle {
            let [alpha, width] = [&alpha, &width]
                .map(|read| read.as_ref().map_or(1.0, |read| read(triangle, vertex)));
            if material.color.w * alpha >= material.cutoff.unwrap_or(f32::MIN) && width > 0.0 {
                line[vertex as usize] = [1.0];
            }
        }
    }
    Ok(true)
}
