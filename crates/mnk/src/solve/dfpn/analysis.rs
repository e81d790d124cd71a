//! What can be said about one position without searching it. The same stones always give the same
//! finding, so a proof can be rebuilt from the table alone.

use super::{
    goal::Numbers,
    guess::{Guesser, guess},
    pairing::Pairing,
    question::Question,
    weights::{self, ONE, Weights},
};
use crate::{
    MoveError,
    solve::{
        bitboard::{Bit, Bits, Fours, Grid, Scan},
        shortcuts::Shortcuts,
    },
};

/// At most so many of the defender's moves are tried for a pairing, before any is searched.
const PAIRING_TRIES: usize = 6;

/// And so many before the attacker's move, for all those moves at once.
const PAIRING_TRIES_AHEAD: usize = 5;

/// The two sides, as places in an array.
const MOVER: usize = 0;
const OTHER: usize = 1;

pub(super) enum Finding<const W: usize> {
    /// The mover wins, starting on this cell: at once, or by [`Analyst::fours`].
    Wins(Bit),
    /// The game or the goal's time has run out.
    Exhausted,
    /// The attacker, to move, cannot win: the potential is too low.
    Potential,
    /// The attacker, to move, cannot win against [`Analyst::pairing`].
    Pairing,
    /// The defender, to move, has such a pairing after this move.
    PairingAfter(Bit),
    /// Only these moves need a search. The others lose, at once or to [`Analyst::fours`], or are
    /// no better than one of these, or are [paired off](Analyst::paired_off).
    Moves(Bits<W>),
}

pub(super) struct Analyst<'a, const W: usize> {
    grid: &'a Grid<W>,
    shortcuts: Shortcuts,
    pub(super) fours: Fours<'a, W>,
    pub(super) pairing: Pairing<W>,
    /// The attacker's moves that the last analysis left out, since the defender has a pairing after the next move.
    pub(super) paired_off: Bits<W>,
    /// The mover's and the other's.
    weights: [Weights<W>; 2],
    /// Room for the windows that a move leaves open, and for what windows have in common.
    left_open: Vec<Bits<W>>,
    common: Vec<Bits<W>>,
    guesser: Guesser,
}

impl<'a, const W: usize> Analyst<'a, W> {
    pub(super) fn new(grid: &'a Grid<W>, shortcuts: Shortcuts) -> Self {
        Analyst {
            grid,
            shortcuts,
            fours: Fours::new(grid),
            pairing: Pairing::new(),
            paired_off: Bits::NONE,
            weights: [Weights::new(), Weights::new()],
            left_open: Vec::new(),
            common: vec![Bits::NONE; 64 * W],
            guesser: Guesser::default(),
        }
    }

    #[inline(always)]
    fn scans(&self, question: Question<'_, W>) -> [Scan<W>; 2] {
        [
            self.grid.scan(question.stones, question.mover),
            self.grid.scan(question.stones, question.mover.opponent()),
        ]
    }

    /// Weighs the windows of one side.
    #[inline(always)]
    fn weigh(&mut self, side: usize, scans: &[Scan<W>; 2], question: Question<'_, W>) {
        let turns = (question.plies + 1 - side) / 2;
        self.weights[side].weigh(self.grid, &scans[side], self.grid.empty(question.stones), turns);
    }

    /// Prepares [`Analyst::guess`] for a position whose moves are known already.
    pub(super) fn revisit(&mut self, question: Question<'_, W>) {
        let scans = self.scans(question);
        self.weigh(MOVER, &scans, question);
        self.weigh(OTHER, &scans, question);
    }

    /// The numbers after each move, for the position that was last analysed or revisited.
    #[inline(always)]
    pub(super) fn guess(&mut self, question: Question<'_, W>, moves: Bits<W>) -> &[Numbers] {
        if moves.count() == 1 {
            // An only move is looked into at once.
            return &[Numbers { succeed: 1e-9, fail: 1e-9 }];
        }
        guess(&mut self.guesser, self.grid, &self.weights, moves, question);
        &self.guesser.numbers
    }

