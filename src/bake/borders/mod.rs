//! Closing the borders that another surface continues.
//!
//! After the weld an edge is open if no face lies across it. Many such edges are not borders at
//! all: the surface goes on in another mesh, in a primitive that was rounded to another grid, or
//! past a T-junction. Those that run along each other share their offsets, and the rest are the
//! true borders, which can be given rims.

mod contacts;
mod joints;
mod junctions;
mod placement;

use glam::{Vec3, Vec3A};

use super::piece::Piece;
use crate::error::Result;
use crate::support::boxes::Bounds;
use crate::support::scratch;

pub(crate) use placement::Placement;

/// An open edge, in the model's space. Its face is on its left.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// Which of the model's meshes, and which triangle of that.
    pub piece: u32,
    pub triangle: u32,
    pub vertices: [u32; 2],
    pub ends: [Vec3; 2],
    /// The groups at its ends, numbered through the whole model. Joined groups have one number.
    pub joints: [u32; 2],
    pub length: f32,
    /// Its face's unit normal, and least height.
    pub normal: Vec3,
    pub height: f32,
    /// How much of its length another surface continues.
    continued: f32,
}

impl Edge {
    pub fn direction(&self) -> Vec3 {
        (self.ends[1] - self.ends[0]) / self.length
    }

    /// The unit vector that leaves the sheet in its plane.
    pub fn outward(&self) -> Vec3 {
        self.direction().cross(self.normal)
    }

    /// Whether the surface ends at it.
    pub fn is_border(&self) -> bool {
        self.continued <= 0.5 * self.length
    }
}

/// Makes the offsets agree wherever open edges meet, and returns all the open edges.
pub(crate) fn close(pieces: &mut [Piece]) -> Result<Vec<Edge>> {
    if pieces.iter().all(|piece| piece.open.is_empty()) {
        return Ok(Vec::new());
    }
    let mut joints = joints::Joints::new(pieces)?;
    let mut edges = Vec::new();
    scratch::reserve(&mut edges, pieces.iter().map(|of| of.open.len()).sum())?;
    for (number, piece) in (0..).zip(pieces.iter()) {
        let edge = |&corner: &u32| open_edge(piece, number, corner, &joints);
        edges.extend(piece.open.iter().filter_map(edge));
    }
    let junctions = contacts::find(&mut edges, pieces, &mut joints)?;
    for edge in &mut edges {
        edge.joints = edge.joints.map(|group| joints.of(group));
    }
    joints.share_offsets(pieces)?;
    junctions::follow(junctions, &edges, pieces)?;
    Ok(edges)
}

/// The longest side of the box around the model.
pub(crate) fn size(pieces: &[Piece]) -> f32 {
    let bounds = pieces.iter().map(|piece| {
        let points = piece.positions.iter().map(|&at| piece.placement.point(at));
        Bounds::of(points.filter(|&point| Vec3A::from(point).is_finite()))
    });
    bounds.fold(Bounds::EMPTY, Bounds::with).size()
}

fn open_edge(piece: &Piece, number: u32, corner: u32, joints: &joints::Joints) -> Option<Edge> {
    let (triangle, at) = (&piece.triangles[corner as usize / 3], corner as usize % 3);
    let mut face = [triangle[at], triangle[(at + 1) % 3], triangle[(at + 2) % 3]];
    if piece.placement.is_mirrored() {
        face.swap(0, 1);
    }
    let ends = [piece.point(face[0]), piece.point(face[1])];
    let (a, b, c) = (
        ends[0].as_dvec3(),
        ends[1].as_dvec3(),
        piece.point(face[2]).as_dvec3(),
    );
    let (cross, squared) = ((b - a).cross(c - a), a.distance_squared(b));
    let longest = squared
        .max(b.distance_squared(c))
        .max(c.distance_squared(a));
    let area = cross.length();
    let vertices = [face[0], face[1]];
    let edge = Edge {
        piece: number,
        triangle: corner / 3,
        vertices,
        ends,
        joints: [
            joints.number(number, piece, face[0]),
            joints.number(number, piece, face[1]),
        ],
        length: squared.sqrt() as f32,
        normal: (cross * area.recip()).as_vec3(),
        height: (area / longest.sqrt()) as f32,
        continued: 0.0,
    };
    (edge.length.is_normal() & area.is_normal()).then_some(edge)
}
