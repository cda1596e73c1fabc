//! Sorting with one copy of the code. The standard sort adds 10 KB to the library for each type and
//! order that it is used with, which only the hottest sorts are worth. Several of those share
//! the copy for `u64`.

use std::cmp::Ordering;

use super::scratch;
use crate::error::Result;

/// Equal items keep their order.
pub(crate) fn by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) -> Result<()> {
    let mut sources = sources(items.len(), &|a, b| order(&items[a], &items[b]))?;
    for start in 0..items.len() {
        // Along a cycle of the permutation. A place that is done becomes its own source.
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            items.swap(at, source);
            at = source;
        }
    }
    Ok(())
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) -> Result<()> {
    by(items, |a, b| key(a).cmp(&key(b)))
}

/// For each place, that of the item which belongs there.
#[inline(never)]
fn sources(len: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Result<Vec<usize>> {
    let mut sources = scratch::collect(0..len)?;
    sources.sort_unstable_by(|&a, &b| order(a, b).then(a.cmp(&b)));
    Ok(sources)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        for len in 0..100 {
            let mut items = Vec::from_iter((0..len).map(|at| (at * at * len % 17, at)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0).unwrap();
            assert_eq!(items, expected);
        }
    }
}
