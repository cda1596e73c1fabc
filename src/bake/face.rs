//! The geometry of one triangle.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::bake::input::triangles::Triangle;
use crate::support::simd::{self, Lanes, Wide, wide};
use crate::support::vector::Vector;

/// The triangles that are measured in one go.
pub(crate) const BATCH: usize = 64;
/// A triangle lower than this share of its coordinates, a few steps of a float, has a normal that
/// is only noise.
const NOISE: f32 = 1.0 / (1 << 21) as f32;

/// A triangle's unit normal and corner angles, all zero if it has no area or is not finite.
#[derive(Clone, Copy)]
pub(crate) struct Face<L = f32> {
    pub normal: Vector<L>,
    pub angles: [L; 3],
}

impl Face {
    pub fn of(triangle: Triangle, positions: &[[f32; 3]]) -> Self {
        Self::new(Sides::new(
            triangle.map(|vertex| positions[vertex as usize].into()),
        ))
    }

    #[inline(always)]
    pub fn has_area(&self) -> bool {
        self.angles[0] > 0.0
    }
}

impl<L: Lanes> Face<L> {
    #[inline(always)]
    fn new(
        Sides {
            cross,
            area,
            least,
            dots,
        }: Sides<L>,
    ) -> Self {
        let sound = area.above(least);
        Self {
            normal: (cross * area.inverse()).only(sound),
            angles: [
                atan2(area, -dots[0]).only(sound),
                atan2(area, -dots[1]).only(sound),
                atan2(area, -dots[2]).only(sound),
            ],
        }
    }
}

/// The products of a triangle's edges, at its own scale.
struct Sides<L> {
    cross: Vector<L>,
    /// The length of `cross`, and the least that is not noise.
    area: L,
    least: L,
    dots: [L; 3],
}

impl<L: Lanes> Sides<L> {
    #[inline(always)]
    fn new(corners: [Vector<L>; 3]) -> Self {
        let ([ab, bc, ca], scale) = edges(corners);
        let cross = ca.cross(ab);
        Self {
            cross,
            area: cross.dot(cross).sqrt(),
            least: (corners[0].extent() * scale).larger(1.0) * NOISE,
            dots: [ca.dot(ab), ab.dot(bc), bc.dot(ca)],
        }
    }
}

/// The edge that leaves each corner, and the scale that has brought them to a length of about 1. At
/// its own size, the products of a tiny or huge triangle would leave f32's range.
#[inline(always)]
pub(crate) fn edges<L: Lanes>([a, b, c]: [Vector<L>; 3]) -> ([Vector<L>; 3], L) {
    let (ab, bc, ca) = (b - a, c - b, a - c);
    let scale = ab.extent().larger(ca.extent()).inverse();
    ([ab * scale, bc * scale, ca * scale], scale)
}

/// The `items` at the corners of eight triangles.
#[inline(always)]
pub(crate) fn corners<L: Wide>(triangles: &[Triangle; 8], items: &[[f32; 3]]) -> [Vector<L>; 3] {
    let [a, b, c] = simd::gather(items, triangles);
    [Vector::of(a), Vector::of(b), Vector::of(c)]
}

/// Room to measure a batch of triangles.
pub(crate) struct Faces {
    normals: [[f32; 4]; BATCH],
    angles: [[f32; BATCH]; 3],
}

impl Faces {
    pub fn new() -> Self {
        Self {
            normals: [[0.0; 4]; BATCH],
            angles: [[0.0; BATCH]; 3],
        }
    }

    /// Takes up to a batch of `triangles`.
    pub fn measure(&mut self, triangles: &[Triangle], positions: &[[f32; 3]]) {
        wide!(L => simd::overlapped(
            triangles.len().min(BATCH),
            #[inline(always)]
            |first| Sides::<L>::new(corners(simd::eight(triangles, first, &mut None), positions)),
            #[inline(always)]
            |first, sides| {
                let face = Face::new(sides);
                simd::put(&mut self.normals, first, L::rows(face.normal.extend(0.0)));
                for (out, angles) in self.angles.iter_mut().zip(face.angles) {
                    simd::put(out, first, angles.into());
                }
            },
        ));
    }

    #[inline(always)]
    pub fn get(&self, i: usize) -> Face {
        let [a, b, c] = &self.angles;
        Face {
            normal: Vector::of(self.normals[i % BATCH]),
            angles: [a[i % BATCH], b[i % BATCH], c[i % BATCH]],
        }
    }
}

/// For `y` above zero, within 2e-5, by Abramowitz and Stegun's 4.4.47: the platform's own would
/// not vectorise, and differs from one to the next.
#[inline(always)]
pub(crate) fn atan2<L: Lanes>(y: L, x: L) -> L {
    let steep = y.above(x.abs());
    let ratio = L::select(steep, x.abs(), y) / y.larger(x.abs());
    let r2 = ratio * ratio;
    let series = r2 * (r2 * (r2 * (r2 * 0.020_835_1 - 0.085_133) + 0.180_141) - 0.330_299_5);
    let angle = ratio * (series + 0.999_866);
    let acute = L::select(steep, L::from(FRAC_PI_2) - angle, angle);
    L::select(x.below(0.0), L::from(PI) - acute, acute)
}
