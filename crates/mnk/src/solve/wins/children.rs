//! The moves of an open position that have still to be proved or answered.

use std::ops::{Deref, DerefMut};

use super::cost_model::CostModel;
use crate::solve::bitboard::Bit;

/// In place of a cell. Children are many, so each is kept small.
const NO_CELL: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Child {
    cell: u16,
    /// How many threads are at work below it.
    pub(super) threads: u16,
    /// How many more nodes its proof is expected to take. It is infinite once the child has failed.
    pub(super) cost: f32,
    /// How many it has taken.
    pub(super) work: u32,
    /// The less likely an attacker's move is, the sooner the search turns from it. This is 1 or more.
    pub(super) handicap: f32,
}

impl Child {
    #[inline]
    pub(super) fn new(cell: Bit, cost: f32) -> Child {
        Child { cell: cell.into(), ..Child::unlisted(cost) }
    }

    #[inline]
    pub(super) fn with_handicap(self, handicap: f32) -> Child {
        Child { handicap, ..self }
    }

    /// The defender's pass.
    pub(super) fn pass() -> Child {
        Child::unlisted(0.0)
    }

    /// Stands for all the attacker's moves that are not listed yet, at the cost of the cheapest.
    pub(super) fn unlisted(cost: f32) -> Child {
        Child { cell: NO_CELL, threads: 0, cost, work: 0, handicap: 1.0 }
    }

    /// `None` for the pass and for the unlisted moves.
    #[inline]
    pub(super) fn cell(&self) -> Option<Bit> {
        (self.cell != NO_CELL).then(|| self.cell.into())
    }

    /// What its cost is multiplied by, where moves are compared.
    #[inline]
    pub(super) fn cost_factor(&self, model: &CostModel) -> f32 {
        1.0 + model.handicapped_cost * (self.handicap - 1.0)
    }

    /// Orders by cost. The bits of a float that is not negative have its order.
    #[inline]
    pub(super) fn cost_order(&self) -> u32 {
        debug_assert!(self.cost >= 0.0);
        self.cost.to_bits()
    }
}

#[derive(Default)]
pub(super) struct Children {
    list: Vec<Child>,
    work: u32,
}

impl Children {
    pub(super) fn new(list: Vec<Child>) -> Children {
        Children { list, work: 0 }
    }

    /// The nodes that have gone into them, those that have left the list included.
    #[inline]
    pub(super) fn work(&self) -> u32 {
        self.work
    }

    /// Takes the list of the others, and keeps its own work.
    pub(super) fn replace_list(&mut self, others: Children) {
        self.list = others.list;
    }

    /// The child of a move, unless it has left the list.
    #[inline]
    pub(super) fn of(&mut self, cell: Option<Bit>) -> Option<&mut Child> {
        self.list.iter_mut().find(|child| child.cell() == cell)
    }

    /// Notes that a thread goes below a child.
    #[inline]
    pub(super) fn enter(&mut self, place: usize) {
        self.list[place].threads += 1;
    }

    /// Notes that it is back, with the cost that is left. Another thread may have settled the child in the
    /// meantime: it is then gone, or has failed and stays so.
    #[inline]
    pub(super) fn leave(&mut self, cell: Option<Bit>, cost: f32, work: u32) {
        self.work = self.work.saturating_add(work);
        let Some(child) = self.of(cell) else { return };
        child.threads -= 1;
        child.work = child.work.saturating_add(work);
        if child.cost.is_finite() {
            child.cost = cost;
        }
    }
}

impl Deref for Children {
    type Target = Vec<Child>;

    #[inline]
    fn deref(&self) -> &Vec<Child> {
        &self.list
    }
}

impl DerefMut for Children {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<Child> {
        &mut self.list
    }
}
