//! Iterative deepening at the root, on one thread or several that share the table.
//!
//! [`deepen`] returns the opinion of the deepest search, or a better move that a deeper one found
//! before it was stopped. With one thread, the same table and nodes give the same opinion.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use super::{
    alpha_beta::{DECISIVE, Node, Search, WIN},
    knobs::{Kind, Knobs, Prospect},
    order::Ranking,
    table::Table,
};
use crate::{
    Cell,
    judgement::{Judge, SCORE_UNIT},
    search::{Clock, Crowds, with_helpers},
    tactics::{Field, Point, Threat, mix},
};

/// No search gets this deep, so it stands for no limit.
pub(crate) const ANY_DEPTH: usize = 100;

/// What the search thinks, as far as it has come.
#[derive(Clone)]
pub(crate) struct Opinion {
    /// The best move, and the play that is expected to follow.
    pub(crate) line: Vec<Cell>,
    pub(crate) score: i32,
    pub(crate) depth: usize,
}

pub(crate) struct Question<'a> {
    /// The deepest search.
    pub(crate) depth: usize,
    /// Moves that are not to be chosen.
    pub(crate) barred: &'a [Cell],
    /// Stirs the order of the moves a little. Of equal moves, the first is chosen.
    pub(crate) seed: u64,
    pub(crate) knobs: Knobs,
}

/// The move that the threats call for: a win, a block, or a four that cannot be stopped.
fn forced_move(field: &mut Field) -> Option<Point> {
    let (mover, other) = (field.to_move, field.to_move.opponent());
    let forced = [(mover, Threat::Five), (other, Threat::Five), (mover, Threat::WinningFour)];
    let (player, threat) =
        forced.into_iter().find(|&(player, threat)| field.has(player, threat))?;
    let block = (player == other).then(|| field.saving_replies().next()).flatten();
    Some(block.unwrap_or_else(|| field.find(player, threat)))
}

/// The mover's sensible and allowed moves, the most promising first, each with its shortfall.
fn root_moves(
    field: &mut Field,
    judge: &mut Judge<'_>,
    question: &Question<'_>,
) -> Vec<(Point, f32)> {
    let mut moves = Vec::new();
    if !field.has(field.to_move, Threat::Five) && field.has(field.to_move.opponent(), Threat::Five)
    {
        moves.extend(field.saving_replies());
    }
    match forced_move(field) {
        _ if !moves.is_empty() => {}
        Some(point) => moves.push(point),
        None => field.list_moves(&mut moves),
    }
    let is_allowed = |&point: &Point| {
        !field.is_forbidden(point) && !question.barred.contains(&field.layout.cell(point))
    };
    moves.retain(is_allowed);
    if moves.is_empty() && !question.barred.is_empty() {
        moves.extend(field.candidates().filter(is_allowed));
    }
    let policy = judge.policy(field, &moves);
    let (ranking, mut ranked) = (Ranking::of(policy), Vec::from_iter(policy.iter().zip(moves)));
    ranked.sort_by_key(|&(policy, point)| {
        let stir = (mix(question.seed ^ u64::from(point.0)) % 64) as i32;
        (field.threat(point, field.to_move) != Threat::Five, stir - policy)
    });
    let shortfall = |(&policy, point)| (point, ranking.shortfall(policy));
    ranked.into_iter().map(shortfall).collect()
}

