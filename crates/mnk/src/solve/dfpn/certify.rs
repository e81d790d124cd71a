//! Writes the proof of a solved goal, by walking the table. What the table has lost is searched
//! again.

use rustc_hash::FxHashMap;

use super::{
    analysis::{Analyst, Finding},
    goal::Goal,
    keys::{Key, KeyedPosition},
    prover::Prover,
    question::Question,
};
use crate::{
    Cell, Player,
    proof::format::{Step, Writer},
    search::Halt,
    solve::bitboard::{Bit, Stones},
};

/// How many positions are written between two looks at the limits.
const POLL_EVERY: usize = 256;

/// A strategy that is to be written.
pub(crate) struct Certificate<'a> {
    pub(crate) goal: Goal,
    /// The player in whose favour the goal is decided, and whose strategy this is.
    pub(crate) owner: Player,
    pub(crate) memory: usize,
    pub(crate) out: &'a mut Writer,
}

pub(super) fn certify<'a, const W: usize>(
    prover: Prover<'a, '_, W>,
    position: KeyedPosition<'a, W>,
    Certificate { goal, owner, memory, out }: Certificate<'a>,
) -> Result<(), Halt> {
    let analyst = Analyst::new(prover.grid, prover.shortcuts);
    let written = FxHashMap::default();
    Certifier { prover, position, analyst, goal, owner, out, written, memory }.write_position()
}

struct Certifier<'a, 'r, const W: usize> {
    prover: Prover<'a, 'r, W>,
    position: KeyedPosition<'a, W>,
    analyst: Analyst<'a, W>,
    goal: Goal,
    owner: Player,
    out: &'a mut Writer,
    /// Where each position's step begins.
    written: FxHashMap<Stones<W>, usize>,
    memory: usize,
}

impl<const W: usize> Certifier<'_, '_, W> {
    fn write_position(&mut self) -> Result<(), Halt> {
        if self.position.empty_cells == 0 {
            return Ok(());
        }
        let key = self.position.key();
        if let Some(&offset) = self.written.get(&key.stones) {
            self.out.refer_to(offset);
            return Ok(());
        }
        if self.written.len().is_multiple_of(POLL_EVERY) {
            self.check_limits()?;
        }

        let offset = self.out.len();
        let question = Question::new(&self.position, &key, self.goal);
        let finding = self.analyst.analyse(question).map_err(|_| self.halt(Halt::Tangled))?;
        match finding {
            // These two are quick to check again, so nothing refers to them.
            Finding::Wins(_) => {
                self.out.step(Step::Fours);
                self.write_fours(&key);
                return Ok(());
            }
            Finding::Potential => {
                self.out.step(Step::Potential);
                return Ok(());
            }
            Finding::Pairing => self.write_pairing(&key),
            Finding::PairingAfter(bit) => {
                self.out.step(Step::Move);
                self.out.cell(self.cell(&key, bit));
                self.write_pairing(&key);
            }
            // Only false notes can lead here, or leave the owner without a move.
            Finding::Exhausted => return Err(self.halt(Halt::Stopped)),
            Finding::Moves(_) if self.position.to_move == self.owner => {
                let answer = self.prover.settle(&self.position, self.goal)?;
                let best = answer.best.ok_or_else(|| self.halt(Halt::Stopped))?;
                self.out.step(Step::Move);
                self.write_move(best)?;
            }
            Finding::Moves(replies) => {
                let replies = replies | self.analyst.paired_off;
                self.out.step(Step::Replies);
                self.write_fours(&key);
                self.out.number(replies.count());
                for reply in replies.iter() {
                    self.write_move(self.position.outer(&key, reply))?;
                }
            }
        }
        self.written.insert(key.stones, offset);
        Ok(())
    }

    /// Writes the line of fours that the last analysis found.
    fn write_fours(&mut self, key: &Key<W>) {
        let fours = self.analyst.fours.line.iter().rev();
        let cells: Vec<_> = fours.map(|&bit| self.cell(key, bit)).collect();
        self.out.cells(cells.into_iter());
    }

    /// Writes the pairing that the last analysis found.
    fn write_pairing(&mut self, key: &Key<W>) {
        let cells: Vec<_> = self.analyst.pairing.cells().map(|bit| self.cell(key, bit)).collect();
        self.out.step(Step::Pairing);
        self.out.cells(cells.into_iter());
    }

    fn write_move(&mut self, bit: Bit) -> Result<(), Halt> {
        self.out.cell(self.prover.grid.layout.cell(bit));
        self.position.play(bit);
        let result = self.write_position();
        self.position.undo(bit);
        result
    }

    /// The cell for a bit in a key's frame.
    fn cell(&self, key: &Key<W>, bit: Bit) -> Cell {
        self.prover.grid.layout.cell(self.position.outer(key, bit))
    }

    fn check_limits(&self) -> Result<(), Halt> {
        self.prover.runner.poll()?;
        // Both grow by doubling, and the map holds its old buckets while it does.
        let map_bytes = 3 * self.written.len() * size_of::<(Stones<W>, usize)>();
        let proof_bytes = 2 * self.out.len();
        if map_bytes + proof_bytes > self.memory { Err(self.halt(Halt::Memory)) } else { Ok(()) }
    }

    fn halt(&self, cause: Halt) -> Halt {
        self.prover.runner.clock.halt(cause)
    }
}
