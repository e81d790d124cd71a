//! What is known about the scores of positions. All threads share it, without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::word::Word;
use crate::search::{prefer_huge_pages, prefetch};

/// 96 bits of a hash of a position, in the first word and the upper half of the second.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Hash)]
pub(super) struct Key([u64; 2]);

impl Key {
    #[inline(always)]
    pub(super) fn new<B: Word>([a, b]: [B; 2]) -> Key {
        let mix = |word: u64, factor: u64| {
            let product = u128::from(word) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        let [mut low, mut high] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344_u64];
        // Each line can be undone, so a board of one word loses nothing until the cut to 96 bits.
        for (a, b) in a.parts().zip(b.parts()) {
            (low, high) = (low ^ a, high ^ b);
            high ^= mix(low, 0x9e37_79b9_7f4a_7c15);
            low ^= mix(high, 0xd6e8_feb8_6659_fd93);
        }
        Key([low, high & !DATA])
    }

    /// Its place among `count` of them.
    #[inline(always)]
    pub(super) fn place(self, count: usize) -> usize {
        ((u128::from(self.0[0]) * count as u128) >> 64) as usize
    }
}

const DATA: u64 = u32::MAX as u64;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) at_least: i32,
    pub(super) at_most: i32,
    /// The column of the move that gave the lower bound.
    pub(super) column: Option<u32>,
    /// The logarithm to base 4 of the nodes that it took.
    pub(super) work: u32,
}

impl Entry {
    #[inline(always)]
    fn to_bits(self) -> u64 {
        let bounds = ((self.at_least + 1023) << 11 | (1023 - self.at_most)) as u32;
        u64::from(self.work << 28 | self.column.map_or(0, |it| it + 1) << 22 | bounds)
    }

    /// No bits are the widest bounds.
    #[inline(always)]
    fn from_bits(bits: u32) -> Entry {
        Entry {
            at_least: (bits >> 11 & 2047) as i32 - 1023,
            at_most: 1023 - (bits & 2047) as i32,
            column: (bits >> 22 & 63).checked_sub(1),
            work: bits >> 28,
        }
    }
}

/// A line of the cache. A slot's first word is stored XOR its second, so a torn one matches no key.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
}

impl Table {
    pub(super) fn new(memory: usize) -> Table {
        // While it grows, the old one is there too.
        let most_buckets = (memory / 5 * 4 / size_of::<Bucket>()).max(1);
        Table::with(most_buckets.min(256), most_buckets)
    }

    fn with(count: usize, most_buckets: usize) -> Table {
        let mut buckets = Vec::with_capacity(count);
        prefer_huge_pages(&buckets);
        buckets.resize_with(count, Bucket::default);
        Table { buckets, most_buckets }
    }

    /// How many entries fit, unless it cannot grow any more.
    pub(super) fn room(&self) -> Option<u64> {
        (self.buckets.len() < self.most_buckets).then_some(4 * self.buckets.len() as u64)
    }

    pub(super) fn grow(&mut self) {
        let (count, most) = (4 * self.buckets.len(), self.most_buckets);
        let old =
            std::mem::replace(self, Table::with(if 4 * count > most { most } else { count }, most));
        for [check, data] in
            old.buckets.into_iter().flat_map(|it| it.0.map(|slot| slot.map(AtomicU64::into_inner)))
        {
            if data != 0 {
                self.put(Key([check ^ data, data & !DATA]), Entry::from_bits(data as u32));
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[key.place(self.buckets.len())]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Entry {
        let mut found = 0;
        for slot in &self.bucket(key).0 {
            let [check, data] = [slot[0].load(Relaxed), slot[1].load(Relaxed)];
            let is_match = (check ^ data ^ key.0[0]) | (data ^ key.0[1]) >> 32 == 0;
            found = std::hint::select_unpredictable(is_match, data, found);
        }
        Entry::from_bits(found as u32)
    }

    /// Takes the place of the position's own entry, or else of the one that took least work.
    #[inline(always)]
    pub(super) fn put(&self, key: Key, entry: Entry) {
        let (slots, mut least) = (&self.bucket(key).0, u64::MAX);
        for (place, slot) in slots.iter().enumerate() {
            let [check, data] = [slot[0].load(Relaxed), slot[1].load(Relaxed)];
            let worth =
                std::hint::select_unpredictable(check ^ data == key.0[0], 0, (data & DATA) + 1);
            least = least.min(worth << 2 | place as u64);
        }
        let ([check, data], bits) = (&slots[least as usize % 4], key.0[1] | entry.to_bits());
        check.store(key.0[0] ^ bits, Relaxed);
        data.store(bits, Relaxed);
    }
}
