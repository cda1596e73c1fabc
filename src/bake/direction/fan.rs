//! The offsets of a group that is on a border, on a fold, or where surfaces meet.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec3;

use super::Split;
use super::cards::{self, OnRim};
use super::edges::{self, Corner, HalfEdge};
use super::planes::{Plane, add_distinct, fit};
use crate::bake::input::triangles::Surface;
use crate::bake::weld::NOWHERE;
use crate::error::Result;
use crate::support::scratch;
use crate::support::sets::root;
use crate::support::sort;
use crate::support::vector::try_unit;

/// One offset serves several surfaces if it moves each of their planes at least this far.
const SERVED: f32 = 0.5;
/// The vertex normals of a border are trusted while their offset moves each face this far.
pub(super) const TRUSTED: f32 = 0.55;

/// A face's corner at a group, as the fans are given it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Spoke {
    /// Three to a triangle.
    pub number: u32,
    pub vertex: u32,
    /// The groups that its leaving edge goes to, and that its arriving edge comes from.
    pub to: u32,
    pub from: u32,
    /// Zero if the face has no area.
    pub normal: [f32; 3],
    pub angle: f32,
}

// SAFETY: it has only numbers of four bytes, so no padding, and any bits are valid.
unsafe impl bytemuck::Zeroable for Spoke {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Spoke {}

/// What fans find besides their offsets.
#[derive(Default)]
pub(super) struct Findings {
    pub split_groups: usize,
    pub splits: Vec<Split>,
    /// The corners whose leaving edge is an open border.
    pub open: Vec<u32>,
    pub card_rims: Vec<OnRim>,
}

/// The corners at one group. Its lists are reused from group to group.
#[derive(Default)]
pub(super) struct Fan {
    corners: Vec<Corner>,
    edges: Vec<HalfEdge>,
    /// The connected surface that each corner is on, and that surface's range of `planes`.
    surface_of: Vec<u32>,
    surfaces: Vec<Range<usize>>,
    /// The planes to move.
    planes: Vec<Plane>,
    /// The corners of the surface that is being walked, in order.
    walk: Vec<u32>,
}

impl Fan {
    /// Starts on the group with these corners, which are in order.
    pub fn gather(&mut self, spokes: &[Spoke], surface: Surface) -> Result<()> {
        self.corners.clear();
        for &Spoke {
            number,
            vertex,
            to,
            from,
            normal,
            angle,
        } in spokes
        {
            let ahead = surface.triangles[number as usize / 3][(number as usize + 1) % 3];
            let edge = Vec3::from(surface.positions[ahead as usize])
                - Vec3::from(surface.positions[vertex as usize]);
            let corner = Corner {
                number,
                vertex,
                normal: normal.into(),
                angle,
                neighbours: (to != NOWHERE && from != NOWHERE).then_some([to, from]),
                edge,
                next: None,
                has_previous: false,
                folds: false,
                touches: false,
            };
            scratch::push(&mut self.corners, corner)?;
        }
        edges::link(&mut self.corners, &mut self.edges)
    }

    /// The group's offset. If no single one serves, each vertex is split off with that of its own
    /// surface.
    pub fn solve(
        &mut self,
        surface: Surface,
        even: bool,
        found: &mut Findings,
    ) -> Result<[f32; 4]> {
        for corner in self.corners.iter().filter(|corner| corner.is_open()) {
            scratch::push(&mut found.open, corner.number)?;
        }
        self.find_surfaces(surface, even, &mut found.card_rims)?;
        let together = fit(&self.planes);
        let served = self
            .planes
            .iter()
            .all(|(normal, _)| normal.dot(together.even.into()) >= SERVED);
        let surfaces = self.surfaces.iter().filter(|planes| !planes.is_empty());
        if !served && surfaces.count() > 1 {
            self.split(surface, even, &mut found.splits)?;
            found.split_groups += 1;
        }
        Ok(together.offset(even))
    }

