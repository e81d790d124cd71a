//! Alpha-beta search with a table, reductions and a search for fours at the leaves.
//!
//! Scores are for the player to move. The search prunes by guesswork, so even a score of [`WIN`]
//! less the number of moves is a strong opinion and no proof.

use super::{
    clock::Clock,
    model::{Knob, SCORE_UNIT},
    moves::Situation,
    patterns::Threat,
    state::{NO_CELL, State},
    table::{Entry, Table},
};

pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are wins or losses.
pub(super) const DECISIVE: i32 = 20_000;
const LARGEST_ESTIMATE: i32 = 5000;

const MOST_PLIES: i32 = 120;

/// How many fours one leaf may try.
const FOURS_BUDGET: usize = 40;

/// A move with its rank in the high half, so that moves sort as numbers.
type Ranked = i64;

pub(super) struct Search<'a> {
    pub(super) state: State<'a>,
    pub(super) table: &'a Table,
    pub(super) clock: &'a Clock<'a>,
    /// How many nodes may pass before the clock is asked again.
    credit: u64,
    /// Once this is set, scores mean nothing.
    pub(super) is_stopped: bool,
    pub(super) ply: i32,
    /// The moves of every position on the path.
    moves: Vec<Ranked>,
    /// For each cell and player, how well it has done lately.
    history: Vec<[i16; 2]>,
    /// For each ply, the move that last caused a cut-off.
    killers: [usize; MOST_PLIES as usize],
    logarithms: [f32; 64],
    fours_budget: usize,
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.clock.refund(self.credit);
    }
}

