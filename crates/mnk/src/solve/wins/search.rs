//! One thread's walk through the tree.
//!
//! [`Search::attack`] and [`Search::defend`] work on a position until it is proved, or fails, or its cost
//! rises above a *threshold*. The threshold is the cost at which the parent would turn to another child. So
//! the search is best first, but stays deep in the tree for as long as it can, as df-pn does.
//!
//! What is proved is exact, whatever the caches have lost and whatever other threads do. A cost only steers
//! the search. Threads share the nodes, and none holds a node's lock while it works below that node.
//!
//! Locks are taken in one order: a cache of nodes, then a node, then the cache of lemmas. So a node is let go
//! before it is removed from its cache.

use std::sync::Arc;

use super::{
    advice,
    and_node::{AndNode, Conclusion, Stage},
    board::{Board, Expansion},
    cache::lock,
    knowledge::{Key, Knowledge, Shared},
    lemma::{Winning, strategy_of},
    or_node::OrNode,
    outcome::Outcome,
    win::Win,
};
use crate::{
    proof::parts::Answer,
    search::NodeBudget,
    solve::{
        aim::Aim,
        bitboard::{Bit, Bits, Position},
    },
};

/// How many nodes a thread searches before it returns to the root, to see what the others have done.
const NODES_BETWEEN_RETURNS: u64 = 2048;

/// The root has no parent that could turn away from it.
const NO_THRESHOLD: f32 = f32::MAX;

pub(super) struct Search<'a, const W: usize> {
    known: &'a Knowledge<W>,
    board: Board<'a, W>,
    budget: NodeBudget<'a>,
    /// The count of nodes at which it next returns to the root.
    return_at: u64,
}

impl<'a, const W: usize> Search<'a, W> {
    pub(super) fn new(board: Board<'a, W>, budget: NodeBudget<'a>) -> Self {
        Search { known: board.known, board, budget, return_at: 0 }
    }

    /// Searches from the board's `root` until the outcome is final or the nodes run out.
    pub(super) fn run(mut self, root: &Position, aim: Aim) -> Outcome<Win> {
        loop {
            self.return_at = self.budget.spent() + NODES_BETWEEN_RETURNS;
            let outcome = if root.to_move == aim.attacker {
                let outcome = self.attack(aim, NO_THRESHOLD);
                outcome.map(|winning| Win::moving_first(root, strategy_of(&winning)))
            } else {
                let outcome = self.defend(aim, None, NO_THRESHOLD);
                outcome.map(|conclusion| Win::moving_second(root, conclusion.replies))
            };
            if outcome.is_final() || self.budget.is_exhausted() {
                return outcome;
            }
        }
    }

    /// An OR node: the attacker is to move, and one move must win.
    fn attack(&mut self, aim: Aim, threshold: f32) -> Outcome<Winning<W>> {
        debug_assert!(self.board.mover == aim.attacker && threshold >= 0.0);
        let key = Key { stones: self.board.stones, aim };
        let shared = match self.enter_or_node(key) {
            Expansion::Proved(winning) => return Outcome::Proved(winning),
            Expansion::Open(shared) => shared,
        };
        loop {
            let mut node = lock(&shared);
            if let Some(winning) = &node.proved {
                return Outcome::Proved(winning.clone());
            }
            let Some(choice) = node.cheapest(self.board.model) else { return Outcome::Failed };
            if choice.cost > threshold {
                return Outcome::Open { cost: choice.cost };
            }
            node.follow(&choice);
            if !self.spend_node() {
                return Outcome::Open { cost: choice.cost };
            }

            // Where much is at stake, the engine is asked before the move is tried.
            if let Some(nodes) = node.advice_due(&choice, aim)
                && let Some(limits) = self.budget.lend(nodes.into())
            {
                node.advice_nodes = nodes;
                drop(node);
                if let Some(advice) = self.board.advice(&limits, Bits::NONE) {
                    lock(&shared).heed(advice);
                }
                continue;
            }
            if let Some(nodes) = node.suggestion_due(aim)
                && let Some(limits) = self.budget.lend(nodes.into())
            {
                node.suggested_at = node.children.work();
                let tried = advice::tried(&node.children).collect();
                drop(node);
                if let Some(suggestion) = self.board.advice(&limits, tried) {
                    advice::favour(suggestion.cell, &mut lock(&shared).children);
                }
                continue;
            }

            // The attacker never passes. A child without a cell stands for the unlisted moves, which have come
            // to look better than the listed ones.
            let Some(cell) = node.children[choice.place].cell() else {
                self.board.list_more_attacks(aim, &mut node.children);
                continue;
            };

            debug_assert_ne!(
                self.board.grid.is_forbidden(&key.stones, aim.attacker, cell),
                Ok(true)
            );
            node.children.enter(choice.place);
            drop(node);
            let (outcome, work) = self.below(Some(cell), |search| {
                search.defend(aim.after_move(), Some(cell), choice.child_threshold(threshold))
            });
            let mut node = lock(&shared);
            node.children.leave(Some(cell), outcome.cost(), work);

            if let Outcome::Proved(conclusion) = outcome
                && node.proved.is_none()
            {
                let work = Some(node.children.work());
                let lemma = self.known.learn(&key.stones, aim.attacker, cell, conclusion, work);
                let winning = Answer::Lemma(lemma);
                // Other threads may still hold the node.
                node.proved = Some(winning.clone());
                drop(node);
                self.known.or_nodes.remove(&key);
                return Outcome::Proved(winning);
            }
        }
    }

