//! How added faces are stored, so that a later bake can tell them from the artist's.
//!
//! They come last in their submesh, between two marker faces. All the corners of a marker are the
//! first vertex of the first added face. Nothing else is recorded, so a mesh can be copied, saved
//! or have its vertices renumbered, and still be baked again. This is a stored format.

use std::ops::Range;

use super::Quad;
use super::rims::{self, Rim};
use crate::bake::input::mesh::{Mesh, Topology};
use crate::bake::input::triangles::Triangle;
use crate::bake::weld::NOWHERE;
use crate::error::Result;
use crate::support::scratch::{self, Buffer, Packed};
use crate::support::sort;

/// What an earlier bake added to a mesh.
#[derive(Default)]
pub(crate) struct Earlier {
    /// Its runs among all the mesh's triangles, markers included, each with how many triangles
    /// there are in it and those before it.
    runs: Vec<(Range<usize>, usize)>,
    /// The vertices that nothing else uses, in order.
    pub vertices: Vec<u32>,
    /// In order.
    pub(in crate::bake) rims: Vec<Rim>,
}

impl Earlier {
    /// Finds it, and takes its faces out of `triangles`.
    pub fn take(
        mesh: &Mesh,
        triangles: &mut Packed<Triangle>,
        positions: &[[f32; 3]],
    ) -> Result<Self> {
        let mut earlier = Self::default();
        if !triangles.chunks(1).any(is_marker) {
            return Ok(earlier);
        }
        let submeshes = mesh.ranges().scan(0, |end, submesh| {
            let start = std::mem::replace(end, *end + submesh.triangle_count());
            Some((start..*end, submesh.triangles_a_face()))
        });
        // Submeshes may have been joined since, so a run can be anywhere in one.
        for (range, step) in submeshes.filter(|(range, _)| !range.is_empty()) {
            earlier.find_runs(&triangles[range.clone()], range.start, step, positions)?;
        }
        if !earlier.runs.is_empty() {
            let own = (0..triangles.len() as u32).filter(|&at| !earlier.holds(at as usize));
            let own = Buffer::gathered(triangles, &scratch::collect(own)?)?;
            earlier.find_vertices(mesh, triangles, &own)?;
            *triangles = Packed::Owned(own);
        }
        Ok(earlier)
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether one of all the mesh's triangles is among the added.
    pub fn holds(&self, triangle: usize) -> bool {
        let after = self.runs.partition_point(|(run, _)| run.end <= triangle);
        (self.runs.get(after)).is_some_and(|(run, _)| run.contains(&triangle))
    }

    /// How many of the triangles before the `end` of a submesh are the artist's.
    pub fn own_before(&self, end: usize) -> usize {
        let before = &self.runs[..self.runs.partition_point(|(run, _)| run.end <= end)];
        end - before.last().map_or(0, |(_, added)| *added)
    }

    /// Takes the added vertices out of their groups, so that they sway no offset. Returns each with
    /// the group that it had.
    pub fn hide(&self, groups: &mut [u32]) -> Result<Vec<(u32, u32)>> {
        let hide = |&at: &u32| (at, std::mem::replace(&mut groups[at as usize], NOWHERE));
        scratch::collect(self.vertices.iter().map(hide))
    }

    /// A face of the submesh is `step` of its `triangles`, which start at `first` among all.
    fn find_runs(
        &mut self,
        triangles: &[Triangle],
        first: usize,
        step: usize,
        positions: &[[f32; 3]],
    ) -> Result<()> {
        let closed = |triangle: &Triangle| {
            let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
            a == b || b == c || c == a
        };
        let mut opened: Option<usize> = None;
        for (at, face) in (0..).step_by(step).zip(triangles.chunks(step)) {
            if !is_marker(face) {
                opened = opened.filter(|_| face.iter().all(closed) && face.iter().any(is_distinct));
                continue;
            }
            let fences = |&start: &usize| {
                let marked = [start, start + step].map(|at| triangles[at][0]);
                at > start + step && marked == [face[0][0]; 2]
            };
            if let Some(start) = opened.replace(at).filter(fences) {
                let added = self.runs.last().map_or(0, |run| run.1) + at + step - start;
                scratch::push(&mut self.runs, (first + start..first + at + step, added))?;
                rims::read(&triangles[start + step..at], &mut self.rims)?;
                opened = None;
            }
        }
        Ok(())
    }

    fn find_vertices(&mut self, mesh: &Mesh, all: &[Triangle], own: &[Triangle]) -> Result<()> {
        let mut added = Buffer::filled(mesh.positions.layout.count, 0u8)?;
        for (triangles, flag) in [(all, 1), (own, 0)] {
            for &vertex in triangles.as_flattened() {
                added[vertex as usize] = flag;
            }
        }
        for (number, submesh) in mesh.ranges().enumerate() {
            if submesh.triangles_a_face() == 0 {
                for vertex in submesh.vertices(number, mesh) {
                    added[vertex? as usize] = 0;
                }
            }
        }
        let is_added = |vertex: &u32| added[*vertex as usize] == 1;
        self.vertices = scratch::collect((0..added.len() as u32).filter(is_added))?;
        self.rims
            .retain(|rim| rim[1..].as_flattened().iter().all(is_added));
        sort::by(&mut self.rims, Ord::cmp)
    }
}

fn is_marker(face: &[Triangle]) -> bool {
    face.iter().all(|triangle| *triangle == [face[0][0]; 3])
}

/// Adds `faces` to the end of a submesh's `indices`, between markers.
pub(crate) fn append(
    indices: &mut Vec<u32>,
    topology: Topology,
    faces: impl Iterator<Item = Quad> + Clone,
) -> Result<()> {
    let Some([first, ..]) = faces.clone().next() else {
        return Ok(());
    };
    scratch::reserve(indices, 6 * faces.clone().count() + 8)?;
    let quads = topology == Topology::Quads;
    let marker = &[first; 4][..if quads { 4 } else { 3 }];
    indices.extend(marker);
    for face in faces {
        if quads {
            indices.extend(face);
        } else {
            indices.extend(triangles(face).flatten());
        }
    }
    indices.extend(marker);
    Ok(())
}

/// A stitch has only one where its seam ends in a single vertex.
pub(crate) fn triangles([a, b, c, d]: Quad) -> impl Iterator<Item = Triangle> {
    [[a, b, c], [a, c, d]].into_iter().filter(is_distinct)
}

fn is_distinct([a, b, c]: &Triangle) -> bool {
    a != b && b != c && c != a
}
