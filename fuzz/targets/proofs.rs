//! Any bytes are checked without a panic, and what is accepted agrees with the solver and has an outline.

#![no_main]

mod checksum;

use mnk::{
    Limits, outline,
    solve::{Options, Value, solve},
    verify::{Guide, verify},
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let proof = checksum::with_checksum(data);
    let Ok(claim) = verify(&proof) else { return };
    let options = Options::new().limits(Limits::new().nodes(300));
    let value = solve(&claim.game, &options).unwrap().value;
    assert!(value == Value::Unknown || value.winner() == claim.winner, "{claim:?}");

    outline::strategies(&proof, 2).unwrap();
    let guide = Guide::read(&proof[..]).unwrap().unwrap();
    if let Some(cell) = guide.best(&claim.game) {
        claim.game.clone().play(cell).unwrap();
    }
});
