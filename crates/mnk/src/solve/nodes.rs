//! The count of nodes that the threads of a search share.

use std::sync::atomic::{AtomicU64, Ordering};

/// The nodes that a search's threads have taken, a batch at a time.
#[derive(Default)]
pub(crate) struct NodeCount(AtomicU64);

impl NodeCount {
    pub(crate) fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// Takes up to `wanted` nodes without passing `end`, and returns how many.
    pub(crate) fn take(&self, wanted: u64, end: u64) -> u64 {
        let taken = |nodes: u64| (nodes < end).then(|| end.min(nodes + wanted));
        let before = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, taken);
        before.map_or(0, |before| wanted.min(end - before))
    }

    pub(crate) fn add(&self, nodes: u64) {
        self.0.fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn refund(&self, unused: u64) {
        self.0.fetch_sub(unused, Ordering::Relaxed);
    }
}
