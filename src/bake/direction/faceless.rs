//! The offsets of the groups whose faces all lack an area, as on a part that is too small for the
//! floats where it lies. Their vertex normals stand in for the faces, so that the vertices agree.

use super::Directions;
use super::planes::{add_distinct, fit};
use crate::bake::input::triangles::Surface;
use crate::bake::weld::NOWHERE;
use crate::error::Result;
use crate::support::scratch;
use crate::support::sort;
use crate::support::vector::try_unit;

pub(super) fn fill(directions: &mut Directions, surface: Surface) -> Result<()> {
    if !directions.offsets[NOWHERE as usize + 1..].contains(&[0.0; 4]) {
        return Ok(());
    }
    let corners = surface.triangles.as_flattened().iter();
    let corners = corners.map(|&vertex| (directions.of_vertex[vertex as usize], vertex));
    let mut lacking =
        scratch::collect(corners.filter(|&(place, _)| {
            place != NOWHERE && directions.offsets[place as usize] == [0.0; 4]
        }))?;
    sort::by(&mut lacking, Ord::cmp)?;
    lacking.dedup();
    let mut planes = Vec::new();
    for vertices in lacking.chunk_by(|a, b| a.0 == b.0) {
        planes.clear();
        scratch::reserve(&mut planes, vertices.len())?;
        for &(_, vertex) in vertices {
            let normal = try_unit(surface.normals[vertex as usize].into());
            add_distinct(&mut planes, 0, normal.unwrap_or_default());
        }
        directions.offsets[vertices[0].0 as usize] = fit(&planes).offset(directions.even);
    }
    Ok(())
}
