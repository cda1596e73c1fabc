//! The `sum` method: the normalised sum of a group's vertex normals.

use glam::Vec4;

use super::Share;
use crate::support::simd::{self, Wide};
use crate::support::vector::{CANCELLED, Vector, normalizable};

/// The terms of this many vertices are worked out before they are added.
const STEP: usize = 64;

#[inline(always)]
pub(super) fn fill<L: Wide>(share: Share, groups: &[u32], normals: &[[f32; 3]]) {
    let sums = share.offsets;
    sums.fill([0.0; 4]);
    let (mut places, mut terms) = ([0; STEP], [[0.0; 4]; STEP]);
    for (start, groups) in (0..).step_by(STEP).zip(groups.chunks(STEP)) {
        let mut len = 0;
        for first in (0..groups.len()).step_by(8) {
            let place = simd::numbers::<L>(groups, first) - share.first.into();
            let own = !L::reaches(place, sums.len() as u32);
            if L::flags(own) == 0 {
                continue;
            }
            // The fourth lane adds up the squared lengths, to tell cancelling normals from short
            // ones. The groups of other shares add zero to the first of this one.
            let normal = Vector::<L>::load(normals, start + first);
            let squared = normal.dot(normal);
            let counts = own & normalizable(squared);
            let term = normal.only(counts).extend(squared.only(counts));
            places.as_chunks_mut().0[len / 8 % 8] = L::from_bits(place).only(own).to_bits().into();
            terms.as_chunks_mut().0[len / 8 % 8] = L::rows(term);
            len += (groups.len() - first).min(8);
        }
        add(sums, &places[..len], &terms);
    }
    for first in (0..sums.len()).step_by(8) {
        let [x, y, z, squares] = simd::load::<L, _>(sums, first);
        let sum = Vector { x, y, z };
        let (direction, usable) = sum.unit();
        let left = usable & sum.dot(sum).above(squares * (CANCELLED * CANCELLED));
        simd::put(sums, first, L::rows(direction.only(left).extend(0.0)));
    }
}

#[inline(never)]
fn add(sums: &mut [[f32; 4]], places: &[u32], terms: &[[f32; 4]; STEP]) {
    let mut add = |place: u32, term: [f32; 4]| {
        let sum = &mut sums[place as usize];
        *sum = (Vec4::from(*sum) + Vec4::from(term)).into();
    };
    // With one store in the loop, the CPU learns that a load may need it and makes every load wait.
    let (eights, rest) = places.as_chunks::<8>();
    for (places, terms) in eights.iter().zip(terms.as_chunks::<8>().0) {
        (0..8).for_each(|i| add(places[i], terms[i]));
    }
    let rest = rest.iter().zip(&terms[8 * eights.len()..]);
    rest.for_each(|(&place, &term)| add(place, term));
}
