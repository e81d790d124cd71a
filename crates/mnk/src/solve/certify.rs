//! Writes the proof of a solved goal, by walking the table. What the table has lost is searched
//! again.

use std::collections::HashMap;

use super::{
    analysis::{Analyst, Finding},
    bits::Bit,
    goal::Goal,
    grid::Stones,
    position::{Key, Position},
    prover::Prover,
    question::Question,
};
use crate::search::Halt;
use crate::{
    Player,
    proof::format::{Step, Writer},
};

pub(super) struct Certifier<'a, 'p, const W: usize> {
    prover: &'a mut Prover<'p, W>,
    position: Position<'a, W>,
    analyst: Analyst<'p, W>,
    /// The player whose strategy the proof gives.
    hero: Player,
    out: &'a mut Writer,
    /// Where each position's step begins.
    written: HashMap<Stones<W>, usize>,
    memory: usize,
}

/// Appends a strategy of `hero` that decides `goal` in their favour, within `memory` bytes.
pub(super) fn certify<'a, const W: usize>(
    prover: &'a mut Prover<'_, W>,
    position: Position<'a, W>,
    goal: Goal,
    hero: Player,
    memory: usize,
    out: &'a mut Writer,
) -> Result<(), Halt> {
    let analyst = Analyst::new(prover.grid, prover.shortcuts);
    Certifier { prover, position, analyst, hero, out, written: HashMap::new(), memory }.step(goal)
}

impl<const W: usize> Certifier<'_, '_, W> {
    fn step(&mut self, goal: Goal) -> Result<(), Halt> {
        let key = self.position.key();
        if self.position.empty_cells == 0 {
            return Ok(());
        }
        if let Some(&offset) = self.written.get(&key.stones) {
            self.out.refer_to(offset);
            return Ok(());
        }
        if self.written.len().is_multiple_of(256) {
            self.prover.poll()?;
            // Both grow by doubling, and the map holds its old buckets while it does.
            if 3 * self.written.len() * size_of::<(Stones<W>, usize)>() + 2 * self.out.len()
                > self.memory
            {
                return Err(self.prover.clock.halt(Halt::Memory));
            }
        }

        let offset = self.out.len();
        let finding = self
            .analyst
            .analyse(Question::new(&self.position, &key, goal))
            .map_err(|_| self.prover.clock.halt(Halt::Tangled))?;
        match finding {
            Finding::Wins(_) => {
                self.out.step(Step::Fours);
                self.line(&key);
                return Ok(());
            }
            Finding::Potential => {
                self.out.step(Step::Potential);
                return Ok(());
            }
            Finding::Pairing => {
                self.out.step(Step::Pairing);
                let cells = self.analyst.pairing.pairs.iter().flat_map(|&(a, b)| [a, b]);
                self.out.cells(
                    cells.map(|index| self.prover.grid.cell(self.position.outer(&key, index))),
                );
            }
            // Only false notes can lead here, or leave the hero without a move.
            Finding::Exhausted => return Err(self.prover.clock.halt(Halt::Stopped)),
            Finding::Moves(_) if self.position.to_move == self.hero => {
                let index = self
                    .prover
                    .settle(&self.position, goal)?
                    .best
                    .ok_or_else(|| self.prover.clock.halt(Halt::Stopped))?;
                self.out.step(Step::Move);
                self.child(index, goal)?;
            }
            Finding::Moves(moves) => {
                self.out.step(Step::Replies);
                self.line(&key);
                self.out.number(moves.count());
                moves
                    .iter()
                    .try_for_each(|index| self.child(self.position.outer(&key, index), goal))?;
            }
        }
        self.written.insert(key.stones, offset);
        Ok(())
    }

    fn line(&mut self, key: &Key<W>) {
        let line = self.analyst.fours.line.iter().rev();
        self.out.cells(line.map(|&index| self.prover.grid.cell(self.position.outer(key, index))));
    }

    fn child(&mut self, index: Bit, goal: Goal) -> Result<(), Halt> {
        self.out.cell(self.prover.grid.cell(index));
        self.position.play(index);
        let result = self.step(goal);
        self.position.undo(index);
        result
    }
}
