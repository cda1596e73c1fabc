//! The bake. Each mesh goes through input, weld, frame and direction by itself, in `piece`. The
//! borders and the added geometry then look at the whole model, and the encode writes the result.

mod around;
mod borders;
pub(crate) mod decode;
mod direction;
pub(crate) mod encode;
mod ends;
mod face;
mod frame;
pub(crate) mod geometry;
pub(crate) mod input;
pub(crate) mod model;
pub(crate) mod options;
mod piece;
pub(crate) mod recognise;
pub(crate) mod weld;

use crate::error::Result;
use crate::support::parallel::Threads;
use encode::Offsets;
use input::mesh::{Mesh, Outputs};
use input::validate::{self, Targets};
use options::{Options, Report};
use piece::{Piece, Wanted};

/// Gives the vertices at each position one outline offset, and writes it to `outputs`. The
/// vertices and faces stay as they are: [`bake_model`](crate::bake_model) adds rims and stitches.
///
/// # Errors
/// If a view or submesh is malformed, an index is out of range, the encoding needs normals or
/// tangents that are neither given nor asked for, the mesh is past the limits, or memory runs out.
/// Nothing has been written then.
pub fn bake(mesh: &Mesh, options: &Options, outputs: Outputs) -> Result<Report> {
    let threads = Threads::for_items(mesh.positions.layout.count);
    threads.enter(|| Ok(solve(mesh, options, Targets::of(&outputs), threads)?.write_all(outputs)))
}

/// The classic loop that averages normals into vertex colours, in linear time: [`Method::Sum`]
/// with the default weld, in tangent space, with an alpha of 1.
///
/// # Errors
/// If the slices differ in length, the mesh is past the limits, or memory runs out.
pub fn smooth_colors(
    positions: &[[f32; 3]],
    normals: &[[f32; 3]],
    tangents: &[[f32; 4]],
    out_rgba: &mut [[f32; 4]],
) -> Result<()> {
    let mut mesh = Mesh::new(positions);
    mesh.normals = Some(normals.into());
    mesh.tangents = Some(tangents.into());
    bake(&mesh, &Options::default(), Outputs::new(out_rgba)).map(drop)
}

/// All of a bake that can fail. What is left is to write the result.
pub(crate) fn solve<'a>(
    mesh: &Mesh<'a>,
    options: &Options,
    targets: Targets,
    threads: Threads,
) -> Result<Offsets<'a>> {
    validate::arguments(mesh, options, &targets)?;
    let wanted = Wanted {
        normals: targets.normals.is_some(),
        tangents: targets.tangents.is_some(),
        borders: false,
    };
    let mut pieces = [Piece::new(mesh, options, wanted, threads)?];
    let edges = borders::close(&mut pieces)?;
    let [mut piece] = pieces;
    geometry::reopen(&mut piece, &edges)?;
    Ok(piece.offsets)
}
