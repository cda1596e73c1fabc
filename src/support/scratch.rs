//! Working memory. Running out of it is an error, never an abort, and large blocks are kept for
//! the next call, because faulting in fresh pages costs as much as the bake itself.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard};

use bytemuck::Pod;

use crate::error::{Error, Result};
use crate::support::fork::Owner;
use crate::support::parallel::lock;

/// The most that is kept between calls: enough for a mesh of several million vertices.
const KEPT_BYTES: usize = 128 << 20;
const KEPT_BLOCKS: usize = 64;
/// Smaller blocks are left to the allocator, which recycles them without page faults.
const SMALL_BYTES: usize = 16 << 10;

type Block = Vec<u64>;

/// The idle blocks, oldest first. A forked child does without them rather than wait, since their
/// lock may have been held at the fork.
fn idle() -> Option<MutexGuard<'static, Vec<Block>>> {
    static IDLE: Mutex<Vec<Block>> = Mutex::new(Vec::new());
    static OWNER: Owner = Owner::new();
    OWNER.claim();
    let wait = || OWNER.is_this_process().then(|| lock(&IDLE));
    IDLE.try_lock().ok().or_else(wait)
}

/// Frees the working memory, 128 MiB at most, that is kept to speed up the next call.
pub fn release_memory() {
    if let Some(mut idle) = idle() {
        *idle = Vec::new();
    }
}

/// A slice of working memory.
pub(crate) struct Buffer<T> {
    block: Block,
    /// The word where the items start. In a large block it starts a cache line.
    start: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// `len` items of arbitrary value, to be written before they are read.
    pub fn stale(len: usize) -> Result<Self> {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let out_of_memory = || Error::out_of_memory::<T>(len);
        let bytes = len.checked_mul(size_of::<T>()).ok_or_else(out_of_memory)?;
        let slack = if bytes < SMALL_BYTES { 0 } else { 7 };
        let words = bytes.div_ceil(size_of::<u64>()) + slack;
        let mut block = new_block(words).ok_or_else(|| {
            release_memory();
            out_of_memory()
        })?;
        if cfg!(debug_assertions) {
            // NaN, and an index out of any range: tests notice a read before the write.
            block.fill(u64::MAX - 1);
        }
        let items = PhantomData;
        let start = (block.as_ptr().addr() / size_of::<u64>()).wrapping_neg() & slack;
        Ok(Self {
            block,
            start,
            len,
            items,
        })
    }

    pub fn filled(len: usize, value: T) -> Result<Self> {
        let mut buffer = Self::stale(len)?;
        buffer.fill(value);
        Ok(buffer)
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Keeps the items that are `wanted`, given their place. No branch decides.
    #[inline(always)]
    pub fn retain(&mut self, wanted: impl Fn(usize, T) -> bool) {
        let (items, mut len) = (&mut self[..], 0);
        for place in 0..items.len() {
            let item = items[place];
            items[len] = item;
            len += usize::from(wanted(place, item));
        }
        self.len = len;
    }

    /// The items at `places`.
    pub fn gathered(items: &[T], places: &[u32]) -> Result<Self> {
        let mut buffer = Self::stale(places.len())?;
        for (item, &place) in buffer.iter_mut().zip(places) {
            *item = items[place as usize];
        }
        Ok(buffer)
    }

    pub fn copied(items: &[T]) -> Result<Self> {
        let mut buffer = Self::stale(items.len())?;
        buffer.copy_from_slice(items);
        Ok(buffer)
    }
}

fn new_block(words: usize) -> Option<Block> {
    if words >= SMALL_BYTES / size_of::<u64>() {
        return take_idle(words).or_else(|| bytemuck::allocation::try_zeroed_vec(words).ok());
    }
    // Allocators have their quickest path for small blocks that they need not clear.
    let mut block = Block::new();
    block.try_reserve_exact(words).ok()?;
    block.resize(words, 0);
    Some(block)
}

/// The smallest idle block that holds `words` and is not wasted on them.
fn take_idle(words: usize) -> Option<Block> {
    let mut idle = idle()?;
    let fitting = (0..idle.len()).filter(|&i| (words..=words * 2).contains(&idle[i].len()));
    let best = fitting.min_by_key(|&i| idle[i].len())?;
    Some(idle.remove(best))
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        let bytes = |block: &Block| size_of_val(block.as_slice());
        if !(SMALL_BYTES..=KEPT_BYTES).contains(&bytes(&self.block)) {
            return;
        }
        let Some(mut idle) = idle() else { return };
        if idle.try_reserve(1).is_ok() {
            idle.push(std::mem::take(&mut self.block));
        }
        let mut kept: usize = idle.iter().map(bytes).sum();
        while idle.len() > KEPT_BLOCKS || kept > KEPT_BYTES {
            kept -= bytes(&idle.remove(0));
        }
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: `stale` made the block long and aligned enough, and any bits are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.block.as_ptr().add(self.start).cast(), self.len) }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and a `T` has no padding that would leave the words undefined.
        unsafe {
            std::slice::from_raw_parts_mut(self.block.as_mut_ptr().add(self.start).cast(), self.len)
        }
    }
}

/// Packed items: the caller's own where they can be used as they are, otherwise a copy.
pub(crate) enum Packed<'a, T> {
    Borrowed(&'a [T]),
    Owned(Buffer<T>),
}

impl<T: Pod> Packed<'_, T> {
    pub fn into_owned(self) -> Result<Buffer<T>> {
        match self {
            Self::Borrowed(items) => Buffer::copied(items),
            Self::Owned(buffer) => Ok(buffer),
        }
    }

    /// Replaces borrowed items with a copy if `condition` holds for their bytes.
    pub fn own_if(&mut self, condition: impl Fn(&[u8]) -> bool) -> Result<()> {
        if let Self::Borrowed(items) = *self
            && condition(bytemuck::cast_slice(items))
        {
            *self = Self::Owned(Buffer::copied(items)?);
        }
        Ok(())
    }
}

impl<T: Pod> Deref for Packed<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Borrowed(items) => items,
            Self::Owned(buffer) => buffer,
        }
    }
}

/// Makes room for `more` items.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let total = items.len().saturating_add(more);
    items
        .try_reserve(more)
        .map_err(|_| Error::out_of_memory::<T>(total))
}

/// Asks for `bytes` and gives them back, before code that would abort if it could not have them.
#[cfg(feature = "threads")]
pub(crate) fn ensure_free(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    reserve(&mut probe, bytes)?;
    drop(std::hint::black_box(probe));
    Ok(())
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

pub(crate) fn collect<T>(source: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let (mut items, (least, most)) = (Vec::new(), source.size_hint());
    reserve(&mut items, least)?;
    if most == Some(least) {
        items.extend(source);
        return Ok(items);
    }
    for item in source {
        push(&mut items, item)?;
    }
    Ok(items)
}
