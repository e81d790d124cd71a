//! The best few moves, and the choice among equal ones.

use std::{collections::HashSet, time::Duration};

use mnk::{
    Cell, ErrorCode, Game, Limits, Player, Rule, Rules,
    engine::{Engine, Level},
    solve::{Options, Value, solve},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::game;

#[test]
fn candidates_are_distinct_legal_and_never_wrongly_proved() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(14);
    for round in 0..120 {
        let mut game = Game::new(["3,3,3", "3,4,3", "4,4,3"][round % 3].parse().unwrap());
        for _ in 0..rng.random_range(0..5) {
            game.play(*game.legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
        let (count, nodes) =
            (rng.random_range(1..20), *[1, 300, 1_000_000].choose(&mut rng).unwrap());
        let mut engine = Engine::new().level(Level::new([10, 10, 2, 8][round % 4]).unwrap());
        let choice = engine.top(&game, &Limits::new().nodes(nodes), count).unwrap();
        let cells: HashSet<_> = choice.candidates.iter().map(|it| it.cell).collect();
        assert_eq!(
            [cells.len(), choice.candidates.len()],
            [count.min(game.legal_moves().len()); 2]
        );
        assert_eq!(choice.best, choice.candidates[0].cell);

        let truth = solve(&game, &Options::new().all(true).shortest(true)).unwrap().moves.unwrap();
        let mut worths = Vec::new();
        for candidate in &choice.candidates {
            let entry = truth.iter().find(|entry| entry.cell == candidate.cell).unwrap();
            assert!([Value::Unknown, entry.value].contains(&candidate.value), "{game:?}");
            assert!(candidate.plies.is_none() || candidate.plies == entry.plies, "{game:?}");
            assert_eq!(candidate.line[0], candidate.cell);
            game.clone().play_all(candidate.line.iter().copied()).unwrap();
            worths.push(
                entry.value.winner().map_or(1, |it| if it == game.to_move() { 0 } else { 2 }),
            );
        }
        assert!(nodes < 1000 || round % 4 > 1 || worths.is_sorted(), "{game:?}");
    }
}

#[test]
fn a_forced_block_comes_first_and_the_other_moves_lose() {
    let game = game("gomoku", Rule::Free, "h8 g8 i8 a1 j8 a3 k8");
    let choice = Engine::new().top(&game, &Limits::new().nodes(30_000), 3).unwrap();
    assert_eq!(choice.best, Cell::new(7, 11));
    for other in &choice.candidates[1..] {
        assert_eq!((other.value, other.plies), (Value::Win(Player::One), Some(2)));
    }
    assert_eq!(
        Engine::new().top(&game, &Limits::new(), 101).unwrap_err().code(),
        ErrorCode::Syntax
    );
}

#[test]
fn a_seed_varies_the_play_at_every_level() {
    let games = [
        game("gomoku", Rule::Free, "h8"),
        game("3,3,3", Rule::Free, "b2"),
        Game::new(Rules::new(4, 4, 3).unwrap()),
    ];
    for (game, level) in games.iter().flat_map(|game| (1..=10).map(move |level| (game, level))) {
        let best = |seed| {
            let mut engine = Engine::new().level(Level::new(level).unwrap()).seed(seed);
            engine.best(game, &Limits::new().nodes(2000)).unwrap().best
        };
        assert!((1..12).any(|seed| best(seed) != best(0)), "level {level}, {game:?}");
        assert_eq!(best(5), best(5));
    }
}

#[test]
fn the_longest_time_is_as_good_as_none() {
    let start = Game::new(Rules::GOMOKU);
    let best = |limits: Limits| Engine::new().top(&start, &limits.nodes(2000), 2).unwrap().best;
    assert_eq!(best(Limits::new().time(Duration::MAX)), best(Limits::new()));
}
