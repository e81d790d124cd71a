//! Every position of a game.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rustc_hash::FxHashSet;

use crate::{Cell, Game, Player, Rule, Rules};

/// Tells positions apart: exactly up to 63 cells, and beyond that by 128 random bits.
pub(super) struct Keys(Vec<[u128; 2]>);

impl Keys {
    pub(super) fn new(rules: Rules) -> Keys {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let words = |cell| match rules.area() {
            ..64 => [2_u128 << (2 * cell), 4_u128 << (2 * cell)],
            _ => rng.random(),
        };
        Keys((0..rules.area()).map(words).collect())
    }

    /// Of a game from the empty board. Under renju the same stones may or may not have ended it.
    pub(super) fn of(&self, game: &Game) -> u128 {
        let word = |(ply, &cell): (usize, &Cell)| self.0[game.board().index(cell)][ply % 2];
        game.history()
            .iter()
            .enumerate()
            .map(word)
            .fold(game.status().is_over().into(), |a, b| a ^ b)
    }
}

/// No game has more positions than this within so many moves.
pub(super) fn most_positions(rules: Rules, plies: usize) -> f64 {
    // Past this many stones the count is huge anyway.
    let plies = plies.min(rules.area()).min(64);
    let height = if rules.has_gravity() { rules.rows() } else { 1 };
    let mut shapes = vec![0.0; plies + 1];
    shapes[0] = 1.0;
    for _ in 0..rules.actions() {
        for stones in (0..=plies).rev() {
            shapes[stones] = shapes[stones.saturating_sub(height)..=stones].iter().sum();
        }
    }
    let colourings =
        |n: usize| (0..n / 2).map(|i| (n - i) as f64 / (i + 1) as f64).product::<f64>();
    shapes.iter().enumerate().map(|(stones, count)| count * colourings(stones)).sum()
}

/// Visits the empty board and each move from each position, up to `plies` moves. The flag is true once for
/// each position.
pub(super) fn walk<B>(
    rules: Rules,
    plies: usize,
    mut visit: impl FnMut(&Game, bool) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (mut game, keys, mut seen) = (Game::new(rules), Keys::new(rules), FxHashSet::default());
    visit(&game, true)?;
    // The next action to try, at each move of the game.
    let mut actions = vec![0; plies.min(1)];
    while let Some(action) = actions.last_mut() {
        *action += 1;
        if *action > rules.actions() as i64 {
            actions.pop();
        } else if game.play(rules.move_of(*action - 1)).is_ok() {
            // Under the free rule, each player's stones can come in row-major order until the last move.
            let is_new = match actions[..] {
                _ if rules.rule() != Rule::Free || game.status().is_over() => {
                    seen.insert(keys.of(&game))
                }
                [.., earlier, _, last] => earlier < last,
                _ => true,
            };
            visit(&game, is_new)?;
            if is_new && !game.status().is_over() && actions.len() < plies {
                actions.push(0);
                continue;
            }
        } else {
            continue;
        }
        game.undo();
    }
    ControlFlow::Continue(())
}

/// The winners of all positions of a small game. Plain minimax labels a whole game far sooner than the solver
/// could, which begins afresh for each position.
pub(super) struct Winners {
    keys: Keys,
    known: rustc_hash::FxHashMap<u128, Option<Player>>,
}

impl Winners {
    pub(super) fn new(rules: Rules) -> Winners {
        Winners { keys: Keys::new(rules), known: Default::default() }
    }

    pub(super) fn of(&mut self, game: &mut Game) -> Option<Player> {
        let (key, mover) = (self.keys.of(game), game.to_move());
        if game.status().is_over() {
            return game.winner();
        } else if let Some(&winner) = self.known.get(&key) {
            return winner;
        }
        let moves = game.legal_moves().to_vec().into_iter();
        let merit = |winner: &Option<Player>| winner.map_or(1, |it| 2 * u8::from(it == mover));
        let winner = moves.map(|cell| self.after(game, cell)).max_by_key(merit).flatten();
        *self.known.entry(key).or_insert(winner)
    }

    pub(super) fn after(&mut self, game: &mut Game, cell: Cell) -> Option<Player> {
        game.play(cell).expect("a small board has no foul that is too tangled");
        let winner = self.of(game);
        game.undo();
        winner
    }
}
