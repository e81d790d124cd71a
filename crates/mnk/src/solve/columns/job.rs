//! One whole solve under gravity: the value first, then whatever else was asked for.

use super::{
    certify::certify,
    forcing::Forcing,
    scorer::{Bounds, Scorer, after},
};
use crate::{
    Cell, Game, Player,
    search::{Clock, Halt, Progress},
    solve::{Advance, Facts, MoveValue, Options, Solution, Value, case::rounds},
};

pub(in crate::solve) fn run(
    game: &Game,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Solution {
    let (clock, memory) = (Clock::new(&options.limits), options.limits.memory);
    let table_memory = if options.proof || options.by.is_some() { memory / 2 } else { memory };
    let scorer = Scorer::new(game, &clock, table_memory, progress);
    let mut job =
        Job { options, scorer, hero: game.to_move(), solution: Solution::unknown(game, options) };
    let halt = job.work(&mut game.clone(), memory - table_memory).err();
    Solution { halt, nodes: clock.nodes(), elapsed: clock.elapsed(), ..job.solution }
}

/// Lets `work` prove what it wants about the positions of a game.
pub(in crate::solve) fn positions(
    game: &Game,
    clock: &Clock<'_>,
    work: &mut dyn FnMut(Advance<'_>),
) {
    let (mut known, mut quiet) = (vec![None; game.history().len() + 1], |_| {});
    let mut scorer = Scorer::new(&game.at(0), clock, clock.limits.memory, &mut quiet);
    work(&mut |ply, facts, nodes| {
        let mut game = game.at(ply);
        let (bounds, mover) = (known[ply].get_or_insert(Bounds::of(&game)), game.to_move());
        if facts.wins[mover.opponent().index()] == Some(false) {
            bounds.at_least = bounds.at_least.max(0);
        }
        // These nodes are several times quicker than those of the other rules.
        scorer.advance(&game, bounds, 8 * nodes)?;
        let mut line = Vec::new();
        match Value::of(bounds.wins(mover)) {
            Value::Win(_) => scorer.play_out(&game, *bounds, &mut line)?,
            Value::Draw => line.push(scorer.move_for(&mut game, 0)?),
            Value::Unknown => line = facts.line.clone(),
        }
        *facts = Facts { wins: bounds.wins(mover), line };
        Ok(())
    });
}

/// The number of moves to the end of a game with this score.
fn plies(game: &Game, score: i32) -> usize {
    let most =
        game.moves_left().saturating_sub(2 * (score.unsigned_abs() as usize).saturating_sub(1));
    // The mover wins with an odd move, and the other with an even one.
    most - usize::from(most > 0 && score != 0 && most % 2 != usize::from(score > 0))
}

struct Job<'a> {
    options: &'a Options,
    scorer: Scorer<'a>,
    /// Whose win is wanted, if only a certain kind is.
    hero: Player,
    solution: Solution,
}

impl Job<'_> {
    fn work(&mut self, game: &mut Game, proof_memory: usize) -> Result<(), Halt> {
        let (mut bounds, mut line, mover) = (Bounds::of(game), Vec::new(), game.to_move());
        let outcome = self.value(game, &mut bounds, &mut line, 0);
        let (solution, wins) = (&mut self.solution, bounds.wins(mover));
        solution.set_wins(wins);
        let (winner, is_over) = (solution.value.winner(), game.status().is_over());
        solution.found = solution.found.map(|_| winner == Some(mover) && !is_over);
        let lengths = [bounds.at_least, bounds.at_most].map(|score| plies(game, score));
        match outcome {
            _ if !self.options.shortest || solution.value == Value::Unknown => {}
            Ok(()) => solution.plies = Some(if line.is_empty() { lengths[0] } else { line.len() }),
            Err(_) => {
                solution.plies_at_least = lengths.into_iter().min();
                solution.plies_at_most = lengths.into_iter().max();
            }
        }
        if solution.value == Value::Unknown {
            return outcome;
        }
        let lined = match winner {
            Some(_) if line.is_empty() => self.scorer.play_out(game, bounds, &mut line),
            None if !is_over => {
                self.scorer.move_for(game, 0).map(|cell| solution.best = Some(cell))
            }
            _ => Ok(()),
        };
        (solution.best, solution.line) = (line.first().copied().or(solution.best), line);
        outcome.and(lined)?;
        if self.options.proof {
            let score = if winner == Some(mover) { bounds.at_least } else { -bounds.at_most };
            solution.proof = Some(certify(&mut self.scorer, game, (winner, score), proof_memory)?);
        }
        self.value_moves(game, bounds)
    }

    /// Narrows the bounds as far as the options ask, after `done` moves. A win by threats gives its line.
    fn value(
        &mut self,
        game: &mut Game,
        bounds: &mut Bounds,
        line: &mut Vec<Cell>,
        done: usize,
    ) -> Result<(), Halt> {
        let Options { by, within, shortest, .. } = *self.options;
        let (left, is_hero) = (game.moves_left(), game.to_move() == self.hero);
        let most = within.map_or(left, |plies| plies.saturating_sub(done).min(left));
        // The hero's score for a win within so many moves.
        let score = |plies: usize| {
            (left + usize::from(plies % 2 != usize::from(is_hero)) - plies) as i32 / 2 + 1
        };
        let mut grant =
            |score| if is_hero { bounds.at_least = score } else { bounds.at_most = -score };
        match by {
            _ if game.status().is_over() => {}
            Some(by) => {
                let mut forcing =
                    Forcing { scorer: &mut self.scorer, failures: Default::default() };
                // Short wins come first, since a search without a bound on its length can lose its way.
                let step = |&plies: &usize| {
                    Some(if shortest { plies + 1 } else { 2 * plies }.min(most))
                        .filter(|_| plies < most)
                };
                for plies in std::iter::successors(Some(most.min(1)), step) {
                    let found = if is_hero {
                        forcing.attack(game, by, plies)
                    } else {
                        forcing.defend(game, by, plies)
                    };
                    if let Some(found) = found? {
                        grant(score(plies));
                        line.extend(found.into_iter().rev());
                        break;
                    }
                }
            }
            None if within.is_some() => {
                let (mut tried, score) = (*bounds, score(most));
                self.scorer.settle(game, &mut tried, if is_hero { score } else { 1 - score })?;
                if if is_hero { tried.at_least >= score } else { tried.at_most <= -score } {
                    *bounds = tried;
                    shortest.then(|| self.scorer.finish(game, bounds)).transpose()?;
                }
            }
            None => {
                // On a large board, the value may be found long before the length.
                let wants_value = !shortest || left > 64;
                for nodes in rounds() {
                    if !wants_value || bounds.has_value() {
                        break;
                    }
                    self.scorer.advance(game, bounds, 16 * nodes)?;
                }
                shortest.then(|| self.scorer.finish(game, bounds)).transpose()?;
            }
        }
        Ok(())
    }

    fn value_moves(&mut self, game: &mut Game, root: Bounds) -> Result<(), Halt> {
        let mut moves = self.solution.moves.clone().unwrap_or_default();
        let mut cases: Vec<_> = moves
            .iter_mut()
            .map(|entry| {
                let mut bounds = after(game, entry.cell, |game| Bounds::of(game));
                // No move is better than the position.
                if self.solution.found.is_none() && root.at_most <= 0 {
                    bounds.at_least = bounds.at_least.max(-root.at_most);
                }
                (entry, bounds)
            })
            .collect();
        let outcome = self.value_each(game, &mut cases);
        self.solution.moves.iter_mut().for_each(|it| it.clone_from(&moves));
        outcome
    }

    fn value_each(
        &mut self,
        game: &mut Game,
        cases: &mut [(&mut MoveValue, Bounds)],
    ) -> Result<(), Halt> {
        let other = game.to_move().opponent();
        // First the values, in rounds, so that a hard one starves no other.
        let wants_values = self.solution.found.is_none();
        for nodes in rounds().take_while(|_| wants_values) {
            for (entry, bounds) in cases.iter_mut() {
                after(game, entry.cell, |game| self.scorer.advance(game, bounds, 16 * nodes))?;
                entry.value = Value::of(bounds.wins(other));
            }
            if cases.iter().all(|(_, bounds)| bounds.has_value()) {
                break;
            }
        }
        for (entry, bounds) in cases {
            let mut line = Vec::new();
            let rest = after(game, entry.cell, |game| {
                self.value(game, bounds, &mut line, 1).map(|()| plies(game, bounds.at_least))
            })?;
            entry.value = Value::of(bounds.wins(other));
            let is_wanted = self.options.shortest && entry.value != Value::Unknown;
            entry.plies = is_wanted.then(|| 1 + if line.is_empty() { rest } else { line.len() });
        }
        Ok(())
    }
}
