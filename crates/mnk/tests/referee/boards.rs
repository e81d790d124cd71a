//! Verdicts from a board alone, one at a time and in batches.

use std::collections::{HashMap, HashSet};

use mnk::{Board, Cell, ErrorCode, Game, Rule, Rules, Unreachable, batch, batch::Outcome};
use rand::RngExt;

use crate::{plain::Plain, rng, under_each_rule};

fn every_board(rules: Rules) -> impl Iterator<Item = Plain> {
    let area = rules.area() as u32;
    let digits =
        move |number: u32| (0..area).map(|place| (number / 3_u32.pow(place) % 3) as u8).collect();
    (0..3_u32.pow(area)).map(move |number| Plain { rules, cells: digits(number) })
}

fn board(plain: &Plain) -> Board {
    Board::from_cells(plain.rules.rows(), plain.rules.cols(), &plain.cells).unwrap()
}

fn judged(plain: &Plain) -> Result<Game, mnk::Error> {
    Game::from_board(plain.rules, &board(plain), None)
}

fn expected(plain: &Plain) -> Outcome {
    let free = Plain { rules: plain.rules.with_rule(Rule::Free).unwrap(), ..plain.clone() };
    match (plain.holds_line(1), plain.holds_line(2)) {
        _ if (0..plain.cells.len()).any(|at| plain.cells[at] != 0 && plain.floats(at)) => {
            Outcome::Invalid
        }
        (true, true) => Outcome::Invalid,
        (true, _) => Outcome::OneWins,
        (_, true) => Outcome::TwoWins,
        _ if plain.rules.rule() == Rule::Renju && free.holds_line(1) => Outcome::TwoWins,
        _ if plain.cells.contains(&0) => Outcome::Pending,
        _ => Outcome::Draw,
    }
}

fn check_all(rules: Rules, boards: &[Plain]) {
    let cells: Vec<_> = boards.iter().flat_map(|plain| plain.cells.clone()).collect();
    let outcomes = batch::judge(rules, &cells).unwrap();
    assert_eq!(outcomes.len(), boards.len());
    for (plain, outcome) in boards.iter().zip(outcomes) {
        let single = judged(plain).map(|game| game.status().into()).unwrap_or_else(|error| {
            assert!(matches!(error.code(), ErrorCode::BothWon | ErrorCode::Floating));
            Outcome::Invalid
        });
        assert_eq!([single, outcome], [expected(plain); 2], "{rules:?}\n{}", board(plain));
    }
}

#[test]
fn every_board_of_nine_cells() {
    for rules in ["3,3,3", "3,3,2", "3,3,1", "1,9,5", "9,1,3"].into_iter().flat_map(under_each_rule)
    {
        check_all(rules, &every_board(rules).collect::<Vec<_>>());
    }
}

#[test]
fn random_boards() {
    let mut rng = rng(2);
    let games = [
        "1,1,1",
        "2,5,4",
        "4,4,4",
        "7,9,4",
        "8,8,5",
        "5,13,6",
        "15,15,5",
        "70,3,7",
        "60,70,8",
        "255,255,9",
    ];
    for rules in games.into_iter().flat_map(under_each_rule) {
        let mut random = || {
            let (filled, bias) = (rng.random_range(0.0..1.2), rng.random_range(0.3..0.7));
            let cell = |_| {
                if rng.random::<f64>() > filled { 0 } else { 1 + u8::from(rng.random_bool(bias)) }
            };
            Plain { rules, cells: (0..rules.area()).map(cell).collect() }
        };
        check_all(rules, &(0..30_000 / rules.area() + 2).map(|_| random()).collect::<Vec<_>>());
    }
}

#[test]
fn a_batch_keeps_its_order_across_threads_and_flags_bad_cells() {
    let boards = [
        [1, 1, 1, 0, 2, 0, 2, 0, 0],
        [0; 9],
        [0, 0, 0, 0, 0, 0, 0, 0, 3],
        [255; 9],
        [2, 1, 1, 2, 1, 0, 2, 0, 0],
    ];
    let outcomes =
        [Outcome::OneWins, Outcome::Pending, Outcome::Invalid, Outcome::Invalid, Outcome::TwoWins];
    assert_eq!(
        batch::judge(Rules::TICTACTOE, &boards.concat().repeat(50_001)).unwrap(),
        outcomes.repeat(50_001)
    );
    assert_eq!(batch::judge(Rules::TICTACTOE, &[]).unwrap(), []);
    assert_eq!(batch::judge(Rules::TICTACTOE, &[0; 10]).unwrap_err().code(), ErrorCode::BadGame);
}

