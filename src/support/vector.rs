//! Vector arithmetic that gives the same bits on every CPU, for one vector or for several at once.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;

use super::simd::{self, Lanes, Wide};

/// A mean of unit normals that is shorter than this has no direction.
pub(crate) const CANCELLED: f32 = 1e-3;

/// A 3D vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vector<L> {
    pub x: L,
    pub y: L,
    pub z: L,
}

impl<L: Lanes> Vector<L> {
    #[inline(always)]
    pub fn new(x: impl Into<L>, y: impl Into<L>, z: impl Into<L>) -> Self {
        let (x, y, z) = (x.into(), y.into(), z.into());
        Self { x, y, z }
    }

    /// The first three of four components.
    #[inline(always)]
    pub fn of([x, y, z, _]: [L; 4]) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn extend(self, w: impl Into<L>) -> [L; 4] {
        [self.x, self.y, self.z, w.into()]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - other.y * self.z,
            y: self.z * other.x - other.z * self.x,
            z: self.x * other.y - other.x * self.y,
        }
    }

    /// At unit length, and whether it had a direction. If not, the vector means nothing.
    #[inline(always)]
    pub fn unit(self) -> (Self, L::Mask) {
        let squared = self.dot(self);
        (self * squared.sqrt().inverse(), normalizable(squared))
    }

    /// The magnitude of the largest component.
    #[inline(always)]
    pub fn extent(self) -> L {
        self.x.abs().larger(self.y.abs()).larger(self.z.abs())
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self {
            x: L::select(mask, yes.x, no.x),
            y: L::select(mask, yes.y, no.y),
            z: L::select(mask, yes.z, no.z),
        }
    }

    /// Zero outside the mask.
    #[inline(always)]
    pub fn only(self, mask: L::Mask) -> Self {
        Self::new(self.x.only(mask), self.y.only(mask), self.z.only(mask))
    }
}

impl<L: Wide> Vector<L> {
    /// The eight `items` from `first` on. Where there are fewer, the last is repeated.
    #[inline(always)]
    pub fn load(items: &[[f32; 3]], first: usize) -> Self {
        Self::of(simd::load(items, first))
    }
}

impl<L: Lanes> Add for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<L: Lanes> Sub for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<L: Lanes> Mul<L> for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: L) -> Self {
        Self::new(self.x * scale, self.y * scale, self.z * scale)
    }
}

impl<T: Into<[f32; 3]>> From<T> for Vector<f32> {
    #[inline(always)]
    fn from(vector: T) -> Self {
        let [x, y, z] = vector.into();
        Self { x, y, z }
    }
}

impl From<Vector<f32>> for Vec3 {
    #[inline(always)]
    fn from(Vector { x, y, z }: Vector<f32>) -> Self {
        Self::new(x, y, z)
    }
}

/// Whether a vector of this squared length can be normalised. False for NaN.
#[inline(always)]
pub(crate) fn normalizable<L: Lanes>(length_squared: L) -> L::Mask {
    length_squared.above(1e-30) & length_squared.below(1e30)
}

#[inline]
pub(crate) fn try_unit(v: Vec3) -> Option<Vec3> {
    let (v, usable) = Vector::from(v).unit();
    usable.then_some(v.into())
}

#[inline]
pub(crate) fn extent(v: Vec3) -> f32 {
    Vector::from(v).extent()
}

/// A float whose bits count up with the integer nearest to `value`, for values within 2^22 of zero;
/// zero gives 0x4B40_0000. Adding 1.5 x 2^23 does the rounding, which baseline x86-64 has no
/// instruction for.
#[inline(always)]
pub(crate) fn nearest_integer<L: Lanes>(value: L) -> L {
    value + 12_582_912.0
}
