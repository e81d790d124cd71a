//! An open position with the attacker to move. Its cost is that of its cheapest move.

use super::{
    advice::{self, Advice},
    children::{Child, Children},
    cost_model::CostModel,
    lemma::Winning,
};
use crate::solve::aim::Aim;

/// Threads work together on a move that costs this much, and keep apart on a cheaper one.
const SHARED_COST: f32 = 200.0;

/// They do so by taking it for this many times as costly while another is at work on it.
const CROWD_PENALTY: f32 = 4.0;

/// A move is followed a little beyond the cost at which the next is chosen, so that the choice changes.
const OVERSHOOT: f32 = 1.01;

pub(super) struct OrNode<const W: usize> {
    pub(super) children: Children,
    /// The place of the move that was followed last.
    followed: usize,
    pub(super) advice: Option<Advice>,
    /// How many nodes the engine was last given for its advice.
    pub(super) advice_nodes: u32,
    /// The work at which it last made a suggestion.
    pub(super) suggested_at: u32,
    pub(super) proved: Option<Winning<W>>,
}

/// The move to work on next.
pub(super) struct Cheapest {
    pub(super) place: usize,
    /// The cost of the node.
    pub(super) cost: f32,
    /// That of the move alone.
    move_cost: f32,
    /// What the work so far adds to that.
    waste: f32,
    /// The cost at which another move would be chosen.
    rival_cost: f32,
}

impl Cheapest {
    /// The cost up to which the move is searched, given the node's own threshold.
    #[inline]
    pub(super) fn child_threshold(&self, threshold: f32) -> f32 {
        let until_node_is_too_costly = threshold - self.waste;
        // It is never below the move's present cost, or the move would get no work.
        until_node_is_too_costly.min(self.rival_cost).max(self.move_cost)
    }
}

/// What a move's work adds to its cost, when moves are compared.
#[inline]
fn fatigue(child: &Child, model: &CostModel) -> f32 {
    model.work_of_move * child.work as f32 * child.handicap
}

impl<const W: usize> OrNode<W> {
    pub(super) fn new(children: Children) -> Self {
        OrNode {
            children,
            followed: 0,
            advice: None,
            advice_nodes: 0,
            suggested_at: 0,
            proved: None,
        }
    }

    /// `None` if every move has failed.
    #[inline]
    pub(super) fn cheapest(&self, model: &CostModel) -> Option<Cheapest> {
        let mut place = None;
        let mut least = f32::INFINITY;
        let mut second_least = f32::INFINITY;
        let mut all_work = 0.0;
        for (at, child) in self.children.iter().enumerate() {
            let cost = self.biased_cost(at, child, model);
            if cost < least {
                place = Some(at);
                second_least = least;
                least = cost;
            } else {
                second_least = second_least.min(cost);
            }
            all_work += child.work as f32;
        }
        let place = place?;
        let best = &self.children[place];

        // Work that went into other moves is a sign that the position is harder than it looks.
        let waste = model.waste * (all_work - best.work as f32).max(0.0);
        // So is all work on a position that the engine doubts.
        let drag = self.advice.map_or(0.0, Advice::drag) * self.children.work() as f32;
        let waste = waste + drag;
        let advised_floor = self.advice.map_or(0.0, |advice| advice.least_cost);
        let cost = (best.cost + waste).max(advised_floor);
        // The second least cost is a biased one, so the bias of the best move is undone.
        let favour = self.loyalty(best) * model.patience * OVERSHOOT;
        let rival_cost = (second_least * favour - fatigue(best, model)) / best.cost_factor(model);
        Some(Cheapest { place, cost, move_cost: best.cost, waste, rival_cost })
    }

    /// The cost by which moves are compared. It favours the advised move and the one that is being followed,
    /// and tires of one that takes long.
    #[inline]
    fn biased_cost(&self, place: usize, child: &Child, model: &CostModel) -> f32 {
        let patience = if place == self.followed { model.patience } else { 1.0 };
        let cost = child.cost * child.cost_factor(model) + fatigue(child, model);
        let cost = cost / self.loyalty(child) / patience;
        let is_crowded = child.threads > 0 && cost < SHARED_COST;
        if is_crowded { cost * CROWD_PENALTY } else { cost }
    }

    #[inline]
    fn loyalty(&self, child: &Child) -> f32 {
        let is_advised = self.advice.is_some_and(|advice| child.cell() == Some(advice.cell));
        if is_advised { advice::LOYALTY } else { 1.0 }
    }

    #[inline]
    pub(super) fn follow(&mut self, choice: &Cheapest) {
        self.followed = choice.place;
    }

    /// The nodes for the engine's advice, if that is due before this move.
    #[inline]
    pub(super) fn advice_due(&self, choice: &Cheapest, aim: Aim) -> Option<u32> {
        if !self.may_ask(aim) {
            return None;
        }
        advice::nodes_due(self.advice_nodes, self.children.work(), choice.move_cost)
    }

    /// The same for a suggestion.
    #[inline]
    pub(super) fn suggestion_due(&self, aim: Aim) -> Option<u32> {
        advice::suggestion_due(self.suggested_at, self.children.work())
            .filter(|_| self.may_ask(aim))
    }

    /// The engine knows of no aim.
    #[inline]
    fn may_ask(&self, aim: Aim) -> bool {
        aim == Aim::any(aim.attacker) && self.children.len() > 1
    }

    pub(super) fn heed(&mut self, advice: Advice) {
        advice.reprice(&mut self.children);
        self.advice = Some(advice);
    }
}
