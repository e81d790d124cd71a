//! One thread's count of nodes, which it takes from the clock a batch at a time.

use crate::{Limits, search::Clock};

pub(super) struct Meter<'a> {
    clock: &'a Clock<'a>,
    pub(super) nodes: u64,
    /// Whether the clock has refused more.
    pub(super) is_spent: bool,
    /// How many nodes may pass before the clock is asked again.
    credit: u64,
    batch: u64,
    /// Called now and then on the caller's thread.
    on_poll: Option<&'a dyn Fn()>,
}

impl<'a> Meter<'a> {
    /// A node's cost grows with the number of `words` in a board.
    pub(super) fn new(clock: &'a Clock<'a>, words: usize, on_poll: Option<&'a dyn Fn()>) -> Self {
        let batch = match words {
            ..=4 => 64,
            5..=7 => 16,
            _ => 2,
        };
        Meter { clock, nodes: 0, is_spent: false, credit: 0, batch, on_poll }
    }

    /// Whether the next node begins a batch.
    #[inline]
    pub(super) fn is_due(&self) -> bool {
        self.credit == 0
    }

    /// Counts a node, if there is one to be had.
    #[inline]
    pub(super) fn tick(&mut self) -> bool {
        if self.is_due() && !self.poll() {
            return false;
        }
        (self.credit, self.nodes) = (self.credit - 1, self.nodes + 1);
        true
    }

    /// Limits for a search within this one, if the round has so many nodes to spare.
    pub(super) fn lend(&mut self, nodes: u64) -> Option<Limits> {
        let granted = self.clock.grant(nodes);
        if granted < nodes {
            self.clock.refund(granted);
        }
        (granted == nodes).then(|| self.clock.share(1.0).nodes(nodes).threads(1))
    }

    #[cold]
    fn poll(&mut self) -> bool {
        if let Some(on_poll) = self.on_poll {
            on_poll();
        }
        self.credit = if self.is_spent { 0 } else { self.clock.grant(self.batch) };
        self.is_spent = self.credit == 0;
        !self.is_spent
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.clock.refund(self.credit);
    }
}