/// Searches until the clock or the depth ends it. `None` if no move near the stones is allowed.
pub(crate) fn deepen(
    mut field: Field,
    mut judge: Judge<'_>,
    table: &Table,
    clock: &Clock<'_>,
    question: &Question<'_>,
    report: &mut dyn FnMut(&Opinion),
) -> Option<Opinion> {
    judge.evaluate(&field);
    let moves = root_moves(&mut field, &mut judge, question);
    if moves.is_empty() {
        return None;
    }
    let mut crowds = Crowds::default();
    if clock.limits.threads > 1 {
        crowds.start_counting();
    }
    let run = |report: &mut dyn FnMut(&Opinion)| {
        let search =
            Search::new(field.clone(), judge.clone(), question.knobs, table, &crowds, clock);
        Root { search, moves: moves.clone(), score: 0 }.run(question.depth, report)
    };
    // All threads do the same search. They split its moves by the crowds, and share results by the table.
    let helped = Mutex::new(Vec::new());
    let help = |_| {
        let opinion = run(&mut |_| {});
        helped.lock().unwrap_or_else(PoisonError::into_inner).push(opinion);
    };
    let mut own = None;
    with_helpers(clock.limits.threads - 1, &help, &mut || {
        own = Some(run(report));
        clock.end_round();
    });
    let helped = helped.into_inner().unwrap_or_else(PoisonError::into_inner);
    helped.into_iter().chain(own).max_by_key(|opinion| opinion.depth)
}

struct Root<'a> {
    search: Search<'a>,
    /// The best is first, and `score` is its score.
    moves: Vec<(Point, f32)>,
    score: i32,
}

impl Root<'_> {
    fn run(mut self, most_depth: usize, report: &mut dyn FnMut(&Opinion)) -> Opinion {
        let field = &self.search.field;
        if field.threat(self.moves[0].0, field.to_move) == Threat::Five {
            return Opinion {
                line: vec![field.layout.cell(self.moves[0].0)],
                score: WIN - 1,
                depth: 1,
            };
        }
        // With one move, a short search is enough to tell the score.
        let most_depth =
            most_depth.min(if self.moves.len() == 1 { 5 } else { 2 * field.empty_cells });
        let (mut reached, mut decided_for) = (0, 0);
        for depth in 1..=most_depth {
            let known = self.score;
            self.iterate(depth);
            if self.search.is_stopped() {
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
        let window = (self.search.knobs.window * SCORE_UNIT).max(4.0) as i32;
        let mut margin = if depth < 5 || self.score.abs() > DECISIVE { 2 * WIN } else { window };
        let (mut alpha, mut beta) = (self.score - margin, self.score + margin);
        while !self.search.is_stopped() {
            let score = self.try_root_moves(alpha.max(-WIN), beta.min(WIN), depth as f32);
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

    fn try_root_moves(&mut self, alpha: i32, beta: i32, depth: f32) -> i32 {
        let situation = self.search.field.situation();
        let kind = Kind::MainLine;
        let prospect = Prospect { depth, situation, kind, deficit: 0.0, doubt: 1.0, trend: 0.0 };
        let mut node = Node::new(alpha, beta, prospect);
        let mut waiting = VecDeque::from(self.moves.clone());
        let mut unseen = waiting.len();
        while let Some((point, shortfall)) = waiting.pop_front() {
            let may_wait = unseen > 0;
            unseen -= usize::from(may_wait);
            if may_wait && self.search.is_crowded(&node, point) {
                waiting.push_back((point, shortfall));
                continue;
            }
            let before = node.alpha;
            let is_done = self.search.try_move(&mut node, point, shortfall);
            if node.alpha > before {
                let place = self.moves.iter().position(|it| it.0 == point).unwrap_or(0);
                self.moves[..=place].rotate_right(1);
                // A move that was once the best is not held to its policy again.
                (self.moves[0].1, self.score) = (0.0, node.alpha);
            }
            if is_done {
                break;
            }
        }
        node.best.0
    }

    /// The line follows forced moves and the table.
    fn opinion(&mut self, depth: usize) -> Opinion {
        let Search { field, table, .. } = &mut self.search;
        let (mut line, mut next) = (Vec::new(), Some(self.moves[0].0));
        while let Some(point) = next.filter(|&point| {
            field.is_empty(point) && !field.is_forbidden(point) && line.len() <= 2 * depth
        }) {
            line.push(field.layout.cell(point));
            let wins = field.threat(point, field.to_move) == Threat::Five;
            field.play(point);
            next = forced_move(field)
                .or_else(|| Some(table.get(field.hash())?.best))
                .filter(|_| !wins);
        }
        line.iter().for_each(|_| field.undo());
        Opinion { line, score: self.score, depth }
    }
}
