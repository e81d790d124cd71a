//! Alpha-beta search with a table, reductions and a search for fours at the leaves.
//!
//! [`Search::search`] returns a score for the player to move. Inside the window it is the search's
//! opinion; outside, a bound on that. A score beyond [`DECISIVE`] rests on exact tactics, with every
//! defence near the stones tried, and is [`WIN`] less the moves from the root. It is still no proof.

use super::{
    hindsight::Hindsight,
    knobs::{Kind, Knobs, Prospect},
    order::Order,
    table::{Entry, Table},
};
use crate::{
    judgement::{Judge, SCORE_UNIT},
    search::{Clock, Crowds, NodeBudget},
    tactics::{End, Field, Fours, Point, Situation, Threat},
};

pub(super) const WIN: i32 = 30_000;
/// Scores beyond this are wins or losses.
pub(crate) const DECISIVE: i32 = 20_000;
pub(super) const LARGEST_ESTIMATE: i32 = 5000;

const MOST_PLIES: i32 = 120;

/// From this depth on, a thread puts off a move that another is searching (ABDADA).
const SHARED_DEPTH: f32 = 3.0;

/// How many fours one leaf may try.
const MOST_FOURS: usize = 40;

pub(super) struct Search<'a> {
    pub(super) field: Field,
    judge: Judge<'a>,
    pub(super) knobs: Knobs,
    pub(super) table: &'a Table,
    crowds: &'a Crowds,
    budget: NodeBudget<'a>,
    ply: i32,
    order: Order,
    fours: Fours,
    hindsight: Hindsight,
}

/// One position's progress through its moves.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    beta: i32,
    prospect: Prospect,
    pub(super) best: (i32, Point),
    searched: usize,
}

impl Node {
    pub(super) fn new(alpha: i32, beta: i32, prospect: Prospect) -> Node {
        Node { alpha, beta, prospect, best: (-WIN, Point::NONE), searched: 0 }
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(
        field: Field,
        judge: Judge<'a>,
        knobs: Knobs,
        table: &'a Table,
        crowds: &'a Crowds,
        clock: &'a Clock<'a>,
    ) -> Search<'a> {
        // A node can take long on a large board or with long lines.
        let has_quick_nodes = field.rules.k() <= 5 && field.rules.area() <= 1024;
        Search {
            order: Order::new(&field, MOST_PLIES as usize),
            hindsight: Hindsight::new(&field, MOST_PLIES as usize),
            field,
            judge,
            knobs,
            table,
            crowds,
            budget: NodeBudget::new(clock, if has_quick_nodes { 256 } else { 1 }),
            ply: 0,
            fours: Fours::new(MOST_FOURS, true),
        }
    }

