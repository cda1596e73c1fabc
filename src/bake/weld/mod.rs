//! Grouping the vertices that share a position, in linear time.
//!
//! Equal positions are found first, by hashing. A filter then picks the few distinct ones that may
//! have a close neighbour, and only those are compared.

mod exact;
mod grid;
mod near;
mod regions;
mod suspects;
mod thin;
mod tolerance;

use crate::bake::options::{Report, Weld};
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::scratch::{Buffer, Packed};
use grid::Grid;

pub(crate) use thin::keep_edges;

type Point = [f32; 3];
/// A position, and a vertex that is there.
type Spot = (Point, u32);

/// The group of the vertices whose position is not finite.
pub(crate) const NOWHERE: u32 = 0;

/// Up to this many vertices, one table fits the outer caches, and is quicker than regions.
const SMALL: usize = 1 << 17;
/// Regions are this many weld distances wide, about 1/16 of the mesh's radius.
const REGION: f32 = 4096.0;

/// The result of the weld. No later result may depend on how the groups are numbered.
pub(crate) struct Groups {
    pub of_vertex: Buffer<u32>,
    /// Every group's number is below this. Some numbers are unused.
    pub bound: usize,
    /// Whether some group has positions that are not equal.
    pub loose: bool,
}

impl Groups {
    pub fn copied(&self) -> Result<Self> {
        let of_vertex = Buffer::copied(&self.of_vertex)?;
        Ok(Self { of_vertex, ..*self })
    }
}

pub(crate) fn weld(
    positions: &[Point],
    rule: Weld,
    threads: Threads,
    report: &mut Report,
) -> Result<Groups> {
    let automatic = tolerance::automatic(positions)?;
    let distance = match rule {
        Weld::Auto => automatic,
        Weld::Exact => 0.0,
        Weld::Distance(distance) => distance,
    };
    let positions = &comparable(positions, distance)?[..];

    // Each vertex has a parent in its group, which comes before it, or else is its own.
    let mut parents = Buffer::stale(positions.len())?;
    let mut suspects = Vec::new();
    if positions.len() > SMALL {
        let regions = Grid::new(REGION * distance.max(automatic), 0.0, distance);
        suspects = regions::link(positions, distance, regions, &mut parents, threads)?;
    } else {
        let distinct = exact::firsts(positions, &mut parents)?;
        suspects::find(positions, distinct, distance, |at| at, &mut suspects)?;
    }
    suspects.retain(|&(point, vertex)| {
        let finite = glam::Vec3::from(point).is_finite();
        if !finite {
            parents[vertex as usize] = u32::MAX;
        }
        finite
    });
    let loose = !suspects.is_empty() && near::join(suspects, distance, &mut parents)?;

    let bound = number(&mut parents);
    (report.weld_distance, report.groups) = (distance, bound - 1);
    Ok(Groups {
        of_vertex: parents,
        bound,
        loose,
    })
}

/// Positions that can be compared by their bits. -0 and 0 join as neighbours at any distance but
/// zero, where adding zero makes them the same.
fn comparable(positions: &[Point], distance: f32) -> Result<Packed<'_, Point>> {
    if distance > 0.0 {
        return Ok(Packed::Borrowed(positions));
    }
    let mut copy = Buffer::copied(positions)?;
    copy.as_flattened_mut().iter_mut().for_each(|at| *at += 0.0);
    Ok(Packed::Owned(copy))
}

/// Replaces each parent with the number of the group, in order of appearance, or with `NOWHERE` if
/// it is no vertex. Returns the next number.
fn number(parents: &mut [u32]) -> usize {
    let mut next = NOWHERE + 1;
    for vertex in 0..parents.len() {
        let parent = std::mem::replace(&mut parents[vertex], next) as usize;
        parents[vertex] = parents.get(parent).copied().unwrap_or(NOWHERE);
        next += u32::from(parent == vertex);
    }
    next as usize
}
