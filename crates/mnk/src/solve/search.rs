//! Depth-first proof-number search.
//!
//! [`Search::explore`] works on a position until it is solved or one of its [`Numbers`] reaches a
//! limit, and returns the numbers. A solved result is exact, whatever the table has lost and
//! whatever other threads do. The other numbers are estimates, which only steer the search.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{
    analysis::{Analyst, Finding},
    bits::{Bit, Bits},
    goal::{Goal, Numbers, Shortcuts},
    grid::Grid,
    meter::Meter,
    position::{Key, Position},
    question::Question,
    table::{Entry, Table},
};
use crate::search::{Clock, Halt};

/// The largest number of a position that is not solved.
const HUGE: f32 = 1e30;

/// A child is explored until it looks this much harder than the next, to spare switching between them.
const PATIENCE: f32 = 1.33;

/// A child in which another thread is at work counts as this much harder.
const CROWD_PENALTY: f32 = 4.0;

/// Only positions that took more nodes than this are worth telling other threads about, or can have
/// changed what the table knows about their siblings.
const LARGE_WORK: u32 = 8;

/// What all threads of a search share.
pub(super) struct Shared<'a, const W: usize> {
    pub(super) grid: &'a Grid<W>,
    pub(super) table: &'a Table<W>,
    pub(super) clock: &'a Clock<'a>,
    pub(super) shortcuts: Shortcuts,
    /// By hash, how many threads are inside a position. Empty when there is one thread.
    pub(super) crowds: &'a [AtomicU8],
}

struct Child<const W: usize> {
    /// The move, in the frame of its parent's key.
    index: Bit,
    key: Key<W>,
    numbers: Numbers,
}

/// Why a search is on its way back up.
enum Interrupt {
    Halt,
    /// Another thread has solved the position at this depth of the path.
    SolvedAt(usize),
}