/// Notes every position that play reaches, and whether anyone can still win from it.
fn walk(plain: &Plain, player: u8, seen: &mut HashMap<Vec<u8>, bool>) -> bool {
    if let Some(&winnable) = seen.get(&plain.cells) {
        return winnable;
    }
    let mut winnable = false;
    for at in (0..plain.cells.len()).filter(|&at| plain.is_playable(at)) {
        let next = plain.with(at, player);
        if next.winner_after(at) != 0 {
            seen.insert(next.cells, true);
            winnable = true;
        } else {
            winnable |= walk(&next, 3 - player, seen);
        }
    }
    seen.insert(plain.cells.clone(), winnable);
    winnable
}

#[test]
fn dead_and_reachable_match_a_walk_of_every_game() {
    for rules in ["3,3,3", "3,3,2", "2,2,1", "2,5,3", "2,4,4", "1,9,2", "10,1,3", "1,10,5"]
        .into_iter()
        .flat_map(under_each_rule)
    {
        let mut seen = HashMap::new();
        walk(&Plain::new(rules), 1, &mut seen);
        if rules == Rules::TICTACTOE {
            assert_eq!(seen.len(), 5478);
        }
        for plain in every_board(rules) {
            let Ok(game) = judged(&plain) else { continue };
            let winnable = seen.get(&plain.cells);
            let is_dead = winnable == Some(&false) && plain.cells.contains(&0);
            // Other rules may miss a dead or an unreachable board, but never claim one wrongly.
            let is_exact = rules.rule() == Rule::Free;
            if is_exact || rules.rule() == Rule::Gravity || game.unreachable().is_some() {
                assert_eq!(game.unreachable().is_none(), winnable.is_some(), "{game:?}");
            }
            if winnable.is_some() && (is_exact || game.is_dead()) {
                assert_eq!(game.is_dead(), is_dead, "{game:?}");
            }
        }
    }
}

#[test]
fn dead_matches_a_walk_from_nearly_full_boards_with_many_diagonals() {
    let (mut rng, rules) = (rng(5), "6,5,4".parse().unwrap());
    let mut counts = [0; 2];
    for _ in 0..40_000 {
        let mut cells: Vec<u8> = (0..30).map(|_| rng.random_range(1..=2)).collect();
        (0..2).for_each(|_| cells[rng.random_range(0..30)] = 0);
        let plain = Plain { rules, cells };
        let Some(game) = judged(&plain).ok().filter(|game| !game.status().is_over()) else {
            continue;
        };
        let winnable = walk(&plain, game.to_move().number(), &mut HashMap::new());
        assert_eq!(game.is_dead(), !winnable, "{game:?}");
        counts[usize::from(winnable)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn a_won_board_shows_its_winning_run_and_no_longer_one() {
    let rules = "1,8,2".parse::<Rules>().unwrap().with_rule(Rule::Exact).unwrap();
    let game = judged(&Plain { rules, cells: vec![1, 1, 1, 0, 2, 2, 0, 0] }).unwrap();
    assert_eq!(game.winning_line(), [Cell::new(0, 4), Cell::new(0, 5)]);
}

#[test]
fn each_reason_for_being_unreachable() {
    let why = |game: &str, cells: &[u8]| {
        judged(&Plain { rules: game.parse().unwrap(), cells: cells.to_vec() })
            .unwrap()
            .unreachable()
    };
    assert!(matches!(
        why("3,3,3", &[1, 1, 0, 0, 0, 0, 0, 0, 0]),
        Some(Unreachable::Counts { one: 2, two: 0, .. })
    ));
    assert_eq!(why("3,3,3", &[1, 1, 1, 2, 2, 0, 2, 0, 0]), Some(Unreachable::PlayAfterEnd));
    assert_eq!(why("1,9,2", &[1, 1, 2, 0, 2, 0, 2, 1, 1]), Some(Unreachable::NoLastMove));
    assert_eq!(why("3,3,3", &[1, 2, 1, 2, 1, 2, 1, 2, 1]), None);
}

#[test]
fn canonical_forms_count_the_positions_up_to_symmetry() {
    let reachable = every_board(Rules::TICTACTOE)
        .filter(|plain| judged(plain).is_ok_and(|game| game.unreachable().is_none()));
    assert_eq!(
        reachable.map(|plain| board(&plain).canonical().0).collect::<HashSet<_>>().len(),
        765
    );

    for plain in every_board("2,3,2".parse().unwrap()).chain(every_board("2,2,2".parse().unwrap()))
    {
        let board = board(&plain);
        assert_eq!(board.images().next().unwrap().0, board);
        for (image, symmetry) in board.images() {
            let outside = [Cell::new(board.rows() as u8, 0), Cell::new(0, board.cols() as u8)];
            assert_eq!(outside.map(|cell| symmetry.apply(cell)), [None, None]);
            assert_eq!(image.canonical().0, board.canonical().0);
            for (cell, stone) in board.iter() {
                let moved = symmetry.apply(cell).unwrap();
                assert_eq!(
                    (image.get(moved), symmetry.inverse().apply(moved)),
                    (stone, Some(cell))
                );
            }
        }
    }
}
