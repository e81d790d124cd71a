//! The table of positions. It holds full keys, grows as it fills, and is shared without locks.
//!
//! An entry is `3 + 3W` words: a head, the hash, the two numbers, the stones and the moves. A
//! writer makes the head's version odd while it writes, and a reader that sees the head change
//! treats the entry as missing. Losing an entry costs time, never truth.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

use super::{bits::Bits, goal::Numbers, position::Key};
use crate::{search::prefetch, tactics::mix};

#[derive(Clone, Copy)]
pub(super) struct Entry<const W: usize> {
    pub(super) numbers: Numbers,
    /// How many nodes have been spent on it.
    pub(super) work: u32,
    /// In the key's frame: the moves to search, or once the mover has succeeded, the move that did.
    pub(super) moves: Bits<W>,
}

/// How many slots a key may land in.
const PROBES: usize = 4;

// The head is `work: 28 | tag: 16 | version: 20`, and 0 in a slot that was never used.
const VERSION_MASK: u64 = (1 << 20) - 1;
const TAG_SHIFT: u32 = 20;
const WORK_SHIFT: u32 = 36;

pub(super) struct Table<const W: usize> {
    words: Vec<AtomicU64>,
    slots: usize,
    most_slots: usize,
}

impl<const W: usize> Table<W> {
    const STRIDE: usize = 3 + 3 * W;

    /// A small table that may grow to `bytes`, the old one included while it does.
    pub(super) fn new(bytes: usize) -> Self {
        let most_slots = (bytes / 5 * 4 / (8 * Self::STRIDE)).max(1);
        // Each step is a factor of four, and the last lands on the limit.
        let slots = std::iter::successors(Some(most_slots), |slots| {
            (*slots > 2048).then(|| slots.div_ceil(4))
        })
        .last()
        .unwrap_or(1);
        Table {
            words: (0..(slots + PROBES) * Self::STRIDE).map(|_| AtomicU64::new(0)).collect(),
            slots,
            most_slots,
        }
    }

    /// How many entries fit before the table should grow; `None` if it cannot.
    pub(super) fn room(&self) -> Option<u64> {
        (self.slots < self.most_slots).then_some(self.slots as u64 / 2)
    }

    pub(super) fn grow(&mut self) {
        let slots = self.most_slots.min(4 * self.slots);
        let (mut words, length) = (Vec::new(), (slots + PROBES) * Self::STRIDE);
        if words.try_reserve_exact(length).is_err() {
            self.most_slots = self.slots;
            return;
        }
        words.resize_with(length, || AtomicU64::new(0));
        let old = std::mem::replace(&mut self.words, words);
        self.slots = slots;
        for entry in old.chunks(Self::STRIDE).filter(|entry| entry[0].load(Relaxed) != 0) {
            if let Some(slot) =
                self.bucket(entry[1].load(Relaxed)).find(|slot| slot[0].load(Relaxed) == 0)
            {
                slot.iter().zip(entry).for_each(|(new, old)| new.store(old.load(Relaxed), Relaxed));
            }
        }
    }

    /// The entries that took `least` work or more, as words.
    pub(super) fn large_entries(&self, least: u32) -> impl Iterator<Item = u64> {
        let is_large =
            move |slot: &&[AtomicU64]| slot[0].load(Relaxed) >> WORK_SHIFT >= least.into();
        self.words.chunks(Self::STRIDE).filter(is_large).flatten().map(|word| word.load(Relaxed))
    }

    /// Takes such words back, and tells how many entries they were. `cells` are the board's.
    pub(super) fn restore(&mut self, words: &[u64], cells: Bits<W>) -> u64 {
        let count = (words.len() / Self::STRIDE) as u64;
        while self.room().is_some_and(|room| room < count) {
            self.grow();
        }
        for entry in words.chunks_exact(Self::STRIDE) {
            let bits =
                |place: usize| Bits::<W>(std::array::from_fn(|at| entry[3 + place * W + at]));
            let Numbers { succeed, fail } = Numbers::from_bits(entry[2]);
            let is_solved = succeed == 0.0 || fail == 0.0;
            let is_sane = !(bits(2) - (cells - bits(0) - bits(1))).any()
                && (is_solved || succeed > 0.0 && fail > 0.0 && (succeed + fail).is_finite());
            let free = self.bucket(entry[1]).find(|slot| slot[0].load(Relaxed) == 0);
            for (stored, &word) in free.filter(|_| is_sane).into_iter().flatten().zip(entry) {
                stored.store(word, Relaxed);
            }
        }
        count
    }

