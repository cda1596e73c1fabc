//! Finding the equal points of a list, in a table that should fit the cache.
//!
//! The points claim their slots backward, so each slot ends up with its first. Those that are not
//! equal to it try again with another hash. Unlike probing, no step waits for the one before.

use super::Point;
use super::grid::{hash, hashes};
use crate::error::Result;
use crate::support::scratch::Buffer;
use crate::support::simd::{self, Wide, wide};

/// Sets `firsts` to where each point first appears, and returns the places of those that do so
/// there. Points are compared by their bits.
pub(super) fn firsts(points: &[Point], firsts: &mut [u32]) -> Result<Buffer<u32>> {
    let mut places = Buffer::stale(points.len() + slots(points.len()))?;
    let (waiting, table) = places.split_at_mut(points.len());
    let len = wide!(L => {
        let left = first_round::<L>(points, firsts, table, waiting);
        other_rounds(bytemuck::cast_slice(points), firsts, table, &mut waiting[..left]);
        simd::filter::<L>(waiting, #[inline(always)] |first| {
            let own = simd::counting::<L>(first);
            (own, L::same(own, simd::numbers::<L>(firsts, first)))
        })
    });
    places.truncate(len);
    Ok(places)
}

fn slots(count: usize) -> usize {
    (count + count / 2 + 2).next_power_of_two()
}

/// Returns how many points it has listed as `waiting`.
#[inline(always)]
fn first_round<L: Wide>(
    points: &[Point],
    firsts: &mut [u32],
    table: &mut [u32],
    waiting: &mut [u32],
) -> usize {
    let shift = u32::BITS - table.len().ilog2();
    for first in (0..points.len()).step_by(8) {
        let [x, y, z, _] = simd::load::<L, _>(points, first);
        simd::put(
            firsts,
            first,
            L::shift_right(hashes([x, y, z]), shift).into(),
        );
    }
    let last = table.len() - 1;
    for (place, &slot) in firsts.iter().enumerate().rev() {
        table[slot as usize & last] = place as u32;
    }
    for slot in firsts.iter_mut() {
        *slot = table[*slot as usize & last];
    }
    simd::filter::<L>(
        waiting,
        #[inline(always)]
        |first| {
            let [x, y, z, _] = simd::load::<L, _>(points, first);
            let [a, b, c, _] = simd::look_up::<L, _>(points, firsts, first);
            let same = L::same(x.to_bits(), a.to_bits())
                & L::same(y.to_bits(), b.to_bits())
                & L::same(z.to_bits(), c.to_bits());
            (simd::counting::<L>(first), !same)
        },
    )
}

fn other_rounds(items: &[[u32; 3]], firsts: &mut [u32], table: &mut [u32], waiting: &mut [u32]) {
    let (mut seed, mut left) = (0, waiting.len());
    while left > 0 {
        seed = hash([seed, 1]);
        let shift = u32::BITS - slots(4 * left).min(table.len()).ilog2();
        for &place in waiting[..left].iter().rev() {
            let [x, y, z] = items[place as usize];
            let slot = hash([seed, x, y, z]) >> shift;
            (firsts[place as usize], table[slot as usize]) = (slot, place);
        }
        for at in 0..std::mem::take(&mut left) {
            let place = waiting[at] as usize;
            let first = table[firsts[place] as usize];
            (firsts[place], waiting[left]) = (first, place as u32);
            left += usize::from(items[first as usize] != items[place]);
        }
    }
}
