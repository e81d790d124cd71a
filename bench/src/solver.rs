//! Empty boards: the time to solve each on one thread and on two, and its proof.

use std::time::Instant;

use mnk::{
    Game, Limits,
    solve::{Options, Solution, solve},
    verify::verify,
};

const GAMES: [&str; 12] = [
    "3,3,3", "4,4,4", "5,5,4", "5,6,4", "4,7,4", "4,8,4", "4,9,4", "4,10,4", "20,20,4", "6,6,5",
    "7,7,5", "7,8,5",
];

pub(crate) fn run() {
    println!(
        "| game | value | seconds | nodes | speed-up on 2 threads | proof bytes | seconds to verify |"
    );
    for name in GAMES {
        let game = Game::new(name.parse().expect("a valid game"));
        let median = |options: Options| {
            let mut runs: [Solution; 5] =
                std::array::from_fn(|_| solve(&game, &options).expect("a small board"));
            runs.sort_by_key(|solution| solution.elapsed);
            runs[2].clone()
        };
        let (one, two) =
            (median(Options::new()), median(Options::new().limits(Limits::new().threads(2))));
        let proof = solve(&game, &Options::new().proof(true))
            .ok()
            .and_then(|solution| solution.proof)
            .expect("a proof");
        let start = Instant::now();
        assert_eq!(verify(&proof).expect("a valid proof").winner, one.value.winner());
        println!(
            "| {name} | {} | {:.4} | {} | {:.2} | {} | {:.4} |",
            one.value.as_str(),
            one.elapsed.as_secs_f64(),
            one.nodes,
            one.elapsed.div_duration_f64(two.elapsed),
            proof.len(),
            start.elapsed().as_secs_f64(),
        );
    }
}
