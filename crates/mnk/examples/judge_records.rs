//! Judges the records of a file in any format. `cargo run --example judge_records games.sgf`

use mnk::record::{self, Options, Verdict};

fn main() -> std::io::Result<()> {
    let sample = || Ok(b"a3 a2 b3 b2 c3\nb2 a1\nb2 b2\n".to_vec());
    let bytes = std::env::args_os().nth(1).map_or_else(sample, std::fs::read)?;
    for record in record::read(&bytes, &Options::new()) {
        println!("{}", Verdict::new(record));
    }
    Ok(())
}
