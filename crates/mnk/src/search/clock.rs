//! Keeps a search within its limits, across threads.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

use super::limits::Limits;

/// Why a solve ended before it had all its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Halt {
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// The proof outgrew the memory limit.
    Memory,
    /// The stop flag was set, or the notes that were resumed from turned out to be false.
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

/// How far a solve has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How many positions have been visited.
    pub nodes: u64,
    /// How long it has taken.
    pub elapsed: Duration,
    /// From 0 to 1: an estimate of the share that is done, while a win looks likely. It can fall.
    pub share: Option<f32>,
    /// Whether the tables have had to drop so much that more [memory](Limits::memory) would help.
    pub lacks_memory: bool,
}

/// The time and nodes of one search. Its threads take nodes a batch at a time, in rounds that one
/// of them can end for all.
pub(crate) struct Clock<'a> {
    pub(crate) limits: &'a Limits,
    started: Instant,
    nodes: AtomicU64,
    /// The node count at which the present round ends.
    round_end: AtomicU64,
    halt: OnceLock<Halt>,
    used_book: AtomicBool,
}

impl<'a> Clock<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Clock<'a> {
        Clock {
            limits,
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            round_end: AtomicU64::new(limits.nodes),
            halt: OnceLock::new(),
            used_book: AtomicBool::new(false),
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Lets the threads have this many more nodes.
    pub(crate) fn start_round(&self, nodes: u64) {
        let end = self.nodes().saturating_add(nodes).min(self.limits.nodes);
        self.round_end.store(end, Relaxed);
    }

    pub(crate) fn end_round(&self) {
        self.round_end.store(0, Relaxed);
    }

    /// Hands out up to `wanted` nodes; none if the round or the search is over.
    pub(super) fn grant(&self, wanted: u64) -> u64 {
        if self.check().is_err() {
            return 0;
        }
        let end = self.round_end.load(Relaxed);
        let take = |nodes: u64| (nodes < end).then(|| end.min(nodes + wanted));
        match self.nodes.fetch_update(Relaxed, Relaxed, take) {
            Ok(before) => wanted.min(end - before),
            Err(_) => 0,
        }
    }

    pub(super) fn refund(&self, unused: u64) {
        self.nodes.fetch_sub(unused, Relaxed);
    }

    /// A share of the time and nodes that are left, as limits for a search within this one.
    pub(crate) fn share(&self, share: f64) -> Limits {
        let time_left = self.limits.time.map(|time| time.saturating_sub(self.elapsed()));
        // The longest duration grows when it is rounded to a float.
        let time = time_left
            .map(|left| Duration::try_from_secs_f64(left.as_secs_f64() * share).unwrap_or(left));
        let nodes = self.limits.nodes.saturating_sub(self.nodes()) as f64 * share;
        self.limits.clone().time(time).nodes(nodes as u64)
    }

    /// The share of the time or of the nodes that is spent, whichever is greater.
    pub(crate) fn spent(&self) -> f64 {
        let time = self.limits.time.map_or(0.0, |time| self.elapsed().div_duration_f64(time));
        time.max(self.nodes() as f64 / self.limits.nodes as f64).min(1.0)
    }

    /// Counts the nodes of a search that ran within a [share](Clock::share).
    pub(crate) fn charge(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Like [`Clock::charge`], with the clock of that search.
    pub(crate) fn absorb(&self, inner: &Clock<'_>) {
        self.charge(inner.nodes());
        self.used_book.fetch_or(inner.used_book(), Relaxed);
    }

    pub(crate) fn note_book(&self) {
        self.used_book.store(true, Relaxed);
    }

    pub(crate) fn used_book(&self) -> bool {
        self.used_book.load(Relaxed)
    }

    /// Ends the search, and returns the first reason that was given for that.
    pub(crate) fn halt(&self, halt: Halt) -> Halt {
        *self.halt.get_or_init(|| halt)
    }

    /// Like [`Clock::check`], and ends the search if its nodes are spent.
    pub(crate) fn check_nodes(&self) -> Result<(), Halt> {
        self.check()?;
        if self.nodes() >= self.limits.nodes { Err(self.halt(Halt::Nodes)) } else { Ok(()) }
    }

    /// Looks at the time and the stop flag.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        if self.limits.is_stopped() {
            self.halt(Halt::Stopped);
        } else if self.limits.time.is_some_and(|time| self.elapsed() >= time) {
            self.halt(Halt::Time);
        }
        self.halt.get().copied().map_or(Ok(()), Err)
    }
}

/// Serialises a time as a number of seconds.
#[cfg(feature = "serde")]
pub(crate) fn seconds<S: serde::Serializer>(
    time: &Duration,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}
