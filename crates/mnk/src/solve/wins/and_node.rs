//! An open position with the defender to move. Its cost is the sum of those of its replies.

use std::{cmp::Reverse, sync::Arc};

use super::{
    children::{Child, Children},
    cost_model::CostModel,
    delays::Delays,
    derivation::Derivation,
    lemma::{Refutations, Winning, strategies_of},
    pairs::Pairs,
    strategy::Strategy,
    zone::Zone,
};
use crate::{
    Player,
    proof::parts::{Answer, Replies},
    solve::bitboard::{Bit, Bits, Grid, Stones},
};

pub(super) struct AndNode<const W: usize> {
    pub(super) stage: Stage<W>,
    pub(super) children: Children,
    pub(super) delays: Delays,
}

/// The answers to all replies, with the zone of the move that led to them.
pub(super) struct Conclusion<const W: usize> {
    pub(super) replies: Replies<Arc<Strategy>>,
    pub(super) pairs: Pairs,
    pub(super) zone: Zone<W>,
}

pub(super) enum Stage<const W: usize> {
    /// The only child is the pass. The network expects the replies to cost at least so much.
    Pass { least_cost: f32 },
    /// The pass is answered. The children are the replies in that answer's zone that have no answer yet,
    /// and do not wait among the delays.
    Replies(Refutations<W>),
}

/// The reply to work on next.
pub(super) struct Costliest {
    pub(super) place: usize,
    /// The cost of the node.
    pub(super) cost: f32,
    reply_cost: f32,
    /// What the other replies cost together.
    others_cost: f32,
    /// The node costs this many times as much as its children.
    weight: f32,
}

impl Costliest {
    /// The cost up to which the reply is searched, given the node's own threshold.
    #[inline]
    pub(super) fn child_threshold(&self, threshold: f32) -> f32 {
        let until_node_is_too_costly = threshold / self.weight - self.others_cost;
        until_node_is_too_costly.max(self.reply_cost)
    }
}

impl<const W: usize> AndNode<W> {
    pub(super) fn before_pass(least_cost: f32) -> Self {
        let children = Children::new(vec![Child::pass()]);
        AndNode { stage: Stage::Pass { least_cost }, children, delays: Delays::default() }
    }

    /// Takes the stage and the children of the node that the answer to the pass has made.
    pub(super) fn go_on_as(&mut self, listed: AndNode<W>) {
        self.stage = listed.stage;
        self.delays = listed.delays;
        self.children.replace_list(listed.children);
    }

    /// The answers, once every reply has one. The attacker's last move was on `cell`, unless this is the root.
    /// Where a pair turns out not to hold, its replies become children.
    #[inline]
    pub(super) fn conclude(
        &mut self,
        grid: &Grid<W>,
        stones: &Stones<W>,
        attacker: Player,
        cell: Option<Bit>,
    ) -> Option<Conclusion<W>> {
        let AndNode { stage: Stage::Replies(refutations), children, delays } = self else {
            return None;
        };
        let zone_by = |derivation: Derivation<'_, W>| match cell {
            Some(cell) => {
                let mut before = *stones;
                before[attacker.index()].toggle(cell);
                derivation.attack(&before, cell, refutations)
            }
            None => derivation.has_no_pairs().then(|| Zone::fixing(grid.cells)),
        };
        while children.is_empty() {
            let pairs = delays.pairs();
            if let Some(zone) = zone_by(Derivation::new(grid, attacker, pairs)) {
                return Some(Conclusion { replies: strategies_of(refutations), pairs, zone });
            }
            let (last, others) = delays.groups.split_last().expect("every reply has its answer");
            let fails_alone = |group: &&Pairs| {
                zone_by(Derivation::new(grid, attacker, **group).skipping(pairs.cells())).is_none()
            };
            let culprit = *others.iter().find(fails_alone).unwrap_or(last);
            delays.give_up(|group| *group == culprit, children);
        }
        None
    }

    /// The costliest reply comes first: it is the likeliest to refute the attacker's move, and then the work
    /// on the others would be wasted. `None` if a reply has done so.
    #[inline]
    pub(super) fn costliest(&self, model: &CostModel) -> Option<Costliest> {
        let (weight, least_cost) = match self.stage {
            Stage::Pass { least_cost } => (model.replies_per_pass, least_cost),
            Stage::Replies(_) => (1.0, 0.0),
        };
        let open: f32 = self.children.iter().map(|child| child.cost).sum();
        let sum = open + model.delay * self.delays.cost();
        if sum.is_infinite() {
            return None;
        }
        let urgency = |(_, child): &(usize, &Child)| {
            let hardness = child.cost + model.work_of_reply * child.work as f32;
            // Threads spread over the replies. The bits of a float that is not negative have its order.
            (Reverse(child.threads), hardness.to_bits())
        };
        let (place, reply) = self.children.iter().enumerate().max_by_key(urgency)?;
        Some(Costliest {
            place,
            cost: (sum * weight).max(least_cost),
            reply_cost: reply.cost,
            others_cost: sum - reply.cost,
            weight,
        })
    }

    /// Takes the answer to one reply, and lets it answer each other reply for which it holds too.
    pub(super) fn refute(
        &mut self,
        grid: &Grid<W>,
        stones: &Stones<W>,
        reply: Bit,
        winning: &Winning<W>,
    ) {
        let Stage::Replies(refutations) = &mut self.stage else {
            unreachable!("replies are searched only after the pass");
        };
        let open: Bits<W> = self.children.iter().filter_map(Child::cell).collect();
        if !open.has(reply) {
            // Another thread has answered it.
            return;
        }
        let mut answered = Bits::only(reply);
        if let Answer::Lemma(lemma) = winning {
            answered |= lemma.replies_answered(grid, stones, open);
        }
        for cell in answered.iter() {
            refutations.listed.push((cell.into(), winning.clone()));
        }
        self.children.retain(|child| child.cell().is_some_and(|cell| !answered.has(cell)));
        self.delays.give_up(|group| spoils(winning, group), &mut self.children);
    }
}

/// Whether it is plain that an answer does not hold with these pairs.
#[inline]
pub(super) fn spoils<const W: usize>(answer: &Winning<W>, pairs: &Pairs) -> bool {
    match answer {
        Answer::Lemma(lemma) => !lemma.pairs.includes(pairs),
        Answer::Fours(line) => line.iter().any(|four| pairs.as_flattened().contains(four)),
        _ => false,
    }
}