    #[inline]
    fn hash(key: &Key<W>, tag: u16) -> u64 {
        // The least of several hashes is small, so it is spread again.
        (key.hash ^ mix(tag.into())).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline]
    fn start(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots as u128) >> 64) as usize * Self::STRIDE
    }

    #[inline]
    fn bucket(&self, hash: u64) -> impl Iterator<Item = &[AtomicU64]> {
        self.words[self.start(hash)..][..PROBES * Self::STRIDE].chunks_exact(Self::STRIDE)
    }

    /// Starts to fetch a key's slots from memory, so that several fetches overlap.
    #[inline]
    pub(super) fn prefetch(&self, key: &Key<W>, tag: u16) {
        prefetch(self.words.as_ptr().wrapping_add(self.start(Self::hash(key, tag))));
    }

    #[inline]
    fn holds(slot: &[AtomicU64], head: u64, hash: u64, key: &Key<W>, tag: u16) -> bool {
        let stones = key.stones.iter().flat_map(|bits| bits.0);
        slot[1].load(Relaxed) == hash
            && (head >> TAG_SHIFT) as u16 == tag
            && stones.zip(&slot[3..]).all(|(word, stored)| word == stored.load(Relaxed))
    }

    #[inline]
    pub(super) fn get(&self, key: &Key<W>, tag: u16) -> Option<Entry<W>> {
        let hash = Self::hash(key, tag);
        for slot in self.bucket(hash) {
            let head = slot[0].load(Acquire);
            if head == 0 {
                break;
            }
            if Self::holds(slot, head, hash, key, tag) {
                let entry = Entry {
                    numbers: Numbers::from_bits(slot[2].load(Relaxed)),
                    work: (head >> WORK_SHIFT) as u32,
                    moves: Bits(std::array::from_fn(|word| slot[3 + 2 * W + word].load(Relaxed))),
                };
                fence(Acquire);
                return (head & 1 == 0 && slot[0].load(Relaxed) == head).then_some(entry);
            }
        }
        None
    }

    /// Stores an entry, in place of the one that took the least work if no slot is free. A solved
    /// position is never put back to unsolved.
    #[inline]
    pub(super) fn put(&self, key: &Key<W>, tag: u16, entry: Entry<W>) {
        let hash = Self::hash(key, tag);
        let mut victim: Option<(&[AtomicU64], u64)> = None;
        for slot in self.bucket(hash) {
            let head = slot[0].load(Acquire);
            if head == 0 || Self::holds(slot, head, hash, key, tag) {
                if head != 0 && Numbers::from_bits(slot[2].load(Relaxed)).is_solved() {
                    return;
                }
                victim = Some((slot, head));
                break;
            }
            if victim.is_none_or(|(_, least)| head < least) {
                victim = Some((slot, head));
            }
        }
        let Some((slot, head)) = victim else { return };
        if head & 1 == 1 || slot[0].compare_exchange(head, head | 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let words = [hash, entry.numbers.to_bits()]
            .into_iter()
            .chain(key.stones[0].0)
            .chain(key.stones[1].0)
            .chain(entry.moves.0);
        slot[1..].iter().zip(words).for_each(|(stored, word)| stored.store(word, Relaxed));
        let work = u64::from(entry.work).clamp(1, (1 << 28) - 1);
        slot[0].store(
            work << WORK_SHIFT | u64::from(tag) << TAG_SHIFT | (head + 2) & VERSION_MASK,
            Release,
        );
    }
}
