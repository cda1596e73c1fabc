//! Picking out the few corners of a mesh that need more work. They are numbered three to a triangle.

use super::face::BATCH;
use super::input::triangles::Triangle;
use crate::error::Result;
use crate::support::scratch;

/// The corners that are at a `wanted` vertex, in order.
#[inline(always)]
pub(super) fn corners(triangles: &[Triangle], wanted: impl Fn(u32) -> bool) -> Result<Vec<u32>> {
    let mut found = Vec::new();
    for (first, vertices) in (0..).step_by(64).zip(triangles.as_flattened().chunks(64)) {
        // Gathered as bits, which takes neither a branch nor a store.
        let flags = |vertices: &[u32]| {
            let vertices = vertices.iter().rev();
            vertices.fold(0u64, |bits, &vertex| 2 * bits + u64::from(wanted(vertex)))
        };
        let (eights, rest) = vertices.as_chunks::<8>();
        let mut bits =
            (eights.iter().rev()).fold(flags(rest), |bits, eight| bits << 8 | flags(eight));
        scratch::reserve(&mut found, 64)?;
        found.extend((0..bits.count_ones()).map(|_| {
            let corner = first + bits.trailing_zeros();
            bits &= bits - 1;
            corner
        }));
    }
    Ok(found)
}

/// The triangles that have a `wanted` vertex.
#[inline(always)]
pub(super) fn triangles(all: &[Triangle], wanted: impl Fn(u32) -> bool) -> Result<Vec<Triangle>> {
    let mut numbers = corners(all, wanted)?;
    numbers.dedup_by_key(|corner| *corner / 3);
    scratch::collect(numbers.iter().map(|&corner| all[corner as usize / 3]))
}

/// Gives `work` the triangles of `corners` a batch at a time, with the corners that are theirs and
/// the place in the batch of each one's triangle.
#[inline(always)]
pub(super) fn batches(
    mut corners: &[u32],
    triangles: &[Triangle],
    mut work: impl FnMut(&[Triangle], &[u32], &[u8]),
) {
    let (mut batch, mut places) = ([[0; 3]; BATCH], [0; 3 * BATCH]);
    while let Some(first) = corners.first() {
        let (mut count, mut place, mut last) = (0, 0, first / 3);
        for (number, slot) in corners.iter().map(|corner| corner / 3).zip(&mut places) {
            let next = place + usize::from(number != last);
            if next == BATCH {
                break;
            }
            (batch[next % BATCH], *slot) = (triangles[number as usize], next as u8);
            (count, place, last) = (count + 1, next, number);
        }
        let own;
        (own, corners) = corners.split_at(count);
        work(&batch[..=place], own, &places);
    }
}