    /// Adds each vertex to `splits` with the offset of its surface.
    ///
    /// A vertex has one offset even if it is on several surfaces: that of the face that its normal
    /// agrees with best. The other surfaces then take it too, or their seams would open.
    fn split(&self, surface: Surface, even: bool, splits: &mut Vec<Split>) -> Result<()> {
        let planes = |on: u32| &self.planes[self.surfaces[on as usize].clone()];
        let rank = |(corner, &on): (&Corner, &u32)| {
            let agreement = vertex_normal(corner, surface).dot(corner.normal);
            let usable = !planes(on).is_empty();
            (
                corner.vertex,
                if usable { -agreement + 0.0 } else { 2.0 },
                on,
            )
        };
        let mut ranked = scratch::collect(self.corners.iter().zip(&self.surface_of).map(rank))?;
        sort::by(&mut ranked, |a, b| {
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
        })?;
        let vertices = ranked.chunk_by(|a, b| a.0 == b.0);

        let all = 0..self.surfaces.len() as u32;
        let mut leaders = scratch::collect(all.clone())?;
        for corners in vertices.clone() {
            let best = root(&mut leaders, corners[0].2);
            for &(_, _, on) in corners.iter().filter(|corner| !planes(corner.2).is_empty()) {
                let follower = root(&mut leaders, on);
                leaders[follower as usize] = best;
            }
        }
        let offsets = scratch::collect(all.map(|on| fit(planes(on)).offset(even)))?;
        for corners in vertices {
            let (vertex, _, on) = corners[0];
            let offset = &offsets[root(&mut leaders, on) as usize];
            scratch::push(splits, (vertex, Vec3::from_slice(offset)))?;
        }
        Ok(())
    }

    /// Walks each connected surface, open ones from their border, and lists its planes.
    fn find_surfaces(&mut self, surface: Surface, even: bool, rims: &mut Vec<OnRim>) -> Result<()> {
        const UNSEEN: u32 = u32::MAX;
        let Self {
            corners,
            surface_of,
            surfaces,
            planes,
            walk,
            ..
        } = self;
        let count = corners.len();
        surface_of.clear();
        surfaces.clear();
        planes.clear();
        scratch::reserve(surface_of, count)?;
        scratch::reserve(surfaces, count)?;
        scratch::reserve(planes, 2 * count)?;
        scratch::reserve(walk, count)?;
        surface_of.resize(count, UNSEEN);

        // A face lost to a bad vertex stands in for itself only where it has left a hole.
        let holed = corners
            .iter()
            .any(|corner| corner.neighbours.is_some() && !corner.has_previous)
            || corners.iter().all(|corner| corner.neighbours.is_none());
        let borders = (0..count).filter(|&start| !corners[start].has_previous);
        for start in borders.chain(0..count) {
            if surface_of[start] != UNSEEN {
                continue;
            }
            walk.clear();
            let mut at = Some(start as u32);
            while let Some(here) = at.filter(|&here| surface_of[here as usize] == UNSEEN) {
                surface_of[here as usize] = surfaces.len() as u32;
                walk.push(here);
                at = corners[here as usize].next;
            }
            let own = walk.iter().map(|&at| corners[at as usize]);
            let faces = own.clone().filter(|corner| corner.angle > 0.0);
            // A card's sides cancel, so its rim is the plane to move.
            let folds = own.clone().filter(|corner| corner.folds);
            let folds = folds.filter_map(|corner| {
                let between = corner.normal - corners[corner.next? as usize].normal;
                Some((try_unit(corner.leaving().cross(between))?, PI))
            });
            let offset = |planes: &[Plane]| Vec3::from_slice(&fit(planes).offset(even));

            // On an open border the planes are those of the vertex normals. A mesh across the
            // border has other faces but the same normals, so it finds the same offset. Normals
            // that were edited for shading may point anywhere, and then the faces decide.
            let (mut by_faces, first) = (corners[start].has_previous, planes.len());
            if !by_faces {
                let counts = |at: &Corner| at.angle > 0.0 || (at.neighbours.is_none() && holed);
                for corner in own.clone().filter(counts) {
                    add_distinct(planes, first, vertex_normal(&corner, surface));
                }
                let offset = offset(&planes[first..]);
                by_faces = faces.clone().any(|face| face.normal.dot(offset) < TRUSTED);
            }
            if by_faces {
                planes.truncate(first);
                planes.extend(faces.map(|face| (face.normal, face.angle)));
            }
            let unfolded = planes.len();
            planes.extend(folds);
            if planes.len() > unfolded {
                cards::find(corners, own, offset(&planes[first..]), rims)?;
            }
            surfaces.push(first..planes.len());
        }
        Ok(())
    }
}

fn vertex_normal(corner: &Corner, surface: Surface) -> Vec3 {
    try_unit(surface.normals[corner.vertex as usize].into()).unwrap_or(corner.normal)
}
