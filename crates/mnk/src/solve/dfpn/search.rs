//! Depth-first proof-number search.
//!
//! [`Search::explore`] works on a position until it is solved or one of its [`Numbers`] reaches a
//! limit, and returns the numbers. A solved result is exact, whatever the table has lost and
//! whatever other threads do. The other numbers are estimates, which only steer the search.

use super::{
    analysis::{Analyst, Finding},
    goal::{Goal, Numbers},
    keys::{Key, KeyedPosition},
    question::Question,
    table::{Entry, Table},
};
use crate::{
    search::{Clock, Crowds, Halt, NodeBudget},
    solve::{
        bitboard::{Bit, Bits, Grid},
        shortcuts::Shortcuts,
    },
};

/// The largest number of a position that is not solved.
const HUGE: f32 = 1e30;

/// A child is explored until it looks this much harder than the next, to spare switching between them.
const PATIENCE: f32 = 1.33;

/// A child's limits are at least this many times its numbers, so that each visit gets somewhere.
const LEAST_GROWTH: f32 = 1.01;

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
    pub(super) crowds: &'a Crowds,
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
    position: KeyedPosition<'a, W>,
    analyst: Analyst<'a, W>,
    /// The children of every position on the path.
    children: Vec<Child<W>>,
    path: Vec<Key<W>>,
    budget: NodeBudget<'a>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub(super) fn new(
        shared: &'a Shared<'a, W>,
        goal: Goal,
        position: KeyedPosition<'a, W>,
        budget: NodeBudget<'a>,
    ) -> Self {
        let analyst = Analyst::new(shared.grid, shared.shortcuts);
        Search { shared, goal, position, analyst, children: Vec::new(), path: Vec::new(), budget }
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
        if self.budget.is_between_batches() {
            self.look_up()?;
        }
        if !self.budget.spend(1) {
            return Err(Interrupt::Halt);
        }
        debug_assert!(key.stones == self.position.key().stones, "the key is of another position");
        let Shared { table, crowds, .. } = *self.shared;
        let tag = self.goal.tag();
        let base = self.children.len();
        let mut entry = self.expand(key)?;
        if entry.numbers.is_solved() {
            return Ok(entry);
        }

        let visit = if entry.work > LARGE_WORK { crowds.enter(key.hash) } else { None };
        self.path.push(*key);
        let nodes_before = self.budget.spent();
        let outcome = self.descend(key, base, limits, &mut entry);
        self.path.pop();
        drop(visit);
        self.children.truncate(base);

        let nodes = self.budget.spent() - nodes_before + 1;
        entry.work = entry.work.saturating_add(nodes.min(1 << 30) as u32);
        table.put(key, tag, entry);
        match outcome {
            Err(Interrupt::SolvedAt(depth)) if depth == self.path.len() => {
                Ok(table.get(key, tag).unwrap_or(entry))
            }
            outcome => outcome.map(|()| entry),
        }
    }

    /// Finds a position's entry, and unless that is solved, pushes its children.
    fn expand(&mut self, key: &Key<W>) -> Result<Entry<W>, Interrupt> {
        let table = self.shared.table;
        let tag = self.goal.tag();
        let position = &self.position;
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
            let is_same =
                |child: &Child<W>| child.key.hash == key.hash && child.key.stones == key.stones;
            if seen.has(slot) && self.children[base..].iter().any(is_same) {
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
            let mut least = f32::INFINITY;
            let mut sum = 0.0_f32;
            for child in &self.children[base..] {
                if child.numbers.fail == 0.0 {
                    entry.numbers = Numbers::SUCCESS;
                    entry.moves = Bits::only(child.index);
                    return Ok(());
                }
                least = least.min(child.numbers.fail);
                sum += child.numbers.succeed;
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
                    .max(numbers.succeed * LEAST_GROWTH),
                fail: limits.succeed.min(rival * PATIENCE).max(numbers.fail * LEAST_GROWTH),
            };
            let outer = self.position.outer(key, index);
            let nodes_before = self.budget.spent();
            self.position.play(outer);
            let result = self.explore(&child_key, child_limits);
            self.position.undo(outer);
            if self.budget.spent() - nodes_before > LARGE_WORK.into() {
                self.refresh(base);
            }
            let found = result?.numbers;
            debug_assert!(found.succeed > 0.0 || found.fail > 0.0, "both answers are proved");
            self.children[place].numbers = found;
        }
    }

    /// The place of the child that looks easiest to refute, and the number of the next easiest.
    #[inline]
    fn choose(&self, base: usize) -> (usize, f32) {
        let mut place = base;
        let mut least = f32::INFINITY;
        let mut rival = f32::INFINITY;
        for (offset, child) in self.children[base..].iter().enumerate() {
            let is_crowded = self.shared.crowds.is_taken(child.key.hash);
            let cost = child.numbers.fail * if is_crowded { CROWD_PENALTY } else { 1.0 };
            rival = rival.min(least.max(cost));
            if cost < least {
                place = base + offset;
                least = cost;
            }
        }
        (place, rival)
    }
}

fn first_entry<const W: usize>(finding: Finding<W>, question: Question<'_, W>) -> Entry<W> {
    let (numbers, moves) = match finding {
        Finding::Wins(index) | Finding::PairingAfter(index) => {
            (Numbers::SUCCESS, Bits::only(index))
        }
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
