//! Answers single goals, in rounds between which the table can grow.

use std::{sync::atomic::AtomicU8, time::Duration};

use super::{
    bits::Bit,
    goal::{Goal, Shortcuts},
    grid::Grid,
    meter::Meter,
    position::Position,
    search::{Search, Shared},
    table::Table,
    watch::{THREADED_ROUND, Watch},
    wins::{self, Aim, Knowledge, Win},
};
use crate::{
    Game,
    search::{Clock, Halt, Progress},
};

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
    pub(super) known: &'a Knowledge<'a, W>,
    table: Table<W>,
    /// How many nodes have gone into the table.
    exact_nodes: u64,
    crowds: Vec<AtomicU8>,
    watch: Watch<'a>,
    pub(super) keeper: Option<Keeper<'a>>,
}

/// Who is given the [parts](super::parts) of a solve, and when.
pub(super) struct Keeper<'a> {
    pub(super) game: &'a Game,
    pub(super) keep: &'a mut dyn FnMut(&str, Vec<u8>),
    pub(super) every: Duration,
    pub(super) due: Duration,
}

impl<'a, const W: usize> Prover<'a, W> {
    pub(super) fn new(
        known: &'a Knowledge<'a, W>,
        clock: &'a Clock<'a>,
        shortcuts: Shortcuts,
        table_bytes: usize,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Prover {
            grid: known.grid,
            clock,
            shortcuts,
            known,
            table: Table::new(table_bytes),
            exact_nodes: 0,
            crowds: Vec::new(),
            watch: Watch::new(clock, progress),
            keeper: None,
        }
    }

    /// Between two rounds: keeps the work if that is due, and checks the limits.
    fn check(&mut self) -> Result<(), Halt> {
        self.keep(false);
        if self.known.is_full() {
            self.clock.halt(Halt::Memory);
        }
        self.clock.check_nodes()
    }

    pub(super) fn large_entries(&self) -> impl Iterator<Item = u64> {
        self.table.large_entries(64)
    }

    pub(super) fn restore(&mut self, entries: &[u64]) {
        self.exact_nodes += self.table.restore(entries, self.grid.cells);
    }

    /// Says how much of a hunt is done, which has this cost left.
    pub(super) fn set_share(&mut self, position: &Position<'_, W>, aim: Aim, cost: f32) {
        let root = (*position.stones(), position.to_move);
        let done = self.known.survey(root, aim, cost / 1000.0).done;
        self.watch.share = (done > 0.0).then(|| done / (done + cost));
    }

    /// Hunts for a win for about `nodes` nodes. Without one, it gives the cost that is left.
    pub(super) fn hunt(
        &mut self,
        position: &Position<'_, W>,
        aim: Aim,
        nodes: u64,
    ) -> Result<Result<Win<W>, f32>, Halt> {
        self.check()?;
        let (known, root) = (self.known, (*position.stones(), position.to_move));
        let hunt = |meter: Meter<'_>| wins::hunt(known, root, aim, position.symmetries(), meter);
        let is_final =
            |outcome: &Result<_, f32>| outcome.as_ref().err().is_none_or(|it| it.is_infinite());
        Ok(self.watch.round(nodes, W, hunt, is_final))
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
            self.check()?;
            // A node adds one entry at most, and about every second one does.
            let full_at = self.table.room().map_or(u64::MAX, |room| room + room / 2);
            if self.exact_nodes >= full_at {
                self.table.grow();
            } else {
                let before = self.clock.nodes();
                entry = self.round(position, goal, (end - before).min(full_at - self.exact_nodes));
                self.exact_nodes += self.clock.nodes() - before;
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
        self.watch.report();
        self.clock.check()
    }

    fn round(
        &mut self,
        position: &Position<'_, W>,
        goal: Goal,
        nodes: u64,
    ) -> Option<super::table::Entry<W>> {
        if nodes >= THREADED_ROUND && self.clock.limits.threads > 1 {
            self.crowds.resize_with(1 << 14, AtomicU8::default);
        }
        let Prover { grid, clock, shortcuts, .. } = *self;
        let shared = Shared { grid, table: &self.table, clock, shortcuts, crowds: &self.crowds };
        let search = |meter: Meter<'_>| Search::new(&shared, goal, position.clone(), meter).run();
        self.watch.round(nodes, W, search, Option::is_some)
    }
}
