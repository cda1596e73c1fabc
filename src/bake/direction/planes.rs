//! The offset that moves a set of planes outward by 1, by weighted least squares.

use glam::Vec3;

use crate::support::simd::{Lanes, Portable, Wide};
use crate::support::vector::{CANCELLED, Vector};

/// A mitre's length is kept between these, so that spikes grow no long needles and the
/// colour encoding can tell it from a unit direction.
pub(super) const SHORTEST: f32 = 0.5;
pub(crate) const LONGEST: f32 = 1.8;
/// The pull toward the mean normal, which settles what the planes leave open: along an edge, or
/// within a flat face.
const PULL: f32 = 0.02;
/// Vertex normals with a dot product above this are the same one.
const SAME: f32 = 0.9999;
/// How many of them are remembered to find repeats, which keeps the time linear.
const REMEMBERED: usize = 32;

/// A unit normal and its weight.
pub(super) type Plane = (Vec3, f32);

/// The first eight of what a unit normal adds for each unit of weight, and the ninth.
#[inline(always)]
pub(super) fn terms<L: Wide>(Vector { x, y, z }: Vector<f32>) -> (L, f32) {
    let first = L::from([x, y, z, x, y, z, x, y]) * L::from([1.0, 1.0, 1.0, x, y, z, y, z]);
    (first, z * x)
}

/// Both vectors are zero if there are no planes, or they cancel.
#[derive(Clone, Copy)]
pub(super) struct Fit<L = f32> {
    /// The unit mean of the normals.
    mean: Vector<L>,
    /// The vector that moves each plane as nearly by 1 as it can.
    pub even: Vector<L>,
    /// What the `even` method multiplies that by.
    shortening: L,
    /// The mean square of how far `even` misses.
    pub miss: L,
}

impl<L: Lanes> Fit<L> {
    /// From the weighted sums of the normals `n`, and of the matrices `n nᵀ`.
    #[inline(always)]
    pub fn new([x, y, z, xx, yy, zz, xy, yz]: [L; 8], zx: L) -> Self {
        let per_weight = (xx + yy + zz).inverse();
        let normals = Vector::new(x, y, z) * per_weight;
        let spread = [
            Vector::new(xx, xy, zx) * per_weight,
            Vector::new(xy, yy, yz) * per_weight,
            Vector::new(zx, yz, zz) * per_weight,
        ];
        let squared = normals.dot(normals);
        let agreement = squared.sqrt();

        // Start from the best length along the mean. That is exact for a cube's corner and any
        // other symmetric one, which the pull would otherwise shorten.
        let least = agreement * squared * (1.0 / LONGEST);
        let start = normals * (squared / normals.dot(times(spread, normals)).larger(least));
        let rest = normals - times(spread, start);
        let a = spread[0] + Vector::new(PULL, 0.0, 0.0);
        let b = spread[1] + Vector::new(0.0, PULL, 0.0);
        let c = spread[2] + Vector::new(0.0, 0.0, PULL);
        let inverse = [b.cross(c), c.cross(a), a.cross(b)];
        let even = start + times(inverse, rest) * a.dot(inverse[0]).inverse();

        let length = even.dot(even).sqrt();
        let kept = L::select(length.above(LONGEST), LONGEST, length.larger(SHORTEST));
        let found = agreement.above(CANCELLED) & length.above(0.0);
        let even = (even * (kept / length)).only(found);
        let miss = even.dot(times(spread, even) - (normals + normals)) + 1.0;
        Self {
            mean: (normals * agreement.inverse()).only(found),
            even,
            shortening: kept.larger(1.0).sqrt().inverse(),
            miss: L::select(found, miss, 1.0),
        }
    }

    /// The offset of the `even` method, or else of `angle`.
    ///
    /// A silhouette is an edge, not a face. As the view turns about an edge, a mitre of length L
    /// draws a line from 1 to L wide, and dividing it by the root of L centres that range on 1.
    #[inline(always)]
    pub fn offset(&self, even: bool) -> [L; 4] {
        if !even {
            return self.mean.extend(0.0);
        }
        (self.even * self.shortening).extend(0.0)
    }
}

/// A matrix, given by its rows, times a vector.
#[inline(always)]
fn times<L: Lanes>([a, b, c]: [Vector<L>; 3], v: Vector<L>) -> Vector<L> {
    Vector::new(a.dot(v), b.dot(v), c.dot(v))
}

/// Where the planes cancel, the first of them decides, which keeps the seams of a surface closed.
pub(super) fn fit(planes: &[Plane]) -> Fit {
    let normal = planes.first().map_or(Vec3::ZERO, |plane| plane.0).into();
    let first = Fit {
        mean: normal,
        even: normal,
        shortening: 1.0,
        miss: 0.0,
    };
    if planes.len() < 2 {
        return first;
    }
    let (mut sums, mut zx) = (Portable::from(0.0), 0.0);
    for &(normal, weight) in planes {
        let terms = terms::<Portable>(normal.into());
        (sums, zx) = (sums + terms.0 * weight, zx + terms.1 * weight);
    }
    let fit = Fit::new(sums.into(), zx);
    if Vec3::from(fit.mean) == Vec3::ZERO {
        first
    } else {
        fit
    }
}

/// The even offset of two planes with these unit normals.
pub(crate) fn mitre(a: Vec3, b: Vec3) -> Vec3 {
    Vec3::from_slice(&fit(&[(a, 1.0), (b, 1.0)]).offset(true))
}

/// Adds a vertex normal's plane unless it is among those from `first` on. The room is reserved.
pub(super) fn add_distinct(planes: &mut Vec<Plane>, first: usize, normal: Vec3) {
    let mut known = planes[first..].iter().take(REMEMBERED);
    if normal != Vec3::ZERO && !known.any(|(other, _)| other.dot(normal) > SAME) {
        planes.push((normal, 1.0));
    }
}
