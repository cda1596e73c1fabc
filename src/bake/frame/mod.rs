//! The tangent frame that offsets are stored in, and making good the normals and tangents that
//! span it.

mod corners;
mod mikktspace;
mod normals;
mod strips;
mod tangents;

use crate::support::simd::Lanes;
use crate::support::vector::{Vector, normalizable};

pub(crate) use normals::normals;
pub(crate) use tangents::tangents;

/// The squared sine of 3 degrees. A tangent any closer to its normal has no reliable direction.
const PARALLEL: f32 = 0.002_739_052;

/// Whether a squared length is 1, within what 8-bit components can hold.
#[inline(always)]
fn is_unit<L: Lanes>(length_squared: L) -> L::Mask {
    L::from(0.02).at_least((length_squared - 1.0).abs())
}

/// A vertex's orthonormal frame. The shaders build the same one.
///
/// Each axis is held as a vector and the scale that makes it unit. The scales are slow to work out,
/// and so little has to wait for them.
pub(crate) struct Frame<L: Lanes = f32> {
    axes: [Vector<L>; 3],
    scales: [L; 3],
    pub has_normal: L::Mask,
    /// Whether both the normal and the tangent are usable.
    pub has_tangent: L::Mask,
}

impl<L: Lanes> Frame<L> {
    #[inline(always)]
    pub fn new(normal: impl Into<Vector<L>>, tangent: [L; 4]) -> Self {
        let (normal, given) = (normal.into(), Vector::of(tangent));
        let across = normal.cross(given);
        let (squared, across_squared) = (normal.dot(normal), across.dot(across));
        let (per_normal, per_across) = (squared.sqrt().inverse(), across_squared.sqrt().inverse());
        let least = squared * PARALLEL * given.dot(given);
        let upright = across_squared.above(least) & least.above(1e-36) & least.below(1e30);
        Self {
            axes: [across.cross(normal), across, normal],
            scales: [
                per_across * per_normal,
                per_across * tangent[3].sign(),
                per_normal,
            ],
            has_normal: normalizable(squared),
            has_tangent: normalizable(squared) & normalizable(given.dot(given)) & upright,
        }
    }

    #[inline(always)]
    fn axis(&self, axis: usize) -> Vector<L> {
        self.axes[axis] * self.scales[axis]
    }

    #[inline(always)]
    pub fn normal_or_z(&self) -> Vector<L> {
        Vector::select(self.has_normal, self.axis(2), Vector::new(0.0, 0.0, 1.0))
    }

    #[inline(always)]
    pub fn to_tangent_space(&self, v: impl Into<Vector<L>>) -> Vector<L> {
        let (v, [t, b, n], [x, y, z]) = (v.into(), self.axes, self.scales);
        Vector::new(v.dot(t) * x, v.dot(b) * y, v.dot(n) * z)
    }
}

impl Frame {
    pub fn to_object_space(&self, v: glam::Vec3) -> glam::Vec3 {
        (self.axis(0) * v.x + self.axis(1) * v.y + self.axis(2) * v.z).into()
    }
}

/// `tangent` made unit and perpendicular to `normal`, with a w of 1 or -1. All zero if it is unusable.
#[inline(always)]
fn straightened<L: Lanes>(normal: impl Into<Vector<L>>, tangent: [L; 4]) -> [L; 4] {
    let frame = Frame::new(normal, tangent);
    let side = tangent[3].sign().only(frame.has_tangent);
    frame.axis(0).only(frame.has_tangent).extend(side)
}
