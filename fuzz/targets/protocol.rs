//! Any lines are answered without a panic, each with one clean line at most.

#![no_main]

#[path = "../../crates/mnk-cli/src/bin/pbrain-mnk/brain.rs"]
mod brain;
#[path = "../../crates/mnk-cli/src/bin/pbrain-mnk/position.rs"]
mod position;
#[path = "../../crates/mnk-cli/src/bin/pbrain-mnk/settings.rs"]
mod settings;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut brain = brain::Brain::new(Default::default());
    // A short search still runs all of the engine, so the input may not lift this limit.
    brain.answer("INFO max_node 30");
    let text = String::from_utf8_lossy(data);
    for line in text.lines().take(60).filter(|line| !line.to_lowercase().contains("max_node")) {
        assert!(brain.answer(line).is_none_or(|reply| !reply.contains(char::is_control)));
    }
});
