//! Closes in on the scores of positions, with one table for them all.

use std::sync::atomic::AtomicU8;

use super::{
    board::{self, Board},
    search::Shared,
    table::Table,
};
use crate::{
    Cell, Game, Player,
    search::{Clock, Halt, Progress},
    solve::watch::{THREADED_ROUND, Watch},
};

/// The table grows when it has seen this many nodes for each of its entries. A small one stays in the cache.
const NODES_FOR_EACH_ENTRY: u64 = 6;

/// What is known about a [score](super::search).
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) at_least: i32,
    pub(super) at_most: i32,
}

impl Bounds {
    pub(super) fn of(game: &Game) -> Bounds {
        let left = game.moves_left() as i32;
        match game.winner().map(|winner| if winner == game.to_move() { 1 } else { -1 }) {
            Some(score) => Bounds { at_least: score, at_most: score },
            None => Bounds { at_least: -(left / 2), at_most: (left + 1) / 2 },
        }
    }

    /// For each player: whether they can force a win, if that is known.
    pub(super) fn wins(self, mover: Player) -> [Option<bool>; 2] {
        let wins = |least: i32, most: i32| (least > 0 || most <= 0).then_some(least > 0);
        let (own, other) = (wins(self.at_least, self.at_most), wins(-self.at_most, -self.at_least));
        if mover == Player::One { [own, other] } else { [other, own] }
    }

    pub(super) fn has_value(self) -> bool {
        self.at_least > 0 || self.at_most < 0 || self.at_least == self.at_most
    }

    /// The next test on the way to the exact score. A quick win is cheap to find or to rule out, so the
    /// bounds move in from both ends until the winner is known, and are then halved.
    fn next_target(self) -> i32 {
        let (Bounds { at_least, at_most }, nearer) =
            (self, |far: i32| (far - 2).min(far * 5 / 8).max(0));
        match () {
            () if at_least > 0 || at_most < 0 => (at_least + at_most + i32::from(at_least > 0)) / 2,
            () if at_most >= -at_least => nearer(at_most) + 1,
            () => -nearer(-at_least),
        }
    }
}

