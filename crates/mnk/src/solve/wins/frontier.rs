//! How far an unfinished proof has come. It follows the attacker's cheapest moves, without the search's bias.

use super::{
    and_node::Stage,
    cache::lock,
    children::Child,
    knowledge::{Key, Knowledge},
};
use crate::{
    Cell,
    proof::parts::Answer,
    solve::{
        aim::Aim,
        bitboard::{Bit, Position, resized, with},
    },
};

/// A move that is not proved yet may still be given up. So this share of the work on it is expected again.
const RISK: f32 = 0.25;

#[derive(Default)]
pub(crate) struct Frontier {
    /// Whether any reply has its answer.
    has_begun: bool,
    /// The nodes that have gone into the root, and those that are still expected.
    work: f32,
    left: f32,
    pub(crate) open: Vec<OpenPosition>,
}

impl Frontier {
    pub(crate) fn share_done(&self) -> Option<f32> {
        self.has_begun.then(|| self.work / (self.work + self.left).max(1.0))
    }
}

/// What the walk needs of an AND node.
struct Listed {
    open: Vec<Child>,
    work: u32,
    /// How many replies have an answer that is no mirror image.
    answered: usize,
}

/// A position that the attacker, moving first, has still to win.
#[doc(hidden)]
pub struct OpenPosition {
    /// The moves that lead to it.
    pub moves: Vec<Cell>,
    /// The nodes that it is still expected to take, and those that it has taken.
    pub cost: f32,
    pub work: u64,
}

/// Looks into every position whose cost is above `grain`, unless it is lent.
pub(super) fn of<const W: usize>(
    known: &Knowledge<W>,
    root: &Position,
    aim: Aim,
    grain: f32,
) -> Frontier {
    let mut walk = Walk { known, grain, path: Vec::new(), frontier: Frontier::default() };
    let key = Key { stones: resized(&root.stones), aim };
    if root.to_move == aim.attacker {
        walk.or_node(key);
    } else {
        walk.and_node(key);
    }
    walk.frontier
}

struct Walk<'a, const W: usize> {
    known: &'a Knowledge<W>,
    grain: f32,
    path: Vec<Cell>,
    frontier: Frontier,
}

/// Each step tells whether it has split its position into replies. It cannot until the search has listed
/// them.
impl<const W: usize> Walk<'_, W> {
    fn or_node(&mut self, key: Key<W>) -> bool {
        let Some(cell) = self.cheapest_move(&key) else { return false };
        let stones = with(&key.stones, key.aim.attacker, cell);
        self.path.push(self.known.grid.layout.cell(cell));
        let is_split = self.and_node(Key { stones, aim: key.aim.after_move() });
        self.path.pop();
        is_split
    }

    fn and_node(&mut self, key: Key<W>) -> bool {
        let Some(Listed { open, work, answered }) = self.listed_replies(&key) else { return false };
        self.frontier.has_begun |= answered > 0;
        self.frontier.work = self.frontier.work.max(work as f32);

        // The costs of untried replies are far too low where the answered ones were hard.
        let open_work: f32 = open.iter().map(|reply| reply.work as f32).sum();
        let usual_work = (work as f32 - open_work) / (answered + open.len()) as f32;
        for reply in open {
            let cell = reply.cell().expect("the pass has been answered");
            let stones = with(&key.stones, key.aim.defender(), cell);
            let next = Key { stones, aim: key.aim.after_move() };
            self.path.push(self.known.grid.layout.cell(cell));
            let is_split = reply.cost > self.grain && reply.threads == 0 && self.or_node(next);
            self.frontier.left += RISK * reply.work as f32;
            if !is_split {
                self.frontier.left += reply.cost.max(usual_work);
                let (moves, work) = (self.path.clone(), reply.work.into());
                self.frontier.open.push(OpenPosition { moves, cost: reply.cost, work });
            }
            self.path.pop();
        }
        true
    }

    fn cheapest_move(&self, key: &Key<W>) -> Option<Bit> {
        let node = self.known.or_nodes.read(key, Clone::clone)?;
        let node = lock(&node);
        node.children.iter().min_by_key(|child| child.cost_order())?.cell()
    }

    /// `None` until the pass is answered.
    fn listed_replies(&self, key: &Key<W>) -> Option<Listed> {
        let node = self.known.and_nodes.read(key, Clone::clone)?;
        let node = lock(&node);
        let Stage::Replies(refutations) = &node.stage else { return None };
        let answered = refutations.answers().filter(|it| !matches!(it, Answer::Mirror)).count();
        Some(Listed { open: node.children.to_vec(), work: node.children.work(), answered })
    }
}
