//! Derives the zone of a win by the steps of the zone lemma in `docs/dev/proofs.md`, as the checker will.
//!
//! The search has found the answers with the pairs empty. A step gives `None` unless its answer holds however they
//! are played.

use super::{
    lemma::{Refutations, Winning},
    pairs::Pairs,
    zone::Zone,
};
use crate::{
    Player,
    proof::parts::Answer,
    solve::bitboard::{Bit, Bits, Grid, Stones, Windows, with},
};

pub(super) struct Derivation<'a, const W: usize> {
    grid: &'a Grid<W>,
    attacker: Player,
    pairs: Pairs,
    /// The cells of the pairs, and the windows that hold a whole one.
    paired: Bits<W>,
    covered: Windows<W>,
    /// Replies that are passed over, in a trial of some pairs among others.
    skipped: Bits<W>,
}

impl<'a, const W: usize> Derivation<'a, W> {
    #[inline]
    pub(super) fn new(grid: &'a Grid<W>, attacker: Player, pairs: Pairs) -> Self {
        let paired = pairs.cells();
        let covered = pairs.covered(grid);
        Derivation { grid, attacker, pairs, paired, covered, skipped: Bits::NONE }
    }

    /// Its zones then prove nothing.
    pub(super) fn skipping(self, skipped: Bits<W>) -> Self {
        Derivation { skipped, ..self }
    }

    pub(super) fn has_no_pairs(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The attacker is to move.
    pub(super) fn answer(&self, stones: &Stones<W>, answer: &Winning<W>) -> Option<Zone<W>> {
        match answer {
            Answer::Fours(line) => self.fours(*stones, line),
            Answer::Lemma(lemma) if lemma.pairs.includes(&self.pairs) => {
                lemma.zone_in(self.grid, stones)
            }
            Answer::Mirror if self.has_no_pairs() => Some(Zone::fixing(self.grid.cells)),
            _ => None,
        }
    }

    /// The attacker plays `cell`, and every reply has its answer.
    pub(super) fn attack(
        &self,
        before: &Stones<W>,
        cell: Bit,
        refutations: &Refutations<W>,
    ) -> Option<Zone<W>> {
        let stones = with(before, self.attacker, cell);
        let mut zone = self.replies(&stones, refutations)?;
        zone.fixed |= self.paired | Bits::only(cell);
        zone.fixed |= self.grounds(before, self.attacker, cell)?;
        for partner in self.paired.iter() {
            zone.fixed |= self.grounds(&stones, self.attacker, partner)?;
        }
        Some(zone)
    }

    fn replies(&self, stones: &Stones<W>, refutations: &Refutations<W>) -> Option<Zone<W>> {
        let Derivation { grid, attacker, .. } = *self;
        let defender = attacker.opponent();

        // The answer to a pass must hold after each unlisted reply.
        let listed: Bits<W> = refutations.listed.iter().map(|&(reply, _)| reply.into()).collect();
        let unlisted = grid.empty(stones) - listed - self.paired - self.skipped;
        let after_pass = self.answer(stones, &refutations.rest)?;
        if (after_pass.cells(grid) & unlisted).any() {
            return None;
        }
        let mut zone = after_pass.after_one_of(grid, stones[attacker.index()], unlisted);
        self.bar_wins(&mut zone, stones)?;

        for (reply, answer) in &refutations.listed {
            let reply = Bit::from(*reply);
            if let Answer::Foul = answer {
                zone.fixed |= self.grounds(stones, defender, reply)?;
            } else {
                zone.meet(&self.answer(&with(stones, defender, reply), answer)?);
            }
        }
        Some(zone)
    }

    /// The search for fours gives a zone too, but that has no slack, and so holds for one more stone only.
    fn fours(&self, mut stones: Stones<W>, line: &[u16]) -> Option<Zone<W>> {
        let Derivation { grid, attacker, .. } = *self;
        let defender = attacker.opponent();
        let mut zone = Zone::fixing(Bits::NONE);
        if line.is_empty() {
            self.fix_threats(&mut zone, &stones)?;
        }
        for four in line.iter().copied().map(Bit::from) {
            if self.paired.has(four) {
                return None;
            }
            zone.fixed |= Bits::only(four) | self.grounds(&stones, attacker, four)?;
            stones = with(&stones, attacker, four);
            self.bar_wins(&mut zone, &stones)?;
            let winning_cells = self.fix_threats(&mut zone, &stones)?;
            if let Some(block) = grid.saving_replies(&stones, attacker, winning_cells).first() {
                if grid.is_forbidden(&stones, defender, block) == Ok(true) {
                    zone.fixed |= self.grounds(&stones, defender, block)?;
                }
                stones = with(&stones, defender, block);
            }
        }
        Some(zone)
    }

    /// Keeps the attacker's winning cells as they are, and returns them.
    fn fix_threats(&self, zone: &mut Zone<W>, stones: &Stones<W>) -> Option<Bits<W>> {
        let Derivation { grid, attacker, .. } = *self;
        let rule = grid.rules().rule();
        let threats = grid.scan(stones, attacker).need_one;
        let winning_cells = grid.union(threats) & grid.empty(stones);
        zone.fixed |= winning_cells;

        let mut needed = winning_cells;
        if rule.ends_block() || (!rule.overline_wins(attacker) && self.paired.any()) {
            grid.each(threats, |window| needed |= grid.with_ends(window));
        }
        if rule.ends_block() {
            zone.fixed |= needed;
        }
        (!(needed & self.paired).any()).then_some(winning_cells)
    }

    /// Keeps the defender, who is to move, from winning at once.
    #[inline]
    fn bar_wins(&self, zone: &mut Zone<W>, stones: &Stones<W>) -> Option<()> {
        let Derivation { grid, attacker, .. } = *self;
        let gaps = grid.empty(stones) - self.paired;
        let closed = zone.bar_wins(grid, stones[attacker.index()], gaps, &self.covered);
        (!(closed & self.paired).any()).then_some(())
    }

    /// The cells that keep the attacker's move allowed, or the defender's a foul. If the move is in a pair, the
    /// defender has taken its partner.
    #[inline]
    fn grounds(&self, stones: &Stones<W>, player: Player, cell: Bit) -> Option<Bits<W>> {
        let grid = self.grid;
        let must_be_foul = player != self.attacker;
        if !grid.has_fouls(player) || !grid.has_company(stones[player.index()] | self.paired, cell)
        {
            return Some(Bits::NONE);
        }
        let mut all = Bits::NONE;
        for mut outcome in self.pairs.outcomes(*stones) {
            if self.paired.has(cell) && !outcome[player.index()].has(cell) {
                continue;
            }
            outcome[player.index()] -= Bits::only(cell);
            let (is_foul, grounds) = grid.foul_and_grounds(&outcome, cell).ok()?;
            if is_foul != must_be_foul {
                return None;
            }
            all |= grounds;
        }
        Some(all)
    }
}
