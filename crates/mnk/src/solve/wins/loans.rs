//! Replies that another machine is working on. Each counts as if a thread were below it.

use super::{
    and_node::AndNode,
    cache::lock,
    frontier::OpenPosition,
    knowledge::{Key, Knowledge, Shared},
};
use crate::solve::{
    aim::Aim,
    bitboard::{Bit, Position, resized},
};

#[derive(Default)]
pub(super) struct Loans<const W: usize>(Vec<(Shared<AndNode<W>>, Bit)>);

impl<const W: usize> Loans<W> {
    /// Takes back the earlier loans, and makes these. Their moves begin at `start`, and end with the reply.
    pub(super) fn replace(
        &mut self,
        known: &Knowledge<W>,
        start: &Position,
        lent: &[OpenPosition],
    ) {
        for (node, reply) in self.0.drain(..) {
            if let Some(child) = lock(&node).children.of(Some(reply)) {
                child.threads -= 1;
            }
        }
        self.0.extend(lent.iter().filter_map(|open| lend(known, start, open)));
    }
}

/// `None` if the search has no such open reply.
fn lend<const W: usize>(
    known: &Knowledge<W>,
    start: &Position,
    open: &OpenPosition,
) -> Option<(Shared<AndNode<W>>, Bit)> {
    let layout = known.grid.layout;
    let (&reply, before) = open.moves.split_last()?;
    let reply = layout.bit(reply);
    let mut position = start.clone();
    before.iter().for_each(|&cell| position.play(layout.bit(cell)));
    let aim = Aim::any(position.to_move.opponent());
    let key = Key { stones: resized(&position.stones), aim };
    let node = known.and_nodes.read(&key, Clone::clone)?;
    lock(&node).children.of(Some(reply)).map(|child| {
        child.threads += 1;
        child.cost = open.cost;
    })?;
    Some((node, reply))
}
