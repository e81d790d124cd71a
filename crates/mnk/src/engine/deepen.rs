//! Iterative deepening at the root, on one thread or several that share the table.

use std::thread;

use super::{
    clock::Clock,
    patterns::Threat,
    search::{DECISIVE, Search, WIN},
    state::{NO_CELL, State},
    table::Table,
};
use crate::Cell;

/// What the search thinks, as far as it has come.
#[derive(Clone)]
pub(super) struct Opinion {
    /// The best move, and the play that is expected to follow.
    pub(super) line: Vec<Cell>,
    pub(super) score: i32,
    pub(super) depth: usize,
}

/// The mover's sensible and allowed moves, the most promising first.
pub(super) fn root_moves(state: &mut State<'_>) -> Vec<usize> {
    let mut moves = Vec::new();
    match [state.to_move, state.to_move.opponent()]
        .into_iter()
        .find(|&player| state.count(player, Threat::Five) > 0)
    {
        Some(player) if player != state.to_move && state.saving_replies().next().is_some() => {
            moves.extend(state.saving_replies().map(|index| index as i64))
        }
        Some(player) => moves.push(state.find(player, Threat::Five) as i64),
        None => state.list_moves(&mut moves),
    }
    let mut moves: Vec<_> = moves
        .into_iter()
        .map(|index| index as usize)
        .filter(|&index| !state.is_forbidden(index))
        .collect();
    let policy = state.policy();
    moves.sort_by_key(|&index| -policy(index));
    moves
}

/// Searches `moves`, of which there is at least one, until the clock or `most_depth` ends it.
pub(super) fn deepen(
    state: State<'_>,
    moves: &[usize],
    table: &Table,
    clock: &Clock<'_>,
    most_depth: usize,
    report: &mut dyn FnMut(&Opinion),
) -> Opinion {
    let run = |state, first_depth, report: &mut dyn FnMut(&Opinion)| {
        Root { search: Search::new(state, table, clock), moves: moves.to_vec(), score: 0 }.run(
            first_depth,
            most_depth,
            report,
        )
    };
    if clock.limits.threads == 1 {
        return run(state, 1, report);
    }
    let opinion = thread::scope(|scope| {
        // Helpers only fill the table. Their different depths keep them apart.
        for helper in 1..clock.limits.threads {
            let state = state.clone();
            _ = thread::Builder::new()
                .spawn_scoped(scope, move || run(state, 1 + helper % 4, &mut |_| {}));
        }
        let opinion = run(state, 1, report);
        clock.set_finished(true);
        opinion
    });
    clock.set_finished(false);
    opinion
}

struct Root<'a> {
    search: Search<'a>,
    /// The best is first, and `score` is its score.
    moves: Vec<usize>,
    score: i32,
}

impl Root<'_> {
    fn run(
        mut self,
        first_depth: usize,
        most_depth: usize,
        report: &mut dyn FnMut(&Opinion),
    ) -> Opinion {
        let state = &self.search.state;
        if state.threat(self.moves[0], state.to_move) == Threat::Five {
            return Opinion { line: vec![state.cell(self.moves[0])], score: WIN - 1, depth: 1 };
        }
        // With one move, a short search is enough to tell the score.
        let most_depth =
            most_depth.min(if self.moves.len() == 1 { 5 } else { 2 * state.empty_cells });
        let (mut reached, mut decided_for) = (0, 0);
        for depth in first_depth..=most_depth {
            let known = self.score;
            self.iterate(depth);
            if self.search.is_stopped {
                // A loss holds only for the moves that were tried.
                self.score = if self.score < -DECISIVE { known } else { self.score };
                break;
            }
            reached = depth;
            report(&self.opinion(depth));
            decided_for = if self.score.abs() > DECISIVE { decided_for + 1 } else { 0 };
            if decided_for > 4 {
                break;
            }
        }
        self.opinion(reached)
    }

    /// Searches in a window around the last score, and widens it until the score falls inside.
    fn iterate(&mut self, depth: usize) {
        let mut margin = if depth < 5 || self.score.abs() > DECISIVE { 2 * WIN } else { 40 };
        let (mut alpha, mut beta) = (self.score - margin, self.score + margin);
        while !self.search.is_stopped {
            let score = self.pass(alpha.max(-WIN), beta.min(WIN), depth as f32);
            margin *= 2;
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta {
                beta = score + margin;
            } else {
                break;
            }
        }
    }

    fn pass(&mut self, mut alpha: i32, beta: i32, depth: f32) -> i32 {
        let mut best = -WIN;
        for place in 0..self.moves.len() {
            let search = &mut self.search;
            search.play(self.moves[place]);
            let mut score = alpha + 1;
            if place > 0 {
                let reduction = ((place + 1).ilog2() * (depth as u32).ilog2()) as f32 * 0.3 - 0.5;
                if reduction > 0.0 {
                    score = -search.search(
                        -alpha - 1,
                        -alpha,
                        (depth - 1.0 - reduction).max(1.0),
                        true,
                    );
                }
                if score > alpha {
                    score = -search.search(-alpha - 1, -alpha, depth - 1.0, true);
                }
            }
            if place == 0 || alpha < score && score < beta {
                score = -search.search(-beta, -alpha, depth - 1.0, false);
            }
            search.undo();
            if search.is_stopped {
                break;
            }
            best = best.max(score);
            if score > alpha {
                self.moves[..=place].rotate_right(1);
                (alpha, self.score) = (score, score);
            }
            if score >= beta {
                break;
            }
        }
        best
    }

    /// The line follows forced moves and the table.
    fn opinion(&mut self, depth: usize) -> Opinion {
        let Search { state, table, .. } = &mut self.search;
        let (mut line, mut next) = (Vec::new(), self.moves[0]);
        while state.is_empty(next) && !state.is_forbidden(next) && line.len() <= 2 * depth {
            line.push(state.cell(next));
            let wins = state.threat(next, state.to_move) == Threat::Five;
            state.play(next);
            let (mover, other) = (state.to_move, state.to_move.opponent());
            let forced =
                [(mover, Threat::Five), (other, Threat::Five), (mover, Threat::WinningFour)];
            next = match forced
                .into_iter()
                .find(|&(player, threat)| state.count(player, threat) > 0)
            {
                _ if wins => NO_CELL,
                Some((player, threat)) if player == other => {
                    state.saving_replies().next().unwrap_or_else(|| state.find(player, threat))
                }
                Some((player, threat)) => state.find(player, threat),
                None => table.get(state.hash()).map_or(NO_CELL, |entry| entry.best),
            };
        }
        line.iter().for_each(|_| state.undo());
        Opinion { line, score: self.score, depth }
    }
}
