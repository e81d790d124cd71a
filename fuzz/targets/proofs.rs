//! Any bytes are checked without a panic, and what is accepted agrees with the solver.

#![no_main]

use mnk::{
    Limits,
    solve::{Options, Value, solve},
    verify::verify,
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // With a right checksum, only the checker's reasoning stands in the way.
    let sum = data
        .iter()
        .fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    if let Ok(claim) = verify(&[data, &sum.to_le_bytes()].concat()) {
        let value =
            solve(&claim.game, &Options::new().limits(Limits::new().nodes(300))).unwrap().value;
        assert!(value == Value::Unknown || value.winner() == claim.winner, "{claim:?}");
    }
});
