//! The look-ahead's table of positions, by hash. Threads share it without locks: each entry's check
//! word is its hash XOR its data, so a torn entry does not match.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{search::prefetch, tactics::Point};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) best: Point,
    pub(super) score: i32,
    pub(super) depth: f32,
    /// Whether the true score is at least this one, and whether it is at most this one.
    pub(super) is_floor: bool,
    pub(super) is_ceiling: bool,
}

impl Entry {
    /// Whether it tells on which side of `score` the true one is.
    #[inline]
    pub(super) fn bounds(&self, score: i32) -> bool {
        if self.score >= score { self.is_floor } else { self.is_ceiling }
    }
}

#[derive(Default)]
pub(crate) struct Table {
    slots: Vec<[AtomicU64; 2]>,
    /// Counts the searches, so that old entries give way to new ones.
    age: u8,
}

impl Table {
    /// Readies the table for a search of about `nodes` nodes. It grows as needed, within `memory`.
    pub(crate) fn prepare(&mut self, nodes: u64, memory: usize) {
        let most = 1 << (memory / 16).max(1).ilog2();
        let wanted = (nodes.min(1 << 24) as usize).max(1024).next_power_of_two().min(most);
        if !(wanted..=most).contains(&self.slots.len()) {
            self.slots = Vec::new();
            self.slots.resize_with(wanted, Default::default);
        }
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    fn slot(&self, hash: u64) -> &[AtomicU64; 2] {
        &self.slots[hash as usize & (self.slots.len() - 1)]
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(self.slot(hash));
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        let [check, data] = self.slot(hash).each_ref().map(|word| word.load(Relaxed));
        (check ^ data == hash).then(|| Entry {
            best: Point((data >> 42) as u32),
            is_floor: data >> 41 & 1 == 1,
            is_ceiling: data >> 40 & 1 == 1,
            depth: f32::from((data >> 16) as i16) / 8.0,
            score: (data as i16).into(),
        })
    }

    #[inline]
    pub(super) fn put(&self, hash: u64, entry: Entry) {
        let ([check, data], depth) = (self.slot(hash), (entry.depth * 8.0).ceil() as i16);
        let old = data.load(Relaxed);
        if (old >> 32) as u8 == self.age && (old >> 16) as i16 > depth + 24 {
            return;
        }
        let bounds = u64::from(entry.is_floor) << 1 | u64::from(entry.is_ceiling);
        let new = u64::from(entry.best.0) << 42
            | bounds << 40
            | u64::from(self.age) << 32
            | u64::from(depth as u16) << 16
            | u64::from(entry.score as u16);
        data.store(new, Relaxed);
        check.store(new ^ hash, Relaxed);
    }
}
