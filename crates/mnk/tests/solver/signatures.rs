//! The nodes that each search takes on one thread. A refactoring leaves them as they are, and a change to a
//! search says so here.

use mnk::{
    Limits, Rule,
    solve::{By, Options, solve},
};

use crate::game;

fn nodes(rules: &str, rule: Rule, moves: &str, options: Options) -> u64 {
    let options = options.limits(Limits::new().book(false));
    let solution = solve(&game(rules, rule, moves), &options).unwrap();
    assert_eq!(solution.halt, None);
    solution.nodes
}

#[test]
fn wins_on_large_boards() {
    let counts = [
        nodes("15,15,5", Rule::Free, "g7 h6 f6 j6", Options::new()),
        nodes("15,15,5", Rule::Renju, "g7 l3 h6 m3 h7 n4 i9 l4", Options::new().by(By::Threats)),
        nodes("9,9,5", Rule::Free, "e5 a1 f5 a9", Options::new()),
        nodes("20,20,4", Rule::Free, "", Options::new()),
        nodes("25,25,5", Rule::Free, "g7 a15 h7 o1", Options::new()),
    ];
    assert_eq!(counts, [6642, 96, 2754, 249, 1152]);
}

#[test]
fn the_values_and_lengths_of_all_moves() {
    let options = Options::new().all(true).shortest(true);
    let counts = [
        nodes("4,4,3", Rule::Free, "", options.clone()),
        nodes("4,5,4", Rule::Gravity, "", options),
    ];
    assert_eq!(counts, [670, 14_522]);
}

#[test]
fn gravity_in_each_size_of_word() {
    let shortest = || Options::new().shortest(true);
    let counts = [
        nodes("6,7,4", Rule::Gravity, "44435356", shortest()),
        nodes("4,6,5", Rule::Gravity, "", Options::new()),
        nodes("8,9,4", Rule::Gravity, "d1 d2 e1 c1 e2 f1", Options::new().within(7)),
        nodes("9,10,3", Rule::Gravity, "", shortest()),
        nodes("12,12,3", Rule::Gravity, "", shortest()),
    ];
    assert_eq!(counts, [125_090, 23_675, 123, 170, 225]);
}

#[test]
fn gravity_proofs_and_wins_by_threats() {
    let counts = [
        nodes("4,6,4", Rule::Gravity, "", Options::new().proof(true)),
        nodes("6,7,4", Rule::Gravity, "44435356332", Options::new().by(By::Threats)),
    ];
    assert_eq!(counts, [26_153, 15]);
}
