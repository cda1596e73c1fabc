//! Stitches: faces between the split vertices of a seam.
//!
//! An offset is stored in its vertex's own frame. Blended bones and morphs turn the frames on the
//! two sides of a seam by different amounts, and the hull cracks. A stitch stretches over that.

use glam::Vec3;

use super::{Additions, Line, Motion};
use crate::bake::frame::Frame;
use crate::bake::piece::Piece;
use crate::bake::weld::NOWHERE;
use crate::error::Result;
use crate::support::scratch;
use crate::support::sort;

/// A seam is stitched if it is open, or can open, by this many line widths.
const CRACK: f32 = 0.01;
/// Bones that are a right angle apart squeeze what they share equally by this much.
const SQUEEZE: f32 = 0.3;
/// The directions in which that is tried: the six axes of an icosahedron.
const AXES: [Vec3; 6] = {
    let (a, b) = (0.525_731_1, 0.850_650_8);
    [
        Vec3::new(0.0, a, b),
        Vec3::new(0.0, a, -b),
        Vec3::new(a, b, 0.0),
        Vec3::new(a, -b, 0.0),
        Vec3::new(b, 0.0, a),
        Vec3::new(-b, 0.0, a),
    ]
};

/// One face's side of an edge. Sorted, those of an edge are together, by submesh.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    /// The groups at its ends, the lower first.
    groups: [u32; 2],
    submesh: u32,
    corner: u32,
    vertices: [u32; 2],
}

pub(super) fn add(
    piece: &Piece,
    motion: Option<&[Motion]>,
    line: &Line,
    added: &mut Additions,
) -> Result<()> {
    let directions = &piece.offsets.directions;
    let motion = |vertex: u32| motion.map_or_else(Motion::default, |all| all[vertex as usize]);
    // An offset in object space, the tangent or the normal is the same vector on both sides.
    let in_frames = piece.offsets.encoding.in_tangent_space();
    let bend = |vertex: u32| if in_frames { motion(vertex).bend } else { 0.0 };
    let sides = sides(piece, line, |vertex| {
        bend(vertex) > 0.0 || directions.is_split(vertex)
    })?;

    let edges = sides.chunk_by(|a, b| a.groups == b.groups);
    // Submeshes that repeat each other's faces each have their own seam.
    let seams =
        edges.flat_map(|edge| edge.chunk_by(|a, b| edge.len() == 2 || a.submesh == b.submesh));
    let mut seams = scratch::collect(seams.filter_map(|sides| <&[Side; 2]>::try_from(sides).ok()))?;
    sort::by_number(&mut seams, |[side, _]| side.corner)?;
    for [side, other] in seams {
        let ([a, b], [d, c]) = (side.vertices, other.vertices);
        // If the two sides can part, a face between them would show in the body.
        let together = |[a, b]: [u32; 2]| {
            let [here, there] = [a, b].map(|at| (piece.positions[at as usize], motion(at).path));
            here == there
        };
        let ends = [[a, c], [b, d]];
        if !ends.into_iter().all(together) {
            continue;
        }
        let parted = |[a, b]: [u32; 2]| directions.get(a).distance(directions.get(b)) > CRACK;
        let cracks = |[a, b]: [u32; 2]| {
            let bend = bend(a).max(bend(b));
            a != b && bend > 0.0 && bend * opening(piece, [a, b]) > CRACK
        };
        if ends.into_iter().any(parted) {
            scratch::push(&mut added.card_rims, (side.submesh, [b, a, c, d]))?;
        } else if ends.into_iter().any(cracks) {
            scratch::push(&mut added.stitches, (side.submesh, [b, a, c, d]))?;
        }
    }
    Ok(())
}

/// The sides of the edges that have a line, and an end in a group with a vertex that is `loose`.
fn sides(piece: &Piece, line: &Line, loose: impl Fn(u32) -> bool) -> Result<Vec<Side>> {
    let directions = &piece.offsets.directions;
    let mut wanted = scratch::collect((0..directions.bound()).map(|_| false))?;
    for vertex in (0..piece.positions.len() as u32).filter(|&vertex| loose(vertex)) {
        wanted[directions.group(vertex) as usize] = true;
    }
    let mut sides = Vec::new();
    for (triangle, face) in (0..).zip(piece.triangles.iter()) {
        let own @ [a, b, c] = face.map(|vertex| directions.group(vertex));
        if own.contains(&NOWHERE) || a == b || b == c || c == a {
            continue;
        }
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let vertices = [face[from], face[to]];
            if (wanted[own[from] as usize] || wanted[own[to] as usize])
                && let Some(submesh) = line.along(triangle, vertices)
            {
                let side = Side {
                    groups: [own[from].min(own[to]), own[from].max(own[to])],
                    submesh,
                    corner: 3 * triangle + from as u32,
                    vertices,
                };
                scratch::push(&mut sides, side)?;
            }
        }
    }
    sides.sort_unstable();
    Ok(sides)
}

/// How far the offsets of two vertices part when their frames are squeezed, at the most.
fn opening(piece: &Piece, vertices: [u32; 2]) -> f32 {
    let bake = &piece.offsets;
    let [a, b] = vertices.map(|vertex| {
        let normal = Vec3::from(bake.normals[vertex as usize]);
        let tangent = bake
            .tangents
            .as_ref()
            .map_or([0.0; 4], |all| all[vertex as usize]);
        let stored = Frame::new(normal, tangent).to_tangent_space(bake.directions.get(vertex));
        AXES.map(|axis| {
            let squeezed = |v: Vec3| v - axis * (SQUEEZE * axis.dot(v));
            let bent = squeezed(Vec3::from_slice(&tangent)).extend(tangent[3]);
            Frame::new(squeezed(normal), bent.into()).to_object_space(stored.into())
        })
    });
    (a.into_iter().zip(b)).fold(0.0, |most, (a, b)| a.distance(b).max(most))
}
