//! All that the search for wins has learned, whatever its aim and its root were.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::{
    aim::Aim,
    cache::{Cache, Cached},
    lemma::{Lemma, Plan, size_of_replies, zone_of_move},
    node::{Attack, Defence, Key, Shared},
};
use crate::{
    Player,
    judgement::Network,
    lookahead::table::Table,
    proof::parts::{Answer, Replies},
    solve::{
        bits::{Bit, Bits},
        grid::{Grid, Stones},
    },
};

/// A position that took this many nodes is worth keeping.
pub(super) const LARGE_WORK: u32 = if cfg!(test) { 100 } else { 1000 };

/// How many lemmas a shelf holds, unless they are large.
const SHELF: usize = 24;

/// So many take a noticeable time to free.
const MANY_PLANS: usize = 50_000;

/// What a plan's replies take on average, with their place in a proof.
const REPLIES_BYTES: usize = 300;

/// The lemmas that have the same stones of the same hero, the latest last.
pub(super) type Shelf<const W: usize> = Vec<Arc<Lemma<W>>>;

pub(in crate::solve) struct Knowledge<'a, const W: usize> {
    pub(in crate::solve) grid: &'a Grid<W>,
    /// In place of the usual one, for training.
    pub(super) network: Option<&'a Network>,
    pub(super) lemmas: Cache<(Bits<W>, Player), Shelf<W>>,
    pub(super) attacks: Cache<Key<W>, Shared<Attack<W>>>,
    pub(super) defences: Cache<Key<W>, Shared<Defence<W>>>,
    /// The plans of the wins that were asked for and found.
    pub(super) whole: Mutex<Vec<Arc<Plan<W>>>>,
    /// The costs that earlier runs have noted.
    pub(super) noted: Mutex<FxHashMap<u64, f32>>,
    /// For looking ahead, once that is needed.
    table: OnceLock<Table>,
    table_bytes: usize,
    /// Each plan holds it, so they can be counted.
    token: Arc<()>,
    most_plans: usize,
    /// Whether plans must stay whole, for a proof.
    wants_proof: bool,
}

impl<const W: usize> Cached for Shelf<W> {
    fn work(&self) -> u32 {
        self.iter().map(|lemma| lemma.plan.work).max().unwrap_or(0)
    }

    fn bytes(&self) -> usize {
        self.len() * (size_of::<Lemma<W>>() + 100)
    }
}

impl<'a, const W: usize> Knowledge<'a, W> {
    pub(in crate::solve) fn new(grid: &'a Grid<W>, bytes: usize, proof_bytes: usize) -> Self {
        let wants_proof = proof_bytes > 0;
        let (bytes, plan_bytes) =
            if wants_proof { (bytes, proof_bytes) } else { (bytes / 2, bytes / 2) };
        Knowledge {
            grid,
            network: None,
            lemmas: Cache::new(bytes / 2),
            attacks: Cache::new(bytes / 16 * 3),
            defences: Cache::new(bytes / 16 * 3),
            whole: Mutex::default(),
            noted: Mutex::default(),
            table: OnceLock::new(),
            table_bytes: bytes / 8,
            token: Arc::default(),
            most_plans: plan_bytes / (size_of::<Plan<W>>() + REPLIES_BYTES),
            wants_proof,
        }
    }

    /// Freeing takes about a twentieth of the time that the search took, so after a long one nobody waits for it.
    pub(in crate::solve) fn discard(self) {
        if Arc::strong_count(&self.token) > MANY_PLANS {
            let held = (self.lemmas, self.attacks, self.defences, self.whole);
            // Where no thread can start, they are freed here.
            _ = std::thread::Builder::new().spawn(move || drop(held));
        }
    }

    pub(super) fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            let mut table = Table::default();
            table.prepare(1 << 19, self.table_bytes);
            table
        })
    }

    fn has_too_many_plans(&self) -> bool {
        Arc::strong_count(&self.token) > self.most_plans + 1
    }

    /// Whether a proof is wanted, and its plans have outgrown their memory.
    pub(in crate::solve) fn is_full(&self) -> bool {
        self.wants_proof && self.has_too_many_plans()
    }

    /// Looks at the lemmas that might hold in a position.
    #[inline]
    pub(super) fn shelf<T>(
        &self,
        stones: &Stones<W>,
        hero: Player,
        read: impl FnOnce(&Shelf<W>) -> T,
    ) -> Option<T> {
        self.lemmas.read(&(stones[hero.index()], hero), read)
    }

    /// A lemma that meets the aim in a position where the hero is to move.
    #[inline]
    pub(super) fn find(&self, stones: &Stones<W>, aim: Aim) -> Option<Arc<Lemma<W>>> {
        let holds = |lemma: &&Arc<Lemma<W>>| {
            aim.allows(lemma.aim) && lemma.zone_in(self.grid, stones).is_some()
        };
        self.shelf(stones, aim.hero, |shelf| shelf.iter().rev().find(holds).cloned())?
    }

    /// Makes a lemma of the hero's move on `cell`; `None` unless every reply has its answer. One that
    /// was read took no `work`.
    pub(super) fn learn(
        &self,
        stones: Stones<W>,
        hero: Player,
        cell: Bit,
        replies: &Replies<Arc<Lemma<W>>>,
        work: Option<u32>,
    ) -> Option<Arc<Lemma<W>>> {
        let zone = zone_of_move(self.grid, &stones, hero, cell, replies)?;
        let aim = Aim::of_replies(hero, replies, |lemma| lemma.aim);
        let (aim, [own, opposing]) = (Aim { plies: aim.plies + 1, ..aim }, aim.sides(&stones));
        let size = 1.0 + size_of_replies(replies);
        let (mut replies, work) =
            (replies.renamed(|cell| cell, |it| it.plan.clone()), work.unwrap_or(size as u32));
        if !self.wants_proof && self.has_too_many_plans() {
            // A line of play then stops at one of these replies.
            replies.listed.iter_mut().for_each(|(_, answer)| *answer = Answer::Cited);
        }
        let plan =
            Arc::new(Plan { stones, cell, replies, aim, size, work, _token: self.token.clone() });
        let lemma = Arc::new(Lemma { zone, cells: zone.cells(self.grid), opposing, aim, plan });
        self.lemmas.write((own, hero), size_of::<Lemma<W>>() + 100, Vec::new, |shelf| {
            if shelf.len() >= SHELF {
                let is_small = |lemma: &Arc<Lemma<W>>| lemma.plan.work < LARGE_WORK / 4;
                shelf.iter().position(is_small).map(|place| shelf.remove(place));
            }
            shelf.push(lemma.clone());
        });
        Some(lemma)
    }
}
