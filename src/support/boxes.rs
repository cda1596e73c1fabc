//! Finding which of many boxes overlap another: a bounding volume hierarchy in Morton order, after
//! Lauterbach et al., "Fast BVH Construction on GPUs", 2009, with eight boxes to a node.

use std::cell::Cell;

use glam::{Vec3, Vec3A};

use super::scratch;
use super::simd::{Lanes, Portable, Wide};
use crate::error::Result;

/// Nodes and items that the searches may visit: this many in all, and `EACH` more for each box. Real
/// meshes stay far below it. Where everything overlaps everything, it keeps the time linear.
const START: usize = 1 << 22;
const EACH: usize = 96;

/// An axis-aligned box.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    low: Vec3A,
    high: Vec3A,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        low: Vec3A::MAX,
        high: Vec3A::MIN,
    };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let grow = |all: Self, low: Vec3A| all.with(Self { low, high: low });
        points.into_iter().map(Vec3A::from).fold(Self::EMPTY, grow)
    }

    pub fn padded(self, margin: f32) -> Self {
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    /// The longest side.
    pub fn size(self) -> f32 {
        (self.high - self.low).max_element().clamp(0.0, f32::MAX)
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    #[inline(always)]
    fn repeated(self) -> Node {
        let corner = |at: Vec3A| [[at.x; 8], [at.y; 8], [at.z; 8]];
        let (low, high) = (corner(self.low), corner(self.high));
        Node { low, high }
    }

    fn centre(self) -> Vec3A {
        self.low * 0.5 + self.high * 0.5
    }
}

/// Eight boxes. Those past the last are NaN, and overlap nothing.
#[derive(Clone, Copy)]
struct Node {
    low: [[f32; 8]; 3],
    high: [[f32; 8]; 3],
}

impl Node {
    fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let (mut low, mut high) = ([[f32::NAN; 8]; 3], [[f32::NAN; 8]; 3]);
        for (lane, bounds) in (0..8).zip(boxes) {
            for axis in 0..3 {
                (low[axis][lane], high[axis][lane]) = (bounds.low[axis], bounds.high[axis]);
            }
        }
        Self { low, high }
    }

    /// Eight copies of one of its boxes.
    #[inline(always)]
    fn repeated(&self, lane: usize) -> Self {
        let corner = |[x, y, z]: &[[f32; 8]; 3]| [[x[lane]; 8], [y[lane]; 8], [z[lane]; 8]];
        let (low, high) = (corner(&self.low), corner(&self.high));
        Self { low, high }
    }

    fn all(&self) -> Bounds {
        let low = |axis: usize| {
            self.low[axis]
                .iter()
                .fold(f32::MAX, |a, &b| if b < a { b } else { a })
        };
        let high = |axis: usize| self.high[axis].iter().fold(f32::MIN, |a, &b| b.larger(a));
        Bounds {
            low: Vec3A::new(low(0), low(1), low(2)),
            high: Vec3A::new(high(0), high(1), high(2)),
        }
    }

    /// A bit for each of its boxes that overlaps that of `other`.
    #[inline(always)]
    fn overlaps(&self, other: &Self) -> u8 {
        let along = |axis: usize| {
            Portable::from(self.high[axis]).at_least(other.low[axis])
                & Portable::from(other.high[axis]).at_least(self.low[axis])
        };
        Portable::flags(along(0) & along(1) & along(2))
    }
}

/// The boxes of the items numbered from 0.
pub(crate) struct Boxes {
    /// The items in Morton order.
    items: Vec<u32>,
    /// The first level has the boxes of the items, and each other those of the nodes below it.
    levels: Vec<Vec<Node>>,
    allowance: Cell<usize>,
}

impl Boxes {
    pub fn new(count: usize, bounds: impl Fn(usize) -> Bounds) -> Result<Self> {
        let mut keys = scratch::collect(0..count as u64)?;
        arrange(&mut keys, &|item| bounds(item as usize).centre());
        let items = scratch::collect(keys.iter().map(|&key| key as u32))?;

        let leaf = |items: &[u32]| Node::new(items.iter().map(|&item| bounds(item as usize)));
        let (mut levels, mut level) = (Vec::new(), scratch::collect(items.chunks(8).map(leaf))?);
        while !level.is_empty() {
            let parent = |nodes: &[Node]| Node::new(nodes.iter().map(Node::all));
            let parents = level.chunks(8).map(parent).filter(|_| level.len() > 1);
            let parents = scratch::collect(parents)?;
            scratch::push(&mut levels, std::mem::replace(&mut level, parents))?;
        }
        let allowance = Cell::new(START);
        Ok(Self {
            items,
            levels,
            allowance,
        })
    }

    /// Visits the items that overlap `bounds`.
    pub fn near(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
        self.allow(1);
        self.search(
            self.levels.len(),
            0,
            &bounds.repeated(),
            0,
            &mut |leaf, found| {
                self.each(found, |lane| visit(self.items[8 * leaf + lane] as usize));
            },
        );
    }

