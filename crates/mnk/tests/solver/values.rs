//! Known values, limits and repeatability.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use mnk::{
    Cell, ErrorCode, Limits, Player, Rule,
    solve::{Halt, Options, Value, solve},
    verify::verify,
};

use crate::{empty, game, proved};

const X_WINS: Value = Value::Win(Player::One);

/// A refactoring leaves these node counts as they are. A change to the search says so here.
#[test]
fn published_values_and_the_node_count_signature() {
    let rows = [
        ("3,3,3", Value::Draw, 178),
        ("2,20,3", Value::Draw, 129),
        ("3,4,3", X_WINS, 4),
        ("5,5,4", Value::Draw, 1239),
        ("4,7,4", Value::Draw, 10802),
        ("5,6,4", X_WINS, 347),
        ("6,6,5", Value::Draw, 65),
        ("12,12,4", X_WINS, 185),
        ("32,32,32", Value::Draw, 65),
    ];
    let found = rows.map(|(rules, ..)| {
        let solution = proved(&empty(rules), Limits::new());
        assert_eq!(verify(&solution.proof.unwrap()).unwrap().winner, solution.value.winner());
        (rules, solution.value, solution.nodes)
    });
    assert_eq!(found, rows);
}

#[test]
fn threads_and_a_cramped_table_change_no_value() {
    for (rules, value) in [("4,7,4", Value::Draw), ("5,5,4", Value::Draw), ("5,6,4", X_WINS)] {
        let solution = proved(&empty(rules), Limits::new().threads(4));
        assert_eq!((solution.value, verify(&solution.proof.unwrap()).is_ok()), (value, true));
        let cramped = Options::new().limits(
            Limits::new().memory(if rules == "4,7,4" { 200_000 } else { 10_000 }).threads(2),
        );
        assert_eq!(solve(&empty(rules), &cramped).unwrap().value, value);
    }
}

#[test]
fn after_a_corner_only_the_centre_draws() {
    let solution = solve(&game("3,3,3", Rule::Free, "a3"), &Options::new().all(true)).unwrap();
    let draws: Vec<_> =
        solution.moves.unwrap().into_iter().filter(|entry| entry.value == Value::Draw).collect();
    assert_eq!(
        (draws.len(), draws[0].cell, solution.best),
        (1, Cell::new(1, 1), Some(Cell::new(1, 1)))
    );
}

#[test]
fn a_limit_gives_unknown_with_what_was_proved() {
    for (limits, halt) in [
        (Limits::new().nodes(5000), Halt::Nodes),
        (Limits::new().nodes(20_000).threads(3), Halt::Nodes),
        (Limits::new().time(Duration::ZERO), Halt::Time),
        (Limits::new().stop(Arc::new(AtomicBool::new(true))), Halt::Stopped),
    ] {
        let solution = proved(&empty("9,9,5"), limits);
        assert_eq!(
            (solution.value, solution.halt, solution.best),
            (Value::Unknown, Some(halt), None)
        );
        assert_eq!((solution.cannot_win, solution.proof), (vec![Player::Two], None));
        assert!(solution.nodes <= 20_000);
    }
    let solution = proved(&empty("4,7,4"), Limits::new().memory(200_000));
    assert_eq!(
        (solution.value, solution.halt, solution.proof),
        (Value::Draw, Some(Halt::Memory), None)
    );
    assert_eq!(solve(&empty("33,3,3"), &Options::new()).unwrap_err().code(), ErrorCode::TooLarge);
}

#[test]
fn forced_wins_on_large_boards_under_every_rule() {
    for rules in ["15,15,5", "20,20,5"] {
        for &rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::Gravity) {
            let start = game(rules, rule, "h8 a1 i8 a4 h9 o1 j10 o4");
            let solution = proved(&start, Limits::new().nodes(500_000));
            assert_eq!(solution.value, X_WINS, "{rule}");
            assert_eq!(verify(&solution.proof.unwrap()).unwrap().winner, Some(Player::One));
        }
    }
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    // White's four on the g file leaves only g7, a double three for Black.
    let moves = "h8 g6 f6 g5 f7 g4 h7 a1 g2";
    let solution =
        solve(&game("15,15,5", Rule::Renju, moves), &Options::new().shortest(true).proof(true))
            .unwrap();
    assert_eq!((solution.value, solution.plies), (Value::Win(Player::Two), Some(3)));
    assert!(verify(&solution.proof.unwrap()).is_ok());
}

#[test]
fn without_memory_there_is_no_proof_or_a_valid_one() {
    for bytes in [0, 1, 2] {
        let options = Options::new().proof(true).limits(Limits::new().memory(bytes));
        let solution = solve(&empty("7,7,4"), &options).unwrap();
        match solution.proof {
            Some(proof) => assert_eq!(verify(&proof).unwrap().winner, Some(Player::One)),
            None => assert_eq!(solution.halt, Some(Halt::Memory)),
        }
    }
}
