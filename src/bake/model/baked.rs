//! What a whole-model bake returns for each mesh.

use super::part::{Geometry, Part};
use crate::bake::encode::Offsets;
use crate::bake::geometry::{self, Additions, Quad};
use crate::bake::input::mesh::Outputs;
use crate::bake::input::triangles;
use crate::bake::input::validate::{self, Targets};
use crate::bake::options::Report;
use crate::bake::piece::Piece;
use crate::error::{Result, require};
use crate::support::scratch;

/// A baked mesh. To apply it, copy every channel, bone weight and morph delta through
/// [`sources`](Self::sources), set the [`indices`](Self::indices), and [`write`](Self::write).
pub struct BakedPart {
    pub(crate) offsets: Offsets<'static>,
    sources: Vec<u32>,
    submeshes: Vec<Vec<u32>>,
    added: Added,
    changed: bool,
}

/// How much a bake added to the artist's mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Added {
    /// All of them belong to rims.
    pub vertices: usize,
    /// Along open borders, and around double-sided cards.
    pub rim_triangles: usize,
    /// Across seams that bones or morphs can open.
    pub stitch_triangles: usize,
}

impl BakedPart {
    /// Whether anything was added or removed. If not, the vertices and faces are as they were.
    pub fn changed(&self) -> bool {
        self.changed
    }

    /// For each vertex, the given one that it copies. The artist's come first, in their order.
    pub fn sources(&self) -> &[u32] {
        &self.sources
    }

    /// All the indices of a submesh, in its topology and with no base vertex. The artist's faces
    /// come first. A stitch may use a vertex that only another submesh used.
    ///
    /// # Panics
    /// If there is no such submesh. A mesh that names none has one.
    pub fn indices(&self, submesh: usize) -> &[u32] {
        &self.submeshes[submesh]
    }

    /// How many submeshes there are.
    pub fn submesh_count(&self) -> usize {
        self.submeshes.len()
    }

    /// What this bake added. A submesh with any of it also has two faces that mark it.
    pub fn added(&self) -> Added {
        self.added
    }

    /// Writes the bake to views with an element for each of the [`sources`](Self::sources).
    ///
    /// # Errors
    /// If a view is malformed, or tangents are asked of an encoding that is not in tangent space.
    /// Nothing has been written then.
    pub fn write(&self, outputs: Outputs) -> Result<Report> {
        self.check(&Targets::of(&outputs))?;
        Ok(self.offsets.write_all(outputs))
    }

    pub(crate) fn check(&self, targets: &Targets) -> Result<()> {
        let encoding = self.offsets.encoding;
        require!(
            targets.tangents.is_none() || encoding.in_tangent_space(),
            "outputs.tangents: none are made for the {encoding:?} encoding"
        );
        targets.check(self.sources.len(), encoding)
    }

    pub(super) fn new(part: &Part, piece: Piece, additions: &Additions) -> Result<Self> {
        let count = |faces: &[(u32, Quad)]| -> usize {
            let triangles = faces.iter().map(|&(_, face)| geometry::triangles(face));
            triangles.flatten().count()
        };
        let added = Added {
            vertices: additions.vertices.len(),
            rim_triangles: count(&additions.rims) + count(&additions.card_rims),
            stitch_triangles: count(&additions.stitches),
        };
        let given = piece.positions.len();
        let strip = part.geometry != Geometry::Keep && !piece.earlier.is_empty();
        let dropped: &[u32] = if strip { &piece.earlier.vertices } else { &[] };
        let kept = given - dropped.len();
        validate::vertex_count(kept + added.vertices)?;
        let faces = piece.triangles.len() + added.rim_triangles + added.stitch_triangles;
        triangles::check_count(faces as u64)?;

        let mut sources =
            scratch::collect((0..given as u32).chain(additions.vertices.iter().map(|new| new.0)))?;
        if !dropped.is_empty() {
            sources.retain(|vertex| dropped.binary_search(vertex).is_err());
        }
        let (mut submeshes, mut first) = (Vec::new(), 0);
        for (number, submesh) in part.mesh.ranges().enumerate() {
            let mut indices = Vec::new();
            scratch::reserve(&mut indices, submesh.index_count as usize)?;
            let (step, end) = (submesh.triangles_a_face(), first + submesh.triangle_count());
            if step == 1 && (strip || piece.earlier.is_empty()) {
                let own = piece.earlier.own_before(first)..piece.earlier.own_before(end);
                indices.extend_from_slice(piece.triangles[own].as_flattened());
            } else {
                for (at, vertex) in submesh.vertices(number, &part.mesh).enumerate() {
                    if !(strip && step > 0 && piece.earlier.holds(first + at / (step + 2) * step)) {
                        indices.push(vertex?);
                    }
                }
            }
            first = end;
            let faces = [&additions.rims, &additions.card_rims, &additions.stitches];
            let faces = faces
                .into_iter()
                .flat_map(|faces| of_submesh(faces, number as u32));
            geometry::append(&mut indices, submesh.topology, faces)?;
            if !dropped.is_empty() {
                for index in &mut indices {
                    *index -= dropped.partition_point(|dropped| dropped < index) as u32;
                }
            }
            scratch::push(&mut submeshes, indices)?;
        }

        let mut offsets = piece.offsets.gathered(&sources)?;
        let new = additions.vertices.iter().map(|new| new.1);
        offsets.directions.split_all(kept as u32, new)?;
        Ok(Self {
            offsets,
            sources,
            submeshes,
            added,
            changed: strip || added != Added::default(),
        })
    }
}

fn of_submesh(faces: &[(u32, Quad)], submesh: u32) -> impl Iterator<Item = Quad> + Clone {
    let own = faces[faces.partition_point(|face| face.0 < submesh)..].iter();
    own.map_while(move |&(of, face)| (of == submesh).then_some(face))
}
