//! A table that starts small, and grows between the rounds of a search. A quick search so pays for little
//! memory, and its table stays in the cache.

use std::{ops::ControlFlow, sync::OnceLock};

use super::{budget::NodeBudget, clock::Halt, crowds::Crowds, runner::Runner};

/// A table lacks memory after this many times the nodes at which it last grew.
const OVERFLOW: u64 = 64;

pub(crate) trait Grow {
    /// After how many nodes in all it should grow; `None` if it cannot.
    fn full_after(&self) -> Option<u64>;

    fn grow(&mut self);
}

pub(crate) struct GrowingTable<T> {
    pub(crate) table: T,
    /// How many nodes have gone into it.
    pub(crate) nodes: u64,
    /// That count when it last grew.
    grown_at: u64,
    crowds: Crowds,
}

impl<T: Grow + Sync> GrowingTable<T> {
    pub(crate) fn new(table: T) -> Self {
        GrowingTable { table, nodes: 0, grown_at: 0, crowds: Crowds::default() }
    }

    /// Runs `search` on every thread, until one has the answer or they have used about so many `nodes`.
    /// A board takes `words`.
    pub(crate) fn search<Answer: Send + Sync>(
        &mut self,
        runner: &Runner<'_>,
        nodes: u64,
        words: usize,
        search: impl Fn(&T, &Crowds, NodeBudget<'_>) -> Option<Answer> + Sync,
    ) -> Result<Option<Answer>, Halt> {
        let clock = runner.clock;
        let end = clock.nodes().saturating_add(nodes);
        let answer = OnceLock::new();
        loop {
            let start = clock.nodes();
            let round = self.nodes_until_full().min(end.saturating_sub(start));
            if runner.helpers(round) > 0 {
                self.crowds.start_counting();
            }
            runner.round(round, words, &|budget| {
                let Some(found) = search(&self.table, &self.crowds, budget) else {
                    return ControlFlow::Continue(());
                };
                answer.get_or_init(|| found);
                ControlFlow::Break(())
            });
            self.nodes += clock.nodes() - start;
            if self.nodes > OVERFLOW * self.grown_at && self.table.full_after().is_none() {
                runner.note_lack_of_memory();
            }
            if answer.get().is_some() || clock.nodes() >= end {
                return Ok(answer.into_inner());
            }
            clock.check_nodes()?;
            if self.nodes_until_full() == 0 {
                self.table.grow();
                self.grown_at = self.nodes;
            }
        }
    }

    fn nodes_until_full(&self) -> u64 {
        self.table.full_after().map_or(u64::MAX, |full| full.saturating_sub(self.nodes))
    }
}
