//! One offset for each group of vertices.
//!
//! Each thread takes a share of the groups and walks the whole mesh for what falls in it. Sums are
//! then made in the mesh's own order, so they do not depend on the number of threads.

mod cards;
mod edges;
mod faceless;
mod faces;
mod fan;
mod plain;
mod planes;
mod sum;
mod table;

use crate::bake::input::triangles::Surface;
use crate::bake::options::{Method, Report};
use crate::bake::weld::{Groups, NOWHERE};
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::simd::wide;

pub(crate) use planes::{LONGEST, mitre};
pub(crate) use table::{Directions, Split};

/// With more shares than this, walking the mesh costs each thread more than its share does.
const MAX_SHARES: usize = 8;

/// The offsets by the method in `report`, and in order the corners, numbered three to a triangle,
/// whose leaving edge is an open border. `Sum` does not look for those.
pub(crate) fn find(
    surface: Surface,
    groups: Groups,
    threads: Threads,
    report: &mut Report,
) -> Result<(Directions, Vec<u32>)> {
    let mut directions = Directions::new(groups, report.method == Method::Even)?;
    let mut open = Vec::new();
    if report.method == Method::Sum {
        let shares = Share::all(&mut directions.offsets, threads);
        threads.each(
            shares,
            |share| wide!(L => sum::fill::<L>(share, &directions.of_vertex, surface.normals)),
        );
    } else {
        open = faces::fill(&mut directions, surface, threads, report)?;
    }
    directions.offsets[NOWHERE as usize] = [0.0; 4];
    if report.degenerate_triangles > 0 {
        faceless::fill(&mut directions, surface)?;
    }
    Ok((directions, open))
}

/// The offsets of a range of groups, which one thread fills.
struct Share<'a> {
    first: u32,
    offsets: &'a mut [[f32; 4]],
}

impl<'a> Share<'a> {
    fn all(offsets: &'a mut [[f32; 4]], threads: Threads) -> impl Iterator<Item = Self> {
        let len = offsets.len().div_ceil(threads.count().min(MAX_SHARES));
        let shares = offsets.chunks_mut(len).enumerate();
        shares.map(move |(share, offsets)| Self {
            first: (share * len) as u32,
            offsets,
        })
    }

    /// Where a group is in the share: past the end if it is in another.
    #[inline(always)]
    fn place(&self, group: u32) -> usize {
        group.wrapping_sub(self.first) as usize
    }

    #[inline(always)]
    fn has(&self, group: u32) -> bool {
        group.wrapping_sub(self.first) < self.offsets.len() as u32
    }

    /// How many of `groups` are its own.
    #[inline(always)]
    fn count(&self, groups: &[u32]) -> usize {
        let own = groups.iter().map(|&group| u32::from(self.has(group)));
        own.sum::<u32>() as usize
    }
}
