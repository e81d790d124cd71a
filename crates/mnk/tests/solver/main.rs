//! The solver and the checker, through their public interface.

mod all_moves;
mod book;
mod formal;
mod gravity;
mod lemmas;
mod minimax;
mod pairs;
mod parts;
mod proofs;
mod signatures;
mod values;
mod zones;

use mnk::{
    Game, Limits, Rule, Rules,
    record::{self, Options},
    solve::{self, Solution},
};

fn game(rules: &str, rule: Rule, moves: &str) -> Game {
    let rules = rules.parse::<Rules>().unwrap().with_rule(rule).unwrap();
    record::Record::from_parts(None, Some(moves), &Options::new().game(rules))
        .unwrap()
        .replay()
        .unwrap()
}

fn empty(rules: &str) -> Game {
    game(rules, Rule::Free, "")
}

fn proved(game: &Game, limits: Limits) -> Solution {
    solve::solve(game, &solve::Options::new().limits(limits).proof(true)).unwrap()
}
