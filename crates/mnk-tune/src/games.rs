//! Games between models, by search alone.

use mnk::{
    Game, Limits, Player, Rules,
    training::{Model, Thinker, is_decisive},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::played::Played;

/// Random stones around a random point.
fn scattered(rules: Rules, stones: usize, rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(rules);
    let spread = rng.random_range(2..=4);
    let centre = [rules.rows(), rules.cols()].map(|side| rng.random_range(1..side as i32 - 1));
    for _ in 0..stones {
        _ = game.play(centre.map(|at| at + rng.random_range(-spread..=spread)));
    }
    game
}

/// Whether each search, of so many nodes, finds a score within its margin.
fn is_even(model: &Model, game: &Game, searches: &[(u64, i32)]) -> bool {
    let mut thinker = Thinker::new(model);
    let passes = |&(nodes, margin): &(u64, i32)| {
        let opinion = thinker.think(game, &Limits::new().nodes(nodes));
        opinion.is_some_and(|(_, score)| score.abs() < margin)
    };
    !game.status().is_over() && searches.iter().all(passes)
}

/// A few random stones that pass the `searches`. The seed also picks among the games.
pub(crate) fn opening(model: &Model, games: &[Rules], searches: &[(u64, i32)], seed: u64) -> Game {
    let rules = games[(seed % games.len() as u64) as usize];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let game = scattered(rules, rng.random_range(2..=9), &mut rng);
        if is_even(model, &game, searches) {
            return game;
        }
    }
}

/// A game that is being played.
pub(crate) struct Playing {
    pub(crate) game: Game,
    pub(crate) played: Played,
}

impl Playing {
    pub(crate) fn new(game: Game) -> Playing {
        let moves = game.history().iter().map(|&cell| (cell, None)).collect();
        Playing { played: Played { rules: game.rules(), result: 0.5, moves }, game }
    }

    /// Plays the thinker's move, and tells whether the game goes on. It ends when a side sees a
    /// forced win, or as a draw when most of the board is full or the scores stay near zero.
    pub(crate) fn step(&mut self, thinker: &mut Thinker<'_>, limits: &Limits) -> bool {
        let Playing { game, played } = self;
        let Some((cell, score)) = thinker.think(game, limits) else { return false };
        let mover = game.to_move();
        played.moves.push((cell, Some(score as i16)));
        let winner = game.play(cell).expect("a legal move").winner();
        if let Some(winner) = winner.or((score > 0 && is_decisive(score)).then_some(mover)) {
            played.result = f32::from(winner == Player::One);
            return false;
        }
        let (length, area) = (played.moves.len(), game.rules().area());
        let is_level = |&(_, score): &(_, Option<i16>)| score.is_some_and(|it| it.abs() < 20);
        let is_dead = length > area / 3 && played.moves[length - 12..].iter().all(is_level);
        length < area * 5 / 8 && !is_dead
    }
}

/// A game between X's model and O's.
pub(crate) fn play(models: [&Model; 2], start: Game, limits: [&Limits; 2]) -> Played {
    let (mut playing, mut thinkers) = (Playing::new(start), models.map(Thinker::new));
    loop {
        let side = playing.played.moves.len() % 2;
        if !playing.step(&mut thinkers[side], limits[side]) {
            return playing.played;
        }
    }
}

/// Two games from one opening, in which the first model has X and then O.
pub(crate) fn pair(
    [first, second]: [&Model; 2],
    games: &[Rules],
    [own, other]: [&Limits; 2],
    seed: u64,
) -> [Played; 2] {
    let start = opening(second, games, &[(100, 250), (2000, 150)], seed);
    [play([first, second], start.clone(), [own, other]), play([second, first], start, [other, own])]
}

/// The first model's share of the points in a pair.
pub(crate) fn share([as_x, as_o]: &[Played; 2]) -> f32 {
    (as_x.result + 1.0 - as_o.result) / 2.0
}
