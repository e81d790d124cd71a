//! What a review says about a mistake, and the puzzles that it makes.

use mnk::{
    Cell, Game, Limits, Player, Rule, Rules,
    record::{self, Format, Options, Record},
    review::{Difficulty, Mistake, Review, ThreatKind, WinKind, review},
    solve::{self, Value, solve},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::game;

fn reviewed(record: &Record) -> Review {
    review(record, &Limits::new().nodes(60_000)).unwrap()
}

/// What the last of some moves allows, when the ones before it are set up on the board.
fn allowed(rules: &str, rule: Rule, moves: &str) -> (ThreatKind, String) {
    let mut played = game(rules, rule, moves);
    let last = played.undo().unwrap();
    let mut game =
        Game::from_board(played.rules(), played.board(), Some(played.to_move())).unwrap();
    game.play(last).unwrap();
    let entry = reviewed(&Record::from(&game)).moves.remove(0);
    let threat = entry.allows.unwrap_or_else(|| panic!("{moves} is no loss"));
    let winner = game.to_move();
    game.play_all(threat.line).unwrap();
    assert_eq!(game.winner(), Some(winner));
    let names: Vec<_> = threat.cells.iter().map(|it| it.name(game.rules().rows())).collect();
    assert!(names.iter().all(|name| entry.comment.as_ref().unwrap().contains(name)));
    (threat.kind, names.join(" "))
}

#[test]
fn what_a_move_allows_is_named_with_its_cells() {
    use ThreatKind::*;
    let free = |moves| allowed("15,15,5", Rule::Free, moves);
    assert_eq!(free("b1 a1 c1 h8 d1 h9 e1 o15"), (WinAtOnce, "f1".into()));
    assert_eq!(free("h8 h9 i8 i9 j8 a1"), (OpenThree, "h8 i8 j8".into()));
    assert_eq!(free("c3 b3 d3 d4 e3 e4 f5 e8 f6 o15"), (FourThree, "f3".into()));
    assert_eq!(allowed("3,3,3", Rule::Free, "a1 b2 c3 a3"), (DoubleThreat, "c1 c2 b1".into()));
}

#[test]
fn under_gravity_some_losses_come_from_a_full_column_and_each_line_is_the_shortest() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut kinds = Vec::new();
    for _ in 0..40 {
        let mut game = crate::game("4,5,4", Rule::Gravity, "");
        while let Some(&cell) = game.legal_moves().choose(&mut rng) {
            game.play(cell).unwrap();
        }
        let record = Record::from(&game);
        for entry in review(&record, &Limits::new().nodes(1 << 30)).unwrap().moves {
            let Some(threat) = entry.allows else { continue };
            let after = record.replay_to(entry.ply).unwrap();
            let shortest = solve(&after, &solve::Options::new().shortest(true)).unwrap().plies;
            assert_eq!(Some(threat.line.len()), shortest, "{after:?}");
            kinds.push(threat.kind);
        }
    }
    assert!(kinds.contains(&ThreatKind::FullColumn) && kinds.contains(&ThreatKind::DoubleThreat));
}

#[test]
fn a_preset_opening_is_nobodys_mistake_in_any_format() {
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n9,8,0\n15,1,0\n10,8,300\n1,15,200\n-1\n";
    let record = record::read_one(psq, &Options::new()).unwrap();
    let sgf = record::read_one(record.write(Format::Sgf).unwrap().text, &Options::new()).unwrap();
    let swap =
        record::read_one("h8 a1 i8 o15", &Options::new().opening(mnk::Opening::Swap)).unwrap();
    for (record, preset) in [(record, 4), (sgf, 4), (swap, 3)] {
        let review = reviewed(&record);
        assert_eq!(review.preset, preset);
        assert!(review.moves[..preset].iter().all(|it| it.mistake.is_none()), "{review}");
    }
    let untimed = record::read_one(psq.replace("300", "0").replace("200", "0"), &Options::new());
    assert!(reviewed(&untimed.unwrap()).moves[..4].iter().any(|it| it.mistake.is_some()));
}

#[test]
fn no_better_move_falls_to_a_quick_search() {
    let mut offered = 0;
    for moves in ["h8 h9 i8 g8 i7 g10 j6 k5 i6 i9 j7 a1", "h8 i9 h7 f5 g8 k4 i8 j8 i6 a1"] {
        let record = Record::from(&game("15,15,5", Rule::Free, moves));
        let review = review(&record, &Limits::new().nodes(150_000)).unwrap();
        for entry in &review.moves {
            let Some(better) = entry.better else { continue };
            let mut after = record.replay_to(entry.ply - 1).unwrap();
            after.play(better).unwrap();
            let quick = solve(&after, &solve::Options::new().limits(Limits::new().nodes(1500)));
            assert_ne!(quick.unwrap().value, Value::Win(entry.player.opponent()), "{review}");
            offered += 1;
        }
        assert!(review.to_string().lines().all(|line| line.chars().count() <= 80));
    }
    assert!(offered >= 2);
}

#[test]
fn accuracy_is_the_mean_over_the_moves_that_had_a_chance() {
    // X throws a win away with the last of three moves, and O a draw with the first of the two that count.
    let review = reviewed(&Record::from(&game("3,3,3", Rule::Free, "b2 b1 a3 c1 a2 a1")));
    assert_eq!(review.accuracy, [Some(2.0 / 3.0), Some(0.5)]);
    let chances: Vec<_> = review.moves.iter().map(|it| it.chance.unwrap()).collect();
    assert_eq!(chances, [0.5, 0.0, 1.0, 0.0, 0.0, 1.0]);
    assert_eq!(review.moves[4].mistake, Some(Mistake::Loses));
}

#[test]
fn a_puzzle_has_the_shortest_solution_and_every_first_move_that_wins() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut count = 0;
    for _ in 0..25 {
        let mut game = Game::new("4,4,3".parse::<Rules>().unwrap());
        while let Some(&cell) = game.legal_moves().choose(&mut rng) {
            game.play(cell).unwrap();
        }
        for puzzle in reviewed(&Record::from(&game)).puzzles_with_limits(&Limits::new()) {
            let exact =
                solve(&puzzle.game, &solve::Options::new().all(true).shortest(true)).unwrap();
            let wins = exact.moves.unwrap().into_iter().filter(|it| it.value == exact.value);
            assert_eq!(puzzle.first_moves, wins.map(|it| it.cell).collect::<Vec<Cell>>());
            assert_eq!(Some(puzzle.line.len()), exact.plies, "{:?}", puzzle.game);
            count += 1;
        }
    }
    assert!(count > 10, "{count}");
}

#[test]
fn a_win_that_stays_open_is_one_puzzle() {
    let game = game("15,15,5", Rule::Free, "h8 g8 i8 h9 j8 i9 k8 j9 a1 g9 f9 k9");
    let puzzles = reviewed(&Record::from(&game)).puzzles_with_limits(&Limits::new().nodes(5000));
    let of_x: Vec<_> = puzzles.iter().filter(|it| it.game.to_move() == Player::One).collect();
    let at_once = of_x.iter().filter(|it| it.line.len() == 1);
    assert_eq!(
        at_once.map(|it| (it.kind, it.difficulty)).collect::<Vec<_>>(),
        [(WinKind::Fours, Difficulty::Easy)]
    );
}
