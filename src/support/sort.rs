//! Sorting with few copies of the code. The standard sort adds 10 KB to the library for each type
//! and order that it is used with, so hot sorts share the copy for `u64`, and all others one more.

use std::cmp::Ordering;

use super::scratch;
use crate::error::Result;

/// Equal items keep their order.
pub(crate) fn by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) -> Result<()> {
    let sources = sources(items.len(), &|a, b| order(&items[a], &items[b]))?;
    permute(items, sources);
    Ok(())
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) -> Result<()> {
    by(items, |a, b| key(a).cmp(&key(b)))
}

/// The same, several times quicker.
pub(crate) fn by_number<T>(items: &mut [T], number: impl Fn(&T) -> u32) -> Result<()> {
    let key = |(at, item): (usize, &T)| u64::from(number(item)) << 32 | at as u64;
    let mut sources = scratch::collect(items.iter().enumerate().map(key))?;
    sources.sort_unstable();
    permute(items, sources);
    Ok(())
}

#[inline(never)]
fn sources(len: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Result<Vec<u64>> {
    let mut sources = scratch::collect(0..len as u64)?;
    sources.sort_unstable_by(|&a, &b| order(a as usize, b as usize).then(a.cmp(&b)));
    Ok(sources)
}

/// The low half of each of `sources` is the place of the item that belongs there.
fn permute<T>(items: &mut [T], mut sources: Vec<u64>) {
    for start in 0..items.len() {
        // Along a cycle of the permutation. A place that is done becomes its own source.
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at as u64) as u32 as usize;
            if source == start {
                break;
            }
            items.swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        for len in 0..100 {
            let mut items = Vec::from_iter((0..len).map(|at| (at * at * len % 17, at)));
            let (mut expected, mut numbered) = (items.clone(), items.clone());
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0).unwrap();
            super::by_number(&mut numbered, |item| item.0).unwrap();
            assert_eq!((&items, &numbered), (&expected, &expected));
        }
    }
}
