//! Alpha-beta search with a table, reductions and a search for fours at the leaves.
//!
//! [`Search::search`] returns a score for the player to move. Inside the window it is the search's
//! opinion; outside, a bound on that. A score beyond [`DECISIVE`] rests on exact tactics, with every
//! defence near the stones tried, and is [`WIN`] less the moves from the root. It is still no proof.

use super::{
    order::Order,
    table::{Entry, Table},
};
use crate::{
    judgement::{Judge, Knob, SCORE_UNIT},
    search::Clock,
    tactics::{End, Field, Fours, Point, Situation, Threat},
};

pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are wins or losses.
pub(crate) const DECISIVE: i32 = 20_000;
const LARGEST_ESTIMATE: i32 = 5000;

const MOST_PLIES: i32 = 120;

/// How many fours one leaf may try.
const MOST_FOURS: usize = 40;

pub(super) struct Search<'a> {
    pub(super) field: Field,
    judge: Judge<'a>,
    pub(super) table: &'a Table,
    clock: &'a Clock<'a>,
    /// How many nodes may pass before the clock is asked again.
    credit: u64,
    /// Once this is set, scores mean nothing.
    pub(super) is_stopped: bool,
    ply: i32,
    order: Order,
    fours: Fours,
    logarithms: [f32; 64],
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
    best: (i32, Point),
    searched: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        field: Field,
        judge: Judge<'a>,
        table: &'a Table,
        clock: &'a Clock<'a>,
    ) -> Search<'a> {
        Search {
            order: Order::new(&field, MOST_PLIES as usize),
            field,
            judge,
            table,
            clock,
            credit: 0,
            is_stopped: false,
            ply: 0,
            fours: Fours::new(MOST_FOURS, true),
            // Rounded, so that every platform has the same.
            logarithms: std::array::from_fn(|number| {
                ((number.max(1) as f32).ln() * 64.0).round() / 64.0
            }),
        }
    }

    #[inline]
    fn knob(&self, knob: Knob) -> f32 {
        self.judge.model.knob(knob)
    }

    #[inline]
    fn spend(&mut self, nodes: u64) {
        if self.credit < nodes {
            // A node can take long on a large board or with long lines.
            let rules = self.field.rules;
            self.credit +=
                self.clock.grant(if rules.k() <= 5 && rules.area() <= 1024 { 256 } else { nodes });
            self.is_stopped |= self.credit < nodes;
        }
        self.credit = self.credit.saturating_sub(nodes);
    }

    #[inline]
    pub(super) fn play(&mut self, point: Point) {
        self.spend(1);
        self.table.prefetch(self.field.hash_after(point));
        self.field.play(point);
        self.ply += 1;
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.field.undo();
        self.judge.retreat(&self.field);
        self.ply -= 1;
    }

    #[inline]
    fn score_of(&self, end: End) -> i32 {
        match end {
            End::Wins(plies) => WIN - self.ply - plies as i32,
            End::Loses(plies) => self.ply + plies as i32 - WIN,
            End::Drawn => 0,
        }
    }

    #[inline]
    fn evaluate(&mut self) -> i32 {
        self.judge.evaluate(&self.field).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    pub(super) fn search(
        &mut self,
        alpha: i32,
        beta: i32,
        mut depth: f32,
        expects_cut: bool,
    ) -> i32 {
        if let Some(end) = self.field.forced_end() {
            return self.score_of(end);
        }
        if self.is_stopped || self.ply >= MOST_PLIES {
            return self.evaluate();
        }
        if self.field.has(self.field.to_move.opponent(), Threat::Five) {
            return self.block(alpha, beta, depth, expects_cut);
        }
        if depth <= 0.0 {
            let estimate = self.evaluate();
            return if estimate >= beta {
                estimate
            } else {
                self.win_by_fours().unwrap_or(estimate)
            };
        }
        if WIN - self.ply - 3 <= alpha {
            return alpha;
        }

        let (hash, is_main_line) = (self.field.hash(), beta - alpha > 1);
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
        let situation = self.field.situation();
        if let Some(score) = (!is_main_line && beta.abs() < DECISIVE)
            .then(|| self.shortcut(estimate, beta, depth, situation))
            .flatten()
        {
            return score;
        }

        let first = entry
            .map(|entry| entry.best)
            .filter(|&best| self.field.is_empty(best))
            .unwrap_or(Point::NONE);
        if first == Point::NONE && depth >= 4.0 {
            depth -= 1.0;
        }
        let mut node = Node {
            alpha,
            beta,
            depth,
            expects_cut,
            situation,
            best: (self.score_of(End::Loses(4)), Point::NONE),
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
        let mut best = self.score_of(End::Loses(2));
        for point in self.field.saving_replies() {
            self.play(point);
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
            return Some(self.win_by_fours().unwrap_or(estimate));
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
        if depth < 2.0 || self.field.recent()[0] == Point::NONE {
            return None;
        }
        self.field.pass();
        self.ply += 1;
        let score = -self.search(-beta, 1 - beta, depth * 0.75 - self.knob(Knob::PassCost), false);
        self.undo();
        (score >= beta).then_some(score.min(LARGEST_ESTIMATE.max(beta)))
    }

    fn try_moves(&mut self, node: &mut Node, first: Point) {
        if first != Point::NONE && self.try_move(node, first, 0) {
            return;
        }
        let base = self.order.moves.len();
        self.order.list(&self.field, &mut self.judge, self.ply as usize);
        let width = (self.knob(Knob::Width)
            + self.knob(Knob::WidthGrowth) * node.depth * node.depth.sqrt())
            as usize;
        for place in base..self.order.moves.len() {
            // A loss is believed only when every move has been tried.
            if node.searched >= width && node.best.0 > -DECISIVE {
                break;
            }
            let ranked = self.order.pick(base, place);
            let shortfall = self.order.moves[base].rank() - ranked.rank();
            if ranked.point() != first && self.try_move(node, ranked.point(), shortfall) {
                break;
            }
        }
        if node.best.0 >= node.beta {
            for place in (base..self.order.moves.len()).take(node.searched - 1) {
                self.order.remember(
                    &self.field,
                    self.order.moves[place].point(),
                    -node.depth / 2.0,
                );
            }
        }
        self.order.moves.truncate(base);
    }

    /// Searches one move, and tells whether the node is done. `shortfall` is how far its rank is
    /// below the best move's.
    fn try_move(&mut self, node: &mut Node, point: Point, shortfall: i32) -> bool {
        if self.field.is_forbidden(point) {
            return false;
        }
        let cost = if self.field.threat(point, self.field.to_move) >= Threat::Four {
            self.knob(Knob::FourCost)
        } else if node.situation == Situation::WinningFour {
            self.knob(Knob::DefenceCost)
        } else {
            1.0
        };
        let (alpha, beta, depth) = (node.alpha, node.beta, node.depth - cost);
        self.play(point);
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
            (node.best, node.alpha) = ((score, point), alpha.max(score));
        }
        if score >= beta && node.situation != Situation::WinningFour {
            self.order.killers[self.ply as usize] = point;
            self.order.remember(&self.field, point, node.depth);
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

    fn win_by_fours(&mut self) -> Option<i32> {
        let plies = self.fours.find(&mut self.field, usize::MAX, &mut |_, _| {});
        self.spend(2 * self.fours.tried as u64);
        plies.map(|plies| self.score_of(End::Wins(plies)))
    }
}

/// The table keeps the distance to a win from its own position, and the search from the root.
fn from_root(score: i32, plies: i32) -> i32 {
    if score.abs() > DECISIVE { score + score.signum() * plies } else { score }
}
