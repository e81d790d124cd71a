//! The position under search. `attacks.rs` and `replies.rs` list its children.

use std::sync::Arc;

use super::{
    bucket::Bucket,
    cost_model::CostModel,
    estimator::Estimator,
    knowledge::Knowledge,
    lemma::{Lemma, Winning},
};
use crate::{
    Player, Symmetry,
    judgement::Network,
    proof::parts::Answer,
    solve::{
        aim::Aim,
        bitboard::{Bit, Bits, Fours, Grid, Position, Scan, Stones, resized},
    },
};

/// A lemma is looked for without any choice of so many of the attacker's last blocks.
const RECENT_BLOCKS: usize = 3;

/// What a look at a position gives.
pub(super) enum Expansion<Proof, Node> {
    /// It needs no search.
    Proved(Proof),
    Open(Node),
}

pub(super) struct Board<'a, const W: usize> {
    pub(super) grid: &'a Grid<W>,
    pub(super) known: &'a Knowledge<W>,
    pub(super) model: &'static CostModel,
    pub(super) stones: Stones<W>,
    pub(super) mover: Player,
    attacker: Player,
    /// The attacker's moves since the root that look like the block of a four.
    blocks: Vec<Bit>,
    /// How many of the moves since the root were passes.
    pub(super) passes: usize,
    /// Those that may leave a position as it is, besides the identity.
    pub(super) symmetries: &'a [Symmetry],
    pub(super) fours: Fours<'a, W>,
    pub(super) estimator: Estimator<'a>,
}

/// The open windows of both players.
pub(super) struct Scans<const W: usize> {
    pub(super) attacker: Scan<W>,
    pub(super) defender: Scan<W>,
}

impl<'a, const W: usize> Board<'a, W> {
    /// A `network` takes the place of the usual one, for training.
    pub(super) fn new(
        known: &'a Knowledge<W>,
        root: &'a Position,
        aim: Aim,
        symmetries: &'a [Symmetry],
        network: Option<&'a Network>,
    ) -> Self {
        let grid = &*known.grid;
        Board {
            grid,
            known,
            model: CostModel::of(aim),
            stones: resized(&root.stones),
            mover: root.to_move,
            attacker: aim.attacker,
            blocks: Vec::new(),
            passes: 0,
            symmetries,
            fours: Fours::new(grid),
            estimator: Estimator::new(grid.layout, root, aim, network),
        }
    }

    /// Plays a stone, or with `None` a pass.
    #[inline]
    pub(super) fn play(&mut self, cell: Option<Bit>) {
        if self.mover == self.attacker {
            self.blocks.extend(cell.filter(|&cell| self.may_be_block(cell)));
        }
        match cell {
            Some(cell) => self.stones[self.mover.index()].toggle(cell),
            None => self.passes += 1,
        }
        self.mover = self.mover.opponent();
        self.estimator.play(cell);
    }

    #[inline]
    pub(super) fn defending(&self) -> Bits<W> {
        self.stones[self.attacker.opponent().index()]
    }

    #[inline]
    fn may_be_block(&self, cell: Bit) -> bool {
        let defending = self.defending();
        let k = self.grid.rules().k();
        self.grid.reach(cell).iter().any(|&line| (line & defending).count() + 1 >= k)
    }

    #[inline]
    pub(super) fn undo(&mut self, cell: Option<Bit>) {
        self.blocks.pop_if(|block| Some(*block) == cell);
        self.estimator.undo();
        self.mover = self.mover.opponent();
        match cell {
            Some(cell) => self.stones[self.mover.index()].toggle(cell),
            None => self.passes -= 1,
        }
    }

    #[inline]
    pub(super) fn scans(&self, aim: Aim) -> Scans<W> {
        Scans {
            attacker: self.grid.scan(&self.stones, aim.attacker),
            defender: self.grid.scan(&self.stones, aim.defender()),
        }
    }

    /// A win by fours or by a lemma, if the attacker were to move. Neither player has a winning cell.
    pub(super) fn win_without_search(&mut self, aim: Aim, scans: &Scans<W>) -> Option<Winning<W>> {
        debug_assert!(!scans.attacker.need_one.any() && !scans.defender.need_one.any());
        let scans = [&scans.attacker, &scans.defender];
        if self.fours.find(&self.stones, aim.attacker, scans, aim.most_fours()) {
            let first_to_last = self.fours.line.iter().rev();
            return Some(Answer::Fours(first_to_last.map(|&four| four.into()).collect()));
        }
        self.find_lemma(aim).map(Answer::Lemma)
    }

    /// Shows `look` each bucket of lemmas that might hold here, until it finds something. A lemma may lack a
    /// block, if that is in one of its pairs.
    #[inline]
    pub(super) fn find_in_lemmas<T>(
        &self,
        mut look: impl FnMut(&Bucket<W>) -> Option<T>,
    ) -> Option<T> {
        let blocks = &self.blocks[self.blocks.len().saturating_sub(RECENT_BLOCKS)..];
        (0..1_usize << blocks.len()).find_map(|choice| {
            let mut attacking = self.stones[self.attacker.index()];
            let left_out = blocks.iter().enumerate().filter(|(place, _)| choice >> place & 1 == 1);
            left_out.for_each(|(_, &block)| attacking.toggle(block));
            self.known.lemmas.read(&(attacking, self.attacker), &mut look)?
        })
    }

    /// A lemma that meets the aim, if the attacker were to move.
    pub(super) fn find_lemma(&self, aim: Aim) -> Option<Arc<Lemma<W>>> {
        let holds = |lemma: &&Arc<Lemma<W>>| {
            aim.allows(lemma.aim) && lemma.zone_in(self.grid, &self.stones).is_some()
        };
        self.find_in_lemmas(|lemmas| {
            lemmas.candidates(self.defending(), Bits::NONE).find(holds).cloned()
        })
    }
}

/// The answer of an attacker who has a winning cell.
pub(super) fn win_at_once<const W: usize>() -> Winning<W> {
    Answer::Fours(Box::default())
}
