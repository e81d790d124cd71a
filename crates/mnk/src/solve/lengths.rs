//! How long a won game lasts, and a line of play to its end.

use super::{
    bits::Bit,
    case::{Case, Won, rounds, settle_all},
    fours::with,
    goal::Goal,
    position::Position,
    prover::Prover,
    wins::Aim,
};
use crate::search::Halt;

/// What is known about the length of best play.
pub(super) struct Length<const W: usize> {
    pub(super) at_least: usize,
    pub(super) at_most: usize,
    /// What proved the upper bound, unless that is the number of empty cells.
    pub(super) won: Option<Won<W>>,
    aim: Aim,
    step: usize,
}

impl<const W: usize> Length<W> {
    /// For a position in which `aim` is known to be met.
    pub(super) fn new(
        prover: &Prover<'_, W>,
        position: &Position<'_, W>,
        aim: Aim,
        won: Option<Won<W>>,
    ) -> Self {
        // Only a foul ends a game on the loser's move.
        let step = if prover.grid.has_fouls(aim.hero.opponent()) { 1 } else { 2 };
        let at_least = if aim.hero == position.to_move || step == 1 { 1 } else { 2 };
        let mut length = Length { at_least, at_most: 0, won: None, aim, step };
        length.lower(position.empty_cells.min(aim.plies.into()), won);
        length
    }

    fn lower(&mut self, plies: usize, won: Option<Won<W>>) {
        let plies = match &won {
            Some(Won::ByPlan(win)) => plies.min(win.aim.plies.into()),
            _ => plies,
        };
        (self.at_most, self.won) = (plies - (plies - self.at_least) % self.step, won);
    }

    /// The tightest aim that is known to be met.
    pub(super) fn aim(&self) -> Aim {
        Aim { plies: self.at_most as u16, ..self.aim }
    }

    /// Moves each bound towards the other, until they meet.
    pub(super) fn narrow(
        &mut self,
        prover: &mut Prover<'_, W>,
        position: &Position<'_, W>,
    ) -> Result<(), Halt> {
        for (unit, from_below) in rounds().flat_map(|unit| [(unit, true), (unit, false)]) {
            while self.at_least < self.at_most {
                let plies = if from_below { self.at_least } else { self.at_most - self.step };
                let mut case =
                    Case::asking(position.clone(), &[Aim { plies: plies as u16, ..self.aim }]);
                case.advance(prover, unit)?;
                match case.won {
                    Some(_) => self.lower(plies, case.won),
                    None if case.is_settled() => self.at_least = plies + self.step,
                    None => break,
                }
            }
            if self.at_least == self.at_most {
                break;
            }
        }
        Ok(())
    }
}

/// A game from a position in which `aim` is met, to its end, pushed on `line`. The loser holds
/// out longest if `is_tightest`, and otherwise picks the moves that took the most work to beat.
pub(super) fn play_out<const W: usize>(
    prover: &mut Prover<'_, W>,
    mut position: Position<'_, W>,
    mut aim: Aim,
    is_tightest: bool,
    line: &mut Vec<Bit>,
) -> Result<(), Halt> {
    let (grid, hero) = (prover.grid, aim.hero);
    loop {
        let (stones, mover) = (*position.stones(), position.to_move);
        let (empty, threats) = (grid.empty(&stones), grid.winning_cells(&stones, hero));
        let choice = if mover == hero {
            if let Some(index) = threats.first() {
                line.push(index);
                return Ok(());
            }
            prover.best_move(&position, aim)?
        } else {
            let allowed = grid
                .allowed(&stones, mover, empty)
                .map_err(|_| prover.clock.halt(Halt::Tangled))?;
            let mut replies: Vec<_> = allowed.iter().collect();
            replies.sort_by_cached_key(|&index| {
                let blocks = threats.any()
                    && grid.winning_cells(&with(&stones, mover, index), hero) != threats;
                position.play(index);
                let work = prover.work(&position, Goal { attacker: hero, spare_cells: 0 });
                position.undo(index);
                std::cmp::Reverse((blocks, work))
            });
            let mut choice = None;
            if is_tightest {
                let spare_cells = position.empty_cells + 1 - usize::from(aim.plies);
                choice = prover.settle(&position, Goal { attacker: hero, spare_cells })?.best;
            }
            choice.or(replies.first().copied())
        };
        let Some(index) = choice else {
            line.extend(empty.first());
            return Ok(());
        };
        line.push(index);
        position.play(index);
        aim = aim.next();
    }
}

impl<const W: usize> Prover<'_, W> {
    /// The hero's move in a position where `aim` is known to be met.
    fn best_move(&mut self, position: &Position<'_, W>, aim: Aim) -> Result<Option<Bit>, Halt> {
        let mut cases = [Case::asking(position.clone(), &[aim])];
        // Most often one of the searches has it already.
        cases[0].advance(self, 0)?;
        settle_all(self, &mut cases)?;
        Ok(cases[0].best)
    }
}
