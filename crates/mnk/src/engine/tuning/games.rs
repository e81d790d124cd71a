//! Games of gomoku between models, by search alone.

use std::{
    fmt,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    Cell, Game, Limits, Player, Rules,
    engine::{
        clock::Clock,
        deepen::{deepen, root_moves},
        model::{MODEL, Model},
        search::DECISIVE,
        state::State,
        table::Table,
    },
};

pub(super) struct Played {
    /// X's points: 0, 0.5 or 1.
    pub(super) result: f32,
    /// Each move, with the mover's score unless it belongs to the opening.
    pub(super) moves: Vec<(Cell, Option<i32>)>,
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
    pub(super) fn parse(line: &str) -> Option<Played> {
        let mut words = line.split(' ');
        let result = words.next()?.parse().ok()?;
        let moves = words.map(|word| {
            let (name, score) = word.split_once(':')?;
            Some((crate::Move::from_name(name, 15).ok()?.cell(15, 15)?, score.parse().ok()))
        });
        Some(Played { result, moves: moves.collect::<Option<_>>()? })
    }
}

/// Runs `work` on 0, 1, 2 and so on while those are wanted.
pub(super) fn on_all_cores<T: Send>(
    is_wanted: impl Fn(u64) -> bool + Sync,
    work: impl Fn(u64) -> T + Sync,
) -> Vec<T> {
    let next = AtomicU64::new(0);
    let numbers = || {
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&number| is_wanted(number))
    };
    thread::scope(|scope| {
        let start = |_| scope.spawn(|| numbers().map(&work).collect::<Vec<_>>());
        let workers: Vec<_> = (0..Limits::new().threads(0).threads).map(start).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a game was played")).collect()
    })
}

fn think(state: &State<'_>, table: &mut Table, nodes: u64) -> Option<(Cell, i32)> {
    let limits = Limits::new().nodes(nodes);
    let moves = root_moves(&mut state.clone());
    table.prepare(2 * nodes, limits.memory);
    let opinion = (!moves.is_empty()).then(|| {
        deepen(state.clone(), &moves, table, &Clock::new(&limits, state.rules), 100, &mut |_| {})
    })?;
    Some((opinion.line[0], opinion.score))
}

/// A few random stones around a random point, such that neither side is far ahead.
fn opening(seed: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let (mut game, spread) = (Game::new(Rules::GOMOKU), rng.random_range(2..=4));
        let centre = [(); 2].map(|()| rng.random_range(1..14));
        for _ in 0..rng.random_range(3..=9) {
            _ = game.play(centre.map(|at| at + rng.random_range(-spread..=spread)));
        }
        let state = State::new(&game, &MODEL, || false);
        if state
            .and_then(|state| think(&state, &mut Table::default(), 1500))
            .is_some_and(|(_, score)| score.abs() < 180)
        {
            return game;
        }
    }
}

/// A game between X's model and O's. It ends when a side sees a forced win.
pub(super) fn play(models: [&Model; 2], nodes: u64, seed: u64) -> Played {
    let mut game = opening(seed);
    let mut played =
        Played { result: 0.5, moves: game.history().iter().map(|&cell| (cell, None)).collect() };
    let mut states =
        models.map(|model| State::new(&game, model, || false).expect("it is never late"));
    let mut tables = [(); 2].map(|()| Table::default());
    while played.moves.len() < 140 {
        let mover = game.to_move();
        let Some((cell, score)) = think(&states[mover.index()], &mut tables[mover.index()], nodes)
        else {
            break;
        };
        played.moves.push((cell, Some(score)));
        if game.play(cell).expect("a legal move").winner().is_some() || score > DECISIVE {
            played.result = f32::from(mover == Player::One);
            break;
        }
        states.iter_mut().for_each(|state| state.play(state.index(cell)));
    }
    played
}

/// The first model's points from one opening with both colours.
pub(super) fn pair([first, second]: [&Model; 2], nodes: u64, seed: u64) -> f64 {
    (play([first, second], nodes, seed).result + 1.0 - play([second, first], nodes, seed).result)
        .into()
}
