//! A check of someone's referee, which the package's `check` drives.

use wasm_bindgen::prelude::*;

use crate::{Result, json};

#[wasm_bindgen]
pub struct Check(mnk::cases::Check);

#[wasm_bindgen]
impl Check {
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str, game: Option<String>, is_square: bool, seed: f64) -> Result<Check> {
        let game = game.map(|game| game.parse()).transpose()?;
        Ok(Check(mnk::cases::Check::new(call.parse()?, game, is_square, seed as u64)?))
    }

    pub fn input(&self) -> Option<String> {
        self.0.input()
    }

    pub fn answer(&mut self, text: &str, is_mishap: bool) {
        self.0.answer(if is_mishap { Err(text) } else { Ok(text) });
    }

    /// Its keys, and its text.
    pub fn into_report(self) -> String {
        let report = self.0.report();
        json(&(&report, report.to_string()))
    }
}
