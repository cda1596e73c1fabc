//! Smooth outline directions for inverted-hull toon outlines, in linear time.
//!
//! A hull tears where split vertices move apart along their own normals. [`bake`] gives all the
//! vertices at one position the same offset, and stores it in a vertex channel.
//!
//! ```
//! use inkhull::{Encoding, Indices, Mesh, Options, Outputs};
//!
//! // Two triangles that meet at a right angle along the X axis, and share no vertex.
//! let positions: [[f32; 3]; 6] = [
//!     [0., 0., 0.], [0., 0., 1.], [1., 0., 0.],
//!     [0., 0., 0.], [1., 0., 0.], [0., -1., 0.],
//! ];
//! let mut mesh = Mesh::new(&positions[..]);
//! mesh.indices = Indices::from(&[0u16, 1, 2, 3, 4, 5][..]);
//! let mut options = Options::default();
//! options.encoding = Encoding::ObjectSpace;
//!
//! let mut offsets = [[0f32; 3]; 6];
//! let report = inkhull::bake(&mesh, &options, Outputs::new(&mut offsets[..]))?;
//! assert_eq!(report.groups, 4);
//! assert_eq!(offsets[0], offsets[3]);
//! # Ok::<(), inkhull::Error>(())
//! ```
//!
//! The same input gives the same bytes on every CPU and with any number of threads. Large meshes
//! are shared among the threads of a private rayon pool, or of the pool that the caller is in.

#![warn(missing_docs)]

mod bake;
mod error;
pub mod face_map;
mod ffi;
mod support;

pub use bake::decode::decode;
pub use bake::geometry::{BoneWeight, Motion};
pub use bake::input::format::Format;
pub use bake::input::mesh::{Indices, Mesh, Outputs, Submesh, Topology};
pub use bake::input::view::{View, ViewMut};
pub use bake::model::{Added, BakedPart, Geometry, Part, bake_model};
pub use bake::options::{Encoding, Method, Options, Report, Weld};
pub use bake::recognise::{Content, Obstacle, Recognised, obstacle, recognise};
pub use bake::{bake, smooth_colors};
pub use error::{Error, ErrorKind};
pub use support::scratch::release_memory;

/// Changes whenever the same input gives other bytes, so that stored results can be made again.
pub const ALGORITHM_VERSION: u32 = 3;