    /// Once it is, scores mean nothing.
    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.budget.is_exhausted()
    }

    #[inline]
    fn play(&mut self, point: Point) {
        self.budget.spend(1);
        self.field.play(point);
        self.ply += 1;
    }

    #[inline]
    fn undo(&mut self) {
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

    fn search(&mut self, alpha: i32, beta: i32, depth: f32, kind: Kind) -> i32 {
        if let Some(end) = self.field.forced_end() {
            return self.score_of(end);
        }
        if self.is_stopped() || self.ply >= MOST_PLIES {
            return self.evaluate();
        }
        if self.field.has(self.field.to_move.opponent(), Threat::Five) {
            self.hindsight.note(self.ply as usize, None);
            return self.block(alpha, beta, depth, kind);
        }
        if WIN - self.ply - 3 <= alpha {
            return alpha;
        }

        let entry = self.look_up(self.field.hash(), self.ply);
        match entry {
            Some(entry) if kind != Kind::MainLine && settles(&entry, beta, depth) => entry.score,
            _ => self.weigh(entry, alpha, beta, depth, kind),
        }
    }

    /// Goes by an estimate where that is far from the window, or no depth is left.
    #[inline]
    fn weigh(
        &mut self,
        entry: Option<Entry>,
        alpha: i32,
        beta: i32,
        depth: f32,
        kind: Kind,
    ) -> i32 {
        let evaluation = entry.map_or_else(|| self.evaluate(), |entry| entry.evaluation);
        let corrected = self.corrected(evaluation);
        let mut known = entry.unwrap_or(Entry::of_leaf(evaluation, corrected));
        let estimate = if known.bounds(corrected) { known.score } else { corrected };

        let is_main = kind == Kind::MainLine;
        let prospect = Prospect {
            depth,
            situation: self.field.situation(),
            kind,
            deficit: if is_main { 0.0 } else { (beta - estimate) as f32 / SCORE_UNIT },
            doubt: known.doubt,
            trend: self.hindsight.note(self.ply as usize, Some(evaluation)),
        };
        let may_prune = !is_main && beta.abs() < DECISIVE;
        let is_safe = may_prune && estimate < DECISIVE && self.knobs.is_safe(&prospect);
        let stands = is_safe || depth <= 0.0 && estimate >= beta;
        if !stands && known.lacks_fours() {
            known.score = self.win_by_fours().unwrap_or(known.score);
            known.is_ceiling = known.score < DECISIVE;
            self.store(known);
            if known.score >= DECISIVE && (known.score >= beta || depth <= 0.0) {
                return known.score;
            }
        } else if entry.is_none() {
            self.store(known);
        }
        if stands || depth <= 0.0 || may_prune && self.knobs.is_hopeless(&prospect) {
            return estimate;
        }
        if may_prune && let Some(score) = self.pass(beta, &prospect) {
            return score;
        }
        self.expand(Node::new(alpha, beta, prospect), known)
    }

    /// Searches the moves, and learns from the result.
    #[inline]
    fn expand(&mut self, mut node: Node, known: Entry) -> i32 {
        let Node { alpha, beta, .. } = node;
        if known.best == Point::NONE && node.prospect.depth >= 4.0 {
            node.prospect.depth -= self.knobs.unknown_cost.clamp(0.0, 3.0);
        }
        node.best.0 = self.score_of(End::Loses(4));
        self.try_moves(&mut node, known.best);
        let (score, best) = node.best;
        if self.is_stopped() {
            return score;
        }

        let Prospect { depth, doubt, situation, .. } = node.prospect;
        if score >= beta && situation != Situation::WinningFour {
            self.order.learn(&self.field, self.ply as usize, best, depth);
        }
        let (is_floor, is_ceiling) = (score > alpha, score < beta);
        let best = if is_floor { best } else { known.best };
        let entry = Entry { best, score, doubt, depth, is_floor, is_ceiling, ..known };
        self.store(entry);
        if entry.bounds(self.corrected(known.evaluation)) {
            self.hindsight.learn(&self.field, score - known.evaluation, depth);
        }
        score
    }

    #[inline]
    fn corrected(&self, evaluation: i32) -> i32 {
        evaluation + (self.knobs.correction * self.hindsight.error(&self.field)) as i32
    }

    #[inline]
    fn look_up(&self, hash: u64, ply: i32) -> Option<Entry> {
        self.table.get(hash).map(|entry| Entry { score: shifted_win(entry.score, -ply), ..entry })
    }

    #[inline]
    fn store(&self, entry: Entry) {
        let score = shifted_win(entry.score, self.ply);
        self.table.put(self.field.hash(), Entry { score, ..entry });
    }

    /// A move against a four costs no depth.
    fn block(&mut self, alpha: i32, beta: i32, depth: f32, kind: Kind) -> i32 {
        let mut best = self.score_of(End::Loses(2));
        for point in self.field.saving_replies() {
            self.table.prefetch(self.field.hash_after(point));
            self.play(point);
            best = best.max(-self.search(-beta, -alpha.max(best), depth, kind.of_first_reply()));
            self.undo();
            if best >= beta {
                break;
            }
        }
        best
    }

    /// A score without searching the moves, if the position holds even after a pass.
    fn pass(&mut self, beta: i32, prospect: &Prospect) -> Option<i32> {
        let depth = self.knobs.depth_after_pass(prospect)?;
        if self.field.recent()[0] == Point::NONE {
            return None;
        }
        self.field.pass();
        self.ply += 1;
        let score = -self.search(-beta, 1 - beta, depth, Kind::All);
        self.undo();
        (score >= beta).then_some(score.min(LARGEST_ESTIMATE.max(beta)))
    }

    /// The table's move comes `first`, and often saves listing the others.
    fn try_moves(&mut self, node: &mut Node, first: Point) {
        let ply = self.ply as usize;
        self.order.tried(ply).clear();
        if self.field.is_empty(first) && self.try_move(node, first, 0.0) {
            return;
        }
        let ranking = self.order.list(&self.field, &mut self.judge, &self.knobs, ply);
        node.prospect.doubt = ranking.doubt;
        let (width, reach) = self.knobs.breadth(&node.prospect);
        let mut put_off = Vec::new();
        while let Some((point, rank)) = self.order.pick(ply) {
            self.table.prefetch(self.field.hash_after(self.order.peek(ply).unwrap_or(point)));
            if point == first {
                continue;
            }
            let searched = node.searched as f32;
            let shortfall = ranking.shortfall(rank);
            if node.best.0 > -DECISIVE {
                if searched >= width || shortfall > reach {
                    break;
                }
            } else if searched >= width * self.knobs.despair.max(1.0)
                && node.alpha >= -LARGEST_ESTIMATE
            {
                // A loss is believed only when every move has been tried.
                node.best.0 = -LARGEST_ESTIMATE;
                break;
            }
            if self.is_crowded(node, point) {
                put_off.push((point, shortfall, node.searched));
                node.searched += 1;
            } else if self.try_move(node, point, shortfall) {
                return;
            }
        }
        for (point, shortfall, searched) in put_off {
            node.searched = searched;
            if self.try_move(node, point, shortfall) {
                return;
            }
        }
    }

    /// Whether a move had better wait, because another thread is searching it.
    #[inline]
    pub(super) fn is_crowded(&self, node: &Node, point: Point) -> bool {
        let is_shared = node.searched > 0 && node.prospect.depth >= SHARED_DEPTH;
        is_shared && self.crowds.is_taken(self.field.hash_after(point))
    }

    /// Searches one move, and tells whether the node is done. `shortfall` is how far its policy is
    /// below the favourite's.
    pub(super) fn try_move(&mut self, node: &mut Node, point: Point, shortfall: f32) -> bool {
        if self.field.is_forbidden(point) {
            return false;
        }
        let (Node { alpha, beta, prospect, searched, .. }, knobs) = (*node, &self.knobs);
        let threat = self.field.threat(point, self.field.to_move);
        let depth = prospect.depth - knobs.cost(&prospect, threat, searched);
        let reduced = (depth - knobs.reduction(&prospect, threat, searched, shortfall)).max(0.0);

        // The table often knows that a move fails, and then it need not be played.
        let entry = self.look_up(self.field.hash_after(point), self.ply + 1);
        let fails = |entry: &Entry| {
            let depth = if searched > 0 { reduced.min(depth) } else { depth };
            entry.score >= -alpha && settles(entry, -alpha, depth)
        };
        let score = match entry.filter(|it| (searched > 0 || beta - alpha == 1) && fails(it)) {
            Some(entry) => {
                self.budget.spend(1);
                -entry.score
            }
            None => self.search_move(node, point, depth, reduced),
        };

        self.order.tried(self.ply as usize).push(point);
        node.searched += 1;
        if score > node.best.0 && !self.is_stopped() {
            node.best = (score, point);
            node.alpha = alpha.max(score);
        }
        score >= beta || self.is_stopped()
    }

    /// Any move but the first must pass a narrow search at the `reduced` depth, and then one at the full.
    #[inline]
    fn search_move(&mut self, node: &Node, point: Point, depth: f32, reduced: f32) -> i32 {
        let Node { alpha, beta, prospect, searched, .. } = *node;
        self.play(point);
        let crowds = self.crowds;
        let _visit = (prospect.depth >= SHARED_DEPTH).then(|| crowds.enter(self.field.hash()));
        let mut score = alpha + 1;
        if searched > 0 && reduced < depth {
            score = -self.search(-alpha - 1, -alpha, reduced, Kind::Cut);
        }
        if searched > 0 && score > alpha {
            let kind = if prospect.kind == Kind::Cut { Kind::All } else { Kind::Cut };
            score = -self.search(-alpha - 1, -alpha, depth, kind);
        }
        if searched == 0 || alpha < score && score < beta {
            score = -self.search(-beta, -alpha, depth, prospect.kind.of_first_reply());
        }
        self.undo();
        score
    }

    fn win_by_fours(&mut self) -> Option<i32> {
        let plies = self.fours.find(&mut self.field, usize::MAX, &mut |_, _| {});
        self.budget.spend(2 * self.fours.tried as u64);
        plies.map(|plies| self.score_of(End::Wins(plies)))
    }
}

/// Whether an entry tells on which side of `beta` a search of this depth would end.
#[inline]
fn settles(entry: &Entry, beta: i32, depth: f32) -> bool {
    entry.bounds(beta) && (entry.depth >= depth || entry.score.abs() > DECISIVE)
}

/// The table keeps the distance to a win from its own position, and the search from the root.
fn shifted_win(score: i32, plies: i32) -> i32 {
    if score.abs() > DECISIVE { score + score.signum() * plies } else { score }
}
