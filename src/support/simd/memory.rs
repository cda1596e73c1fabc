//! Moving items between slices and lanes, eight at a time.
//!
//! An item of fewer than four floats loads quickest together with the floats after it, so the
//! components past its own have arbitrary values.

use std::array::from_fn;

use glam::Vec4;

use super::Wide;

/// The eight items from `first` on. Where there are fewer, the last is repeated in `spare`.
#[inline(always)]
pub(crate) fn eight<'a, T: Copy>(
    items: &'a [T],
    first: usize,
    spare: &'a mut Option<[T; 8]>,
) -> &'a [T; 8] {
    #[cold]
    #[inline(never)]
    fn padded<'a, T: Copy>(items: &[T], spare: &'a mut Option<[T; 8]>) -> &'a [T; 8] {
        spare.insert(from_fn(|i| items[i.min(items.len() - 1)]))
    }
    let items = &items[first..];
    items.first_chunk().unwrap_or_else(|| padded(items, spare))
}

/// Writes as many of eight `items` as there is room for from `first` on.
#[inline(always)]
pub(crate) fn put<T: Copy>(out: &mut [T], first: usize, items: [T; 8]) {
    let (out, mut spare) = (&mut out[first..], None);
    let all = match out.first_chunk_mut() {
        Some(all) => all,
        None => spare.insert([out[0]; 8]),
    };
    *all = items;
    if let Some(all) = &spare {
        out.copy_from_slice(&all[..out.len()]);
    }
}

/// The components of the items that `eight` gives.
#[inline(always)]
pub(crate) fn load<L: Wide, const N: usize>(items: &[[f32; N]], first: usize) -> [L; 4] {
    let mut spare = None;
    let floats = match items[first..].as_flattened().get(..7 * N + 4) {
        Some(floats) => floats,
        None => packed(items, |i| (first + i).min(items.len() - 1), 8, &mut spare),
    };
    // SAFETY: there are four floats from the eighth item on.
    L::columns(|lane| unsafe { row(floats, lane * N) })
}

/// The components of the `items` at eight `places`, or at each corner of eight triangles.
#[inline(always)]
pub(crate) fn gather<L: Wide, const N: usize, const K: usize>(
    items: &[[f32; N]],
    places: &[[u32; K]; 8],
) -> [[L; 4]; K] {
    const IN_ORDER: [u32; 24] = [
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
    ];
    let (places, mut spare) = (places.as_flattened(), None);
    let safe = items.len().saturating_sub(3 / N).min(u32::MAX as usize) as u32;
    let mut outside = 0;
    for &eight in places.as_chunks().0 {
        outside |= L::flags(L::reaches(eight.into(), safe));
    }
    let (floats, places) = if outside == 0 {
        (items.as_flattened(), places)
    } else {
        let floats = packed(items, |i| places[i] as usize, 8 * K, &mut spare);
        (floats, &IN_ORDER[..8 * K])
    };
    let mut columns = [[0.0.into(); 4]; K];
    for (corner, columns) in columns.iter_mut().enumerate() {
        // SAFETY: there are four floats from each place on, as checked above for all at once.
        *columns =
            L::columns(|lane| unsafe { row(floats, places[lane * K + corner] as usize * N) });
    }
    columns
}

/// The components of the `items` at the places that `eight` gives.
#[inline(always)]
pub(crate) fn look_up<L: Wide, const N: usize>(
    items: &[[f32; N]],
    places: &[u32],
    first: usize,
) -> [L; 4] {
    gather(items, eight(places.as_chunks::<1>().0, first, &mut None))[0]
}

/// The numbers that `eight` gives.
#[inline(always)]
pub(crate) fn numbers<L: Wide>(items: &[u32], first: usize) -> L::Bits {
    (*eight(items, first, &mut None)).into()
}

/// A copy of the `items` at `count` places, up to 24, with enough floats after it for a last `row`.
#[cold]
#[inline(never)]
fn packed<'a, const N: usize>(
    items: &[[f32; N]],
    place: impl Fn(usize) -> usize,
    count: usize,
    spare: &'a mut Option<[[f32; N]; 27]>,
) -> &'a [f32] {
    let copy = spare.insert([[0.0; N]; 27]);
    for (i, item) in copy[..count].iter_mut().enumerate() {
        *item = items[place(i)];
    }
    copy.as_flattened()
}

/// # Safety
/// There must be four `floats` from `first` on.
#[inline(always)]
unsafe fn row(floats: &[f32], first: usize) -> Vec4 {
    debug_assert!(first + 4 <= floats.len());
    // SAFETY: by the contract.
    unsafe { floats.as_ptr().add(first).cast::<Vec4>().read_unaligned() }
}

/// Asks for the cache line where `items[index]` is or would be. Only a hint, and only on x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch reads nothing and cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
