//! Answers single goals, in rounds between which the table can grow.

use std::{sync::atomic::AtomicU8, thread, time::Duration};

use super::{
    bits::Bit,
    goal::{Goal, Shortcuts},
    grid::Grid,
    position::Position,
    search::{Search, Shared},
    table::Table,
};
use crate::search::{Clock, Halt, Progress};

/// Threads are started only for rounds this long.
const THREADED_ROUND: u64 = 4096;

const REPORT_EVERY: Duration = Duration::from_millis(50);

/// A goal's answer.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) attacker_wins: bool,
    /// If the answer suits the player to move, a move that keeps it, unless any move does.
    pub(super) best: Option<Bit>,
}

pub(super) struct Prover<'a, const W: usize> {
    pub(super) grid: &'a Grid<W>,
    pub(super) clock: &'a Clock<'a>,
    pub(super) shortcuts: Shortcuts,
    table: Table<W>,
    crowds: Vec<AtomicU8>,
    progress: &'a mut dyn FnMut(Progress),
    reported: Duration,
}

impl<'a, const W: usize> Prover<'a, W> {
    pub(super) fn new(
        grid: &'a Grid<W>,
        clock: &'a Clock<'a>,
        shortcuts: Shortcuts,
        table_bytes: usize,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Prover {
            grid,
            clock,
            shortcuts,
            table: Table::new(table_bytes),
            crowds: Vec::new(),
            progress,
            reported: Duration::ZERO,
        }
    }

    /// Works on a goal for about `nodes` nodes; `None` if that was not enough.
    pub(super) fn attempt(
        &mut self,
        position: &Position<'_, W>,
        goal: Goal,
        nodes: u64,
    ) -> Result<Option<Answer>, Halt> {
        let key = position.key();
        let mut entry = self.table.get(&key, goal.tag()).filter(|entry| entry.numbers.is_solved());
        let end = self.clock.nodes().saturating_add(nodes);
        while entry.is_none() && self.clock.nodes() < end {
            self.clock.check()?;
            if self.clock.nodes() >= self.clock.limits.nodes {
                return Err(self.clock.halt(Halt::Nodes));
            }
            // A node adds one entry at most, and about every second one does.
            let full_at = self.table.room().map_or(u64::MAX, |room| room + room / 2);
            if self.clock.nodes() >= full_at {
                self.table.grow();
            } else {
                entry = self.round(position, goal, end.min(full_at) - self.clock.nodes());
            }
        }
        Ok(entry.map(|entry| {
            let mover_succeeds = entry.numbers.succeed == 0.0;
            let best = entry
                .moves
                .first()
                .filter(|_| mover_succeeds)
                .map(|index| position.outer(&key, index));
            Answer { attacker_wins: mover_succeeds == (position.to_move == goal.attacker), best }
        }))
    }

    /// Works on a goal until it has the answer.
    pub(super) fn settle(
        &mut self,
        position: &Position<'_, W>,
        goal: Goal,
    ) -> Result<Answer, Halt> {
        // Most such goals are small, and must not pay for starting threads.
        let mut nodes = THREADED_ROUND / 2;
        loop {
            match self.attempt(position, goal, nodes)? {
                Some(answer) => return Ok(answer),
                None => nodes = u64::MAX,
            }
        }
    }

    /// How many nodes have gone into a goal, as far as the table knows.
    pub(super) fn work(&self, position: &Position<'_, W>, goal: Goal) -> u32 {
        self.table.get(&position.key(), goal.tag()).map_or(0, |entry| entry.work)
    }

    /// Reports progress if that is due, and checks the limits.
    pub(super) fn poll(&mut self) -> Result<(), Halt> {
        report(self.clock, &mut self.reported, self.progress);
        self.clock.check()
    }

    fn round(
        &mut self,
        position: &Position<'_, W>,
        goal: Goal,
        nodes: u64,
    ) -> Option<super::table::Entry<W>> {
        let helpers = if nodes < THREADED_ROUND { 0 } else { self.clock.limits.threads - 1 };
        if helpers > 0 {
            self.crowds.resize_with(1 << 14, AtomicU8::default);
        }
        let Prover { grid, clock, shortcuts, .. } = *self;
        let shared = Shared { grid, table: &self.table, clock, shortcuts, crowds: &self.crowds };
        let search = |on_poll: Option<&mut dyn FnMut()>| {
            let on_poll = on_poll.map(|on_poll| on_poll as &mut dyn FnMut());
            Search::new(&shared, goal, position.clone(), on_poll)
                .run()
                .inspect(|_| clock.set_round(0))
        };
        let mut on_poll = || report(clock, &mut self.reported, self.progress);
        clock.set_round(nodes);
        if helpers == 0 {
            return search(Some(&mut on_poll));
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
            let own = search(Some(&mut on_poll));
            helpers.into_iter().fold(own, |entry, helper| {
                entry.or(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}

fn report(clock: &Clock<'_>, last: &mut Duration, progress: &mut dyn FnMut(Progress)) {
    let elapsed = clock.elapsed();
    if elapsed >= *last + REPORT_EVERY {
        *last = elapsed;
        progress(Progress { nodes: clock.nodes(), elapsed });
    }
}
