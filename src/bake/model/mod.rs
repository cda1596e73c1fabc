//! The bake of a whole model: its meshes together, with rims and stitches.

mod baked;
mod part;

use glam::Vec3;

use super::borders::{self, Placement};
use super::geometry;
use super::input::validate;
use super::piece::{Piece, Wanted};
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::scratch;
use crate::support::sort;

pub use baked::{Added, BakedPart};
pub use part::{Geometry, Part};

/// Whole meshes make long jobs, so threads pay on a model this many times smaller than one mesh.
const COST: usize = 8;

/// Bakes the meshes of a model together, and returns a result for each, in order.
///
/// Open borders that meet share their offsets, even between meshes. The others get a rim, and the
/// seams that bones or morphs can open get a stitch. Bad or missing normals are made good, and so
/// are tangents if the encoding is in tangent space: the bake is valid only together with them.
///
/// # Errors
/// As [`bake`](crate::bake), with the number of the part at fault. The limit on vertices holds for
/// the whole model, and for each mesh with what is added to it.
pub fn bake_model(parts: &[Part]) -> Result<Vec<BakedPart>> {
    let mut vertices = 0usize;
    for (number, part) in parts.iter().enumerate() {
        part.check().map_err(|error| error.within("part", number))?;
        vertices = vertices.saturating_add(part.mesh.positions.layout.count);
    }
    validate::vertex_count(vertices)?;

    let threads =
        Threads::for_items(vertices.saturating_mul(if parts.len() > 1 { COST } else { 1 }));
    threads.enter(|| {
        let members = members(parts)?;
        let sets = members.chunk_by(|a, b| a.placement.is_some() && b.placement.is_some());
        let sets = scratch::collect(sets)?.into_iter();
        let baked = threads.map(sets, |members| together(members, threads))?;
        let mut baked = scratch::collect(members.iter().zip(baked.into_iter().flatten()))?;
        sort::by_key(&mut baked, |(member, _)| member.number)?;
        scratch::collect(baked.into_iter().map(|(_, part)| part))
    })
}

struct Member<'a> {
    number: usize,
    part: &'a Part<'a>,
    /// `None` for a mesh that is baked alone.
    placement: Option<Placement>,
}

/// Those that are baked together come first.
fn members<'a>(parts: &'a [Part]) -> Result<Vec<Member<'a>>> {
    let origin = parts.iter().find_map(|part| part.to_model);
    let origin = origin.map_or(Vec3::ZERO, |matrix| Vec3::from_slice(&matrix[12..]));
    let mut members = scratch::collect(parts.iter().enumerate().map(|(number, part)| {
        Member {
            number,
            part,
            placement: part
                .to_model
                .and_then(|matrix| Placement::new(&matrix, origin)),
        }
    }))?;
    sort::by_key(&mut members, |member| member.placement.is_none())?;
    Ok(members)
}

/// The result for each member.
fn together(members: &[Member], threads: Threads) -> Result<Vec<BakedPart>> {
    let mut pieces = threads.map(members.iter(), |member| {
        let mut piece = piece(member.part).map_err(|error| error.within("part", member.number))?;
        if members.len() > 1 {
            piece.placement = member.placement.unwrap_or_default();
        }
        Ok(piece)
    })?;
    let edges = borders::close(&mut pieces)?;
    let parts = scratch::collect(members.iter().map(|member| member.part))?;
    let additions = geometry::add(&parts, &mut pieces, &edges)?;
    let jobs = members.iter().zip(pieces).zip(additions);
    threads.map(jobs, |((member, piece), additions)| {
        let part = BakedPart::new(member.part, piece, &additions);
        part.map_err(|error| error.within("part", member.number))
    })
}

fn piece<'a>(part: &Part<'a>) -> Result<Piece<'a>> {
    let wanted = Wanted {
        normals: true,
        tangents: part.options.encoding.in_tangent_space(),
        borders: true,
    };
    let threads = Threads::for_items(part.mesh.positions.layout.count);
    Piece::new(&part.mesh, &part.options, wanted, threads)
}
