//! Working on eight floats at once, with the widest vectors that the CPU has.
//!
//! The hot loops are written once, for any [`Lanes`]. They do not rest on the compiler to vectorise
//! them, which one version does and the next does not. Every operation is exact to the last bit, so
//! every CPU gives the same bytes.

/// Implements operators for a tuple struct `$type`, with anything that converts to it on the right.
macro_rules! operators {
    ($type:ty, |$a:ident, $b:ident| $($operator:ident $method:ident: $value:expr;)*) => {$(
        impl<T: Into<$type>> std::ops::$operator<T> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($value)
            }
        }
    )*};
}

/// Converts a tuple struct `$type` from one `$lane`, and from and to eight.
macro_rules! conversions {
    ($type:ty, $lane:ty) => {
        impl From<$lane> for $type {
            #[inline(always)]
            fn from(lane: $lane) -> Self {
                Self::from([lane; 8])
            }
        }

        impl From<[$lane; 8]> for $type {
            #[inline(always)]
            fn from(lanes: [$lane; 8]) -> Self {
                Self(bytemuck::cast(lanes))
            }
        }

        impl From<$type> for [$lane; 8] {
            #[inline(always)]
            fn from(lanes: $type) -> Self {
                bytemuck::cast(lanes.0)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
mod memory;
mod portable;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

use glam::Vec4;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use memory::*;
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::Portable as Avx2;
pub(crate) use portable::Portable;

/// A float, or several that are worked on together.
pub(crate) trait Lanes:
    Copy
    + From<f32>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// A truth value for each lane. A comparison with NaN is false.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn above(self, other: impl Into<Self>) -> Self::Mask;
    fn at_least(self, other: impl Into<Self>) -> Self::Mask;
    fn equals(self, other: impl Into<Self>) -> Self::Mask;
    fn select(mask: Self::Mask, yes: impl Into<Self>, no: impl Into<Self>) -> Self;

    #[inline(always)]
    fn below(self, other: impl Into<Self>) -> Self::Mask {
        other.into().above(self)
    }

    /// `other` if either is NaN.
    #[inline(always)]
    fn larger(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self::select(self.above(other), self, other)
    }

    /// Zero outside the mask.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, 0.0)
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        Self::from(1.0) / self
    }

    /// -1 for a negative number, otherwise 1.
    #[inline(always)]
    fn sign(self) -> Self {
        Self::select(self.below(0.0), -1.0, 1.0)
    }
}

/// Eight floats.
pub(crate) trait Wide: Lanes + From<[f32; 8]> + Into<[f32; 8]> {
    /// Eight integers, which wrap.
    type Bits: Copy
        + From<u32>
        + From<[u32; 8]>
        + Into<[u32; 8]>
        + Add<Output = Self::Bits>
        + Sub<Output = Self::Bits>
        + Mul<Output = Self::Bits>
        + BitXor<Output = Self::Bits>;

    fn to_bits(self) -> Self::Bits;
    fn from_bits(bits: impl Into<Self::Bits>) -> Self;
    fn shift_left(bits: Self::Bits, by: u32) -> Self::Bits;
    fn shift_right(bits: Self::Bits, by: u32) -> Self::Bits;
    fn same(a: Self::Bits, b: Self::Bits) -> Self::Mask;
    /// Where a number is `bound` or more.
    fn reaches(bits: Self::Bits, bound: u32) -> Self::Mask;
    /// A bit for each lane of the mask, from the lowest.
    fn flags(mask: Self::Mask) -> u8;
    /// The lanes that have a bit in `flags`, in order, and then any.
    fn picked(bits: Self::Bits, flags: u8) -> Self::Bits;
    /// A lane for each `row`.
    fn columns(row: impl Fn(usize) -> Vec4) -> [Self; 4];
    fn rows(columns: [Self; 4]) -> [[f32; 4]; 8];
}

impl Lanes for f32 {
    type Mask = bool;

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn above(self, other: impl Into<Self>) -> bool {
        self > other.into()
    }

    #[inline(always)]
    fn at_least(self, other: impl Into<Self>) -> bool {
        self >= other.into()
    }

    #[inline(always)]
    fn equals(self, other: impl Into<Self>) -> bool {
        self == other.into()
    }

    #[inline(always)]
    fn select(mask: bool, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        if mask { yes.into() } else { no.into() }
    }
}

/// Runs `$kernel` with `$lanes` as the quickest [`Wide`] type for this CPU. Every function and
/// closure in it that works on lanes must be `#[inline(always)]`, or it is many times slower.
macro_rules! wide {
    ($lanes:ident => $kernel:expr) => {
        $crate::support::simd::choose(
            #[inline(always)]
            |avx2| {
                if avx2 {
                    type $lanes = $crate::support::simd::Avx2;
                    $kernel
                } else {
                    type $lanes = $crate::support::simd::Portable;
                    $kernel
                }
            },
        )
    };
}
pub(crate) use wide;

/// Runs `kernel` and tells it whether the CPU has AVX2. What is inlined into it is compiled for that.
#[inline(always)]
pub(crate) fn choose<R>(kernel: impl FnOnce(bool) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce(bool) -> R) -> R {
            kernel(true)
        }
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            // SAFETY: the CPU has the features, as checked just above.
            return unsafe { with_avx2(kernel) };
        }
    }
    kernel(false)
}

