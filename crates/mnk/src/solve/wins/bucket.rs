//! The lemmas that have the same stones of the same attacker.
//!
//! Early in a game there are thousands, and each answers positions in many branches. So each has a summary beside
//! it, which rules most of them out at a glance.

use std::sync::Arc;

use super::{cache::Cached, lemma::Lemma};
use crate::solve::bitboard::{Bit, Bits};

const MOST_LEMMAS: usize = 4096;

/// What a lemma takes on average besides its own size, in bytes.
const OVERHEAD: usize = 50;

/// The lemma with the smallest zone comes first, since it leaves the fewest replies open.
#[derive(Default)]
pub(super) struct Bucket<const W: usize>(Vec<Entry<W>>);

struct Entry<const W: usize> {
    /// Where the defender may have no stone, and where they must have one.
    barred: Bits<W>,
    needed: Bits<W>,
    cell: Bit,
    lemma: Arc<Lemma<W>>,
}

impl<const W: usize> Bucket<W> {
    pub(super) const LEMMA_BYTES: usize = size_of::<Entry<W>>() + size_of::<Lemma<W>>() + OVERHEAD;

    pub(super) fn add(&mut self, lemma: Arc<Lemma<W>>) {
        let [barred, needed] = lemma.barred_and_needed();
        let size = |entry: &Entry<W>| (entry.barred | entry.needed).count();
        let entry = Entry { barred, needed, cell: lemma.strategy.cell, lemma };
        let place = self.0.partition_point(|other| size(other) < size(&entry));
        // Most buckets never get a second lemma.
        self.0.reserve_exact(usize::from(self.0.is_empty()));
        self.0.insert(place, entry);
        self.0.truncate(MOST_LEMMAS);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Arc<Lemma<W>>> {
        self.0.iter().map(|entry| &entry.lemma)
    }

    /// Those that may hold against the `defending` stones, after at most one of the `replies`.
    #[inline]
    pub(super) fn candidates(
        &self,
        defending: Bits<W>,
        replies: Bits<W>,
    ) -> impl Iterator<Item = &Arc<Lemma<W>>> {
        let within_reach = defending | replies;
        let may_hold =
            move |it: &&Entry<W>| !((it.barred & defending) | (it.needed - within_reach)).any();
        self.0.iter().filter(may_hold).map(|entry| &entry.lemma)
    }

    /// Each lemma's move, and how many of the defender's stones, by being there or not, keep it from holding.
    #[inline]
    pub(super) fn moves(&self, defending: Bits<W>) -> impl Iterator<Item = (Bit, usize)> {
        let spoilers = move |it: &Entry<W>| (it.barred & defending) | (it.needed - defending);
        self.0.iter().map(move |entry| (entry.cell, spoilers(entry).iter().count()))
    }
}

impl<const W: usize> Cached for Bucket<W> {
    fn work(&self) -> u32 {
        self.iter().map(|lemma| lemma.strategy.work).max().unwrap_or(0)
    }

    fn bytes(&self) -> usize {
        self.0.len() * Self::LEMMA_BYTES
    }
}