    /// An AND node: the defender is to move, and every reply must be answered. The attacker has played on `last`,
    /// unless this is the root.
    fn defend(&mut self, aim: Aim, last: Option<Bit>, threshold: f32) -> Outcome<Conclusion<W>> {
        debug_assert!(self.board.mover == aim.defender() && threshold >= 0.0);
        let key = Key { stones: self.board.stones, aim };
        let shared = match self.enter_and_node(key, last) {
            Some(Expansion::Proved(conclusion)) => return Outcome::Proved(conclusion),
            Some(Expansion::Open(shared)) => shared,
            None => return Outcome::Failed,
        };
        loop {
            let mut node = lock(&shared);
            if let Some(conclusion) =
                node.conclude(self.board.grid, &key.stones, aim.attacker, last)
            {
                drop(node);
                self.known.and_nodes.remove(&key);
                return Outcome::Proved(conclusion);
            }
            let Some(choice) = node.costliest(self.board.model) else { return Outcome::Failed };
            if choice.cost > threshold || !self.spend_node() {
                return Outcome::Open { cost: choice.cost };
            }

            // It is `None` for the pass.
            let reply = node.children[choice.place].cell();
            let next_aim = if reply.is_some() { aim.after_move() } else { aim.after_pass() };
            node.children.enter(choice.place);
            drop(node);
            let (outcome, work) = self
                .below(reply, |search| search.attack(next_aim, choice.child_threshold(threshold)));
            let mut node = lock(&shared);
            node.children.leave(reply, outcome.cost(), work);

            let Outcome::Proved(winning) = outcome else { continue };
            match (reply, &node.stage) {
                (Some(reply), _) => node.refute(self.board.grid, &key.stones, reply, &winning),
                (None, Stage::Pass { .. }) => node.go_on_as(self.board.list_replies(aim, winning)),
                // Another thread has answered the pass in the meantime.
                (None, Stage::Replies(_)) => {}
            }
        }
    }

    /// The stored node of the board's position, or a new one, unless the position needs no search.
    fn enter_or_node(&mut self, key: Key<W>) -> Expansion<Winning<W>, Shared<OrNode<W>>> {
        if let Some(shared) = self.known.or_nodes.read(&key, Arc::clone) {
            // A lemma from another branch may have come to hold here since the last visit.
            return match self.board.find_lemma(key.aim) {
                Some(lemma) => Expansion::Proved(Answer::Lemma(lemma)),
                None => Expansion::Open(shared),
            };
        }
        match self.board.expand_attacker(key.aim) {
            Expansion::Proved(winning) => Expansion::Proved(winning),
            Expansion::Open(moves) => {
                Expansion::Open(self.known.or_nodes.share(key, self.known.new_or_node(&key, moves)))
            }
        }
    }

    /// The same with the defender to move. `None` if the aim cannot be met.
    fn enter_and_node(
        &mut self,
        key: Key<W>,
        last: Option<Bit>,
    ) -> Option<Expansion<Conclusion<W>, Shared<AndNode<W>>>> {
        if let Some(shared) = self.known.and_nodes.read(&key, Arc::clone) {
            return Some(Expansion::Open(shared));
        }
        let mut node = self.board.expand_defender(key.aim)?;
        Some(match node.conclude(self.board.grid, &key.stones, key.aim.attacker, last) {
            Some(conclusion) => Expansion::Proved(conclusion),
            None => Expansion::Open(self.known.and_nodes.share(key, node)),
        })
    }

    /// Counts a node. False if it is time to return to the root, or to stop.
    #[inline]
    fn spend_node(&mut self) -> bool {
        self.budget.spent() < self.return_at && self.budget.spend(1)
    }

    /// Searches after a move or a pass, and tells how many nodes that took, the move included.
    #[inline]
    fn below<T>(&mut self, cell: Option<Bit>, search: impl FnOnce(&mut Self) -> T) -> (T, u32) {
        let before = self.budget.spent();
        self.board.play(cell);
        let outcome = search(self);
        self.board.undo(cell);
        let work = self.budget.spent() - before + 1;
        (outcome, work as u32)
    }
}
