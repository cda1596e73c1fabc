//! What each corner of a triangle adds to MikkTSpace's tangent at its vertex.

use std::f32::consts::FRAC_PI_2;

use glam::Vec4;

use crate::bake::face::{self, BATCH, atan2};
use crate::bake::input::triangles::{Surface, Triangle};
use crate::support::simd::{self, Lanes, Wide, wide};
use crate::support::vector::{Vector, normalizable};

/// A normal whose squared length is this close to 1 cannot be made more exact.
const EXACT: f32 = 4.0 * f32::EPSILON;

/// A mesh with UVs.
#[derive(Clone, Copy)]
pub(super) struct Textured<'a> {
    pub surface: Surface<'a>,
    pub uvs: &'a [[f32; 2]],
}

/// With `a` a hash of the vertex that a corner's edge leaves for, and `b` of the one that its other
/// edge arrives from: a - b, a² - b² and a³ - b³. Then the side: 1, or -1 where the UVs are mirrored,
/// or 0 where they are collapsed. All are zero for a triangle that MikkTSpace leaves out.
pub(super) type Tally = [u32; 4];

/// Room to measure a batch of triangles. Arrays of three have a part for each corner.
pub(super) struct Corners {
    twins: [[u32; BATCH]; 3],
    terms: [[[f32; 4]; BATCH]; 3],
    tallies: [[Tally; BATCH]; 3],
}

/// Eight triangles, at their own scale.
#[derive(Clone, Copy)]
struct Shape<L> {
    /// The edge that leaves each corner, and the cross product of two.
    edges: [Vector<L>; 3],
    cross: Vector<L>,
    /// The direction in which U grows, zero if there is none.
    tangent: Vector<L>,
}

impl Corners {
    pub fn new() -> Self {
        Self {
            twins: [[0; BATCH]; 3],
            terms: [[[0.0; 4]; BATCH]; 3],
            tallies: [[[0; 4]; BATCH]; 3],
        }
    }

    /// Takes up to a batch of `triangles`.
    pub fn measure(&mut self, triangles: &[Triangle], mesh: Textured, twins: &[u32]) {
        wide!(L => for first in (0..triangles.len().min(BATCH)).step_by(8) {
            let spare = &mut None;
            let eight = simd::eight(triangles, first, spare);
            let shape = self.shape::<L>(first, eight, mesh, twins);
            let normals = face::corners::<L>(eight, mesh.surface.normals);
            let normals = [unit(normals[0]), unit(normals[1]), unit(normals[2])];
            simd::put(&mut self.terms[0], first, L::rows(shape.term(0, normals[0])));
            simd::put(&mut self.terms[1], first, L::rows(shape.term(1, normals[1])));
            simd::put(&mut self.terms[2], first, L::rows(shape.term(2, normals[2])));
        });
    }

    /// A corner's first twin, its weighted tangent with the weight in the fourth lane, and its tally.
    #[inline(always)]
    pub fn get(&self, triangle: usize, corner: usize) -> (usize, Vec4, Tally) {
        let i = triangle % BATCH;
        let (twin, term) = (self.twins[corner][i], self.terms[corner][i]);
        (twin as usize, term.into(), self.tallies[corner][i])
    }

    /// Also sets the twins and the tallies from `first` on.
    #[inline(always)]
    fn shape<L: Wide>(
        &mut self,
        first: usize,
        triangles: &[Triangle; 8],
        mesh: Textured,
        twins: &[u32],
    ) -> Shape<L> {
        let [a, b, c] = simd::gather::<L, _, _>(mesh.uvs, triangles);
        let ([ab, bc, ca], _) = face::edges::<L>(face::corners(triangles, mesh.surface.positions));
        let (u1, v1, u2, v2) = (b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]);
        let area = u1 * v2 - v1 * u2;
        let (along_u, along_v) = (ab * v2 + ca * v1, ab * u2 + ca * u1);
        let lengths = ab.dot(ab) * bc.dot(bc) * ca.dot(ca);
        let counts = lengths.above(0.0) & area.abs().below(f32::INFINITY);
        let spans = along_u.extent().above(0.0) & along_v.extent().above(0.0);
        let mapped = counts & area.abs().above(f32::MIN_POSITIVE) & spans;

        let side = L::select(area.above(0.0), L::from_bits(1), L::from_bits(u32::MAX)).only(mapped);
        let [a, b, c] = simd::gather::<L, 1, _>(bytemuck::cast_slice(twins), triangles);
        let twins = [a[0].to_bits(), b[0].to_bits(), c[0].to_bits()];
        let hashes = [
            powers(twins[0], side, counts),
            powers(twins[1], side, counts),
            powers(twins[2], side, counts),
        ];
        for corner in 0..3 {
            let ([a, a2, a3], [b, b2, b3]) = (hashes[(corner + 1) % 3], hashes[(corner + 2) % 3]);
            let (second, third) = (L::from_bits(a2 - b2), L::from_bits(a3 - b3));
            let tallies = L::rows([L::from_bits(a - b), second, third, side]);
            simd::put(&mut self.tallies[corner], first, bytemuck::cast(tallies));
            simd::put(&mut self.twins[corner], first, twins[corner].into());
        }
        Shape {
            edges: [ab, bc, ca],
            cross: ca.cross(ab),
            tangent: (along_u * (area.sign() / along_u.extent())).only(mapped),
        }
    }
}

/// A hash of a twin, its square and its cube. The side goes into it, so that faces of opposite sides
/// do not cancel.
#[inline(always)]
fn powers<L: Wide>(twin: L::Bits, side: L, counts: L::Mask) -> [L::Bits; 3] {
    let hash = (L::shift_left(twin, 2) + side.to_bits()) * 0x9E37_79B1.into();
    let hash = L::from_bits(hash ^ L::shift_right(hash, 15));
    let hash = hash.only(counts).to_bits();
    [hash, hash * hash, hash * hash * hash]
}

/// NaN if it has no direction.
#[inline(always)]
fn unit<L: Wide>(normal: Vector<L>) -> Vector<L> {
    let squared = normal.dot(normal);
    let exact = (squared - 1.0).abs().below(EXACT);
    if L::flags(exact) == u8::MAX {
        return normal;
    }
    let scale = L::select(normalizable(squared), squared.sqrt().inverse(), f32::NAN);
    normal * L::select(exact, 1.0, scale)
}

impl<L: Lanes> Shape<L> {
    /// The unit tangent times the corner's angle, and the angle, both as seen along the normal.
    #[inline(always)]
    fn term(&self, corner: usize, normal: Vector<L>) -> [L; 4] {
        let (leaving, arriving) = (self.edges[corner], self.edges[(corner + 2) % 3]);
        let sine = normal.dot(self.cross).abs();
        let cosine = normal.dot(leaving) * normal.dot(arriving) - leaving.dot(arriving);
        let angle = atan2(sine, cosine);
        // An edge along the normal has no direction, and makes a right angle with any other.
        let angle = L::select(angle.at_least(0.0), angle, FRAC_PI_2);
        let flat = self.tangent - normal * normal.dot(self.tangent);
        let (squared, usable) = (flat.dot(flat), normalizable(flat.dot(flat)));
        let weighted = flat * (angle / squared.sqrt());
        weighted.only(usable).extend(angle.only(usable))
    }
}