    pub(super) fn analyse(&mut self, question: Question<'_, W>) -> Result<Finding<W>, MoveError> {
        let Question { stones, mover, plies, goal } = question;
        let grid = self.grid;
        let other = mover.opponent();
        let is_attacker = mover == goal.attacker;
        self.fours.line.clear();
        self.paired_off = Bits::NONE;
        if plies == 0 {
            return Ok(Finding::Exhausted);
        }
        let scans = self.scans(question);
        let empty = grid.empty(stones);
        if let Some(index) = (grid.union(scans[MOVER].need_one) & empty).first() {
            return Ok(Finding::Wins(index));
        }
        // The attacker's threats count only if they can be carried out in time.
        let fours_in = |plies: usize, is_attacker: bool| {
            if is_attacker { plies.saturating_sub(1) / 2 } else { usize::MAX }
        };
        if scans[OTHER].need_one.any() {
            let threats = grid.union(scans[OTHER].need_one) & empty;
            let moves = if is_attacker || plies > 1 {
                grid.saving_replies(stones, other, threats)
            } else {
                empty
            };
            if moves.count() > 1 {
                self.revisit(question);
            }
            return Ok(Finding::Moves(grid.allowed(stones, mover, moves)?));
        }
        if !is_attacker {
            self.weigh(OTHER, &scans, question);
            if let Some(cell) = self.move_to_pairing(question, empty) {
                return Ok(Finding::PairingAfter(cell));
            }
        }
        let depth = fours_in(plies, is_attacker);
        if self.shortcuts.fours
            && self.fours.find(stones, mover, [&scans[MOVER], &scans[OTHER]], depth)
        {
            return Ok(Finding::Wins(self.fours.line[self.fours.line.len() - 1]));
        }

        let mut moves = empty;
        if is_attacker {
            self.weigh(MOVER, &scans, question);
            if let Some(finding) = self.bound(question) {
                return Ok(finding);
            }
        }
        // If the other player would win by fours after a pass, only a move in that zone can help.
        let depth = fours_in(plies - 1, !is_attacker);
        if self.shortcuts.fours
            && self.fours.find(stones, other, [&scans[OTHER], &scans[MOVER]], depth)
        {
            moves &= self.fours.zone;
        }
        // The attacker's windows have been weighed.
        let defender = if is_attacker { OTHER } else { MOVER };
        self.weigh(defender, &scans, question);
        if self.shortcuts.domination {
            moves -= weights::dominated(&self.weights, moves, empty, &mut self.common);
        }
        let moves = grid.allowed(stones, mover, moves)?;
        if is_attacker {
            self.paired_off = moves - self.moves_that_spoil_pairings(question, empty, moves);
        }
        Ok(Finding::Moves(moves - self.paired_off))
    }

    /// Whether the defender can block every window of the attacker, who is to move.
    #[inline(always)]
    fn bound(&mut self, question: Question<'_, W>) -> Option<Finding<W>> {
        let attack = &self.weights[MOVER];
        if !self.grid.is_free_of_fouls(question.stones, question.mover.opponent()) {
            return None;
        }
        if self.shortcuts.potential
            && attack.potential < ONE
            && attack.potential + attack.heaviest() < ONE
        {
            return Some(Finding::Potential);
        }
        (self.shortcuts.pairing && self.pairing.find(&attack.windows)).then_some(Finding::Pairing)
    }

    /// A move of the defender, who is to move, after which there is a pairing.
    #[inline(always)]
    fn move_to_pairing(&mut self, question: Question<'_, W>, empty: Bits<W>) -> Option<Bit> {
        let mut untried = self.likely_blocks(question, empty);
        (0..PAIRING_TRIES).find_map(|_| self.try_block(OTHER, &mut untried))
    }

    /// Of the `moves` of the attacker, who is to move, those after which no block is known to leave a pairing.
    #[inline(always)]
    fn moves_that_spoil_pairings(
        &mut self,
        question: Question<'_, W>,
        empty: Bits<W>,
        mut moves: Bits<W>,
    ) -> Bits<W> {
        let mut untried = self.likely_blocks(question, empty);
        for _ in 0..PAIRING_TRIES_AHEAD {
            if let Some(block) = self.try_block(MOVER, &mut untried) {
                moves &= self.pairing.essential() | Bits::only(block);
            }
        }
        moves
    }

    /// The cells that weigh most for the attacker. There are none where a pairing is of no use.
    #[inline(always)]
    fn likely_blocks(&self, question: Question<'_, W>, empty: Bits<W>) -> Bits<W> {
        let Question { stones, mover, plies, goal } = question;
        let is_free = self.grid.is_free_of_fouls(stones, goal.attacker.opponent());
        if !self.shortcuts.pairing || plies < 3 || !is_free {
            return Bits::NONE;
        }
        let attack = &self.weights[if mover == goal.attacker { MOVER } else { OTHER }];
        let least_weight = attack.heaviest() / 3 * 2;
        empty.iter().filter(|&cell| attack.cells[cell] >= least_weight).collect()
    }

    /// Takes the heaviest of the `untried` cells, and gives it if a block there leaves a pairing. The attacker's
    /// weights are those of this `side`.
    #[inline(always)]
    fn try_block(&mut self, side: usize, untried: &mut Bits<W>) -> Option<Bit> {
        let attack = &self.weights[side];
        let cell = untried.iter().max_by_key(|&cell| attack.cells[cell])?;
        untried.toggle(cell);
        self.left_open.clear();
        self.left_open.extend(attack.windows.iter().filter(|window| !window.has(cell)));
        self.pairing.find(&self.left_open).then_some(cell)
    }
}
