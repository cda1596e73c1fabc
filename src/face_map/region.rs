//! A set of texels, stored as runs, so that work and memory follow its area and not the image's.

use std::ops::Range;

use super::bits::{Axis, Bits, Lines};
use crate::error::Result;
use crate::support::scratch::Buffer;
use crate::support::sets::unite;

/// The runs along one axis. Values for the region's texels are stored packed, line after line.
pub(super) struct Runs {
    bounds: Lines,
    /// For each line, and then for the end, the number of texels before it.
    pub offsets: Buffer<usize>,
}

impl Runs {
    pub fn new(texels: &Bits, axis: Axis) -> Result<Self> {
        let bounds = texels.changes(axis, |_, at| Some(at as u32))?;
        let offsets = Buffer::filled(bounds.count() + 1, 0)?;
        let mut runs = Self { bounds, offsets };
        for line in 0..runs.line_count() {
            let length: usize = runs.line(line).map(|run| run.len()).sum();
            runs.offsets[line + 1] = runs.offsets[line] + length;
        }
        Ok(runs)
    }

    pub fn line_count(&self) -> usize {
        self.bounds.count()
    }

    pub fn texel_count(&self) -> usize {
        self.offsets[self.line_count()]
    }

    pub fn line(&self, index: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
        let pairs = self.bounds.line(index).as_chunks::<2>().0;
        pairs
            .iter()
            .map(|&[start, end]| start as usize..end as usize)
    }

    /// Every run in order: its line, its texels on that line, and their place in packed values.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Range<usize>, Range<usize>)> {
        (0..self.line_count()).flat_map(move |line| {
            self.line(line)
                .scan(self.offsets[line], move |offset, run| {
                    let packed = *offset..*offset + run.len();
                    *offset = packed.end;
                    Some((line, run, packed))
                })
        })
    }

    /// Numbers the patches of runs that share a side. Gives each run's patch, and their count.
    pub fn patches(&self) -> Result<(Buffer<u32>, usize)> {
        // Union-find in which a parent always comes before its child.
        let run_count = self.bounds.item_count() / 2;
        let mut parents: Buffer<u32> = Buffer::stale(run_count)?;
        parents
            .iter_mut()
            .zip(0..)
            .for_each(|(parent, run)| *parent = run);
        let mut first = 0;
        for line in 1..self.line_count() {
            let next_first = first + self.line(line - 1).len() as u32;
            let mut above = (first..).zip(self.line(line - 1)).peekable();
            let mut below = (next_first..).zip(self.line(line)).peekable();
            while let (Some((a, upper)), Some((b, lower))) = (above.peek(), below.peek()) {
                if upper.start < lower.end && lower.start < upper.end {
                    unite(&mut parents, *a, *b);
                }
                if upper.end < lower.end {
                    above.next()
                } else {
                    below.next()
                };
            }
            first = next_first;
        }

        let mut count = 0;
        for run in 0..run_count {
            let parent = parents[run] as usize;
            parents[run] = if parent == run {
                count
            } else {
                parents[parent]
            };
            count += u32::from(parent == run);
        }
        Ok((parents, count as usize))
    }
}
