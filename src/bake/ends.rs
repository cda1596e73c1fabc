//! Finding a neighbour among the corners of a small fan, with one comparison.

use crate::support::simd::{Lanes, Portable, Wide};

/// The most corners of a small fan.
pub(super) const SMALL: usize = 8;

/// For each corner of a small fan, the group or the vertex at the far end of one of its edges. They
/// are held as the bits of floats, so all ones is equal to nothing.
pub(super) struct Ends {
    ends: Portable,
    /// A bit for each corner.
    all: u32,
}

impl Ends {
    /// The `fan` is not empty.
    #[inline(always)]
    pub fn new<T>(fan: &[T], end: impl Fn(&T) -> u32) -> Self {
        let ends: [_; SMALL] = std::array::from_fn(|at| end(&fan[at.min(fan.len() - 1)]));
        let (ends, all) = (Portable::from_bits(ends), (1 << fan.len()) - 1);
        Self { ends, all }
    }

    /// A bit for each corner that has this `end`.
    #[inline(always)]
    pub fn at(&self, end: u32) -> u32 {
        u32::from(Portable::flags(self.ends.equals(f32::from_bits(end)))) & self.all
    }
}
