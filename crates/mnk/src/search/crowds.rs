//! Where the threads of a search are at work, so that they can keep out of each other's way.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const PLACES: usize = 1 << 14;

/// How many threads are inside each position, by its hash. Positions can share a count, which costs only
/// speed. It has no counts while there is one thread.
#[derive(Default)]
pub(crate) struct Crowds(Vec<AtomicU8>);

/// A thread counts as inside a position until it drops this.
pub(crate) struct Visit<'a>(&'a AtomicU8);

impl Crowds {
    pub(crate) fn start_counting(&mut self) {
        self.0.resize_with(PLACES, AtomicU8::default);
    }

    #[inline(always)]
    fn count(&self, hash: u64) -> Option<&AtomicU8> {
        self.0.get(hash as usize % PLACES)
    }

    #[inline(always)]
    pub(crate) fn is_taken(&self, hash: u64) -> bool {
        self.count(hash).is_some_and(|count| count.load(Relaxed) > 0)
    }

    #[inline(always)]
    pub(crate) fn enter(&self, hash: u64) -> Option<Visit<'_>> {
        let count = self.count(hash)?;
        count.fetch_add(1, Relaxed);
        Some(Visit(count))
    }
}

impl Drop for Visit<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