/// One thread's search.
pub(super) struct Search<'a, const W: usize> {
    shared: &'a Shared<'a, W>,
    goal: Goal,
    position: Position<'a, W>,
    analyst: Analyst<'a, W>,
    /// The children of every position on the path.
    children: Vec<Child<W>>,
    path: Vec<Key<W>>,
    meter: Meter<'a>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub(super) fn new(
        shared: &'a Shared<'a, W>,
        goal: Goal,
        position: Position<'a, W>,
        meter: Meter<'a>,
    ) -> Self {
        let analyst = Analyst::new(shared.grid, shared.shortcuts);
        Search { shared, goal, position, analyst, children: Vec::new(), path: Vec::new(), meter }
    }

    /// Searches until the position is solved or the clock ends.
    pub(super) fn run(mut self) -> Option<Entry<W>> {
        loop {
            match self.explore(&self.position.key(), Numbers::UNLIMITED) {
                Ok(entry) if entry.numbers.is_solved() => return Some(entry),
                Err(Interrupt::Halt) => return None,
                _ => {}
            }
        }
    }

    /// Looks whether another thread has solved a position on the path.
    #[cold]
    fn look_up(&mut self) -> Result<(), Interrupt> {
        let is_solved = |key: &Key<W>| {
            self.shared
                .table
                .get(key, self.goal.tag())
                .is_some_and(|entry| entry.numbers.is_solved())
        };
        match self.path.iter().position(is_solved) {
            Some(depth) => Err(Interrupt::SolvedAt(depth)),
            None => Ok(()),
        }
    }

    fn explore(&mut self, key: &Key<W>, limits: Numbers) -> Result<Entry<W>, Interrupt> {
        if self.meter.is_due() {
            self.look_up()?;
        }
        if !self.meter.tick() {
            return Err(Interrupt::Halt);
        }
        let (table, tag, base) = (self.shared.table, self.goal.tag(), self.children.len());
        let mut entry = self.expand(key)?;
        if entry.numbers.is_solved() {
            return Ok(entry);
        }

        let crowd = self.crowd(key).filter(|_| entry.work > LARGE_WORK);
        crowd.map(|crowd| crowd.fetch_add(1, Relaxed));
        self.path.push(*key);
        let nodes_before = self.meter.nodes;
        let outcome = self.descend(key, base, limits, &mut entry);
        self.path.pop();
        crowd.map(|crowd| crowd.fetch_sub(1, Relaxed));
        self.children.truncate(base);

        entry.work =
            entry.work.saturating_add((self.meter.nodes - nodes_before + 1).min(1 << 30) as u32);
        table.put(key, tag, entry);
        match outcome {
            Err(Interrupt::SolvedAt(depth)) if depth == self.path.len() => {
                Ok(table.get(key, tag).unwrap_or(entry))
            }
            outcome => outcome.map(|()| entry),
        }
    }

    fn crowd(&self, key: &Key<W>) -> Option<&'a AtomicU8> {
        self.shared.crowds.get(key.hash as usize & self.shared.crowds.len().wrapping_sub(1))
    }

    /// Finds a position's entry, and unless that is solved, pushes its children.
    fn expand(&mut self, key: &Key<W>) -> Result<Entry<W>, Interrupt> {
        let (table, tag, position) = (self.shared.table, self.goal.tag(), &self.position);
        let question = Question::new(position, key, self.goal);
        let entry = match table.get(key, tag) {
            Some(entry) if entry.numbers.is_solved() => return Ok(entry),
            Some(entry) => {
                if entry.moves.count() > 1 {
                    self.analyst.revisit(question);
                }
                entry
            }
            None => {
                let finding = self.analyst.analyse(question).map_err(|_| {
                    self.shared.clock.halt(Halt::Tangled);
                    Interrupt::Halt
                })?;
                let entry = first_entry(finding, question);
                if entry.numbers.is_solved() {
                    table.put(key, tag, entry);
                    return Ok(entry);
                }
                entry
            }
        };

        let base = self.children.len();
        let guesses = self.analyst.guess(question, entry.moves);
        // Symmetric moves can be told by their hashes; the filter spares most comparisons.
        let mut seen = Bits::<4>::NONE;
        for (index, &numbers) in entry.moves.iter().zip(guesses) {
            let key = position.key_after(position.outer(key, index));
            let slot = Bit(key.hash as usize % 256);
            if seen.has(slot)
                && self.children[base..]
                    .iter()
                    .any(|child| child.key.hash == key.hash && child.key.stones == key.stones)
            {
                continue;
            }
            seen |= Bits::only(slot);
            table.prefetch(&key, tag);

            self.children.push(Child { index, key, numbers });
        }
        self.refresh(base);
        Ok(entry)
    }

    /// Takes in what the table knows about the children.
    #[inline]
    fn refresh(&mut self, base: usize) {
        for child in self.children[base..].iter_mut().filter(|child| !child.numbers.is_solved()) {
            if let Some(entry) = self.shared.table.get(&child.key, self.goal.tag()) {
                child.numbers = entry.numbers;
            }
        }
    }

    /// Explores the most promising child again and again, keeping `entry` up to date.
    fn descend(
        &mut self,
        key: &Key<W>,
        base: usize,
        limits: Numbers,
        entry: &mut Entry<W>,
    ) -> Result<(), Interrupt> {
        loop {
            // The mover succeeds if one child fails, and fails if all of them succeed.
            let (mut least, mut sum) = (f32::INFINITY, 0.0_f32);
            for child in &self.children[base..] {
                if child.numbers.fail == 0.0 {
                    (entry.numbers, entry.moves) = (Numbers::SUCCESS, Bits::only(child.index));
                    return Ok(());
                }
                (least, sum) = (least.min(child.numbers.fail), sum + child.numbers.succeed);
            }

            entry.numbers = if sum == 0.0 {
                Numbers::FAILURE
            } else {
                Numbers { succeed: least, fail: sum.min(HUGE) }
            };
            if sum == 0.0 || least >= limits.succeed || entry.numbers.fail >= limits.fail {
                return Ok(());
            }

            let (place, rival) = self.choose(base);
            let Child { index, key: child_key, numbers } = self.children[place];
            let child_limits = Numbers {
                succeed: (limits.fail - entry.numbers.fail + numbers.succeed)
                    .max(numbers.succeed * 1.01),
                fail: limits.succeed.min(rival * PATIENCE).max(numbers.fail * 1.01),
            };
            let (outer, nodes_before) = (self.position.outer(key, index), self.meter.nodes);
            self.position.play(outer);
            let result = self.explore(&child_key, child_limits);
            self.position.undo(outer);
            if self.meter.nodes - nodes_before > LARGE_WORK.into() {
                self.refresh(base);
            }
            self.children[place].numbers = result?.numbers;
        }
    }

    /// The place of the child that looks easiest to refute, and the number of the next easiest.
    #[inline]
    fn choose(&self, base: usize) -> (usize, f32) {
        let (mut place, mut least, mut rival) = (base, f32::INFINITY, f32::INFINITY);
        for (offset, child) in self.children[base..].iter().enumerate() {
            let is_crowded = self.crowd(&child.key).is_some_and(|crowd| crowd.load(Relaxed) > 0);
            let cost = child.numbers.fail * if is_crowded { CROWD_PENALTY } else { 1.0 };
            rival = rival.min(least.max(cost));
            if cost < least {
                (place, least) = (base + offset, cost);
            }
        }
        (place, rival)
    }
}

fn first_entry<const W: usize>(finding: Finding<W>, question: Question<'_, W>) -> Entry<W> {
    let (numbers, moves) = match finding {
        Finding::Wins(index) => (Numbers::SUCCESS, Bits::only(index)),
        Finding::Exhausted if question.mover != question.goal.attacker => {
            (Numbers::SUCCESS, Bits::NONE)
        }
        Finding::Moves(moves) if moves.any() => (Numbers { succeed: 1.0, fail: 1.0 }, moves),
        Finding::Exhausted | Finding::Potential | Finding::Pairing | Finding::Moves(_) => {
            (Numbers::FAILURE, Bits::NONE)
        }
    };
    Entry { numbers, work: 0, moves }
}