pub(super) struct Scorer<'a> {
    pub(super) board: Box<dyn Board>,
    pub(super) clock: &'a Clock<'a>,
    pub(super) watch: Watch<'a>,
    table: Table,
    crowds: Vec<AtomicU8>,
    mirrored_above: i32,
    /// How many nodes have gone into the table.
    nodes: u64,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(
        game: &Game,
        clock: &'a Clock<'a>,
        memory: usize,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        // A position meets its mirror image only early in a game.
        let (area, left) = (game.rules().area() as i32, game.moves_left() as i32);
        Scorer {
            board: board::for_game(game.rules()),
            clock,
            watch: Watch::new(clock, progress),
            table: Table::new(memory),
            crowds: Vec::new(),
            mirrored_above: if area - left <= 6 { area - 16 } else { area },
            nodes: 0,
        }
    }

    /// The logarithm of the work that has gone into a position, as far as the table knows.
    pub(super) fn work(&self, game: &Game) -> u32 {
        self.table.get(self.board.key(game, self.mirrored_above)).work
    }

    /// Works on a [test](super::search) for about so many nodes; `None` if that was not enough.
    pub(super) fn attempt(
        &mut self,
        game: &Game,
        target: i32,
        nodes: u64,
    ) -> Result<Option<i32>, Halt> {
        if game.status().is_over() {
            return Ok(Some(Bounds::of(game).at_least));
        }
        let (end, words) = (self.clock.nodes().saturating_add(nodes), game.rules().area() / 16);
        loop {
            let full_at = self.table.room().map_or(u64::MAX, |room| NODES_FOR_EACH_ENTRY * room);
            let before = self.clock.nodes();
            let round = (end - before.min(end)).min(full_at - self.nodes.min(full_at));
            if round >= THREADED_ROUND && self.clock.limits.threads > 1 {
                self.crowds.resize_with(1 << 14, AtomicU8::default);
            }
            let shared = Shared {
                table: &self.table,
                crowds: &self.crowds,
                mirrored_above: self.mirrored_above,
            };
            let board = &*self.board;
            let found = self.watch.round(
                round,
                words,
                |meter| board.test(game, target, &shared, meter),
                Option::is_some,
            );
            self.nodes += self.clock.nodes() - before;
            if found.is_some() || nodes == 0 {
                return Ok(found);
            }
            self.clock.check_nodes()?;
            if self.nodes >= full_at {
                self.table.grow();
            } else if self.clock.nodes() >= end {
                return Ok(None);
            }
        }
    }

    /// Finishes one test. Most are small, and must not pay for starting threads.
    pub(super) fn settle(
        &mut self,
        game: &Game,
        bounds: &mut Bounds,
        target: i32,
    ) -> Result<(), Halt> {
        let is_open = bounds.at_least < target && target <= bounds.at_most;
        if is_open && !self.narrow(game, bounds, target, THREADED_ROUND / 2)? {
            self.narrow(game, bounds, target, u64::MAX)?;
        }
        Ok(())
    }

    /// Returns whether the test was finished.
    fn narrow(
        &mut self,
        game: &Game,
        bounds: &mut Bounds,
        target: i32,
        nodes: u64,
    ) -> Result<bool, Halt> {
        match self.attempt(game, target, nodes)? {
            Some(score) if score >= target => bounds.at_least = score,
            Some(score) => bounds.at_most = score,
            None => return Ok(false),
        }
        Ok(true)
    }

    /// Works towards the value for about so many nodes. On a large board only a quick win is within reach.
    pub(super) fn advance(
        &mut self,
        game: &Game,
        bounds: &mut Bounds,
        nodes: u64,
    ) -> Result<(), Halt> {
        let shares = if game.moves_left() > 64 { [1, 8] } else { [16, 1] };
        let quick =
            |it: Bounds| if it.at_most >= -it.at_least { it.at_most } else { it.at_least + 1 };
        let plain = |it: Bounds| i32::from(it.at_most > 0);
        for (target, share) in [quick as fn(Bounds) -> i32, plain].into_iter().zip(shares) {
            let end = self.clock.nodes() + (nodes / share).max(1);
            while !bounds.has_value()
                && self.narrow(
                    game,
                    bounds,
                    target(*bounds),
                    end.saturating_sub(self.clock.nodes()),
                )?
            {}
        }
        Ok(())
    }

    /// Narrows the bounds until they meet.
    pub(super) fn finish(&mut self, game: &Game, bounds: &mut Bounds) -> Result<(), Halt> {
        while bounds.at_least < bounds.at_most {
            let target = bounds.next_target().clamp(bounds.at_least + 1, bounds.at_most);
            self.settle(game, bounds, target)?;
        }
        Ok(())
    }

    /// A move that scores at least the target, which one does. The table mostly knows it.
    pub(super) fn move_for(&mut self, game: &mut Game, target: i32) -> Result<Cell, Halt> {
        let glance = self.board.glance(game);
        if let Some(&cell) = glance.wins.first().or(glance
            .safe
            .is_empty()
            .then(|| glance.blocks.first().unwrap_or(&game.legal_moves()[0])))
        {
            return Ok(cell);
        }
        let (mut open, mut nodes) = (glance.safe, 0);
        while open.len() > 1 {
            for cell in open.clone() {
                let outcome = after(game, cell, |game| self.attempt(game, 1 - target, nodes));
                match outcome? {
                    Some(score) if -score >= target => return Ok(cell),
                    Some(_) if open.len() > 1 => open.retain(|&it| it != cell),
                    _ => {}
                }
            }
            nodes = (4 * nodes).max(4);
        }
        Ok(open[0])
    }

    /// Adds a game to its end, in which each player keeps their bound.
    pub(super) fn play_out(
        &mut self,
        game: &Game,
        bounds: Bounds,
        line: &mut Vec<Cell>,
    ) -> Result<(), Halt> {
        let (mut game, mut targets) = (game.clone(), [bounds.at_least, -bounds.at_most]);
        while !game.status().is_over() {
            let cell = self.move_for(&mut game, targets[0])?;
            game.play(cell).expect("the move is playable");
            line.push(cell);
            targets.reverse();
        }
        Ok(())
    }
}

/// Looks at the position after a playable move.
pub(super) fn after<T>(game: &mut Game, cell: Cell, look: impl FnOnce(&mut Game) -> T) -> T {
    game.play(cell).expect("the move is playable");
    let result = look(game);
    game.undo();
    result
}