/// Runs `start` and then `finish` on each eight of `len` items, given the place of the first. The
/// next eight start before these finish, so the CPU has work while it waits for a root or a division.
#[inline(always)]
pub(crate) fn overlapped<T>(
    len: usize,
    mut start: impl FnMut(usize) -> T,
    mut finish: impl FnMut(usize, T),
) {
    let mut earlier = None;
    for first in (0..len + 8).step_by(8) {
        let later = if first < len {
            Some(start(first))
        } else {
            None
        };
        if let Some(started) = std::mem::replace(&mut earlier, later) {
            finish(first - 8, started);
        }
    }
}

/// How many of `len` items pass a `test`, which takes the eight from a place on.
#[inline(always)]
pub(crate) fn count<L: Wide>(len: usize, test: impl Fn(usize) -> L::Mask) -> usize {
    let mut count = 0;
    for first in (0..len).step_by(8) {
        count += count_lanes::<L>(test(first), len - first);
    }
    count
}

/// How many of the first `len` lanes are in the mask.
#[inline(always)]
pub(crate) fn count_lanes<L: Wide>(mask: L::Mask, len: usize) -> usize {
    (L::flags(mask) & first_lanes(len)).count_ones() as usize
}

/// The flags of the first `len` lanes, which are at least one.
#[inline(always)]
fn first_lanes(len: usize) -> u8 {
    u8::MAX >> 8usize.saturating_sub(len)
}

/// The numbers from `first` on.
#[inline(always)]
pub(crate) fn counting<L: Wide>(first: usize) -> L::Bits {
    L::Bits::from([0, 1, 2, 3, 4, 5, 6, 7]) + (first as u32).into()
}

/// Fills `out` with some of as many numbers, and returns how many. `test` gives the eight from a
/// place on, and which of them to keep.
#[inline(always)]
pub(crate) fn filter<L: Wide>(
    out: &mut [u32],
    test: impl Fn(usize) -> (L::Bits, L::Mask),
) -> usize {
    let mut len = 0;
    for first in (0..out.len()).step_by(8) {
        let (numbers, kept) = test(first);
        let flags = L::flags(kept) & first_lanes(out.len() - first);
        put(out, len, L::picked(numbers, flags).into());
        len += flags.count_ones() as usize;
    }
    len
}

/// For any flags, the lanes that have one.
static PICKS: [[u8; 8]; 256] = {
    let (mut all, mut at) = ([[0; 8]; 256], 0usize);
    while at < 256 * 8 {
        let (flags, lane) = (at / 8, at % 8);
        all[flags][(flags % (1 << lane)).count_ones() as usize] = lane as u8;
        at += 1;
    }
    all
};

#[cfg(test)]
mod tests;
