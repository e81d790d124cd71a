//! The exact search as its callers see it, whatever the size of the board.

use std::sync::Arc;

use super::{
    certify::{Certificate, certify},
    goal::Goal,
    keys::{Frames, KeyedPosition},
    prover::{Answer, Prover},
    table::Table,
};
use crate::{
    Symmetry,
    search::{GrowingTable, Halt, Runner},
    solve::{
        bitboard::{Bit, Grid, Position},
        shortcuts::Shortcuts,
    },
};

/// An entry that took fewer nodes than this is not worth saving.
const SAVED_WORK: u32 = 64;

/// Each position must be one that play from the start leads to.
pub(crate) trait ExactSearch: Send {
    /// Works on a goal for about so many nodes; `None` if that was not enough.
    fn attempt(
        &mut self,
        runner: &Runner<'_>,
        position: &Position,
        goal: Goal,
        nodes: u64,
    ) -> Result<Option<Answer>, Halt>;

    /// Works on a goal until it has the answer.
    fn settle(
        &mut self,
        runner: &Runner<'_>,
        position: &Position,
        goal: Goal,
    ) -> Result<Answer, Halt>;

    /// How many nodes have gone into a goal after each of the `moves`, as far as the table knows.
    fn work_after(&self, position: &Position, moves: &[Bit], goal: Goal) -> Vec<u32>;

    /// Adds the strategy for a goal that has been answered to a proof.
    fn certify(
        &mut self,
        runner: &Runner<'_>,
        position: &Position,
        certificate: Certificate<'_>,
    ) -> Result<(), Halt>;

    /// The table's larger entries, for a later run.
    fn save(&self) -> Vec<u64>;

    fn restore(&mut self, saved: &[u64]);
}

pub(crate) struct Dfpn<const W: usize> {
    grid: Arc<Grid<W>>,
    frames: Frames,
    shortcuts: Shortcuts,
    table: GrowingTable<Table<W>>,
}

impl<const W: usize> Dfpn<W> {
    /// The `symmetries` leave the `start` as it is, and the first is the identity.
    pub(crate) fn new(
        grid: Arc<Grid<W>>,
        start: &Position,
        symmetries: &[Symmetry],
        shortcuts: Shortcuts,
        memory: usize,
    ) -> Self {
        let frames = Frames::new(grid.layout, start, symmetries);
        Dfpn { grid, frames, shortcuts, table: GrowingTable::new(Table::new(memory)) }
    }

    fn prover_at<'a, 'r>(
        &'a mut self,
        runner: &'a Runner<'r>,
        position: &Position,
    ) -> (Prover<'a, 'r, W>, KeyedPosition<'a, W>) {
        let Dfpn { grid, frames, shortcuts, table } = self;
        (
            Prover { grid, shortcuts: *shortcuts, table, runner },
            KeyedPosition::new(frames, position),
        )
    }
}

impl<const W: usize> ExactSearch for Dfpn<W> {
    fn attempt(
        &mut self,
        runner: &Runner<'_>,
        position: &Position,
        goal: Goal,
        nodes: u64,
    ) -> Result<Option<Answer>, Halt> {
        let (mut prover, position) = self.prover_at(runner, position);
        prover.attempt(&position, goal, nodes)
    }

    fn settle(
        &mut self,
        runner: &Runner<'_>,
        position: &Position,
        goal: Goal,
    ) -> Result<Answer, Halt> {
        let (mut prover, position) = self.prover_at(runner, position);
        prover.settle(&position, goal)
    }

    fn work_after(&self, position: &Position, moves: &[Bit], goal: Goal) -> Vec<u32> {
        let position = KeyedPosition::new(&self.frames, position);
        let entry_after = |cell| self.table.table.get(&position.key_after(cell), goal.tag());
        moves.iter().map(|&cell| entry_after(cell).map_or(0, |entry| entry.work)).collect()
    }

    fn certify(
        &mut self,
        runner: &Runner<'_>,
        position: &Position,
        certificate: Certificate<'_>,
    ) -> Result<(), Halt> {
        let (prover, position) = self.prover_at(runner, position);
        certify(prover, position, certificate)
    }

    fn save(&self) -> Vec<u64> {
        self.table.table.slots.large_entries(SAVED_WORK)
    }

    fn restore(&mut self, saved: &[u64]) {
        self.table.nodes += self.table.table.slots.restore(saved, &self.grid.cells.0);
    }
}
