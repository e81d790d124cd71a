//! Wins by continuous fours, with the zone of cells that could stop one. They are found on bit sets,
//! or on a large board through `fours_on_field`.
//!
//! A win that [`Fours::find`] reports is exact, and depends on the stones alone. Finding nothing
//! proves nothing. A *four* is a move that threatens to win at once, whatever K is.

use super::{
    bits::{Bit, Bits},
    fours_on_field::OnField,
    grid::{Grid, Scan},
    position::{Stones, with},
};
use crate::Player;

/// How many positions one search may visit.
const BUDGET: usize = 24;

/// Up to this many words, which hold 20x20, bit sets prove gomoku's wins about 1.5 times as fast as a field. On
/// 32x32 the two are level, and the field proves more.
const MOST_WORDS_ON_BITS: usize = 7;

pub(crate) struct Fours<'a, const W: usize> {
    grid: &'a Grid<W>,
    attacker: Player,
    budget: usize,
    /// The attacker's moves, last first. After them, the attacker has a cell that wins.
    pub(crate) line: Vec<Bit>,
    /// The line also wins after one more defending stone, if that is outside this zone.
    pub(crate) zone: Bits<W>,
    /// The empty cells of the attacker's windows that need two stones, and those windows, for
    /// each position on the current path.
    gaps: Vec<(Bits<W>, Bits<W>)>,
    /// On a large board, once it has been needed.
    on_field: Option<Box<OnField>>,
}

impl<const W: usize> Grid<W> {
    /// The moves after which `attacker`, who has the winning `cells`, has none.
    #[inline(always)]
    pub(crate) fn saving_replies(
        &self,
        stones: &Stones<W>,
        attacker: Player,
        cells: Bits<W>,
    ) -> Bits<W> {
        if self.rules().rule().ends_block() {
            self.saving_replies_by_trial(stones, attacker)
        } else if cells.count() == 1 {
            cells
        } else {
            Bits::NONE
        }
    }

    /// Under caro, a stone at the end of a window can save too.
    #[inline(never)]
    fn saving_replies_by_trial(&self, stones: &Stones<W>, attacker: Player) -> Bits<W> {
        let mut candidates = self.empty(stones);
        self.each(self.scan(stones, attacker).need_one, |window| {
            candidates &= self.with_ends(window)
        });
        let saves = |&index: &Bit| {
            !self.scan(&with(stones, attacker.opponent(), index), attacker).need_one.any()
        };
        candidates.iter().filter(saves).collect()
    }
}

impl<'a, const W: usize> Fours<'a, W> {
    pub(crate) fn new(grid: &'a Grid<W>) -> Self {
        Fours {
            grid,
            attacker: Player::One,
            budget: 0,
            line: Vec::new(),
            zone: Bits::NONE,
            gaps: Vec::new(),
            on_field: None,
        }
    }

    /// Whether `attacker`, moving next, wins with at most `depth` fours. `scans` are the attacker's
    /// and the defender's, and neither has a winning cell.
    #[inline(always)]
    pub(crate) fn find(
        &mut self,
        stones: &Stones<W>,
        attacker: Player,
        scans: [&Scan<W>; 2],
        depth: usize,
    ) -> bool {
        self.line.clear();
        if depth == 0 || !scans[0].need_two.any() {
            return false;
        }
        self.attacker = attacker;
        self.budget = BUDGET;
        self.zone = Bits::NONE;
        if W > MOST_WORDS_ON_BITS {
            let on_field = self
                .on_field
                .get_or_insert_with(|| Box::new(OnField::new(self.grid.rules(), BUDGET)));
            return on_field.find(
                self.grid,
                stones,
                attacker,
                depth,
                &mut self.line,
                &mut self.zone,
            );
        }
        self.search(stones, scans, None, depth)
    }

    /// `last` is the four before, with which the next must share a window.
    fn search(
        &mut self,
        stones: &Stones<W>,
        [own, other]: [&Scan<W>; 2],
        last: Option<Bit>,
        depth: usize,
    ) -> bool {
        let grid = self.grid;
        let base = self.gaps.len();
        let empty = grid.empty(stones);
        // The cells that make a four; those that make several, which alone can win at once; and those
        // that share a window with the last four.
        let [mut all, mut twice, mut linked] = [Bits::NONE; 3];
        grid.each(own.need_two, |window| {
            let gap = window & empty;
            self.gaps.push((gap, window));
            twice |= all & gap;
            all |= gap;
            if last.is_none_or(|last| window.has(last)) {
                linked |= gap;
            }
        });
        if other.need_one.any() {
            let threats = grid.union(other.need_one) & empty;
            all &= if threats.count() == 1 { threats } else { Bits::NONE };
            linked = all;
        }
        let mut moves = (twice & all)
            .iter()
            .map(|index| (index, 0))
            .chain(linked.iter().map(|index| (index, depth - 1)));
        let found = moves.find(|&(index, depth)| {
            // The next four must be in line with this one.
            let has_next = own.need_three.and(grid.through(index)).any();
            self.wins_by(stones, index, base, if has_next { depth } else { 0 })
        });
        self.gaps.truncate(base);
        let Some((index, _)) = found else { return false };

        self.line.push(index);
        // One more stone in one of these would give the defender a winning cell.
        grid.each(other.need_two, |window| {
            if !window.has(index) {
                self.zone |= window;
            }
        });
        true
    }

    /// Whether the four on `index` wins, with at most `depth` more.
    #[inline(always)]
    fn wins_by(&mut self, stones: &Stones<W>, index: Bit, base: usize, depth: usize) -> bool {
        let Fours { grid, attacker, .. } = *self;
        let defender = attacker.opponent();
        let made = || self.gaps[base..].iter().filter(|(gap, _)| gap.has(index));
        let cells = made().fold(Bits::NONE, |cells, &(gap, _)| cells | gap);
        let after = with(stones, attacker, index);
        let replies = grid.saving_replies(&after, attacker, cells - Bits::only(index));
        let is_hopeless =
            replies.any() && (depth == 0 || self.budget == 0) && !grid.has_fouls(defender);
        if is_hopeless
            || replies.count() > 1
            || grid.is_forbidden(stones, attacker, index) != Ok(false)
        {
            return false;
        }
        let mut zone = cells;
        if grid.rules().rule().ends_block() {
            made().for_each(|&(_, window)| zone |= grid.with_ends(window));
        }
        if let Some(reply) = replies.first() {
            match grid.is_forbidden(&after, defender, reply) {
                // A stone far away can change which cells are forbidden.
                Ok(true) => zone = grid.cells,
                Ok(false) if self.goes_on(&with(&after, defender, reply), index, depth) => {}
                _ => return false,
            }
        }
        self.zone |= if grid.may_turn_foul(stones, attacker, index) { grid.cells } else { zone };
        true
    }

    /// Whether the attacker wins after the four on `last` has been blocked.
    fn goes_on(&mut self, stones: &Stones<W>, last: Bit, depth: usize) -> bool {
        if depth == 0 || self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        let own = self.grid.scan(stones, self.attacker);
        if !own.need_two.any() {
            return false;
        }
        let other = self.grid.scan(stones, self.attacker.opponent());
        self.search(stones, [&own, &other], Some(last), depth)
    }
}
