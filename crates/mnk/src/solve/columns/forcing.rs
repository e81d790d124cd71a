//! Wins in which each move is a threat, for those who ask for such a win.

use rustc_hash::FxHashSet;

use super::{
    scorer::{Scorer, after},
    table::Key,
};
use crate::{Cell, Game, search::Halt, solve::By};

/// A game to its end, with the last move first.
type Found = Result<Option<Vec<Cell>>, Halt>;

pub(super) struct Forcing<'a, 'b> {
    pub(super) scorer: &'b mut Scorer<'a>,
    /// The questions whose answer is no.
    pub(super) failures: FxHashSet<(Key, By, usize)>,
}

impl Forcing<'_, '_> {
    /// The mover's win in at most so many moves of both players.
    pub(super) fn attack(&mut self, game: &mut Game, by: By, plies: usize) -> Found {
        let (glance, plies) = (self.scorer.board.glance(game), plies.min(game.moves_left()));
        if let Some(&cell) = glance.wins.first().filter(|_| plies > 0) {
            return Ok(Some(vec![cell]));
        } else if plies < 3 || self.failures.contains(&(glance.key, by, plies)) {
            return Ok(None);
        }
        self.scorer.clock.check_nodes()?;
        self.scorer.clock.charge(1);
        self.scorer.watch.report();
        for cell in glance.safe {
            if let Some(line) = after(game, cell, |game| self.defend(game, by, plies - 1))? {
                return Ok(Some([line, vec![cell]].concat()));
            }
        }
        if self.failures.len() > self.scorer.clock.limits.memory / 256 {
            self.failures.clear();
        }
        self.failures.insert((glance.key, by, plies));
        Ok(None)
    }

    /// The same for the player who has just moved, against the longest defence.
    pub(super) fn defend(&mut self, game: &mut Game, by: By, plies: usize) -> Found {
        let glance = self.scorer.board.glance(game);
        if plies < 2 || game.status().is_over() || !glance.wins.is_empty() {
            return Ok(None);
        }
        let is_threat = !glance.blocks.is_empty()
            || by == By::Threats
                && self.attack(&mut game.passed(), By::Fours, usize::MAX)?.is_some();
        let (mut longest, mut replies) = (Vec::new(), game.legal_moves().to_vec());
        replies.sort_by_key(|cell| !glance.blocks.contains(cell));
        for cell in replies.into_iter().filter(|_| is_threat) {
            let Some(line) = after(game, cell, |game| self.attack(game, by, plies - 1))? else {
                return Ok(None);
            };
            if line.len() >= longest.len() {
                longest = [line, vec![cell]].concat();
            }
        }
        Ok(is_threat.then_some(longest))
    }
}
