//! Solves an empty board, and checks the proof. `cargo run --release --example prove_a_win 4,9,4`

use mnk::{
    Game,
    solve::{Options, solve},
    verify::verify,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = std::env::args().nth(1).as_deref().unwrap_or("5,6,4").parse()?;
    let solution = solve(&Game::new(rules), &Options::new().proof(true))?;
    let proof = solution.proof.ok_or("the proof did not fit in memory")?;
    let claim = verify(&proof)?;
    println!(
        "{rules}: {:?}, by a proof of {} bytes and {} steps",
        solution.value,
        proof.len(),
        claim.steps
    );
    Ok(())
}
