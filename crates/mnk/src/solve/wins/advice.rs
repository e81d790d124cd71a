//! When the search asks the engine's alpha-beta, and what it makes of the answer. The proving network
//! knows little of positions that are nearly even, and those decide how large a proof becomes.

use super::children::{Child, Children};
use crate::{
    search::{exp2, log2},
    solve::bitboard::Bit,
};

/// The engine's nodes when it is first asked about a position, and when it is last.
const FIRST_NODES: u32 = 2000;
const LAST_NODES: u32 = 2_048_000;

/// Each time it has this many times the nodes.
const GROWTH: u32 = 4;

/// The shares of the work so far and of the cost to come that the engine may take.
const SHARE_OF_WORK: f32 = 0.12;
const SHARE_OF_COST: f32 = 0.02;

/// A position that drags on may have a better move than any that has been tried. So from this much work on, and each
/// time that has grown by half, the engine *suggests* the best of the others.
const FIRST_SUGGESTION_WORK: u32 = 400_000;

/// A move counts as tried once it has had one in so many of the position's nodes.
const WORK_PER_TRIED_NODE: u32 = 32;

/// The engine has one node for so many of those, up to this.
const WORK_PER_SUGGESTING_NODE: u32 = 12;
const MOST_SUGGESTING_NODES: u32 = 512_000;

/// The advised move is followed until it costs this many times as much as another.
pub(super) const LOYALTY: f32 = 2.0;

/// The other moves are taken to cost at least this many times the least cost.
const DOUBT: f32 = 0.9;

/// A proof of a position that the engine finds even takes two to this power of nodes.
const ENGINE_EVEN_LOG_COST: f32 = 21.5;
/// That halves so often with each unit of log-odds for the attacker, from these odds up. It follows the
/// scale of the engine's scores, so check it with each new network.
const HALVINGS: f32 = 4.3;
const WORST_ODDS: f32 = -3.0;

/// At this least cost, each node of work makes one more expected. That grows with the least cost by this power.
const COST_OF_FULL_DRAG: f32 = 41_000.0;
const DRAG_POWER: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Advice {
    pub(super) cell: Bit,
    /// The least that a proof of the position will cost.
    pub(super) least_cost: f32,
}

impl Advice {
    /// From the engine's move, and its log-odds that the attacker wins.
    pub(super) fn new(cell: Bit, odds: f32) -> Advice {
        Advice { cell, least_cost: exp2(ENGINE_EVEN_LOG_COST - HALVINGS * odds.max(WORST_ODDS)) }
    }

    /// How many more nodes are expected for each that the position has taken.
    #[inline]
    pub(super) fn drag(self) -> f32 {
        exp2(DRAG_POWER * log2(self.least_cost / COST_OF_FULL_DRAG))
    }

    /// Makes the advised move the cheapest, unless it has failed, and the others costly.
    pub(super) fn reprice(self, children: &mut Children) {
        favour(self.cell, children);
        let is_advised = |child: &Child| child.cell() == Some(self.cell);
        let is_untried = |child: &&Child| child.work == 0 && !is_advised(child);
        let untried = children.iter().filter(is_untried).map(|child| child.cost);
        let least_other = self.least_cost * DOUBT;
        // The untried moves keep their order.
        let scale = (least_other / untried.fold(f32::INFINITY, f32::min).max(1.0)).max(1.0);
        for child in
            children.iter_mut().filter(|child| child.cost.is_finite() && !is_advised(child))
        {
            child.cost = match child.work {
                0 => child.cost * scale,
                _ => child.cost.max(least_other),
            };
        }
    }
}

/// Lists a move if it is not there, and takes its handicap away. Unless it has failed, it becomes as cheap as the
/// cheapest.
pub(super) fn favour(cell: Bit, children: &mut Children) {
    let cheapest = children.iter().map(|child| child.cost).fold(f32::INFINITY, f32::min);
    match children.of(Some(cell)) {
        Some(child) if child.cost.is_finite() => (child.cost, child.handicap) = (cheapest, 1.0),
        Some(_) => {}
        None => children.insert(0, Child::new(cell, cheapest)),
    }
}

/// The nodes for a suggestion, if the `work` has grown enough since the `last` one.
#[inline]
pub(super) fn suggestion_due(last: u32, work: u32) -> Option<u32> {
    let is_due = work > FIRST_SUGGESTION_WORK.max(last.saturating_add(last / 2));
    is_due.then(|| MOST_SUGGESTING_NODES.min(work / WORK_PER_SUGGESTING_NODE))
}

/// The moves that are not to be suggested.
pub(super) fn tried(children: &Children) -> impl Iterator<Item = Bit> {
    let enough = children.work() / WORK_PER_TRIED_NODE;
    children
        .iter()
        .filter(move |it| it.work > enough || it.cost.is_infinite())
        .filter_map(Child::cell)
}

/// The nodes for the next advice, if the `work` so far and the `cost` to come are worth it.
#[inline]
pub(super) fn nodes_due(last_nodes: u32, work: u32, cost: f32) -> Option<u32> {
    let nodes = GROWTH.saturating_mul(last_nodes).max(FIRST_NODES);
    let affordable = SHARE_OF_WORK * work as f32 + SHARE_OF_COST * cost;
    (nodes <= LAST_NODES && affordable > nodes as f32).then_some(nodes)
}
