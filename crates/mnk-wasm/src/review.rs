//! The review of a game.

use mnk::record::{self, Format, Record};
use wasm_bindgen::prelude::*;

use crate::{Result, json, records::Input, search::Limits};

#[wasm_bindgen]
extern "C" {
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn report(this: &Watcher, share: f64);
}

/// The review's keys, its text, its image, and as JSON texts the record with its notes and the puzzles.
#[wasm_bindgen]
pub fn review(input: Input, limits: Limits, watcher: &Watcher) -> Result<String> {
    let record = record::read_one(&input.data, &input.options)?;
    let review = mnk::review::review_with_progress(&record, &limits.0, |it| watcher.report(it))?;
    let written = |record: &Record| Ok(record.write(Format::Json)?.text);
    let puzzles: Vec<_> = review.puzzles().iter().map(written).collect::<Result<_>>()?;
    Ok(json(&(&review, review.to_string(), review.svg(), written(&review.annotated())?, puzzles)))
}
