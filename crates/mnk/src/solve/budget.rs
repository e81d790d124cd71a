//! Keeps a solve within its limits, across threads.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

use super::NodeCount;
use crate::Limits;

/// Why a solve ended before it had all its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Halt {
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// The proof outgrew the memory limit.
    Memory,
    /// The stop flag was set.
    Stopped,
    /// The referee could not tell whether a move is a foul; see [`MoveError`](crate::MoveError).
    Tangled,
}

impl Halt {
    /// `time`, `nodes`, `memory`, `stopped` or `tangled`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Halt::Time => "time",
            Halt::Nodes => "nodes",
            Halt::Memory => "memory",
            Halt::Stopped => "stopped",
            Halt::Tangled => "tangled",
        }
    }
}

pub(super) struct Budget<'a> {
    pub(super) limits: &'a Limits,
    started: Instant,
    nodes: NodeCount,
    /// The node count at which the present round of searching ends.
    round_end: AtomicU64,
    halt: OnceLock<Halt>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: &'a Limits) -> Budget<'a> {
        Budget {
            limits,
            started: Instant::now(),
            nodes: NodeCount::default(),
            round_end: 0.into(),
            halt: OnceLock::new(),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Lets the searches have this many more nodes; 0 ends the round.
    pub(super) fn set_round(&self, nodes: u64) {
        self.round_end.store(
            if nodes == 0 { 0 } else { self.nodes().saturating_add(nodes).min(self.limits.nodes) },
            Relaxed,
        );
    }

    /// Hands out up to `wanted` nodes; none if the round or the solve is over.
    pub(super) fn grant(&self, wanted: u64) -> u64 {
        let end = if self.check().is_ok() { self.round_end.load(Relaxed) } else { 0 };
        self.nodes.take(wanted, end)
    }

    pub(super) fn refund(&self, unused: u64) {
        self.nodes.refund(unused);
    }

    pub(super) fn halt(&self, halt: Halt) -> Halt {
        *self.halt.get_or_init(|| halt)
    }

    /// Looks at the clock and the stop flag.
    pub(super) fn check(&self) -> Result<(), Halt> {
        if self.limits.is_stopped() {
            self.halt(Halt::Stopped);
        } else if self.limits.time.is_some_and(|time| self.elapsed() >= time) {
            self.halt(Halt::Time);
        }
        self.halt.get().copied().map_or(Ok(()), Err)
    }
}
