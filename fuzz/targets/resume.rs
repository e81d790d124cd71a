//! A solve goes on from any file without a panic, and no false note gives a false proof.

#![no_main]

mod checksum;

use std::time::Duration;

use mnk::{
    Game, Limits,
    solve::{Options, Parts, solve_in_parts},
    verify::verify,
};

const GAMES: [&str; 4] = ["3,3,3", "5,5,4", "5,6,4", "7,7,4"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let is_named = |name: &&str| data.windows(name.len()).any(|it| it == name.as_bytes());
    let Some(name) = GAMES.into_iter().find(is_named) else { return };
    let game = Game::new(name.parse().unwrap());
    let mut parts = Parts {
        files: vec![checksum::with_checksum(data)],
        refuse: &mut |_, _| {},
        keep: &mut |_, _| {},
        every: Duration::from_secs(1000),
    };
    let options = Options::new().proof(true).limits(Limits::new().nodes(400).memory(1 << 20));
    let solution = solve_in_parts(&game, &options, &mut parts, &mut |_| {}).unwrap();
    if let Some(Ok(claim)) = solution.proof.as_deref().map(verify) {
        assert_eq!(claim.winner, solution.value.winner());
    }
});
