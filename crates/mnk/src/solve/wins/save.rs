//! What is worth keeping of an unfinished search: its lemmas, and the costs of its moves.
//!
//! A save takes the place of the one before, so it holds all that the earlier one did.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{and_node::Stage, cache::lock, knowledge::Knowledge, strategy::Strategy, write};
use crate::{Player, proof::parts::Answer};

/// A note may put a move last, but cannot rule it out.
const MOST_NOTED_COST: f32 = 1e12;

pub(super) fn lemmas<const W: usize>(
    known: &Knowledge<W>,
    attacker: Player,
    least_work: u32,
) -> Option<Vec<u8>> {
    let mut strategies = lock(&known.kept);
    add_answers(known, least_work, &mut strategies);
    keep_roots(&mut strategies);
    write::strategies(known.grid.layout, attacker, strategies.clone(), known.part_sizes)
}

/// This one holds only what is new.
pub(super) fn new_lemmas<const W: usize>(
    known: &Knowledge<W>,
    attacker: Player,
    least_work: u32,
) -> Option<Vec<u8>> {
    let is_theirs = |strategy: &mut Arc<Strategy>| strategy.aim.attacker == attacker;
    let mut strategies = Vec::from_iter(lock(&known.kept).extract_if(.., is_theirs));
    add_answers(known, least_work, &mut strategies);
    strategies.retain(|it| it.aim.attacker == attacker && !it.is_shared.swap(true, Relaxed));
    keep_roots(&mut strategies);
    write::strategies(known.grid.layout, attacker, strategies, known.part_sizes)
}

/// Adds the answers in each open position that has taken `least_work`.
fn add_answers<const W: usize>(
    known: &Knowledge<W>,
    least_work: u32,
    strategies: &mut Vec<Arc<Strategy>>,
) {
    known.and_nodes.for_each(&mut |_, node| {
        let node = lock(node);
        let Stage::Replies(refutations) = &node.stage else { return };
        if node.children.work() < least_work {
            return;
        }
        for answer in refutations.answers() {
            if let Answer::Lemma(lemma) = answer {
                strategies.push(lemma.strategy.clone());
            }
        }
    });
}

/// Drops each strategy that is there twice, or is part of another.
fn keep_roots(strategies: &mut Vec<Arc<Strategy>>) {
    let mut covered = FxHashSet::default();
    let mut waiting: Vec<&Arc<Strategy>> = strategies.iter().collect();
    while let Some(strategy) = waiting.pop() {
        for answer in strategy.replies.answers() {
            if let Answer::Lemma(below) = answer
                && covered.insert(Arc::as_ptr(below))
            {
                waiting.push(below);
            }
        }
    }
    strategies.retain(|strategy| covered.insert(Arc::as_ptr(strategy)));
}

/// For each of the attacker's moves that is noted: its hash, and the bits of its cost. The engine's advice is
/// noted in the same way, since it takes more nodes than a short run could spend on it again.
pub(super) fn costs<const W: usize>(known: &Knowledge<W>, least_work: u32) -> Vec<u64> {
    let mut costs = lock(&known.noted_costs).clone();
    known.or_nodes.for_each(&mut |key, node| {
        let node = lock(node);
        if let Some(advice) = node.advice {
            let notes = [advice.least_cost, node.advice_nodes as f32];
            costs.extend(key.hashes_of_advice(advice.cell).into_iter().zip(notes));
        }
        for child in node.children.iter() {
            if let Some(cell) = child.cell()
                && child.work >= least_work
            {
                costs.insert(key.hash_of_move(cell), child.cost);
            }
        }
    });
    words_of(costs)
}

fn words_of(costs: FxHashMap<u64, f32>) -> Vec<u64> {
    costs.into_iter().flat_map(|(hash, cost)| [hash, cost.to_bits().into()]).collect()
}

pub(super) fn restore_costs(costs: &mut FxHashMap<u64, f32>, words: &[u64]) {
    for &[hash, bits] in words.as_chunks().0 {
        let cost = f32::from_bits(bits as u32);
        if cost >= 0.0 {
            costs.insert(hash, cost.min(MOST_NOTED_COST));
        }
    }
}
