//! What a search for wins has found out, as training samples for the network that steers it.
#![allow(unreachable_pub, reason = "`training` exports the samples to the tuner")]

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    and_node::{AndNode, Stage},
    board::Board,
    cache::lock,
    children::Child,
    cost_model::CostModel,
    estimator::{DOUBLINGS_PER_ODDS, EVEN_LOG_COST},
    knowledge::Knowledge,
    lemma::strategies_of,
    or_node::OrNode,
    search::Search,
    strategy::Strategy,
};
use crate::{
    Cell, Game, Limits, Player,
    judgement::Network,
    proof::parts::{Answer, Replies},
    search::{Clock, NodeBudget},
    solve::{
        aim::Aim,
        bitboard::{Bit, Grid, Layout, Stones, with},
        parts::PartSizes,
    },
};

/// Enough for 15x15.
const W: usize = 4;

/// The nodes of a first search by threats, which finds the wins that surprise the network.
const THREAT_NODES: u64 = 1000;

/// Most positions take little work. One that took n nodes is kept with a chance of n in this many.
const ALWAYS_KEPT_WORK: u64 = 64;

/// Those that take much work are rare and matter most, so they are kept up to so many times.
const MOST_COPIES: usize = 8;

/// An open position's cheapest move, or its costliest reply, is a label only after this much work.
const SURE_MOVE_WORK: u32 = 200;
const SURE_REPLY_WORK: u32 = 6;

/// A position that a search has visited.
#[derive(Clone)]
pub struct ProofSample {
    /// The mover's stones and the other player's.
    pub stones: [Box<[Cell]>; 2],
    /// The player to move.
    pub mover: Player,
    /// The player who is to win.
    pub attacker: Player,
    /// What the network's value should be: from the size of the proof, or from the cost at which the
    /// search left off.
    pub value: f32,
    /// The attacker's cheapest move, or the defender's costliest reply.
    pub best: Option<Cell>,
}

/// Searches for the mover's win within the limits, with this network in place of the usual one.
pub(crate) fn proof_samples(
    game: &Game,
    network: Option<&Network>,
    limits: &Limits,
) -> Vec<ProofSample> {
    let layout = Layout::new(game.rules());
    let grid = Arc::new(Grid::<W>::new(layout));
    let known = Knowledge::new(grid, limits.memory, 0, PartSizes::default());
    let root = layout.position(game);
    let clock = Clock::new(limits);
    let aim = Aim::any(game.to_move());
    let by_threats = Aim { order: Aim::THREATS, ..aim };
    for (aim, nodes) in [(by_threats, THREAT_NODES), (aim, limits.nodes)] {
        clock.start_round(nodes);
        let board = Board::new(&known, &root, aim, &[], network);
        Search::new(board, NodeBudget::new(&clock, 64)).run(&root, aim);
    }

    let mut samples = Samples { layout, aim, list: Vec::new() };
    known.lemmas.for_each(&mut |_, bucket| {
        bucket.iter().for_each(|lemma| samples.add_strategy(&lemma.strategy));
    });
    // The costs of the search by threats are on another scale.
    known.or_nodes.for_each(&mut |key, node| {
        if key.aim == aim {
            samples.add_or_node(&key.stones, &lock(node));
        }
    });
    known.and_nodes.for_each(&mut |key, node| {
        if key.aim == aim {
            samples.add_and_node(&key.stones, &lock(node));
        }
    });
    samples.list
}

fn is_kept(stones: &Stones<W>, work: u32) -> bool {
    u64::from(work) > (FxBuildHasher.hash_one(stones) >> 20) % ALWAYS_KEPT_WORK
}

/// How many nodes the answers have, besides those of the strategies that have been `seen`.
fn distinct_size(replies: &Replies<Arc<Strategy>>, seen: &mut FxHashSet<*const Strategy>) -> f32 {
    let size = |answer: &Answer<Arc<Strategy>>| match answer {
        Answer::Fours(_) => 1.0,
        Answer::Lemma(below) if seen.insert(Arc::as_ptr(below)) => {
            2.0 + distinct_size(&below.replies, seen)
        }
        _ => 0.0,
    };
    replies.answers().map(size).sum()
}

struct Samples {
    layout: Layout,
    aim: Aim,
    list: Vec<ProofSample>,
}

impl Samples {
    /// Adds the positions before its move and after.
    fn add_strategy(&mut self, strategy: &Strategy) {
        let Strategy { cell, work, .. } = *strategy;
        let stones = strategy.stones.get();
        let after_move = with(&stones, self.aim.attacker, cell);
        if !is_kept(&stones, work) && !is_kept(&after_move, work) {
            return;
        }
        let size = 1.0 + distinct_size(&strategy.replies, &mut Default::default());
        self.add(&stones, self.aim.attacker, size, work, Some(cell));

        let sizes = strategy.replies.listed.iter().filter_map(|(reply, answer)| match answer {
            Answer::Lemma(below) => Some((below.size.to_bits(), Bit::from(*reply))),
            _ => None,
        });
        let costliest = sizes.max().map(|(_, reply)| reply);
        self.add(&after_move, self.aim.defender(), size - 1.0, work, costliest);
    }

    fn add_or_node(&mut self, stones: &Stones<W>, node: &OrNode<W>) {
        let cost = node.cheapest(CostModel::of(self.aim)).map_or(f32::INFINITY, |it| it.cost);
        let work = node.children.work();
        let is_sure = work >= SURE_MOVE_WORK && cost.is_finite();
        let cheapest = node.children.iter().min_by_key(|child| child.cost_order());
        let best = cheapest.filter(|_| is_sure).and_then(Child::cell);
        self.add(stones, self.aim.attacker, cost, work, best);
    }

    fn add_and_node(&mut self, stones: &Stones<W>, node: &AndNode<W>) {
        let done = match &node.stage {
            Stage::Replies(refutations) => {
                distinct_size(&strategies_of(refutations), &mut Default::default())
            }
            Stage::Pass { .. } => 0.0,
        };
        let left = node.costliest(CostModel::of(self.aim)).map_or(f32::INFINITY, |it| it.cost);
        let costliest = node.children.iter().max_by_key(|child| child.cost_order());
        let best = costliest.filter(|child| child.work >= SURE_REPLY_WORK).and_then(Child::cell);
        self.add(stones, self.aim.defender(), done + left, node.children.work(), best);
    }

    fn add(&mut self, stones: &Stones<W>, mover: Player, cost: f32, work: u32, best: Option<Bit>) {
        if !is_kept(stones, work) {
            return;
        }
        let Samples { layout, aim, .. } = *self;
        let cells =
            |side: Player| stones[side.index()].iter().map(|bit| layout.cell(bit)).collect();
        let attackers_value = (EVEN_LOG_COST - cost.max(1.0).log2()) / DOUBLINGS_PER_ODDS;
        let sample = ProofSample {
            stones: [mover, mover.opponent()].map(cells),
            mover,
            attacker: aim.attacker,
            value: if mover == aim.attacker { attackers_value } else { -attackers_value },
            best: best.map(|bit| layout.cell(bit)),
        };
        let copies = (u64::from(work) / ALWAYS_KEPT_WORK).isqrt() as usize;
        self.list.extend(std::iter::repeat_n(sample, copies.clamp(1, MOST_COPIES)));
    }
}
