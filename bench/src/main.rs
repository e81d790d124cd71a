//! Benchmarks, each beside its peer in one run. `cargo run --release -p mnk-bench [NAME...]`

mod batch;
mod engine;
mod folder;
mod playouts;
mod solver;

use std::time::{Duration, Instant};

const BENCHMARKS: [(&str, fn()); 5] = [
    ("playouts", playouts::run),
    ("batch", batch::run),
    ("folder", folder::run),
    ("solver", solver::run),
    ("engine", engine::run),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) =
        wanted.iter().find(|wanted| BENCHMARKS.iter().all(|(name, _)| name != wanted))
    {
        eprintln!(
            "there is no benchmark {unknown}; there are {:?}",
            BENCHMARKS.map(|(name, _)| name)
        );
        std::process::exit(2);
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            run();
        }
    }
}

/// The median over five rounds of how many units `work` does in a second.
fn rate(mut work: impl FnMut() -> usize) -> f64 {
    let mut rounds = [0.0; 5].map(|_: f64| {
        let (start, mut units) = (Instant::now(), 0);
        while start.elapsed() < Duration::from_millis(200) {
            units += work();
        }
        units as f64 / start.elapsed().as_secs_f64()
    });
    rounds.sort_by(f64::total_cmp);
    rounds[2]
}
