//! The engine, through its public interface.

mod candidates;
mod explanations;
mod levels;
mod review;
mod tactics;
mod turns;

use std::{
    collections::HashSet,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use mnk::{
    Cell, ErrorCode, Game, Limits, Player, Reason, Rule, Rules,
    engine::{Choice, Engine, Level},
    record::{Options, Record},
    solve::Value,
};

fn game(rules: &str, rule: Rule, moves: &str) -> Game {
    let rules = rules.parse::<Rules>().unwrap().with_rule(rule).unwrap();
    Record::from_parts(None, Some(moves), &Options::new().game(rules)).unwrap().replay().unwrap()
}

fn best(game: &Game, nodes: u64) -> Choice {
    Engine::new().best(game, &Limits::new().nodes(nodes)).unwrap()
}

fn play_out(mut game: Game, levels: [u8; 2], seed: u64, limits: &Limits) -> Game {
    let mut engines =
        levels.map(|level| Engine::new().level(Level::new(level).unwrap()).seed(seed));
    while !game.status().is_over() {
        let choice = engines[usize::from(game.to_move().number()) - 1].best(&game, limits).unwrap();
        assert_eq!(choice.line[0], choice.best);
        game.clone().play_all(choice.line).unwrap();
        let has_choice = game.forbidden().len() < game.legal_moves().len();
        game.play(choice.best).unwrap();
        assert!(!has_choice || !matches!(game.reason(), Some(Reason::Foul(_))), "{game:?}");
    }
    game
}

#[test]
fn it_never_loses_tictactoe() {
    fn walk(game: &mut Game, engine: &mut Engine, side: Player, seen: &mut HashSet<mnk::Board>) {
        assert_ne!(game.winner(), Some(side.opponent()), "{game:?}");
        if game.status().is_over() || !seen.insert(game.board().clone()) {
            return;
        }
        let limits = Limits::new().nodes(100_000);
        let moves = if game.to_move() == side {
            vec![engine.best(game, &limits).unwrap().best]
        } else {
            game.legal_moves().to_vec()
        };
        for cell in moves {
            game.play(cell).unwrap();
            walk(game, engine, side, seen);
            game.undo();
        }
    }
    for (side, seed) in
        [Player::One, Player::Two].into_iter().flat_map(|side| (0..3).map(move |seed| (side, seed)))
    {
        let mut seen = HashSet::new();
        walk(&mut Game::new(Rules::TICTACTOE), &mut Engine::new().seed(seed), side, &mut seen);
        assert!(seen.len() > 50);
    }
}

#[test]
fn it_wins_quickest_loses_slowest_and_sets_traps() {
    let quick = best(&game("3,3,3", Rule::Free, "a1 a2 b2 b3"), 100_000);
    assert_eq!(
        (quick.best.name(3).as_str(), quick.value, quick.plies),
        ("c3", Value::Win(Player::One), Some(1))
    );
    let slow = best(&game("3,3,3", Rule::Free, "a1 a2 b2"), 100_000);
    assert_eq!((slow.best.name(3).as_str(), slow.plies), ("c3", Some(4)));
    // After a corner, seven of the eight replies lose.
    let opening = best(&Game::new(Rules::TICTACTOE), 100_000);
    assert!(["a1", "a3", "c1", "c3"].contains(&opening.best.name(3).as_str()));
    assert_eq!((opening.value, opening.score), (Value::Draw, None));
}

#[test]
fn faults_that_other_engines_have_had() {
    let lost = game("15,15,5", Rule::Renju, "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    let must_block = game(
        "15,15,5",
        Rule::Free,
        "h8 h7 i7 g9 h6 g5 g7 i6 g8 f8 f6 e5 f5 j10 i10 i11 k9 h10 j12 l10",
    );
    let overline = game("15,15,5", Rule::Exact, "e8 a1 f8 a3 g8 a5 i8 a7 j8 a9");
    for nodes in [0, 50, 20_000] {
        assert!(lost.clone().play(best(&lost, nodes).best).is_ok_and(|status| !status.is_over()));
        assert_eq!(best(&must_block, nodes).best.name(15), "e7");
        assert_ne!(best(&overline, nodes).plies, Some(1));
    }
    assert_ne!(best(&overline, 20_000).best, Cell::new(7, 7));
}

#[test]
fn every_move_is_legal_on_any_board_rule_and_level() {
    for (seed, name) in (0..)
        .zip(["1,1,1", "3,3,1", "1,9,3", "9,1,2", "4,5,4", "9,9,5", "8,9,6", "40,3,4", "2,34,30"])
    {
        for rules in
            Rule::ALL.iter().filter_map(|&rule| name.parse::<Rules>().unwrap().with_rule(rule).ok())
        {
            for (levels, limits) in [
                ([1, 10], Limits::new().nodes(300)),
                ([6, 3], Limits::new().nodes(300).threads(2).memory(0)),
            ] {
                play_out(Game::new(rules), levels, seed, &limits);
            }
        }
    }
    let huge = game("255,255,255", Rule::Exact, "a1 iu255 dd100");
    let stopped = Limits::new().stop(Arc::new(AtomicBool::new(true)));
    for limits in [Limits::new().nodes(20), Limits::new().time(Duration::ZERO), stopped] {
        assert!(huge.legal_moves().contains(&Engine::new().best(&huge, &limits).unwrap().best));
    }
    let over = game("1,1,1", Rule::Free, "a1");
    assert_eq!(Engine::new().best(&over, &Limits::new()).unwrap_err().code(), ErrorCode::GameOver);
}

#[test]
fn higher_levels_win_and_a_seed_repeats_a_game() {
    let (start, limits) = (Game::new(Rules::GOMOKU), Limits::new().nodes(3000));
    for seed in 0..3 {
        assert_eq!(play_out(start.clone(), [1, 4], seed, &limits).winner(), Some(Player::Two));
        assert_eq!(play_out(start.clone(), [2, 10], seed, &limits).winner(), Some(Player::Two));
    }
    let games = [1, 1, 2].map(|seed| play_out(start.clone(), [3, 10], seed, &limits));
    assert!(games[0] == games[1] && games[0] != games[2]);
    assert!(best(&game("15,15,5", Rule::Free, "h8 i9"), 3000).nodes <= 3000);
}

#[test]
fn with_no_time_at_all_it_still_blocks() {
    let threatened = game("40,40,5", Rule::Free, "a1 t20 b1 t30 c1 t40 d1");
    let choice = Engine::new().best(&threatened, &Limits::new().time(Duration::ZERO)).unwrap();
    assert_eq!(choice.best.name(40), "e1");
}

#[test]
fn the_best_moves_of_an_empty_board_are_central() {
    let choice =
        Engine::new().top(&Game::new(Rules::GOMOKU), &Limits::new().nodes(1000), 5).unwrap();
    for candidate in choice.candidates {
        assert!(candidate.cell.row().abs_diff(7) + candidate.cell.col().abs_diff(7) <= 1);
    }
}

/// A refactoring leaves these counts as they are. A change of the search or its weights does not.
#[test]
fn the_signature_of_the_search() {
    let nodes = |(rules, rule)| {
        let mut engine = Engine::new().level(Level::new(9).unwrap());
        engine
            .best(&game(rules, rule, "e5 f6 d6 f4 f5"), &Limits::new().nodes(1 << 30))
            .unwrap()
            .nodes
    };
    let games = [Rule::Free, Rule::Exact, Rule::Renju, Rule::Caro].map(|rule| ("15,15,5", rule));
    assert_eq!(games.map(nodes), [1278, 1548, 1296, 1118]);
    assert_eq!(nodes(("9,12,6", Rule::Free)), 3146);

    let mut engine = Engine::new().level(Level::new(7).unwrap());
    let choice = engine.best(&game("6,7,4", Rule::Gravity, "44"), &Limits::new().nodes(1 << 30));
    assert_eq!(choice.unwrap().nodes, 7827);
}
