//! Eight lanes as two of glam's vectors, which are SSE2 on x86-64 and NEON on ARM.

use std::array::from_fn;
use std::ops::{Neg, Not};

use glam::{BVec4A, Mat4, Vec4};

use super::{Lanes, Wide};

#[derive(Clone, Copy)]
pub(crate) struct Portable([Vec4; 2]);

#[derive(Clone, Copy)]
pub(crate) struct Mask([BVec4A; 2]);

#[derive(Clone, Copy)]
pub(crate) struct Bits([u32; 8]);

operators!(Portable, |a, b|
    Add add: [a[0] + b[0], a[1] + b[1]];
    Sub sub: [a[0] - b[0], a[1] - b[1]];
    Mul mul: [a[0] * b[0], a[1] * b[1]];
    Div div: [a[0] / b[0], a[1] / b[1]];
);
operators!(Mask, |a, b|
    BitAnd bitand: [a[0] & b[0], a[1] & b[1]];
    BitOr bitor: [a[0] | b[0], a[1] | b[1]];
);
operators!(Bits, |a, b|
    Add add: from_fn(|i| a[i].wrapping_add(b[i]));
    Sub sub: from_fn(|i| a[i].wrapping_sub(b[i]));
    Mul mul: from_fn(|i| a[i].wrapping_mul(b[i]));
    BitXor bitxor: from_fn(|i| a[i] ^ b[i]);
);
conversions!(Portable, f32);
conversions!(Bits, u32);

impl Neg for Portable {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self([-self.0[0], -self.0[1]])
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }
}

impl Portable {
    #[inline(always)]
    fn compare(self, other: Self, test: impl Fn(Vec4, Vec4) -> BVec4A) -> Mask {
        Mask([test(self.0[0], other.0[0]), test(self.0[1], other.0[1])])
    }
}

impl Lanes for Portable {
    type Mask = Mask;

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self([self.0[0].sqrt(), self.0[1].sqrt()])
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs()])
    }

    #[inline(always)]
    fn above(self, other: impl Into<Self>) -> Mask {
        self.compare(other.into(), Vec4::cmpgt)
    }

    #[inline(always)]
    fn at_least(self, other: impl Into<Self>) -> Mask {
        self.compare(other.into(), Vec4::cmpge)
    }

    #[inline(always)]
    fn equals(self, other: impl Into<Self>) -> Mask {
        self.compare(other.into(), Vec4::cmpeq)
    }

    #[inline(always)]
    fn select(Mask([low, high]): Mask, yes: impl Into<Self>, no: impl Into<Self>) -> Self {
        let ([a, b], [c, d]) = (yes.into().0, no.into().0);
        Self([Vec4::select(low, a, c), Vec4::select(high, b, d)])
    }
}

impl Wide for Portable {
    type Bits = Bits;

    #[inline(always)]
    fn to_bits(self) -> Bits {
        Bits(bytemuck::cast(self.0))
    }

    #[inline(always)]
    fn from_bits(bits: impl Into<Bits>) -> Self {
        Self(bytemuck::cast(bits.into().0))
    }

    #[inline(always)]
    fn shift_left(bits: Bits, by: u32) -> Bits {
        Bits(from_fn(|i| bits.0[i] << by))
    }

    #[inline(always)]
    fn shift_right(bits: Bits, by: u32) -> Bits {
        Bits(from_fn(|i| bits.0[i] >> by))
    }

    #[inline(always)]
    fn same(a: Bits, b: Bits) -> Mask {
        let differ: [u32; 8] = from_fn(|i| if a.0[i] == b.0[i] { 0 } else { u32::MAX });
        Self::from_bits(differ).equals(0.0)
    }

    #[inline(always)]
    fn reaches(bits: Bits, bound: u32) -> Mask {
        Self::same(bits, Bits(from_fn(|i| bits.0[i].max(bound))))
    }

    #[inline(always)]
    fn flags(Mask([low, high]): Mask) -> u8 {
        (low.bitmask() | high.bitmask() << 4) as u8
    }

    #[inline(always)]
    fn picked(bits: Bits, flags: u8) -> Bits {
        let picks = &super::PICKS[usize::from(flags)];
        Bits(from_fn(|i| bits.0[usize::from(picks[i] % 8)]))
    }

    #[inline(always)]
    fn columns(row: impl Fn(usize) -> Vec4) -> [Self; 4] {
        let low = Mat4::from_cols(row(0), row(1), row(2), row(3)).transpose();
        let high = Mat4::from_cols(row(4), row(5), row(6), row(7)).transpose();
        let column = |part: usize| Self([low.col(part), high.col(part)]);
        [column(0), column(1), column(2), column(3)]
    }

    #[inline(always)]
    fn rows([x, y, z, w]: [Self; 4]) -> [[f32; 4]; 8] {
        let half = |at: usize| Mat4::from_cols(x.0[at], y.0[at], z.0[at], w.0[at]).transpose();
        bytemuck::cast([half(0), half(1)])
    }
}
