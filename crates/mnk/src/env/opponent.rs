//! The player who answers the agent.

use std::collections::HashMap;

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    Board, Cell, Error, ErrorCode, Game, Limits,
    engine::{Engine, Level},
    solve::{Options, Value, solve},
};

/// Who answers the agent's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// Any legal move.
    Random,
    /// The engine at this level.
    Engine(Level),
    /// Any move that keeps the position's value. The solver must be able to settle the empty board.
    Perfect,
}

/// The nodes within which the empty board must be solved for a perfect opponent, and within which
/// it looks for more moves than one that keep a value.
const OPENING_NODES: u64 = 1_000_000;
const CHOICE_NODES: u64 = 20_000;

/// How many positions a perfect opponent remembers.
const MOST_KNOWN: usize = 1 << 18;

pub(super) struct Rival {
    kind: Opponent,
    limits: Limits,
    known: HashMap<Board, Vec<Cell>>,
}

impl Rival {
    pub(super) fn new(kind: Opponent, empty: &Game, limits: &Limits) -> Result<Rival, Error> {
        // A node of a large board takes longer, and such a board is won quickly or out of reach.
        let slowness = (empty.rules().area() as u64 / 48).max(1).pow(2);
        let within =
            Options::new().limits(limits.clone().time(None).nodes(OPENING_NODES / slowness));
        if kind == Opponent::Perfect && solve(empty, &within)?.value == Value::Unknown {
            let message = format!(
                "{} is too hard for a perfect opponent; the engine can play it",
                empty.rules()
            );
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        Ok(Rival { kind, limits: limits.clone(), known: HashMap::new() })
    }

    /// Makes a move, unless the game is over.
    pub(super) fn play(&mut self, game: &mut Game, rng: &mut Xoshiro256PlusPlus) {
        let choice = match self.kind {
            _ if game.status().is_over() => return,
            Opponent::Random => random_move(game, rng),
            // A new engine for each move keeps the games independent of each other.
            Opponent::Engine(level) => Engine::new()
                .level(level)
                .seed(rng.random())
                .best(game, &self.limits)
                .ok()
                .map(|choice| choice.best),
            Opponent::Perfect => self.perfect_moves(game).choose(rng).copied(),
        };
        // Only a stopped search or a move that the referee cannot judge leaves no choice.
        if choice.is_none_or(|cell| game.play(cell).is_err()) {
            game.legal_moves().to_vec().into_iter().find(|&cell| game.play(cell).is_ok());
        }
    }

    fn perfect_moves(&mut self, game: &Game) -> &[Cell] {
        if self.known.get(game.board()).is_none_or(Vec::is_empty) {
            let limits = self.limits.clone().time(None);
            let valued =
                solve(game, &Options::new().all(true).limits(limits.clone().nodes(CHOICE_NODES)))
                    .ok();
            let keeps = |value: Value, kept: Value| value == kept && kept != Value::Unknown;
            let moves = valued.iter().flat_map(|solution| {
                solution.moves.iter().flatten().filter(|entry| keeps(entry.value, solution.value))
            });
            let mut moves: Vec<_> = moves.map(|entry| entry.cell).collect();
            if moves.is_empty() {
                moves.extend(
                    solve(game, &Options::new().limits(limits.nodes(None)))
                        .ok()
                        .and_then(|solution| solution.best),
                );
            }
            if self.known.len() == MOST_KNOWN {
                self.known.clear();
            }
            self.known.insert(game.board().clone(), moves);
        }
        &self.known[game.board()]
    }
}

#[inline(always)]
pub(super) fn random_move(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Option<Cell> {
    let moves = game.legal_moves();
    moves.get(rng.random_range(0..moves.len().max(1) as u32) as usize).copied()
}
