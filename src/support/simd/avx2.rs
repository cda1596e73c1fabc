//! Eight lanes in one register of AVX2.

use std::arch::x86_64::*;
use std::ops::{Neg, Not};

use bytemuck::cast;
use glam::Vec4;

use super::{Lanes, Wide};

/// Only `wide!` may name this type, after it has checked the CPU.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(__m256);

#[derive(Clone, Copy)]
pub(crate) struct Mask(__m256);

#[derive(Clone, Copy)]
pub(crate) struct Bits(__m256i);

/// An instruction that touches no memory.
macro_rules! avx {
    ($call:expr) => {
        // SAFETY: these types are used only where the CPU has AVX2.
        unsafe { $call }
    };
}

operators!(Avx2, |a, b|
    Add add: avx!(_mm256_add_ps(a, b));
    Sub sub: avx!(_mm256_sub_ps(a, b));
    Mul mul: avx!(_mm256_mul_ps(a, b));
    Div div: avx!(_mm256_div_ps(a, b));
);
operators!(Mask, |a, b|
    BitAnd bitand: avx!(_mm256_and_ps(a, b));
    BitOr bitor: avx!(_mm256_or_ps(a, b));
);
operators!(Bits, |a, b|
    Add add: avx!(_mm256_add_epi32(a, b));
    Sub sub: avx!(_mm256_sub_epi32(a, b));
    Mul mul: avx!(_mm256_mullo_epi32(a, b));
    BitXor bitxor: avx!(_mm256_xor_si256(a, b));
);
conversions!(Avx2, f32);
conversions!(Bits, u32);

impl Neg for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_bits(self.to_bits() ^ (1 << 31))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(avx!(_mm256_xor_ps(self.0, cast([u32::MAX; 8]))))
    }
}

impl Lanes for Avx2 {
    type Mask = Mask;

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(avx!(_mm256_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(avx!(_mm256_andnot_ps(Self::from(-0.0).0, self.0)))
    }

    #[inline(always)]
    fn above(self, other: impl Into<Self>) -> Mask {
        Mask(avx!(_mm256_cmp_ps::<_CMP_GT_OQ>(self.0, other.into().0)))
    }

    #[inline(always)]
    fn at_least(self, other: impl Into<Self>) -> Mask {
        Mask(avx!(_mm256_cmp_ps::<_CMP_GE_OQ>(self.0, other.into().0)))
    }

    #[inline(always)]
    fn equals(self, other: impl Into<Self>) -> Mask {
        Mask(avx!(_mm256_cmp_ps::<_CMP_EQ_OQ>(self.0, other.into().0)))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        Self(avx!(_mm256_blendv_ps(no.into().0, yes.into().0, mask.0)))
    }

    #[inline(always)]
    fn larger(self, other: impl Into<Self>) -> Self {
        Self(avx!(_mm256_max_ps(self.0, other.into().0)))
    }

    #[inline(always)]
    fn only(self, mask: Mask) -> Self {
        Self(avx!(_mm256_and_ps(self.0, mask.0)))
    }
}

impl Wide for Avx2 {
    type Bits = Bits;

    #[inline(always)]
    fn to_bits(self) -> Bits {
        Bits(cast(self.0))
    }

    #[inline(always)]
    fn from_bits(bits: impl Into<Bits>) -> Self {
        Self(cast(bits.into().0))
    }

    #[inline(always)]
    fn shift_left(bits: Bits, by: u32) -> Bits {
        Bits(avx!(_mm256_sllv_epi32(bits.0, Bits::from(by).0)))
    }

    #[inline(always)]
    fn shift_right(bits: Bits, by: u32) -> Bits {
        Bits(avx!(_mm256_srlv_epi32(bits.0, Bits::from(by).0)))
    }

    #[inline(always)]
    fn same(a: Bits, b: Bits) -> Mask {
        Mask(cast(avx!(_mm256_cmpeq_epi32(a.0, b.0))))
    }

    #[inline(always)]
    fn reaches(bits: Bits, bound: u32) -> Mask {
        Self::same(
            bits,
            Bits(avx!(_mm256_max_epu32(bits.0, Bits::from(bound).0))),
        )
    }

    #[inline(always)]
    fn flags(mask: Mask) -> u8 {
        avx!(_mm256_movemask_ps(mask.0)) as u8
    }

    #[inline(always)]
    fn picked(bits: Bits, flags: u8) -> Bits {
        let picks = cast([super::PICKS[usize::from(flags)], [0; 8]]);
        Bits(avx!(_mm256_permutevar8x32_epi32(
            bits.0,
            _mm256_cvtepu8_epi32(picks)
        )))
    }

    #[inline(always)]
    fn columns(row: impl Fn(usize) -> Vec4) -> [Self; 4] {
        let (a, b) = (join(row(0), row(4)), join(row(1), row(5)));
        transposed([a, b, join(row(2), row(6)), join(row(3), row(7))])
    }

    #[inline(always)]
    fn rows(columns: [Self; 4]) -> [[f32; 4]; 8] {
        let [a, b, c, d] = transposed(columns);
        let ([a, e], [b, f], [c, g], [d, h]) = (part(a), part(b), part(c), part(d));
        [a, b, c, d, e, f, g, h]
    }
}

#[inline(always)]
fn join(low: Vec4, high: Vec4) -> Avx2 {
    Avx2(avx!(_mm256_set_m128(high.into(), low.into())))
}

#[inline(always)]
fn part(Avx2(both): Avx2) -> [[f32; 4]; 2] {
    let low = avx!(_mm256_castps256_ps128(both));
    [cast(low), cast(avx!(_mm256_extractf128_ps::<1>(both)))]
}

/// Transposes the low halves, and the high halves.
#[inline(always)]
fn transposed([Avx2(a), Avx2(b), Avx2(c), Avx2(d)]: [Avx2; 4]) -> [Avx2; 4] {
    avx!({
        let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            Avx2(_mm256_shuffle_ps::<0x44>(ab_low, cd_low)),
            Avx2(_mm256_shuffle_ps::<0xEE>(ab_low, cd_low)),
            Avx2(_mm256_shuffle_ps::<0x44>(ab_high, cd_high)),
            Avx2(_mm256_shuffle_ps::<0xEE>(ab_high, cd_high)),
        ]
    })
}
