//! Runs a search on all threads, and tells the caller how it goes.

use std::{cell::RefCell, thread, time::Duration};

use super::meter::Meter;
use crate::search::{Clock, Progress};

/// Threads are started only for rounds this long.
pub(super) const THREADED_ROUND: u64 = 4096;

const REPORT_EVERY: Duration = Duration::from_millis(50);

pub(super) struct Watch<'a> {
    clock: &'a Clock<'a>,
    progress: &'a mut dyn FnMut(Progress),
    reported: Duration,
    pub(super) share: Option<f32>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(clock: &'a Clock<'a>, progress: &'a mut dyn FnMut(Progress)) -> Self {
        Watch { clock, progress, reported: Duration::ZERO, share: None }
    }

    /// Runs a search on each thread, until they have used up `nodes` or one has a final outcome.
    pub(super) fn round<T: Send>(
        &mut self,
        nodes: u64,
        words: usize,
        search: impl Fn(Meter<'_>) -> T + Sync,
        is_final: impl Fn(&T) -> bool + Sync,
    ) -> T {
        let clock = self.clock;
        let helpers = if nodes < THREADED_ROUND { 0 } else { clock.limits.threads - 1 };
        let search = |on_poll: Option<&dyn Fn()>| {
            let outcome = search(Meter::new(clock, words, on_poll));
            is_final(&outcome).then(|| clock.set_round(0));
            outcome
        };
        let watch = RefCell::new(self);
        let on_poll = || watch.borrow_mut().report();
        clock.set_round(nodes);
        if helpers == 0 {
            return search(Some(&on_poll));
        }
        thread::scope(|scope| {
            // If the system gives fewer threads than were asked for, those do the work.
            let start = |_| {
                thread::Builder::new()
                    .stack_size(16 << 20)
                    .spawn_scoped(scope, || search(None))
                    .ok()
            };
            let helpers: Vec<_> = (0..helpers).map_while(start).collect();
            let own = search(Some(&on_poll));
            helpers.into_iter().fold(own, |outcome, helper| {
                let other = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if is_final(&outcome) { outcome } else { other }
            })
        })
    }

    pub(super) fn report(&mut self) {
        let elapsed = self.clock.elapsed();
        if elapsed >= self.reported + REPORT_EVERY {
            self.reported = elapsed;
            (self.progress)(Progress { nodes: self.clock.nodes(), elapsed, share: self.share });
        }
    }
}