    /// Visits each pair of items that overlap, once.
    pub fn pairs(&self, mut visit: impl FnMut(usize, usize)) {
        for (own, node) in self.levels.iter().take(1).flatten().enumerate() {
            self.allow(8);
            self.search(
                self.levels.len(),
                0,
                &node.all().repeated(),
                own,
                &mut |leaf, found| {
                    self.each(found, |lane| {
                        let earlier = if leaf == own {
                            (1 << lane) - 1
                        } else {
                            u8::MAX
                        };
                        let later = self.items[8 * leaf + lane] as usize;
                        let found = node.overlaps(&self.levels[0][leaf].repeated(lane)) & earlier;
                        self.each(found, |lane| {
                            visit(self.items[8 * own + lane] as usize, later)
                        });
                    });
                },
            );
        }
    }

    /// Visits the nodes of the first level, from the `first` on, that have boxes that overlap
    /// `bounds`, with a bit for each of those. It starts at a `node` of the level below `height`.
    fn search(
        &self,
        height: usize,
        node: usize,
        bounds: &Node,
        first: usize,
        visit: &mut impl FnMut(usize, u8),
    ) {
        let Some(level) = height.checked_sub(1) else {
            return;
        };
        let found = self.levels[level][node].overlaps(bounds);
        if level > 0 {
            let before = (first >> (3 * (level - 1))).saturating_sub(8 * node);
            self.each(found >> before << before, |lane| {
                self.search(level, 8 * node + lane, bounds, first, visit);
            });
        } else if found != 0 {
            visit(node, found);
        }
    }

    /// Visits the number of each bit that is set, while the allowance lasts.
    #[inline(always)]
    fn each(&self, mut bits: u8, mut visit: impl FnMut(usize)) {
        while bits != 0 && self.allowance.get() > 0 {
            self.allowance.update(|left| left - 1);
            visit(bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }

    fn allow(&self, boxes: usize) {
        self.allowance.update(|left| left.min(START) + boxes * EACH);
    }
}

/// Sorts the items in the low halves of `keys` into Morton order, on a grid of 1024 cells a side.
/// Those that crowd one cell get a grid of their own, so a far-off item does the others no harm.
/// Floats leave room for that some thirty times.
fn arrange(keys: &mut [u64], centre: &impl Fn(u32) -> Vec3A) {
    let all = Bounds::of(keys.iter().map(|&key| centre(key as u32).into()));
    let per_unit = 1023.0 / all.size();
    for key in keys.iter_mut() {
        let [x, y, z] = ((centre(*key as u32) - all.low) * per_unit).to_array();
        let cell = spread(x) | spread(y) << 1 | spread(z) << 2;
        *key = u64::from(cell) << 32 | u64::from(*key as u32);
    }
    keys.sort_unstable();
    let crowded = 9..keys.len();
    for cell in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
        if crowded.contains(&cell.len()) {
            arrange(cell, centre);
        }
    }
}

/// The 10 bits of a cell's number, with two zeros after each.
fn spread(cell: f32) -> u32 {
    let steps = [
        (16, 0x0300_00ff),
        (8, 0x0300_f00f),
        (4, 0x030c_30c3),
        (2, 0x0924_9249),
    ];
    let step = |bits: u32, (shift, mask): (u32, u32)| (bits | bits << shift) & mask;
    steps.into_iter().fold((cell as u32).min(1023), step)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::{Bounds, Boxes};

    #[test]
    fn the_searches_find_what_comparing_all_the_boxes_finds() {
        let mut state = 1u32;
        let mut random = move || {
            state = state.wrapping_mul(0x915F_77F5).wrapping_add(1);
            (state >> 8) as f32 / (1 << 24) as f32
        };
        let overlap = |a: Bounds, b: Bounds| (a.low.cmple(b.high) & b.low.cmple(a.high)).all();
        for count in [0, 1, 2, 8, 9, 64, 65, 513, 1000] {
            let mut any =
                |_| Bounds::of([Vec3::new(random(), random(), random())]).padded(0.1 * random());
            let (probe, all) = (any(0).padded(0.2), Vec::from_iter((0..count).map(any)));
            let boxes = Boxes::new(count, |at| all[at]).unwrap();
            let (mut near, mut pairs) = (Vec::new(), Vec::new());
            boxes.near(probe, |at| near.push(at));
            boxes.pairs(|a, b| pairs.push((a.max(b), a.min(b))));
            near.sort();
            pairs.sort();
            assert_eq!(
                near,
                Vec::from_iter((0..count).filter(|&at| overlap(all[at], probe)))
            );
            let every = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            assert_eq!(
                pairs,
                Vec::from_iter(every.filter(|&(a, b)| overlap(all[a], all[b])))
            );
        }
    }
}
