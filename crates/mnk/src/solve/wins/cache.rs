//! A map that threads share, and that forgets what took the least work when it is full.
//!
//! Most of what a search stores is never needed again. So the map takes more room only to keep what took some work.

use std::{
    hash::{BuildHasher, Hash},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 32;

/// A search needs some room to get anywhere.
const LEAST_BYTES: usize = 1 << 19;

/// The room that it has at first, if it may have so much.
const FIRST_BYTES: usize = 32 << 20;

/// It would rather grow than forget what took this many nodes.
const PRECIOUS_WORK: u32 = 48;

pub(super) trait Cached {
    /// How many nodes it would take to find it again.
    fn work(&self) -> u32;

    /// About how much memory it takes, with its key and its place in the map.
    fn bytes(&self) -> usize;
}

pub(super) struct Cache<K, V> {
    shards: Vec<Mutex<Shard<K, V>>>,
    most_room: usize,
    /// How often a shard that could grow no more has freed a quarter of its room.
    shrinks: AtomicUsize,
}

struct Shard<K, V> {
    map: FxHashMap<K, V>,
    /// All that was added since the last count. Some of it may be gone.
    bytes: usize,
    room: usize,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Hash + Eq, V: Cached> Cache<K, V> {
    pub(super) fn new(bytes: usize) -> Self {
        let most_room = bytes.max(LEAST_BYTES) / SHARDS;
        let room = most_room.min(FIRST_BYTES / SHARDS);
        let empty = |_| Mutex::new(Shard { map: FxHashMap::default(), bytes: 0, room });
        Cache { shards: (0..SHARDS).map(empty).collect(), most_room, shrinks: 0.into() }
    }

    #[inline]
    fn shard(&self, key: &K) -> MutexGuard<'_, Shard<K, V>> {
        // The map itself goes by the lowest bits and the highest.
        lock(&self.shards[(FxBuildHasher.hash_one(key) >> 20) as usize % SHARDS])
    }

    #[inline]
    pub(super) fn read<T>(&self, key: &K, read: impl FnOnce(&V) -> T) -> Option<T> {
        self.shard(key).map.get(key).map(read)
    }

    /// Changes the key's value, which is `new` if there was none. The change adds about `bytes`.
    #[inline]
    pub(super) fn write<T>(
        &self,
        key: K,
        bytes: usize,
        new: impl FnOnce() -> V,
        change: impl FnOnce(&mut V) -> T,
    ) -> T {
        let mut shard = self.shard(&key);
        if shard.bytes > shard.room {
            self.shrinks.fetch_add(usize::from(shard.room == self.most_room), Relaxed);
            shard.make_room(self.most_room);
        }
        shard.bytes += bytes;
        change(shard.map.entry(key).or_insert_with(new))
    }

    /// How many times its room it has dropped.
    pub(super) fn turnovers(&self) -> usize {
        self.shrinks.load(Relaxed) / 4 / SHARDS
    }

    pub(super) fn remove(&self, key: &K) {
        self.shard(key).map.remove(key);
    }

    pub(super) fn for_each(&self, visit: &mut dyn FnMut(&K, &V)) {
        for shard in &self.shards {
            lock(shard).map.iter().for_each(|(key, value)| visit(key, value));
        }
    }
}

impl<K, V: Cached> Shard<K, V> {
    /// Keeps the values that took the most work, or grows.
    #[cold]
    fn make_room(&mut self, most_room: usize) {
        let sizes = self.map.values().map(|value| (value.work(), value.bytes())).collect();
        // Freeing a quarter at once keeps this rare.
        let (bytes, dropped_work) = fill(sizes, self.room / 4 * 3);
        match dropped_work {
            Some(work) if work >= PRECIOUS_WORK && self.room < most_room => {
                self.room = most_room.min(self.room / 2 * 3);
                return;
            }
            Some(work) => self.map.retain(|_, value| value.work() > work),
            None => {}
        }
        self.bytes = bytes;
    }
}

/// Takes the work and the bytes of each value. Going from the most work to the least, it tells how many
/// bytes fit, and the work of the first value that does not.
fn fill(mut sizes: Vec<(u32, usize)>, most_bytes: usize) -> (usize, Option<u32>) {
    sizes.sort_unstable();
    let mut total = 0;
    for (work, bytes) in sizes.into_iter().rev() {
        if total + bytes > most_bytes {
            return (total, Some(work));
        }
        total += bytes;
    }
    (total, None)
}
