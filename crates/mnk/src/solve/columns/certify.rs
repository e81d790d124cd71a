//! Writes a strategy as a proof of version 3.

use rustc_hash::FxHashMap;

use super::{
    scorer::{Scorer, after},
    table::Key,
};
use crate::{
    Cell, Game, Player,
    proof::format::{Step, Version, Writer},
    search::Halt,
};

/// What a position that may be referred to takes, with the room that its map keeps spare.
const ENTRY_BYTES: usize = 48;

/// The proof that a player wins, or with `None` that neither loses. The winner `score`s at least so much.
pub(super) fn certify(
    scorer: &mut Scorer<'_>,
    game: &Game,
    (winner, score): (Option<Player>, i32),
    memory: usize,
) -> Result<Vec<u8>, Halt> {
    let mut out = Writer::new(Version::Columns, game, winner);
    for hero in [Player::One, Player::Two]
        .into_iter()
        .filter(|&it| winner.is_none_or(|winner| winner == it))
    {
        let written = FxHashMap::default();
        Strategy { scorer, hero, target: score, written, memory, out: &mut out }
            .position(&mut game.clone())?;
    }
    Ok(out.finish())
}

struct Strategy<'a, 'b> {
    scorer: &'b mut Scorer<'a>,
    hero: Player,
    /// The hero's score: 0 for a draw.
    target: i32,
    /// Where each position's step begins.
    written: FxHashMap<Key, usize>,
    memory: usize,
    out: &'b mut Writer,
}

impl Strategy<'_, '_> {
    fn position(&mut self, game: &mut Game) -> Result<(), Halt> {
        if game.status().is_over() {
            return Ok(());
        }
        let (glance, is_hero) = (self.scorer.board.glance(game), game.to_move() == self.hero);
        if is_hero && !glance.wins.is_empty() {
            return Ok(());
        } else if let Some(&offset) = self.written.get(&glance.key) {
            self.out.refer_to(offset);
            return Ok(());
        } else if !is_hero && -glance.follow_up.0 >= self.target.min(1) {
            self.out.step(Step::FollowUp);
            self.out.cells(glance.follow_up.1.into_iter());
            return Ok(());
        }
        if self.written.len().is_multiple_of(1024) {
            self.scorer.watch.report();
            self.scorer.clock.check()?;
        }
        if self.written.len() * ENTRY_BYTES + self.out.len() > self.memory {
            return Err(self.scorer.clock.halt(Halt::Memory));
        }
        self.written.insert(glance.key, self.out.len());
        if is_hero {
            let cell = self.choose(game, &glance.safe)?;
            self.out.step(Step::Move);
            self.out.number(cell.col());
            return after(game, cell, |game| self.position(game));
        }
        self.out.step(Step::Replies);
        game.legal_moves()
            .to_vec()
            .into_iter()
            .try_for_each(|cell| after(game, cell, |game| self.position(game)))
    }

    /// A move to a position that the proof has already, or else the known one that took least work.
    fn choose(&mut self, game: &mut Game, safe: &[Cell]) -> Result<Cell, Halt> {
        let mut cheapest = None;
        for &cell in safe.iter().filter(|_| safe.len() > 1) {
            let cost = after(game, cell, |game| {
                let glance = self.scorer.board.glance(game);
                if self.written.contains_key(&glance.key)
                    || glance.follow_up.0 <= -self.target.min(1)
                {
                    return Ok(Some((0, 0)));
                }
                let holds = self
                    .scorer
                    .attempt(game, 1 - self.target, 0)?
                    .is_some_and(|it| -it >= self.target);
                Ok(holds.then(|| (1 + self.scorer.work(game), glance.safe.len())))
            });
            cheapest = cheapest.into_iter().chain(cost?.map(|cost| (cost, cell))).min();
        }
        cheapest.map_or_else(|| self.scorer.move_for(game, self.target), |(_, cell)| Ok(cell))
    }
}
