//! The offsets that have been found, and the changes that later stages make to them.

use glam::Vec3;

use super::planes::{LONGEST, SHORTEST};
use crate::bake::weld::{Groups, NOWHERE};
use crate::error::Result;
use crate::support::scratch::{self, Buffer};
use crate::support::sort;
use crate::support::vector::try_unit;

/// Unit normals with a dot product above this, within a degree, open no gap that can be seen.
const ALIKE: f32 = 0.9998;

/// A vertex that does not take its group's offset, and the one that it takes.
pub(crate) type Split = (u32, Vec3);

/// Offsets in object space. A zero means that there is none, and the vertex keeps its normal.
pub(crate) struct Directions {
    /// Where each vertex's offset is: at its group's number, unless it has been split off.
    pub of_vertex: Buffer<u32>,
    /// Padded to four floats, which load as one.
    pub offsets: Buffer<[f32; 4]>,
    /// The group that each offset after the groups' own was split from.
    split_from: Vec<u32>,
    /// Whether offsets have a length of their own. If not, they have unit length.
    pub even: bool,
}

impl Directions {
    pub(super) fn new(groups: Groups, even: bool) -> Result<Self> {
        Ok(Self {
            offsets: Buffer::stale(groups.bound)?,
            of_vertex: groups.of_vertex,
            split_from: Vec::new(),
            even,
        })
    }

    /// Every group's number is below this.
    pub fn bound(&self) -> u32 {
        (self.offsets.len() - self.split_from.len()) as u32
    }

    #[inline]
    pub fn group(&self, vertex: u32) -> u32 {
        let place = self.of_vertex[vertex as usize];
        let split = place.checked_sub(self.bound());
        split.map_or(place, |split| self.split_from[split as usize])
    }

    pub fn is_split(&self, vertex: u32) -> bool {
        self.of_vertex[vertex as usize] >= self.bound()
    }

    pub fn get(&self, vertex: u32) -> Vec3 {
        Vec3::from_slice(&self.offsets[self.of_vertex[vertex as usize] as usize])
    }

    /// Changes the offset of `vertex`, and of all that share it.
    pub fn set(&mut self, vertex: u32, offset: Vec3) {
        let stored = self.storable(offset);
        self.offsets[self.of_vertex[vertex as usize] as usize] = stored;
    }

    /// Changes the offsets of these vertices alone. Those of a group that get the same one share it.
    pub fn split(&mut self, splits: impl Iterator<Item = Split>) -> Result<()> {
        let key = |offset: Vec3| self.storable(offset + 0.0).map(f32::to_bits);
        let keyed = splits.map(|(vertex, offset)| ((self.group(vertex), key(offset)), vertex));
        let mut splits = scratch::collect(keyed)?;
        sort::by_number(&mut splits, |split| split.0.0)?;
        for group in splits.chunk_by_mut(|a, b| a.0.0 == b.0.0) {
            if !group.is_sorted_by_key(|split| split.0) {
                sort::by_key(group, |split| split.0)?;
            }
        }
        let shared = splits.chunk_by(|a, b| a.0 == b.0);
        let before = self.offsets.len();
        self.grow(&scratch::collect(
            shared.clone().map(|vertices| vertices[0].0.0),
        )?)?;
        for (place, vertices) in (before..).zip(shared) {
            self.offsets[place] = vertices[0].0.1.map(f32::from_bits);
            for &(_, vertex) in vertices {
                self.of_vertex[vertex as usize] = place as u32;
            }
        }
        Ok(())
    }

    /// Gives each vertex from `first` on an offset of its own, which takes no sorting.
    pub fn split_all(
        &mut self,
        first: u32,
        new: impl ExactSizeIterator<Item = Vec3>,
    ) -> Result<()> {
        let before = self.offsets.len();
        let groups = scratch::collect((first..first + new.len() as u32).map(|at| self.group(at)))?;
        self.grow(&groups)?;
        for (at, offset) in new.enumerate() {
            self.offsets[before + at] = self.storable(offset + 0.0);
            self.of_vertex[first as usize + at] = (before + at) as u32;
        }
        Ok(())
    }

    /// Adds room for an offset that is split from each of `groups`.
    fn grow(&mut self, groups: &[u32]) -> Result<()> {
        if !groups.is_empty() {
            let mut offsets = Buffer::stale(self.offsets.len() + groups.len())?;
            offsets[..self.offsets.len()].copy_from_slice(&self.offsets);
            scratch::reserve(&mut self.split_from, groups.len())?;
            self.split_from.extend_from_slice(groups);
            self.offsets = offsets;
        }
        Ok(())
    }

    /// Where all the vertices that share an offset have one normal, makes that their offset. The
    /// line does not tear there, so a bake into the normals can leave the shading as it is.
    pub fn keep_smooth_normals(&mut self, normals: &[[f32; 3]]) -> Result<()> {
        const UNSEEN: u32 = u32::MAX;
        const TORN: u32 = u32::MAX - 1;
        let normal = |vertex: u32| try_unit(normals[vertex as usize].into()).unwrap_or_default();
        let mut firsts = Buffer::filled(self.offsets.len(), UNSEEN)?;
        firsts[NOWHERE as usize] = TORN;
        for (vertex, &place) in (0..).zip(self.of_vertex.iter()) {
            let first = &mut firsts[place as usize];
            *first = if *first == UNSEEN { vertex } else { *first };
            if *first != TORN && normal(*first).dot(normal(vertex)) < ALIKE {
                *first = TORN;
            }
        }
        for (offset, &first) in self.offsets.iter_mut().zip(firsts.iter()) {
            if first < TORN && *offset != [0.0; 4] {
                *offset = normal(first).extend(0.0).into();
            }
        }
        Ok(())
    }

    /// `offset` at a length that the encodings can hold.
    fn storable(&self, offset: Vec3) -> [f32; 4] {
        let length = offset.length();
        let (least, most) = if self.even {
            (SHORTEST, LONGEST)
        } else {
            (1.0, 1.0)
        };
        let scale = length.clamp(least, most) / length;
        try_unit(offset).map_or([0.0; 4], |_| (offset * scale).extend(0.0).into())
    }
}
