//! The engine's search to a fixed depth: its speed, and the node count that is its signature.

use mnk::{
    Game, Limits, Move, Rule, Rules,
    engine::{Engine, Level},
};

const OPENINGS: [&str; 4] = [
    "h8 i9 g9 i7 i8 g8",
    "h8 h9 j10 i9 g9 i7 j9",
    "c3 d4 e3 e5 f6",
    "h8 i7 g7 i9 i8 g8 f7 h7 j9 h9 g9",
];

pub(crate) fn run() {
    println!("| rule | nodes | million nodes a second |");
    for rule in [Rule::Free, Rule::Exact, Rule::Renju, Rule::Caro] {
        let search = |opening: &str| {
            let mut game = Game::new(Rules::GOMOKU.with_rule(rule).expect("a valid game"));
            let moves = opening.split(' ').map(|name| Move::from_name(name, 15).expect("a name"));
            game.play_all(moves).expect("legal moves");
            let mut engine = Engine::new().level(Level::new(9).expect("a level"));
            engine.best(&game, &Limits::new().nodes(10_000_000)).expect("a pending game").nodes
        };
        let nodes = || OPENINGS.map(search).iter().sum::<u64>() as usize;
        println!("| {rule} | {} | {:.2} |", nodes(), crate::rate(nodes) / 1e6);
    }
}
