//! The offsets of the groups whose faces all lack an area, as on a part that is too small for the
//! floats where it lies. Their vertex normals stand in for the faces, so that the vertices agree.

use super::Directions;
use super::planes::{add_distinct, fit};
use crate::bake::input::triangles::Surface;
use crate::bake::weld::NOWHERE;
use crate::error::Result;
use crate::support::scratch;
use crate::support::vector::try_unit;

pub(super) fn fill(directions: &mut Directions, surface: Surface) -> Result<()> {
    if !directions.offsets[NOWHERE as usize + 1..].contains(&[0.0; 4]) {
        return Ok(());
    }
    let corners = surface.triangles.as_flattened().iter();
    let keys = corners.filter_map(|&vertex| {
        let place = directions.of_vertex[vertex as usize];
        let lacks = place != NOWHERE && directions.offsets[place as usize] == [0.0; 4];
        lacks.then_some(u64::from(place) << 32 | u64::from(vertex))
    });
    let mut lacking = scratch::collect(keys)?;
    lacking.sort_unstable();
    lacking.dedup();
    let mut planes = Vec::new();
    for vertices in lacking.chunk_by(|a, b| a >> 32 == b >> 32) {
        planes.clear();
        scratch::reserve(&mut planes, vertices.len())?;
        for &key in vertices {
            let normal = try_unit(surface.normals[key as u32 as usize].into());
            add_distinct(&mut planes, 0, normal.unwrap_or_default());
        }
        directions.offsets[(vertices[0] >> 32) as usize] = fit(&planes).offset(directions.even);
    }
    Ok(())
}
