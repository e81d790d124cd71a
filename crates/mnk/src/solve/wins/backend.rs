//! The search for wins as its callers see it, whatever the size of the board.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use super::{
    board::Board,
    cache::lock,
    frontier::{self, Frontier, OpenPosition},
    knowledge::Knowledge,
    loans::Loans,
    outcome::Outcome,
    read, save,
    search::Search,
    win::Win,
};
use crate::{
    Player, Symmetry,
    search::{Clock, NodeBudget, Runner},
    solve::{
        aim::Aim,
        bitboard::{Grid, Position},
        parts::PartSizes,
    },
};

/// So many strategies take a noticeable time to free.
const MANY_STRATEGIES: usize = 50_000;

/// The first lemmas to be dropped are cheap ones, which are hardly missed.
const MANY_TURNOVERS: usize = 4;

pub(crate) trait WinSearch: Send {
    /// Searches on all threads for about so many nodes. A later call goes on where this one stopped.
    fn search(
        &self,
        runner: &Runner<'_>,
        position: &Position,
        aim: Aim,
        nodes: u64,
    ) -> Outcome<Win>;

    /// How far the proof has come. It looks into every position that costs more than `grain`.
    fn frontier(&self, position: &Position, aim: Aim, grain: f32) -> Frontier;

    /// Until the next call, the search keeps out of these replies while there are others.
    fn lend(&self, start: &Position, lent: &[OpenPosition]);

    /// Whether a proof is wanted, and there is no room for more of it.
    fn proof_is_too_large(&self) -> bool;

    /// Whether it has dropped so many lemmas that it must be finding some of them again.
    fn lacks_memory(&self) -> bool;

    fn is_slow_to_free(&self) -> bool;

    /// A proof of an attacker's lemmas, if there are any: all that were restored or saved before, and the
    /// answers in each open position that has taken `least_work`.
    fn save_lemmas(&self, attacker: Player, least_work: u32) -> Option<Vec<u8>>;

    /// The same, without those that have been in a file of this method or were restored.
    fn new_lemmas(&self, attacker: Player, least_work: u32) -> Option<Vec<u8>>;

    /// Checks a proof and learns its lemmas, if it is about this game.
    fn restore_lemmas(&self, proof: &[u8], clock: &Clock<'_>) -> Result<(), String>;

    /// The costs that were restored, and those of the attacker's moves that have taken `least_work`.
    fn save_costs(&self, least_work: u32) -> Vec<u64>;

    fn restore_costs(&self, saved: &[u64]);
}

pub(crate) struct BestFirst<const W: usize> {
    known: Knowledge<W>,
    /// Those that leave the starting position as it is, besides the identity.
    symmetries: Vec<Symmetry>,
    loans: Mutex<Loans<W>>,
}

impl<const W: usize> BestFirst<W> {
    /// The first of the `symmetries` is the identity. `proof_bytes` are 0 unless a proof is wanted.
    pub(crate) fn new(
        grid: Arc<Grid<W>>,
        mut symmetries: Vec<Symmetry>,
        bytes: usize,
        proof_bytes: usize,
        part_sizes: PartSizes,
    ) -> Self {
        symmetries.remove(0);
        let known = Knowledge::new(grid, bytes, proof_bytes, part_sizes);
        BestFirst { known, symmetries, loans: Mutex::default() }
    }
}

impl<const W: usize> WinSearch for BestFirst<W> {
    fn search(
        &self,
        runner: &Runner<'_>,
        position: &Position,
        aim: Aim,
        nodes: u64,
    ) -> Outcome<Win> {
        let outcome = on_all_threads(runner, nodes, W, &|budget| {
            let board = Board::new(&self.known, position, aim, &self.symmetries, None);
            Search::new(board, budget).run(position, aim)
        });
        if let Outcome::Proved(win) = &outcome {
            lock(&self.known.kept).extend(win.strategies());
        }
        outcome
    }

    fn frontier(&self, position: &Position, aim: Aim, grain: f32) -> Frontier {
        frontier::of(&self.known, position, aim, grain)
    }

    fn lend(&self, start: &Position, lent: &[OpenPosition]) {
        lock(&self.loans).replace(&self.known, start, lent);
    }

    fn proof_is_too_large(&self) -> bool {
        self.known.proof_is_too_large()
    }

    fn lacks_memory(&self) -> bool {
        self.known.lemmas.turnovers() >= MANY_TURNOVERS
    }

    fn is_slow_to_free(&self) -> bool {
        self.known.strategies() >= MANY_STRATEGIES
    }

    fn save_lemmas(&self, attacker: Player, least_work: u32) -> Option<Vec<u8>> {
        save::lemmas(&self.known, attacker, least_work)
    }

    fn new_lemmas(&self, attacker: Player, least_work: u32) -> Option<Vec<u8>> {
        save::new_lemmas(&self.known, attacker, least_work)
    }

    fn restore_lemmas(&self, proof: &[u8], clock: &Clock<'_>) -> Result<(), String> {
        read::lemmas(&self.known, proof, clock)
    }

    fn save_costs(&self, least_work: u32) -> Vec<u64> {
        save::costs(&self.known, least_work)
    }

    fn restore_costs(&self, saved: &[u64]) {
        save::restore_costs(&mut lock(&self.known.noted_costs), saved);
    }
}

/// The first final outcome of a round, or else that of the last thread to stop.
fn on_all_threads(
    runner: &Runner<'_>,
    nodes: u64,
    words: usize,
    search: &(dyn Fn(NodeBudget<'_>) -> Outcome<Win> + Sync),
) -> Outcome<Win> {
    let result = Mutex::new(None);
    runner.round(nodes, words, &|budget| {
        let outcome = search(budget);
        let flow =
            if outcome.is_final() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let mut result = lock(&result);
        if !result.as_ref().is_some_and(Outcome::is_final) {
            *result = Some(outcome);
        }
        flow
    });
    let outcome = lock(&result).take();
    outcome.expect("the caller's thread has searched")
}
