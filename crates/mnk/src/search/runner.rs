//! Runs a search in rounds, on all threads, and tells the caller how it goes.
//!
//! A *round* is a number of nodes that the threads use up together. Between two rounds only the caller's
//! thread runs, so tables can grow and work can be saved.

use std::{
    cell::{Cell, RefCell},
    ops::ControlFlow,
    time::Duration,
};

use super::{
    budget::NodeBudget,
    clock::{Clock, Halt, Progress},
    threads::with_helpers,
};

/// Threads are started only for rounds this long.
const THREADED_ROUND: u64 = 4096;

/// Most questions are settled within a round this short, which starts no threads.
pub(crate) const SHORT_ROUND: u64 = THREADED_ROUND / 2;

const REPORT_EVERY: Duration = Duration::from_millis(50);

/// One thread's part in a round. It breaks if it has the answer, which ends the round for all.
pub(crate) type RoundSearch<'a> = &'a (dyn Fn(NodeBudget<'_>) -> ControlFlow<()> + Sync);

pub(crate) struct Runner<'a> {
    pub(crate) clock: &'a Clock<'a>,
    progress: RefCell<&'a mut dyn FnMut(Progress)>,
    reported_at: Cell<Duration>,
    share_done: Cell<Option<f32>>,
    lacks_memory: Cell<bool>,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(clock: &'a Clock<'a>, progress: &'a mut dyn FnMut(Progress)) -> Self {
        Runner {
            clock,
            progress: RefCell::new(progress),
            reported_at: Cell::default(),
            share_done: Cell::default(),
            lacks_memory: Cell::default(),
        }
    }

    /// How many threads besides the caller's a round of so many nodes has.
    pub(super) fn helpers(&self, nodes: u64) -> usize {
        if nodes < THREADED_ROUND { 0 } else { self.clock.limits.threads - 1 }
    }

    /// Runs a round of `nodes`. A node's cost grows with the number of `words` that a board takes.
    pub(crate) fn round(&self, nodes: u64, words: usize, search: RoundSearch<'_>) {
        let clock = self.clock;
        let batch = batch_for(words);
        let run = |budget: NodeBudget<'_>| {
            if search(budget).is_break() {
                clock.end_round();
            }
        };
        clock.start_round(nodes);
        with_helpers(self.helpers(nodes), &|_| run(NodeBudget::new(clock, batch)), &mut || {
            let report = || self.report();
            let mut budget = NodeBudget::new(clock, batch);
            budget.call_before_each_batch(&report);
            run(budget);
        });
    }

    /// Runs a search on the caller's thread alone, with all the nodes that are left.
    pub(crate) fn alone<T>(&self, words: usize, search: impl FnOnce(NodeBudget<'_>) -> T) -> T {
        let report = || self.report();
        let mut budget = NodeBudget::new(self.clock, batch_for(words));
        budget.call_before_each_batch(&report);
        self.clock.start_round(u64::MAX);
        search(budget)
    }

    /// For work that counts no nodes: reports progress if that is due, and checks the time.
    pub(crate) fn poll(&self) -> Result<(), Halt> {
        self.report();
        self.clock.check()
    }

    /// Sets [`Progress::share`] for the next reports.
    pub(crate) fn set_share_done(&self, share: Option<f32>) {
        self.share_done.set(share);
    }

    /// Sets [`Progress::lacks_memory`] for all later reports.
    pub(crate) fn note_lack_of_memory(&self) {
        self.lacks_memory.set(true);
    }

    fn report(&self) {
        let elapsed = self.clock.elapsed();
        if elapsed >= self.reported_at.get() + REPORT_EVERY {
            self.reported_at.set(elapsed);
            self.progress.borrow_mut()(Progress {
                nodes: self.clock.nodes(),
                elapsed,
                share: self.share_done.get(),
                lacks_memory: self.lacks_memory.get(),
            });
        }
    }
}

/// How many nodes pass between two looks at the clock.
fn batch_for(words: usize) -> u64 {
    match words {
        ..=4 => 64,
        5..=7 => 16,
        _ => 2,
    }
}
