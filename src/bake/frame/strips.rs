//! MikkTSpace's tangents at the vertices that have several strips of faces, as where mirrored UVs
//! meet.

use std::hint::select_unpredictable;

use glam::Vec4;

use super::corners::{Corners, Tally, Textured};
use super::straightened;
use super::tangents::{MISSING, is_missing};
use crate::bake::around;
use crate::bake::ends::{Ends, SMALL};
use crate::error::Result;
use crate::support::scratch::{self, Buffer};

const NONE: u32 = u32::MAX;

/// A corner at a tangled vertex.
#[derive(Clone, Copy)]
#[repr(C)]
struct Corner {
    sum: [f32; 4],
    vertex: u32,
    /// Its triangle's number.
    face: u32,
    /// The corners across its leaving and its arriving edge. Until they are linked, the first twins
    /// at the far ends of those edges; `NONE` if MikkTSpace leaves the triangle out.
    links: [u32; 2],
    /// The corner that holds the sum of its strip.
    leader: u32,
}

// SAFETY: it has only numbers of four bytes, so no padding, and any bits are valid.
unsafe impl bytemuck::Zeroable for Corner {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Corner {}

/// The corners at the tangled vertices. Twins have one fan of them.
struct Fans {
    /// Fan by fan, and within a fan in the order of the mesh.
    corners: Buffer<Corner>,
    /// Where each fan ends, after a 0.
    ends: Vec<u32>,
    /// The places of the corners in the order of the mesh.
    order: Vec<u32>,
    /// The side of each triangle that has some of them.
    sides: Buffer<i8>,
}

/// Gives each vertex whose first twin has a bit in `tangled` the tangent of its own first corner's
/// strip, and makes it its own twin.
pub(super) fn trace(
    mesh: Textured,
    tangled: &[u8],
    twins: &mut [u32],
    tangents: &mut [[f32; 4]],
) -> Result<()> {
    let mut fans = gather(mesh, tangled, twins)?;
    let (corners, sides) = (&mut fans.corners[..], &mut fans.sides[..]);
    let (mut stand_ins, mut edges) = (Vec::new(), Vec::new());
    for ends in fans.ends.windows(2) {
        let fan = &mut corners[ends[0] as usize..ends[1] as usize];
        // The first corner of a triangle that counts stands in for those that are left out.
        if fan.iter().any(|corner| corner.links[0] == NONE) {
            let places = (ends[0]..).zip(&*fan);
            let first = places.clone().find(|(_, corner)| corner.links[0] != NONE);
            for (at, _) in places.filter(|(_, corner)| corner.links[0] == NONE) {
                scratch::push(&mut stand_ins, (at, first.map_or(at, |first| first.0)))?;
            }
        }
        match fan.len() {
            1..=SMALL => link_small(fan, ends[0]),
            _ => link_large(fan, ends[0], &mut edges)?,
        }
    }
    for first in fans.order.iter().map(|&first| first as usize) {
        if corners[first].leader == NONE && sides[corners[first].face as usize] != 0 {
            follow(first, corners, sides);
        }
    }
    for (corner, stand_in) in stand_ins {
        corners[corner as usize].leader = corners[stand_in as usize].leader;
    }

    for &Corner { vertex, .. } in &*corners {
        (twins[vertex as usize], tangents[vertex as usize]) = (vertex, MISSING);
    }
    for &Corner { vertex, leader, .. } in &*corners {
        let tangent = &mut tangents[vertex as usize];
        if let Some(leader) = corners.get(leader as usize).filter(|_| is_missing(tangent)) {
            let ([x, y, z, _], side) = (leader.sum, sides[leader.face as usize].into());
            *tangent = straightened(mesh.surface.normals[vertex as usize], [x, y, z, side]);
        }
    }
    Ok(())
}

fn gather(mesh: Textured, tangled: &[u8], twins: &[u32]) -> Result<Fans> {
    // The number of each first twin's fan from 1 on, or else 0.
    let (mut numbers, mut count) = (Buffer::filled(twins.len().next_multiple_of(8), 0u32)?, 0);
    for (fans, &flags) in numbers
        .chunks_mut(8)
        .zip(tangled)
        .filter(|(_, flags)| **flags != 0)
    {
        for (lane, fan) in fans.iter_mut().enumerate() {
            let tangled = u32::from(flags >> lane & 1);
            count += tangled;
            *fan = count * tangled;
        }
    }
    let fans = &mut numbers[..twins.len()];
    for (vertex, &twin) in twins
        .iter()
        .enumerate()
        .filter(|(at, twin)| *at != **twin as usize)
    {
        fans[vertex] = fans[twin as usize];
    }
    let (triangles, fan) = (mesh.surface.triangles, |vertex: u32| {
        fans[vertex as usize] as usize
    });
    let found = around::corners(triangles, |vertex| fan(vertex) != 0)?;
    let mut ends = scratch::collect((0..=count).map(|_| 0))?;
    for &corner in &found {
        ends[fan(triangles.as_flattened()[corner as usize])] += 1;
    }
    let mut next = 0;
    for end in &mut ends {
        (*end, next) = (next, next + *end);
    }

    let (mut corners, mut order) = (Buffer::stale(found.len())?, Vec::new());
    scratch::reserve(&mut order, found.len())?;
    let (mut sides, mut measured) = (Buffer::stale(triangles.len())?, Corners::new());
    around::batches(&found, triangles, |batch, numbers, places| {
        measured.measure(batch, mesh, twins);
        order.extend(numbers.iter().zip(places).map(|(&number, &place)| {
            let (face, at, place) = (number / 3, number as usize % 3, usize::from(place));
            let ((_, term, tally), vertex) = (measured.get(place, at), batch[place][at]);
            let left_out = if tally == Tally::default() { NONE } else { 0 };
            let far = |step: usize| measured.get(place, (at + step) % 3).0 as u32 | left_out;
            let end = &mut ends[fan(vertex)];
            corners[*end as usize] = Corner {
                sum: term.into(),
                vertex,
                face,
                links: [far(1), far(2)],
                leader: NONE,
            };
            sides[face as usize] = tally[3] as i8;
            std::mem::replace(end, *end + 1)
        }));
    });
    Ok(Fans {
        corners,
        ends,
        order,
        sides,
    })
}

/// Links the corners of a fan, which starts at `first`, across their edges. Where more than two
/// faces share an edge, they pair in order.
fn link_small(fan: &mut [Corner], first: u32) {
    let froms = Ends::new(fan, |corner| corner.links[1]);
    // The last is for the corners that find no other.
    let (mut before, mut taken) = ([NONE; SMALL + 1], 0);
    for (at, corner) in (first..).zip(fan.iter_mut()) {
        let across = (froms.at(corner.links[0]) & !taken | 1 << SMALL).trailing_zeros();
        (before[across as usize], taken) = (at, taken | 1 << across);
        corner.links[0] = select_unpredictable(across < SMALL as u32, first + across, NONE);
    }
    for (corner, before) in fan.iter_mut().zip(before) {
        corner.links[1] = before;
    }
}

/// The same by sorting, in the room of `edges`.
fn link_large(fan: &mut [Corner], first: u32, edges: &mut Vec<u64>) -> Result<()> {
    /// Above a corner's number, for an edge that arrives.
    const ARRIVES: u64 = 1 << 31;
    edges.clear();
    scratch::reserve(edges, 2 * fan.len())?;
    for (at, corner) in (0..).zip(fan.iter_mut()) {
        let [to, from] = std::mem::replace(&mut corner.links, [NONE; 2]).map(u64::from);
        if to != u64::from(NONE) {
            edges.extend([to << 32 | at, from << 32 | at | ARRIVES]);
        }
    }
    edges.sort_unstable();
    let number = |key: &u64| (key % ARRIVES) as u32;
    for edge in edges.chunk_by(|a, b| a >> 32 == b >> 32) {
        let (leaving, arriving) = edge.split_at(edge.partition_point(|end| end & ARRIVES == 0));
        for (a, b) in leaving.iter().map(number).zip(arriving.iter().map(number)) {
            (fan[a as usize].links[0], fan[b as usize].links[1]) = (first + b, first + a);
        }
    }
    Ok(())
}

/// Walks both ways along the strip that `first` is in, and adds it up there.
fn follow(first: usize, corners: &mut [Corner], sides: &mut [i8]) {
    let (side, mut sum) = (
        sides[corners[first].face as usize],
        Vec4::from(corners[first].sum),
    );
    corners[first].leader = first as u32;
    for (way, mut next) in corners[first].links.into_iter().enumerate() {
        while let Some(corner) = corners.get_mut(next as usize)
            && corner.leader == NONE
            && sides[corner.face as usize] != -side
        {
            // A face with collapsed UVs takes the side of the first strip to reach it.
            sides[corner.face as usize] = side;
            sum += Vec4::from(corner.sum);
            (corner.leader, next) = (first as u32, corner.links[way]);
        }
    }
    corners[first].sum = sum.into();
}
