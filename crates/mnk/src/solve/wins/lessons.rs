//! What a search for wins has found out, as examples for the network that steers it.
#![allow(unreachable_pub, reason = "`lab` exports lessons to the tuner")]

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{
    aim::Aim,
    board::{EVEN_SIZE, SIZE_UNIT},
    cache::lock,
    knowledge::Knowledge,
    lemma::size_of_replies,
    node::{Branch, Defence},
    temper::Temper,
    win::hunt,
};
use crate::{
    Cell, Game, Limits, Player,
    judgement::Network,
    proof::parts::Answer,
    search::Clock,
    solve::{
        bits::Bit,
        fours::with,
        grid::{Grid, Stones},
        meter::Meter,
    },
};

/// A position that a search has visited.
pub struct Lesson {
    /// The mover's stones and the other player's.
    pub stones: [Box<[Cell]>; 2],
    /// The player to move.
    pub mover: Player,
    /// The player who is to win.
    pub hero: Player,
    /// What the network's value should be: from the size of the proof, or from the cost at which the
    /// search left off.
    pub value: f32,
    /// The hero's cheapest move, or the opponent's dearest.
    pub best: Option<Cell>,
}

pub(crate) fn lessons(
    game: &Game,
    hero: Player,
    network: Option<&Network>,
    limits: &Limits,
) -> Vec<Lesson> {
    let (grid, clock) = (Grid::<4>::new(game.rules()), Clock::new(limits));
    let mut known = Knowledge::new(&grid, limits.memory, 0);
    known.network = network;
    let root = (grid.stones(game.board()), game.to_move());
    let (aim, temper) = (Aim::any(hero), Temper::of(Aim::any(hero)));
    // A search by threats finds the wins that surprise the network.
    let by_threats = Aim { order: Aim::THREATS, ..aim };
    for (aim, nodes) in [(by_threats, limits.nodes.min(1000)), (aim, limits.nodes)] {
        clock.set_round(nodes);
        _ = hunt(&known, root, aim, &[], Meter::new(&clock, 4, None));
    }

    let (mut lessons, other) = (Vec::new(), hero.opponent());
    let mut add = |stones: &Stones<4>, mover: Player, size: f32, work: u32, best: Option<Bit>| {
        // Most positions are small ones, so only a share of those is kept.
        if u64::from(work) > (FxBuildHasher.hash_one(stones) >> 20) % 8 {
            let cells =
                |it: Player| stones[it.index()].iter().map(|cell| grid.cell(cell)).collect();
            let value = (EVEN_SIZE - size.max(1.0).log2()) / SIZE_UNIT;
            lessons.push(Lesson {
                stones: [mover, mover.opponent()].map(cells),
                mover,
                hero,
                value: if mover == hero { value } else { -value },
                best: best.map(|cell| grid.cell(cell)),
            });
        }
    };
    known.lemmas.for_each(|_, shelf| {
        for plan in shelf.iter().map(|lemma| &lemma.plan) {
            add(&plan.stones, hero, plan.size, plan.work, Some(plan.cell));
            let sizes = plan.replies.listed.iter().filter_map(|(reply, answer)| match answer {
                Answer::Lemma(plan) => Some((plan.size.to_bits(), Bit::from(*reply))),
                _ => None,
            });
            let dearest = sizes.max().map(|(_, reply)| reply);
            add(&with(&plan.stones, hero, plan.cell), other, plan.size - 1.0, plan.work, dearest);
        }
    });
    let rank = |branch: &&Branch| branch.cost.to_bits();
    known.attacks.for_each(|key, node| {
        let mut node = lock(node);
        let cost = node.choose(temper, -1.0).err().unwrap_or(0.0);
        let is_sure = node.work >= 200 && cost.is_finite();
        let cheapest =
            node.branches.iter().min_by_key(rank).filter(|_| is_sure).and_then(Branch::bit);
        add(&key.stones, hero, cost, node.work * u32::from(key.aim == aim), cheapest);
    });
    known.defences.for_each(|key, node| {
        let node = lock(node);
        let done = if let Defence::Answering(it) = &node.state { size_of_replies(it) } else { 0.0 };
        let dearest =
            node.branches.iter().max_by_key(rank).filter(|it| it.work >= 6).and_then(Branch::bit);
        add(
            &key.stones,
            other,
            done + node.choose(temper, -1.0).err().unwrap_or(0.0),
            node.work * u32::from(key.aim == aim),
            dearest,
        );
    });
    lessons
}
