//! What every algorithm here builds on. It knows nothing of meshes or masks.

pub(crate) mod boxes;
pub(crate) mod float_mode;
mod fork;
pub(crate) mod parallel;
pub(crate) mod scratch;
pub(crate) mod sets;
pub(crate) mod simd;
pub(crate) mod sort;
pub(crate) mod vector;
