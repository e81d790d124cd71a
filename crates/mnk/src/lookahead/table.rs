//! The look-ahead's table of positions, by hash. Threads share it without locks.
//!
//! An entry's bits, from the highest, are
//! `best: 17 | is_floor | is_ceiling | age: 3 | doubt: 3 | depth: 9 | evaluation: 14 | score: 16`.

use crate::{
    search::{Slot, prefetch, try_allocate},
    tactics::Point,
};

/// Depths are kept in this many parts of a ply.
const DEPTH_UNIT: f32 = 8.0;
const DEPTHS: u64 = 1 << 9;
const DOUBT_UNIT: f32 = 2.5;
const DOUBTS: u64 = 1 << 3;
const AGES: u64 = 1 << 3;

/// When entries compete, one of an earlier search counts as this much less deep.
const STALE_DEPTH: i64 = 4 * DEPTH_UNIT as i64;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) best: Point,
    pub(super) score: i32,
    /// The judge's own opinion, without a search.
    pub(super) evaluation: i32,
    /// The policy's [doubt](super::knobs::Prospect::doubt), roughly, if there is a best move.
    pub(super) doubt: f32,
    pub(super) depth: f32,
    /// Whether the true score is at least this one, and whether it is at most this one.
    pub(super) is_floor: bool,
    pub(super) is_ceiling: bool,
}

impl Entry {
    /// For a position that was only evaluated. Its score is no ceiling until the fours have been searched.
    #[inline]
    pub(super) fn of_leaf(evaluation: i32, score: i32) -> Entry {
        let best = Point::NONE;
        Entry { best, score, evaluation, doubt: 0.0, depth: 0.0, is_floor: true, is_ceiling: false }
    }

    #[inline]
    pub(super) fn lacks_fours(&self) -> bool {
        self.depth == 0.0 && !self.is_ceiling
    }

    /// Whether it tells on which side of `score` the true one is.
    #[inline]
    pub(super) fn bounds(&self, score: i32) -> bool {
        if self.score >= score { self.is_floor } else { self.is_ceiling }
    }
}

/// Two slots in one cache line. A new entry takes that of its position, or else the shallower.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

#[derive(Default)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    /// Counts the searches, so that old entries give way to new ones.
    age: u64,
}

impl Table {
    /// Readies the table for a search of about `nodes` nodes. It grows as needed, within `memory`.
    pub(crate) fn prepare(&mut self, nodes: u64, memory: usize) {
        let most = 1 << (memory / size_of::<Bucket>()).max(1).ilog2();
        let wanted = (nodes.min(1 << 24) as usize / 2).max(512).next_power_of_two().min(most);
        if !(wanted..=most).contains(&self.buckets.len()) {
            self.buckets = Vec::new();
            self.buckets = try_allocate(wanted).unwrap_or_else(|| vec![Bucket::default()]);
        }
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[Slot; 2] {
        &self.buckets[hash as usize & (self.buckets.len() - 1)].0
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        let [first, second] = self.bucket(hash);
        let (first, second) = (first.load(), second.load());
        let (stored_hash, data) = std::hint::select_unpredictable(first.0 == hash, first, second);
        (stored_hash == hash).then(|| Entry {
            best: Point((data >> 47) as u32),
            is_floor: data >> 46 & 1 == 1,
            is_ceiling: data >> 45 & 1 == 1,
            doubt: ((data >> 39) % DOUBTS) as i32 as f32 / DOUBT_UNIT,
            depth: ((data >> 30) % DEPTHS) as i32 as f32 / DEPTH_UNIT,
            evaluation: (data as i32) << 2 >> 18,
            score: (data as i16).into(),
        })
    }

    #[inline]
    pub(super) fn put(&self, hash: u64, entry: Entry) {
        let bucket = self.bucket(hash);
        let worth = |slot: &Slot| {
            let (stored_hash, data) = slot.load();
            let is_stale = (data >> 42) % AGES != self.age;
            let depth = ((data >> 30) % DEPTHS) as i64 - STALE_DEPTH * i64::from(is_stale);
            if stored_hash == hash { i64::MIN } else { depth }
        };
        let slot = &bucket[usize::from(worth(&bucket[1]) < worth(&bucket[0]))];
        let depth = u64::from((entry.depth * DEPTH_UNIT + 0.99) as u16).min(DEPTHS - 1);
        let doubt = u64::from((entry.doubt * DOUBT_UNIT + 0.5) as u8).min(DOUBTS - 1);
        let data = u64::from(entry.best.0) << 47
            | u64::from(entry.is_floor) << 46
            | u64::from(entry.is_ceiling) << 45
            | self.age << 42
            | doubt << 39
            | depth << 30
            | (entry.evaluation as u64 & 0x3fff) << 16
            | u64::from(entry.score as u16);
        slot.store(hash, data);
    }
}