/// One position's progress through its moves.
struct Node {
    alpha: i32,
    beta: i32,
    depth: f32,
    expects_cut: bool,
    situation: Situation,
    best: (i32, usize),
    searched: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(state: State<'a>, table: &'a Table, clock: &'a Clock<'a>) -> Search<'a> {
        Search {
            history: vec![[0; 2]; state.size()],
            state,
            table,
            clock,
            credit: 0,
            is_stopped: false,
            ply: 0,
            moves: Vec::new(),
            killers: [NO_CELL; MOST_PLIES as usize],
            // Rounded, so that every platform has the same.
            logarithms: std::array::from_fn(|number| {
                ((number.max(1) as f32).ln() * 64.0).round() / 64.0
            }),
            fours_budget: 0,
        }
    }

    #[inline]
    fn knob(&self, knob: Knob) -> f32 {
        self.state.model.knob(knob)
    }

    #[inline]
    pub(super) fn play(&mut self, index: usize) {
        if self.credit == 0 {
            self.credit = self.clock.grant();
            self.is_stopped |= self.credit == 0;
        }
        self.credit = self.credit.saturating_sub(1);
        self.state.play(index);
        self.ply += 1;
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.state.undo();
        self.ply -= 1;
    }

    /// The score of a position whose threats leave no doubt.
    #[inline]
    fn decided(&self) -> Option<i32> {
        let (state, win_in) = (&self.state, |plies: i32| Some(WIN - self.ply - plies));
        let (mover, other) = (state.to_move, state.to_move.opponent());
        match state.count(other, Threat::Five) {
            _ if state.count(mover, Threat::Five) > 0 => win_in(1),
            _ if state.empty_cells == 0 => Some(0),
            2.. if !state.rules.rule().ends_block() => win_in(2).map(|score| -score),
            1.. => None,
            _ if state.count(mover, Threat::WinningFour) > 0 => win_in(3),
            _ if state.count(mover, Threat::FourThree)
                + state.count(mover, Threat::DoubleThree)
                == 0 =>
            {
                None
            }
            // A fork wins if the opponent has no four to answer with, and the rule has no catches.
            _ if state.has_four(other)
                || state.rules.rule().ends_block()
                || state.rules.rule().has_fouls(mover) =>
            {
                None
            }
            _ => win_in(5),
        }
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        self.state.evaluate().clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    /// Fail-soft: a result outside the window is a bound on the score.
    pub(super) fn search(
        &mut self,
        alpha: i32,
        beta: i32,
        mut depth: f32,
        expects_cut: bool,
    ) -> i32 {
        if let Some(score) = self.decided() {
            return score;
        }
        if self.is_stopped || self.ply >= MOST_PLIES {
            return self.evaluate();
        }
        let other = self.state.to_move.opponent();
        if self.state.count(other, Threat::Five) > 0 {
            return self.block(alpha, beta, depth, expects_cut);
        }
        if depth <= 0.0 {
            return self.leaf(beta);
        }
        if WIN - self.ply - 3 <= alpha {
            return alpha;
        }

        let (hash, is_main_line) = (self.state.hash(), beta - alpha > 1);
        let entry = self
            .table
            .get(hash)
            .map(|entry| Entry { score: from_root(entry.score, -self.ply), ..entry });
        let mut estimate = self.evaluate();
        if let Some(entry) = entry {
            let bounds =
                |score| if entry.score >= score { entry.is_floor } else { entry.is_ceiling };
            if !is_main_line
                && (entry.depth >= depth || entry.score.abs() > DECISIVE)
                && bounds(beta)
            {
                return entry.score;
            }
            if bounds(estimate) {
                estimate = entry.score;
            }
        }
        let situation = self.state.situation();
        if let Some(score) = (!is_main_line && beta.abs() < DECISIVE)
            .then(|| self.shortcut(estimate, beta, depth, situation))
            .flatten()
        {
            return score;
        }

        let first = entry
            .map(|entry| entry.best)
            .filter(|&best| self.state.is_empty(best))
            .unwrap_or(NO_CELL);
        if first == NO_CELL && depth >= 4.0 {
            depth -= 1.0;
        }
        let mut node = Node {
            alpha,
            beta,
            depth,
            expects_cut,
            situation,
            best: (-WIN + self.ply + 4, NO_CELL),
            searched: 0,
        };
        self.try_moves(&mut node, first);
        let (score, best) = node.best;
        if !self.is_stopped {
            let best = if score > alpha { best } else { first };
            self.table.put(
                hash,
                Entry {
                    best,
                    score: from_root(score, self.ply),
                    depth,
                    is_floor: score > alpha,
                    is_ceiling: score < beta,
                },
            );
        }
        score
    }

    /// A move against a four costs no depth.
    fn block(&mut self, alpha: i32, beta: i32, depth: f32, expects_cut: bool) -> i32 {
        let mut best = -WIN + self.ply + 2;
        for index in self.state.saving_replies() {
            self.play(index);
            best = best.max(-self.search(-beta, -alpha.max(best), depth, !expects_cut));
            self.undo();
            if best >= beta {
                break;
            }
        }
        best
    }

    /// A score without searching the moves, where the position is far from the window or holds
    /// even after a pass.
    fn shortcut(
        &mut self,
        estimate: i32,
        beta: i32,
        depth: f32,
        situation: Situation,
    ) -> Option<i32> {
        let margin = |knob| (100.0 * self.knob(knob) * depth) as i32;
        if estimate + margin(Knob::LowMargin) * (1 + depth as i32 / 2) < beta {
            self.fours_budget = FOURS_BUDGET;
            return Some(self.fours(NO_CELL).unwrap_or(estimate));
        }
        if situation == Situation::WinningFour || estimate < beta {
            return None;
        }
        if estimate - margin(Knob::HighMargin) * (1 + i32::from(situation == Situation::Fork))
            >= beta
            && estimate < DECISIVE
        {
            return Some(estimate);
        }
        if depth < 2.0 || self.state.recent()[0] == NO_CELL {
            return None;
        }
        self.state.pass();
        self.ply += 1;
        let score = -self.search(-beta, 1 - beta, depth * 0.75 - self.knob(Knob::PassCost), false);
        self.undo();
        (score >= beta).then_some(score.min(LARGEST_ESTIMATE.max(beta)))
    }

    fn try_moves(&mut self, node: &mut Node, first: usize) {
        if first != NO_CELL && self.try_move(node, first, 0) {
            return;
        }
        let (base, side, killer) =
            (self.moves.len(), self.state.to_move.index(), self.killers[self.ply as usize]);
        let weight = (self.knob(Knob::History) * 16.0) as i32;
        self.state.list_moves(&mut self.moves);
        let policy = self.state.policy();
        for ranked in &mut self.moves[base..] {
            let index = *ranked as usize;
            let rank = policy(index)
                + ((i32::from(self.history[index][side]) * weight) >> 10)
                + 250 * i32::from(index == killer);
            *ranked |= i64::from(rank) << 32;
        }
        drop(policy);
        let width = (self.knob(Knob::Width)
            + self.knob(Knob::WidthGrowth) * node.depth * node.depth.sqrt())
            as usize;
        for place in base..self.moves.len() {
            // Most positions need only their first few moves, so those are picked out one by one.
            let rest = &mut self.moves[place..];
            if place - base < 8 {
                let top = rest.iter().copied().fold(i64::MIN, i64::max);
                rest.swap(0, rest.iter().position(|&ranked| ranked == top).unwrap_or(0));
            } else if place - base == 8 {
                rest.sort_unstable_by(|a, b| b.cmp(a));
            }
            let (index, shortfall) = (
                self.moves[place] as u32 as usize,
                ((self.moves[base] >> 32) - (self.moves[place] >> 32)) as i32,
            );
            // A loss is believed only when every move has been tried.
            if node.searched >= width && node.best.0 > -DECISIVE
                || index != first && self.try_move(node, index, shortfall)
            {
                break;
            }
        }
        if node.best.0 >= node.beta {
            for place in (base..self.moves.len()).take(node.searched - 1) {
                self.remember(self.moves[place] as u32 as usize, -node.depth / 2.0);
            }
        }
        self.moves.truncate(base);
    }

    /// Searches one move, and tells whether the node is done. `shortfall` is how far its rank is
    /// below the best move's.
    fn try_move(&mut self, node: &mut Node, index: usize, shortfall: i32) -> bool {
        if self.state.is_forbidden(index) {
            return false;
        }
        let cost = if self.state.threat(index, self.state.to_move) >= Threat::Four {
            self.knob(Knob::FourCost)
        } else if node.situation == Situation::WinningFour {
            self.knob(Knob::DefenceCost)
        } else {
            1.0
        };
        let (alpha, beta, depth) = (node.alpha, node.beta, node.depth - cost);
        self.play(index);
        let mut score = alpha + 1;
        if node.searched > 0 {
            let reduction = self.reduction(node, shortfall).min(depth - 0.5);
            if reduction > 0.0 {
                score = -self.search(-alpha - 1, -alpha, depth - reduction, true);
            }
            if score > alpha {
                score = -self.search(-alpha - 1, -alpha, depth, !node.expects_cut);
            }
        }
        if node.searched == 0 || alpha < score && score < beta {
            score = -self.search(-beta, -alpha, depth, beta - alpha == 1 && !node.expects_cut);
        }
        self.undo();

        node.searched += 1;
        if score > node.best.0 {
            (node.best, node.alpha) = ((score, index), alpha.max(score));
        }
        if score >= beta && node.situation != Situation::WinningFour {
            self.killers[self.ply as usize] = index;
            self.remember(index, node.depth);
        }
        score >= beta || self.is_stopped
    }

    #[inline]
    fn reduction(&self, node: &Node, shortfall: i32) -> f32 {
        let lateness = self.knob(Knob::RankReduction)
            * self.logarithms[(node.searched + 1).min(63)]
            + self.knob(Knob::PolicyReduction) * shortfall as f32 / SCORE_UNIT;
        let kind = if node.expects_cut {
            1.0
        } else if node.beta - node.alpha > 1 {
            -1.0
        } else {
            0.0
        };
        lateness * self.logarithms[(node.depth as usize + 1).min(63)]
            + kind * self.knob(Knob::CutReduction)
    }

    #[inline]
    fn remember(&mut self, index: usize, depth: f32) {
        let entry = &mut self.history[index][self.state.to_move.index()];
        let bonus = (depth * 128.0).clamp(-2048.0, 2048.0) as i32;
        *entry += (bonus - i32::from(*entry) * bonus.abs() / 16_384) as i16;
    }

    /// The estimate, unless that is too low and the mover wins by fours.
    fn leaf(&mut self, beta: i32) -> i32 {
        let estimate = self.evaluate();
        self.fours_budget = FOURS_BUDGET;
        if estimate >= beta { estimate } else { self.fours(NO_CELL).unwrap_or(estimate) }
    }

    /// The score of a win by fours, each in line with the `last` one.
    fn fours(&mut self, last: usize) -> Option<i32> {
        let (mover, base) = (self.state.to_move, self.moves.len());
        let has_fours = [Threat::FourAndMore, Threat::FourThree]
            .map(|threat| self.state.count(mover, threat))
            != [0; 2];
        if self.state.count(mover.opponent(), Threat::Five) > 0 {
            let blocks = self.state.saving_replies();
            let fours = blocks.filter(|&block| self.state.threat(block, mover) >= Threat::Four);
            self.moves.extend(fours.map(|block| block as i64));
        } else if has_fours {
            let mut add = |index| {
                let threat = self.state.threat(index, mover);
                self.moves.extend(
                    (threat >= Threat::FourAndMore).then_some((threat as i64) << 32 | index as i64),
                );
            };
            if last == NO_CELL {
                self.state.candidates().for_each(add)
            } else {
                self.state.fours_in_line(last, mover, &mut add)
            }
        }
        self.moves[base..].sort_unstable_by(|a, b| b.cmp(a));
        let win = (base..self.moves.len())
            .find_map(|place| self.after_four(self.moves[place] as u32 as usize));
        self.moves.truncate(base);
        win
    }

    fn after_four(&mut self, index: usize) -> Option<i32> {
        self.fours_budget = self.fours_budget.checked_sub(1)?;
        self.play(index);
        let score = self.decided().map(|score| -score).or_else(|| {
            let mut blocks = self.state.saving_replies();
            let Some(block) = blocks.next() else { return Some(WIN - self.ply - 2) };
            if blocks.next().is_some() {
                return None;
            }
            self.play(block);
            let score = self.decided().or_else(|| self.fours(index));
            self.undo();
            score
        });
        self.undo();
        score.filter(|&score| score > DECISIVE)
    }
}

/// The table keeps the distance to a win from its own position, and the search from the root.
fn from_root(score: i32, plies: i32) -> i32 {
    if score.abs() > DECISIVE { score + score.signum() * plies } else { score }
}
