//! Looks for disjoint pairs of cells such that each of the attacker's open windows holds a whole
//! pair. The defender then answers each move in a pair with its partner, and no window is filled.
//!
//! Neighbouring windows of one line can share a pair, so they form a *group*. Each group then needs two of its
//! common cells, which is a bipartite matching. Where some groups crowd on too few cells, one of them is split:
//! its halves need twice as many, but can take them further out.

use std::ops::Range;

use multiversion::multiversion;

use crate::solve::bitboard::{Bit, Bits};

/// A set of groups is one word.
const MOST_GROUPS: usize = 64;

struct Group<const W: usize> {
    /// The places of its windows in the list.
    windows: Range<usize>,
    /// The empty cells that all those hold, and the ones of them that it has been given.
    cells: Bits<W>,
    held: Bits<W>,
}

impl<const W: usize> Group<W> {
    /// Windows that share two cells lie on one line, in order. So what the first and the last hold, all do.
    #[inline(always)]
    fn of(list: &[Bits<W>], windows: Range<usize>) -> Self {
        let cells = list[windows.start] & list[windows.end - 1];
        debug_assert!(
            cells.count() < 2 || list[windows.clone()].iter().all(|&it| it & cells == cells)
        );
        Group { windows, cells, held: Bits::NONE }
    }
}

pub(super) struct Pairing<const W: usize> {
    groups: Vec<Group<W>>,
    /// The cells that no group holds, and for each other one the place of its group.
    free: Bits<W>,
    holders: Vec<usize>,
}

impl<const W: usize> Pairing<W> {
    pub(super) fn new() -> Self {
        Pairing { groups: Vec::new(), free: Bits::NONE, holders: vec![0; 64 * W] }
    }

    /// `windows` holds each window's empty cells, line by line. The search is greedy, so failure proves nothing.
    #[inline(always)]
    pub(super) fn find(&mut self, windows: &[Bits<W>]) -> bool {
        find(self, windows)
    }

    /// The cells of the pairs that the last search found, two by two.
    pub(super) fn cells(&self) -> impl Iterator<Item = Bit> {
        self.groups.iter().flat_map(|group| group.held.iter())
    }

    /// The cells that the last pairing cannot do without. For any one other cell, it can be rearranged.
    #[inline(always)]
    pub(super) fn essential(&self) -> Bits<W> {
        let mut spare = self.free;
        loop {
            let before = spare;
            let mut essential = Bits::NONE;
            for group in &self.groups {
                if ((group.cells - group.held) & spare).any() {
                    spare |= group.held;
                } else {
                    essential |= group.held;
                }
            }
            if spare == before {
                return essential;
            }
        }
    }

    /// Makes as few groups as there can be.
    #[inline(always)]
    fn group(&mut self, windows: &[Bits<W>]) {
        self.groups.clear();
        self.free = Bits::NONE;
        for (place, &window) in windows.iter().enumerate() {
            self.free |= window;
            match self.groups.last_mut() {
                Some(group) if (group.cells & window).count() >= 2 => {
                    group.cells &= window;
                    group.windows.end += 1;
                }
                _ => self.groups.push(Group::of(windows, place..place + 1)),
            }
        }
    }

    /// The first group of a line has taken all the windows that it could. It hands some on, so that neither
    /// it nor the next is short of cells.
    #[inline(always)]
    fn balance(&mut self, windows: &[Bits<W>]) {
        let fewest = |groups: &[Group<W>]| groups[0].cells.count().min(groups[1].cells.count());
        for place in (1..self.groups.len()).rev() {
            let neighbours = &mut self.groups[place - 1..=place];
            while neighbours[0].windows.len() > 1 {
                let Range { start, end: cut } = neighbours[0].windows;
                let end = neighbours[1].windows.end;
                let moved = [Group::of(windows, start..cut - 1), Group::of(windows, cut - 1..end)];
                if moved[1].cells.count() < 2 || fewest(&moved) < fewest(neighbours) {
                    break;
                }
                [neighbours[0], neighbours[1]] = moved;
            }
        }
    }

    /// Splits the one of the `crowd` whose halves find the most room outside it, and gives its place. `None` if
    /// no split would help.
    #[inline(always)]
    fn split(&mut self, windows: &[Bits<W>], crowd: Bits<1>) -> Option<usize> {
        let mut crowded = Bits::NONE;
        crowd.iter().for_each(|place| crowded |= self.groups[place].cells);
        let mut best = None;
        for Bit(place) in crowd.iter() {
            let Range { start, end } = self.groups[place].windows;
            for cut in start + 1..end {
                let room = [start..cut, cut..end].map(|it| Group::of(windows, it).cells - crowded);
                let useful = |among: Bits<W>| {
                    (room[0] & among).count().min(2) + (room[1] & among).count().min(2)
                };
                // The halves need four cells, and must take fewer from the crowd than the two of the whole.
                let outside = useful(room[0] | room[1]);
                if outside > 2 {
                    let score =
                        4 * outside + 2 * useful(self.free) + room[0].count() + room[1].count();
                    best = best.max(Some((score, place, cut)));
                }
            }
        }
        let (_, place, cut) = best?;
        let Range { start, end } = self.groups[place].windows;
        self.free |= self.groups[place].held;
        self.groups[place] = Group::of(windows, start..cut);
        self.groups.push(Group::of(windows, cut..end));
        Some(place)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn find<const W: usize>(pairing: &mut Pairing<W>, windows: &[Bits<W>]) -> bool {
    pairing.group(windows);
    let most_groups = MOST_GROUPS.min(pairing.free.count() / 2);
    if pairing.groups.len() > most_groups {
        return false;
    }
    pairing.balance(windows);

    // The groups before this place have their pairs.
    let mut place = 0;
    while let Some(group) = pairing.groups.get(place) {
        let mut crowd = Bits::NONE;
        if group.held.count() == 2 {
            place += 1;
        } else if !augment(pairing, place, &mut crowd) {
            if pairing.groups.len() == most_groups {
                return false;
            }
            let Some(halved) = pairing.split(windows, crowd) else { return false };
            place = place.min(halved);
        }
    }
    true
}

/// Gives a group one more cell: a free one, or one whose holder can get another. It adds each group that it asks
/// to the `crowd`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn augment<const W: usize>(pairing: &mut Pairing<W>, place: usize, crowd: &mut Bits<1>) -> bool {
    crowd.insert(Bit(place));
    let Group { cells, held, .. } = pairing.groups[place];
    let mut gained = (cells & pairing.free).first();
    if let Some(cell) = gained {
        pairing.free.toggle(cell);
    } else {
        for cell in (cells - held).iter() {
            let holder = pairing.holders[cell];
            if !crowd.has(Bit(holder)) && augment(pairing, holder, crowd) {
                pairing.groups[holder].held.toggle(cell);
                gained = Some(cell);
                break;
            }
        }
    }
    let Some(cell) = gained else { return false };
    pairing.groups[place].held.toggle(cell);
    pairing.holders[cell] = place;
    true
}
