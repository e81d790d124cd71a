//! The attacker's moves. They are listed a few at a time, the cheapest first.

use super::{
    advice::Advice,
    board::{Board, Expansion, win_at_once},
    children::{Child, Children},
    estimator::Hints,
    knowledge::Key,
    lemma::Winning,
};
use crate::{
    Limits,
    proof::parts::Answer,
    solve::{
        aim::Aim,
        bitboard::{Bits, Windows},
    },
};

/// The fewest moves of both players in a win that begins with a four, and with a three.
const PLIES_FOR_A_FOUR: u16 = 3;
const PLIES_FOR_A_THREE: u16 = 5;

impl<const W: usize> Board<'_, W> {
    /// Proves a new position with the attacker to move, or lists the first moves to try. With none, the
    /// position has failed.
    pub(super) fn expand_attacker(&mut self, aim: Aim) -> Expansion<Winning<W>, Children> {
        let scans = self.scans(aim);
        if scans.attacker.need_one.any() && aim.plies > 0 {
            return Expansion::Proved(win_at_once());
        }
        if aim.plies < PLIES_FOR_A_FOUR {
            return Expansion::Open(Children::default());
        }
        if scans.defender.need_one.any() {
            return match self.find_lemma(aim) {
                Some(lemma) => Expansion::Proved(Answer::Lemma(lemma)),
                None => Expansion::Open(self.blocks(aim, scans.defender.need_one)),
            };
        }
        if let Some(winning) = self.win_without_search(aim, &scans) {
            return Expansion::Proved(winning);
        }
        let mut children = Children::default();
        self.list_more_attacks(aim, &mut children);
        Expansion::Open(children)
    }

    /// The moves that stop the defender from filling one of these windows at once.
    fn blocks(&self, aim: Aim, threats: Windows<W>) -> Children {
        let Board { grid, stones, .. } = self;
        let winning_cells = grid.union(threats) & grid.empty(stones);
        let blocks = grid.saving_replies(stones, aim.defender(), winning_cells).iter();
        let allowed =
            blocks.filter(|&cell| grid.is_forbidden(stones, aim.attacker, cell) == Ok(false));
        Children::new(allowed.map(|cell| Child::new(cell, 0.0)).collect())
    }

    /// Doubles the number of listed moves. A last child stands for those that are still unlisted.
    pub(super) fn list_more_attacks(&mut self, aim: Aim, children: &mut Children) {
        let last = children.pop();
        debug_assert!(last.is_none_or(|child| child.cell().is_none()), "all moves are listed");
        let cells = self.cells_within(aim);
        let cells = cells - self.mirror_images(cells);
        if !cells.any() {
            return;
        }
        let listed = children.len();
        self.estimator.add_attacks(&cells.resized(), &self.hints(), children);
        self.known.restore_costs_of(&Key { stones: self.stones, aim }, &mut children[listed..]);
    }

    /// What the engine would play if not one of these moves, nor a mirror image, which is never listed.
    pub(super) fn advice(&mut self, limits: &Limits, not: Bits<W>) -> Option<Advice> {
        let mirrored = self.mirror_images(self.grid.empty(&self.stones));
        let barred = Vec::from_iter((mirrored | not).iter().map(|bit| self.grid.layout.cell(bit)));
        self.estimator.advice(self.known.engine_table(), limits, &barred)
    }

    /// The empty cells that are tried for an aim. A win by threats takes only fours and threes.
    fn cells_within(&self, aim: Aim) -> Bits<W> {
        let Board { grid, stones, .. } = self;
        let only_fours = aim.order == Aim::FOURS || aim.plies < PLIES_FOR_A_THREE;
        if !only_fours && !aim.is_forcing() {
            return grid.empty(stones);
        }
        let scan = grid.scan(stones, aim.attacker);
        let windows = if only_fours { scan.need_two } else { scan.need_two.or(scan.need_three) };
        grid.spread(&windows) & grid.empty(stones)
    }

    /// The moves of the lemmas that have such attacking stones, although none of them holds here.
    fn hints(&self) -> Hints {
        let mut hints = Hints { nearest: None, all: Bits::NONE };
        let mut least_distance = usize::MAX;
        self.find_in_lemmas(|lemmas| {
            for (cell, distance) in lemmas.moves(self.defending()) {
                if distance < least_distance {
                    least_distance = distance;
                    hints.nearest = Some(cell);
                }
                hints.all.insert(cell);
            }
            None::<()>
        });
        hints
    }
}
