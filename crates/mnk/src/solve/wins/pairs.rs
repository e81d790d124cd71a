//! Pairs of empty cells, of which the attacker takes one when the defender takes the other.

use std::ops::Deref;

use crate::{
    proof::pairs::MOST_PAIRS,
    solve::bitboard::{Bit, Bits, Grid, Stones, Windows},
};

/// Two bits, the lower first.
pub(super) type Pair = [u16; 2];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Pairs {
    list: [Pair; MOST_PAIRS],
    length: u8,
}

impl Pairs {
    /// These and some more; `None` if they are too many.
    #[inline]
    pub(super) fn with(mut self, more: &[Pair]) -> Option<Pairs> {
        for pair in more {
            *self.list.get_mut(usize::from(self.length))? = *pair;
            self.length += 1;
        }
        Some(self)
    }

    #[inline]
    pub(super) fn includes(&self, others: &[Pair]) -> bool {
        others.iter().all(|pair| self.contains(pair))
    }

    #[inline]
    pub(super) fn cells<const W: usize>(&self) -> Bits<W> {
        self.as_flattened().iter().copied().map(Bit::from).collect()
    }

    /// The windows that hold a whole pair. The defender can fill none of them.
    #[inline]
    pub(super) fn covered<const W: usize>(&self, grid: &Grid<W>) -> Windows<W> {
        let through_both = |&[a, b]: &Pair| grid.through(a.into()).and(grid.through(b.into()));
        self.iter().map(through_both).fold(Windows::NONE, Windows::or)
    }

    /// Whether each pair is empty, or holds a stone of each player.
    #[inline]
    pub(super) fn are_empty_or_split<const W: usize>(&self, [one, two]: &Stones<W>) -> bool {
        self.iter().all(|pair| {
            let [a, b] = pair.map(Bit::from);
            one.has(a) == two.has(b) && two.has(a) == one.has(b)
        })
    }

    /// The `stones` with each pair empty, or split in one of the two ways.
    pub(super) fn outcomes<const W: usize>(
        &self,
        stones: Stones<W>,
    ) -> impl Iterator<Item = Stones<W>> {
        (0..3_usize.pow(self.length.into())).map(move |mut number| {
            let mut outcome = stones;
            for pair in self.iter() {
                if let Some(first) = (number % 3).checked_sub(1) {
                    outcome[first].insert(pair[0].into());
                    outcome[1 - first].insert(pair[1].into());
                }
                number /= 3;
            }
            outcome
        })
    }
}

impl Deref for Pairs {
    type Target = [Pair];

    #[inline]
    fn deref(&self) -> &[Pair] {
        &self.list[..self.length.into()]
    }
}
