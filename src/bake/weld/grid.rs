//! Cubic cells, and the hash that the weld's tables share.

use super::Point;
use crate::support::simd::{self, Lanes, Wide, wide};
use crate::support::vector::{Vector, nearest_integer};

/// Set in the key of a point that is not finite, or is within reach of another cell.
pub(super) const BY_BORDER: u32 = 1;

/// Cubic cells. Unless shifted they are centred on multiples of their size, so that a flat mesh at
/// zero lies on no border.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    cells_per_unit: f32,
    shift: f32,
    reach: f32,
}

impl Grid {
    /// Cells of this `size`, moved along the diagonal by `shift` sizes, for a weld's `distance`.
    pub fn new(size: f32, shift: f32, distance: f32) -> Self {
        Self {
            cells_per_unit: (1.0 / size).min(f32::MAX),
            shift,
            // A little more than the join's own reach, whatever the rounding, but short of infinity.
            reach: (distance * 1.001).min(f32::MAX),
        }
    }

    /// For the point at each of `places`, a hash of its cell in the high bits, and `BY_BORDER`.
    pub fn keys(self, points: &[Point], places: &[u32], keys: &mut [u32]) {
        wide!(L => for first in (0..places.len()).step_by(8) {
            let point = Vector::<L>::of(simd::look_up(points, places, first));
            let inside = self.inside(point.x) & self.inside(point.y) & self.inside(point.z);
            let cell = [self.along(point.x), self.along(point.y), self.along(point.z)];
            let hash = L::shift_left(L::shift_right(hashes::<L>(cell), 1), 1);
            let border = L::from_bits(BY_BORDER).only(!inside).to_bits();
            simd::put(keys, first, (hash ^ border).into());
        });
    }

    /// Each step is monotonic, so rounding can move a border but never lets a point skip one.
    #[inline(always)]
    fn along<L: Wide>(self, at: L) -> L {
        nearest_integer(at * self.cells_per_unit + self.shift)
    }

    #[inline(always)]
    fn inside<L: Wide>(self, at: L) -> L::Mask {
        let (low, high) = (self.along(at - self.reach), self.along(at + self.reach));
        L::same(low.to_bits(), high.to_bits()) & at.abs().below(f32::INFINITY)
    }
}

/// The `hash` of the bits in each lane.
#[inline(always)]
pub(super) fn hashes<L: Wide>(parts: [L; 3]) -> L::Bits {
    let mut hash = L::Bits::from(0);
    for part in parts {
        let turned = L::shift_left(hash, 15) ^ L::shift_right(hash, 17);
        hash = (turned ^ part.to_bits()) * 0x9E37_79B1.into();
    }
    hash
}

/// A hash whose high bits are well mixed.
#[inline(always)]
pub(super) fn hash<const N: usize>(parts: [u32; N]) -> u32 {
    let mut hash = 0u32;
    for part in parts {
        hash = (hash.rotate_left(15) ^ part).wrapping_mul(0x9E37_79B1);
    }
    hash
}
