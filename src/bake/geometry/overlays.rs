//! Telling the border of an overlay, such as blush, lashes or a decal, from that of a hem.
//!
//! Just outside an overlay there is a surface that faces the same way, a little above or below. A
//! border is judged as a whole, so that its line is either closed or not there at all.

use glam::Vec3;

use super::rims::Neighbours;
use crate::bake::borders::{self, Edge};
use crate::bake::piece::Piece;
use crate::error::Result;
use crate::support::boxes::{Bounds, Boxes};
use crate::support::{scratch, sets};

/// A border up to this share of the model's size is a detail, as those of a face are.
const DETAIL: f32 = 1.0 / 24.0;
/// How far from a detail the surface that it lies on may be, as a share of the model's size. The
/// larger a sheet is, the sooner it is seen as a thing of its own, so this falls to `CLOSE`.
const FAR: f32 = 1.0 / 64.0;
const CLOSE: f32 = 1.0 / 256.0;
/// Nor may it be farther than this share of the border's length, however large the model is.
const OF_BORDER: f32 = 1.0 / 6.0;
/// The least dot product of the two normals.
const FACING: f32 = 0.5;
/// How far outside the border the surface is looked for, as a share of its face's height.
const OUTSIDE: f32 = 1.0 / 32.0;
/// An overlay has such a surface along this share of its border.
const MOSTLY: f32 = 0.8;

/// A chain of edges.
#[derive(Clone, Copy)]
struct Border {
    length: f32,
    bounds: Bounds,
    /// How much of its length lies on another surface.
    lying: f32,
}

/// For each edge, whether its border is that of an overlay.
pub(super) fn find(
    edges: &[(Edge, u32)],
    neighbours: &Neighbours,
    pieces: &[Piece],
) -> Result<Vec<bool>> {
    if edges.is_empty() {
        return Ok(Vec::new());
    }
    let (border_of, mut borders) = chains(edges, neighbours)?;
    let edges = edges
        .iter()
        .zip(&border_of)
        .map(|((edge, _), &border)| (edge, border as usize));
    let size = borders::size(pieces);
    let probes = scratch::collect(edges.clone().map(|(edge, border)| {
        let Border { length, bounds, .. } = borders[border];
        let reach = (FAR * (DETAIL * size / bounds.size())).clamp(CLOSE, FAR) * size;
        Probe {
            point: edge.ends[0].midpoint(edge.ends[1]) + edge.outward() * (edge.height * OUTSIDE),
            normal: edge.normal,
            reach: reach.min(length * OF_BORDER),
        }
    }))?;
    for ((edge, border), hit) in edges.zip(hits(&probes, pieces)?) {
        borders[border].lying += if hit { edge.length } else { 0.0 };
    }
    let borders = border_of.iter().map(|&border| &borders[border as usize]);
    scratch::collect(borders.map(|border| border.lying >= MOSTLY * border.length))
}

/// The border that each edge is on, and the borders.
fn chains(edges: &[(Edge, u32)], neighbours: &Neighbours) -> Result<(Vec<u32>, Vec<Border>)> {
    let mut border_of = scratch::collect(0..edges.len() as u32)?;
    for (at, [_, next]) in (0..).zip(neighbours) {
        sets::unite(&mut border_of, at, next.unwrap_or(at));
    }
    let mut borders = Vec::new();
    for (at, (edge, _)) in edges.iter().enumerate() {
        // A parent is never after its child, so it has its border by now.
        let parent = border_of[at] as usize;
        border_of[at] = if parent < at {
            border_of[parent]
        } else {
            borders.len() as u32
        };
        if parent == at {
            let border = Border {
                length: 0.0,
                bounds: Bounds::EMPTY,
                lying: 0.0,
            };
            scratch::push(&mut borders, border)?;
        }
        let border = &mut borders[border_of[at] as usize];
        border.length += edge.length;
        border.bounds = border.bounds.with(Bounds::of(edge.ends));
    }
    Ok((border_of, borders))
}

/// A short stretch of the line through `point` along `normal`.
struct Probe {
    point: Vec3,
    normal: Vec3,
    reach: f32,
}

impl Probe {
    fn bounds(&self) -> Bounds {
        Bounds::of([self.reach, -self.reach].map(|far| self.point + self.normal * far))
    }

    /// Whether it passes through a triangle that faces its way.
    fn hits(&self, triangle: [Vec3; 3]) -> bool {
        let [a, b, c] = triangle.map(|corner| (corner - self.point).as_dvec3());
        let (normal, face) = (self.normal.as_dvec3(), (b - a).cross(c - a));
        let facing = face.dot(normal);
        facing > f64::from(FACING) * face.length()
            && a.dot(face).abs() <= f64::from(self.reach) * facing
            && [(a, b), (b, c), (c, a)]
                .iter()
                .all(|(from, to)| from.cross(*to).dot(normal) >= 0.0)
    }
}

fn hits(probes: &[Probe], pieces: &[Piece]) -> Result<Vec<bool>> {
    let boxes = Boxes::new(probes.len(), |at| probes[at].bounds())?;
    let mut hits = scratch::collect(probes.iter().map(|_| false))?;
    for piece in pieces {
        for triangle in piece.faces() {
            let corners = triangle.map(|vertex| piece.point(vertex));
            if corners.iter().all(|corner| corner.is_finite()) {
                boxes.near(Bounds::of(corners), |at| {
                    hits[at] = hits[at] || probes[at].hits(corners);
                });
            }
        }
    }
    Ok(hits)
}
