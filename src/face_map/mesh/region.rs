//! Where the face's material is face, and where it must shade as the body does.
//!
//! The two fade into each other under the jaw, behind the ears, and along the border where another
//! mesh takes over. So the neck has the body's shading on both sides of its seam.

use glam::{Vec2, Vec3};

use super::head::Head;
use super::model::{Scene, Shell};
use super::shade::smoothstep;
use crate::error::Result;
use crate::support::scratch::{self, Buffer};
use crate::support::sets::{root, unite};
use crate::support::sort;

/// The width of the fade along a seam, in half-widths of the head.
const SEAM_FADE: f32 = 0.12;
/// Each pass carries the fade over at least one more ring of triangles.
const MAX_PASSES: usize = 64;

/// Where triangles share a texel, the later role has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Body,
    /// Joined to the face, but shaded as the body.
    Surround,
    /// A loose piece on the face, such as an eyelid, or a part of it that faces backward.
    Feature,
    Face,
}

/// A triangle of the face's material.
pub(super) struct Piece {
    pub triangle: [u32; 3],
    pub role: Role,
    /// How much each corner is face.
    pub weights: Vec3,
}

pub(super) fn of(scene: &Scene, face: &Shell, head: &Head) -> Result<Vec<Piece>> {
    let to_seam = seam_distances(scene, scene.of(face), head)?;
    let is_rigged = (scene.of(face).as_flattened().iter()).any(|&at| scene.follows_head(at));
    let weight = |vertex: u32| {
        let from_seam = to_seam[scene.places[vertex as usize] as usize];
        let by_shape = by_shape(head, head.local(scene.points[vertex as usize]));
        let is_body = is_rigged && !scene.follows_head(vertex);
        let weight = by_shape * smoothstep(0.0, SEAM_FADE, from_seam);
        if is_body || weight.is_nan() {
            0.0
        } else {
            weight
        }
    };

    let mut pieces = Vec::new();
    for shell in scene
        .shells
        .iter()
        .filter(|it| it.material == face.material)
    {
        let [low, high] = scene.bounds(scene.of(shell)).map(|at| head.local(at));
        let is_face = std::ptr::eq(shell, face);
        let is_feature = low.cmpgt(Vec3::new(-1.9, -0.1, -1.7)).all()
            && high.cmplt(Vec3::new(1.9, head.height, 0.5)).all();
        for &triangle in scene.of(shell) {
            let weights = match is_face || is_feature {
                true => Vec3::from(triangle.map(weight)),
                false => Vec3::ZERO,
            };
            let role = match (is_face, weights != Vec3::ZERO) {
                (true, true) if scene.faces_forward(triangle) => Role::Face,
                (true, false) => Role::Surround,
                (_, true) => Role::Feature,
                (false, false) => Role::Body,
            };
            scratch::push(
                &mut pieces,
                Piece {
                    triangle,
                    role,
                    weights,
                },
            )?;
        }
    }
    Ok(pieces)
}

/// The cosine of a point's bearing from the front, and its distance from the head's axis in radii.
fn around_axis(head: &Head, at: Vec3) -> (f32, f32) {
    let circle = head.circle(at.y);
    let out = Vec2::new(at.x, at.z - circle.z);
    let reach = out.length().max(1e-6);
    (out.y / reach, reach / circle.radius_squared.sqrt())
}

fn by_shape(head: &Head, at: Vec3) -> f32 {
    let (bearing, reach) = around_axis(head, at);
    let above_neck = smoothstep(-0.15, -0.03, at.y);
    let before_ears = smoothstep(-0.55, -0.3, bearing);
    // The underside of the jaw runs inward from the circles.
    let under_jaw = smoothstep(0.75, 0.5, reach) * smoothstep(0.6, 0.4, at.y);
    above_neck * before_ears * (1.0 - under_jaw)
}

/// For each place, the way along edges to an open border that reaches round to the head's side.
/// The borders of the eyes and the mouth do not.
fn seam_distances(scene: &Scene, triangles: &[[u32; 3]], head: &Head) -> Result<Buffer<f32>> {
    let place = |vertex: u32| scene.places[vertex as usize];
    let point = |vertex: u32| head.local(scene.points[vertex as usize]);
    let edges = || (triangles.iter()).flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let key = |&[a, b]: &[u32; 2]| (place(a).min(place(b)), place(a).max(place(b)));
    let mut sorted = scratch::collect(edges())?;
    sort::by_key(&mut sorted, key)?;
    let runs = sorted.chunk_by(|a, b| key(a) == key(b));
    let open = scratch::collect(runs.filter(|run| run.len() == 1).map(|run| run[0]))?;

    let mut borders = scratch::collect(0..scene.place_count as u32)?;
    (open.iter()).for_each(|&[a, b]| unite(&mut borders, place(a), place(b)));
    let mut distances = Buffer::filled(scene.place_count, SEAM_FADE)?;
    for &vertex in open.as_flattened() {
        if around_axis(head, point(vertex)).0 < 0.25 {
            distances[root(&mut borders, place(vertex)) as usize] = 0.0;
        }
    }
    for &vertex in open.as_flattened() {
        distances[place(vertex) as usize] = distances[root(&mut borders, place(vertex)) as usize];
    }

    for _ in 0..MAX_PASSES {
        let mut changed = false;
        for [from, to] in edges() {
            let (so_far, best) = (
                distances[place(from) as usize],
                &mut distances[place(to) as usize],
            );
            if so_far < *best {
                let way = so_far + point(from).distance(point(to));
                changed |= way < *best;
                *best = best.min(way);
            }
        }
        if !changed {
            break;
        }
    }
    Ok(distances)
}
