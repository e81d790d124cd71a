//! Tells the engine's searches when to stop.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use web_time::Instant;

use crate::{Limits, Rules, solve::NodeCount};

pub(super) struct Clock<'a> {
    pub(super) limits: &'a Limits,
    started: Instant,
    /// A little before the limit, to leave time for answering.
    deadline: Option<Duration>,
    nodes: NodeCount,
    /// How many nodes pass between two looks at the time.
    batch: u64,
    is_finished: AtomicBool,
}

impl<'a> Clock<'a> {
    pub(super) fn new(limits: &'a Limits, rules: Rules) -> Clock<'a> {
        let margin =
            |time: Duration| (time / 50).clamp(Duration::from_millis(2), Duration::from_millis(50));
        Clock {
            limits,
            started: Instant::now(),
            deadline: limits.time.map(|time| time.saturating_sub(margin(time))),
            nodes: NodeCount::default(),
            batch: if rules.k() <= 5 && rules.area() <= 1024 { 256 } else { 1 },
            is_finished: false.into(),
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    /// A share of the time and nodes that are left, as limits for the solver.
    pub(super) fn share(&self, share: f64) -> Limits {
        let time =
            self.deadline.map(|deadline| deadline.saturating_sub(self.elapsed()).mul_f64(share));
        let nodes = (self.limits.nodes.saturating_sub(self.nodes()) as f64 * share) as u64;
        // A limit on depth may be the only one, and the solver has no depth.
        let nodes = nodes.min((self.limits.depth as u64).saturating_pow(2).saturating_mul(1000));
        self.limits.clone().time(time).nodes(nodes).memory(self.limits.memory / 2)
    }

    pub(super) fn is_late(&self) -> bool {
        self.is_finished.load(Relaxed)
            || self.limits.is_stopped()
            || self.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
    }

    /// Hands out some nodes; none if the search must stop.
    pub(super) fn grant(&self) -> u64 {
        let end = if self.is_late() { 0 } else { self.limits.nodes };
        self.nodes.take(self.batch, end)
    }

    pub(super) fn refund(&self, unused: u64) {
        self.nodes.refund(unused);
    }

    /// Counts nodes that the solver visited.
    pub(super) fn charge(&self, nodes: u64) {
        self.nodes.add(nodes);
    }

    /// Stops the searches that are running, or lets new ones run.
    pub(super) fn set_finished(&self, is_finished: bool) {
        self.is_finished.store(is_finished, Relaxed);
    }
}
