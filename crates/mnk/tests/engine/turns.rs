//! The engine under the opening rules, and reviews of games with passes.

use mnk::{
    Action, Cell, Limits, LiveGame, Opening, Player, Rules, Step, Turn,
    engine::{Engine, Level},
    record::{self, Format, Options},
    review::{Mistake, review},
    solve::{self, Value},
};

fn live(json: &str) -> LiveGame {
    record::read_one(json, &Options::new()).unwrap().resume().unwrap()
}

fn action(live: &LiveGame) -> Action {
    Engine::new().act(live, &Limits::new().nodes(20_000)).unwrap()
}

#[test]
fn it_plays_every_opening_to_its_end_on_any_board_level_and_limit() {
    for &opening in Opening::ALL {
        for (game, level, nodes) in [("15,15,5", 10, 3000), ("9,12,4", 1, 500), ("20,20,5", 6, 0)] {
            let rules: Rules = game.parse().unwrap();
            let rules = rules.with_rule(opening.rule()).unwrap_or(rules);
            let mut live = LiveGame::new(rules, opening).unwrap();
            let mut engine = Engine::new().level(Level::new(level).unwrap()).seed(nodes);
            while live.game().plies() < 6 {
                let action = engine.act(&live, &Limits::new().nodes(nodes)).unwrap();
                live.act(live.to_act(), action).unwrap();
            }
            assert_eq!(live.step(), Step::Play);
        }
    }
}

#[test]
fn it_takes_the_better_colour() {
    assert_eq!(action(&live(r#"{"opening":"swap2","moves":"h8 a1 i8"}"#)), Action::Swap);
    assert_eq!(action(&live(r#"{"opening":"swap2","moves":"a1 h8 o15"}"#)), Action::Keep);
    let added = r#"{"opening":"swap2","choices":["add-two"],"moves":"h8 a1 i8 o1 i9"}"#;
    assert_eq!(action(&live(added)), Action::Keep);
}

#[test]
fn it_chooses_the_offer_that_is_worst_for_black() {
    let offered =
        r#"{"opening":"rif","moves":"h8 h9 i9 g7","offers":["i8","a1"],"choices":["keep"]}"#;
    assert_eq!(action(&live(offered)), Action::Choose(Cell::new(14, 0).into()));
}

#[test]
fn it_proposes_three_stones_that_are_about_even() {
    for seed in 0..3 {
        let rules = Rules::GOMOKU.with_rule(Opening::Swap.rule()).unwrap();
        let mut live = LiveGame::new(rules, Opening::Swap).unwrap();
        let mut engine = Engine::new().seed(seed);
        while live.step() == Step::Place {
            let action = engine.act(&live, &Limits::new().nodes(100_000)).unwrap();
            live.act(live.to_act(), action).unwrap();
        }
        let score = engine.best(live.game(), &Limits::new().nodes(20_000)).unwrap().score.unwrap();
        assert!(score.abs() < 150, "{score} after {:?}", live.game().history());
    }
}

#[test]
fn a_pass_is_reviewed_as_a_turn() {
    let record = record::read_one("b2 pass a1 pass c3", &Options::new()).unwrap();
    let reviewed = review(&record, &Limits::new()).unwrap();
    let plies: Vec<_> = reviewed.moves.iter().map(|entry| (entry.ply, entry.player)).collect();
    assert_eq!(plies, [(1, Player::One), (3, Player::One), (5, Player::One)]);
    let pass = reviewed.passes().next().unwrap();
    assert_eq!((pass.cell, pass.mistake, pass.proved), (Turn::Pass, Some(Mistake::Loses), true));
    assert!(reviewed.to_string().contains("Move 2: O passed in place of"));
    assert!(reviewed.annotated().write(Format::Sgf).unwrap().text.contains("W[]C[[mnk\\] Loses"));
    assert_eq!(serde_json::to_value(&reviewed).unwrap()["passes"][1]["move"], "pass");
}

#[test]
fn the_solver_plays_without_passes() {
    let game = |moves| record::read_one(moves, &Options::new()).unwrap().replay().unwrap();
    let proving = solve::Options::new().proof(true);
    let solution = solve::solve(&game("b2 pass"), &proving).unwrap();
    assert_eq!(mnk::verify::verify(&solution.proof.unwrap()).unwrap().winner, Some(Player::One));

    let passed_out = game("b2 b3 pass pass");
    assert_eq!(solve::solve(&passed_out, &solve::Options::new()).unwrap().value, Value::Draw);
    assert!(solve::solve(&passed_out, &proving).is_err());
}
