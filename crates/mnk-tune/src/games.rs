//! Games of gomoku between models, by search alone.

use std::fmt;

use mnk::{
    Cell, Game, Move, Player, Rules,
    lab::{Model, Thinker, is_decisive},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(crate) struct Played {
    /// X's points: 0, 0.5 or 1.
    pub(crate) result: f32,
    /// Each move, with the mover's score unless it belongs to the opening.
    pub(crate) moves: Vec<(Cell, Option<i32>)>,
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.result)?;
        self.moves.iter().try_for_each(|(cell, score)| {
            write!(
                f,
                " {}:{}",
                cell.name(15),
                score.map(|score| score.to_string()).unwrap_or_default()
            )
        })
    }
}

impl Played {
    pub(crate) fn parse(line: &str) -> Option<Played> {
        let mut words = line.split(' ');
        let result = words.next()?.parse().ok()?;
        let moves = words.map(|word| {
            let (name, score) = word.split_once(':')?;
            let mv = Move::from_name(name, 15).ok()?;
            Some((
                Cell::new(mv.row().try_into().ok()?, mv.col().try_into().ok()?),
                score.parse().ok(),
            ))
        });
        Some(Played { result, moves: moves.collect::<Option<_>>()? })
    }
}

/// A few random stones around a random point, such that neither side is far ahead.
pub(crate) fn opening(model: &Model, seed: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let (mut game, spread) = (Game::new(Rules::GOMOKU), rng.random_range(2..=4));
        let centre = [(); 2].map(|()| rng.random_range(1..14));
        for _ in 0..rng.random_range(3..=9) {
            _ = game.play(centre.map(|at| at + rng.random_range(-spread..=spread)));
        }
        if Thinker::new(model).think(&game, 1500).is_some_and(|(_, score)| score.abs() < 180) {
            return game;
        }
    }
}

/// A game between X's model and O's. It ends when a side sees a forced win.
pub(crate) fn play(models: [&Model; 2], mut game: Game, nodes: u64) -> Played {
    let mut played =
        Played { result: 0.5, moves: game.history().iter().map(|&cell| (cell, None)).collect() };
    let mut thinkers = models.map(Thinker::new);
    while played.moves.len() < 140 {
        let mover = game.to_move();
        let Some((cell, score)) = thinkers[usize::from(mover.number()) - 1].think(&game, nodes)
        else {
            break;
        };
        played.moves.push((cell, Some(score)));
        if game.play(cell).expect("a legal move").winner().is_some()
            || score > 0 && is_decisive(score)
        {
            played.result = f32::from(mover == Player::One);
            break;
        }
    }
    played
}

/// The first model's points from one opening with both colours.
pub(crate) fn pair([first, second]: [&Model; 2], nodes: u64, seed: u64) -> f64 {
    let start = opening(second, seed);
    (play([first, second], start.clone(), nodes).result + 1.0
        - play([second, first], start, nodes).result)
        .into()
}
