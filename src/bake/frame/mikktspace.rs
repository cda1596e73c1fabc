//! MikkTSpace's tangents, from the weld that the bake already has.
//!
//! Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008. Vertices with the same position,
//! normal and UV are twins, and count as one. The faces around them form strips: those that follow
//! each other across edges, with their UVs wound the same way. A strip's tangent is the mean of its
//! faces', as seen along the normal and weighted by corner angle.
//!
//! Most vertices have one strip, so one pass of sums over the faces settles them, and proves that it
//! has. Only the others have their strips traced.

use std::f32::consts::TAU;

use glam::Vec4;

use super::corners::{Corners, Tally, Textured};
use super::{straightened, strips};
use crate::bake::face::BATCH;
use crate::bake::weld::Groups;
use crate::error::Result;
use crate::support::scratch::Buffer;
use crate::support::simd::{self, Wide, wide};
use crate::support::vector::Vector;

/// Twins are looked for at a position until it has this many different vertices, which keeps the
/// time linear.
const CROWD: usize = 256;
/// Corner angles that add up to more than this go round their vertex more than once.
const ONE_TURN: f32 = 1.001 * TAU;

/// The tangent of each vertex, or `MISSING` where MikkTSpace has none. Where the corners at a vertex
/// disagree, the first wins.
pub(super) fn tangents(mesh: Textured, groups: &Groups) -> Result<Buffer<[f32; 4]>> {
    let mut twins = first_twins(mesh, groups)?;
    let mut tangents = Buffer::filled(twins.len(), [0.0; 4])?;
    let mut tallies = Buffer::filled(twins.len(), Tally::default())?;
    add_corners(mesh, &twins, &mut tangents, &mut tallies);

    let mut tangled = Buffer::<u8>::stale(twins.len().div_ceil(8))?;
    wide!(L => settle::<L>(&mut tangents, &tallies, mesh.surface.normals, &mut tangled));
    drop(tallies);
    if tangled.iter().any(|&flags| flags != 0) {
        strips::trace(mesh, &tangled, &mut twins, &mut tangents)?;
    }
    let all = &mut tangents[..];
    for (vertex, &twin) in twins.iter().enumerate() {
        all[vertex] = all[twin as usize];
    }
    Ok(tangents)
}

/// For each vertex, the first with its position, normal and UV.
fn first_twins(mesh: Textured, groups: &Groups) -> Result<Buffer<u32>> {
    const END: u32 = u32::MAX;
    const CROWDED: u32 = END - 1;
    let (positions, normals, uvs) = (mesh.surface.positions, mesh.surface.normals, mesh.uvs);
    let mut found = Buffer::stale(uvs.len())?;
    // The different vertices of each group, as a list from the latest back.
    let mut links = Buffer::filled(groups.bound + uvs.len(), END)?;
    let (latest, before) = links.split_at_mut(groups.bound);
    for (vertex, (twin, &group)) in found.iter_mut().zip(&*groups.of_vertex).enumerate() {
        let latest = &mut latest[group as usize];
        let differs = |other: usize| {
            uvs[other] != uvs[vertex]
                || normals[other] != normals[vertex]
                || positions[other] != positions[vertex]
        };
        let (mut other, mut seen) = (*latest, 0);
        while other < CROWDED && differs(other as usize) {
            (other, seen) = (before[other as usize], seen + 1);
        }
        *twin = other.min(vertex as u32);
        if other == END {
            before[vertex] = *latest;
            *latest = if seen < CROWD { *twin } else { CROWDED };
        }
    }
    Ok(found)
}

fn add_corners(mesh: Textured, twins: &[u32], sums: &mut [[f32; 4]], tallies: &mut [Tally]) {
    let mut corners = Corners::new();
    let tallies = &mut tallies[..sums.len()];
    for triangles in mesh.surface.triangles.chunks(BATCH) {
        corners.measure(triangles, mesh, twins);
        for triangle in 0..triangles.len() {
            for corner in 0..3 {
                let (twin, term, tally) = corners.get(triangle, corner);
                sums[twin] = (Vec4::from(sums[twin]) + term).into();
                let total = tallies[twin];
                tallies[twin] = std::array::from_fn(|i| total[i].wrapping_add(tally[i]));
            }
        }
    }
}

/// Turns the sums into tangents, and sets a bit for each vertex that may have more than one strip.
#[inline(always)]
fn settle<L: Wide>(
    sums: &mut [[f32; 4]],
    tallies: &[Tally],
    normals: &[[f32; 3]],
    tangled: &mut [u8],
) {
    for (first, flags) in (0..).step_by(8).zip(tangled) {
        let [x, y, z, angle] = simd::load::<L, _>(sums, first);
        let tally = simd::load::<L, 4>(bytemuck::cast_slice(tallies), first);
        *flags = L::flags(!is_one_strip(tally) | angle.above(ONE_TURN));
        let mirrored = L::reaches(tally[3].to_bits(), 1 << 31);
        let sum = [x, y, z, L::select(mirrored, -1.0, 1.0)];
        let tangents = straightened(Vector::load(normals, first), sum);
        simd::put(sums, first, L::rows(tangents));
    }
}

/// Along a strip each corner's terms cancel the next one's, which leaves a - b, a² - b² and a³ - b³
/// for the strip's two ends. Only such sums have this relation, but for a chance of one in a million.
#[inline(always)]
fn is_one_strip<L: Wide>([first, second, third, _]: [L; 4]) -> L::Mask {
    let (first, second, third) = (first.to_bits(), second.to_bits(), third.to_bits());
    let (square, other) = (first * first, second * second);
    L::same(
        L::shift_left(first * third, 2),
        other + other + other + square * square,
    )
}
