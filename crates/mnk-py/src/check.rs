//! A check of someone's referee, which `mnk.check` drives.

use pyo3::prelude::*;

use crate::{convert, errors::Result};

#[pyclass(module = "mnk._native")]
pub(crate) struct Check(mnk::cases::Check);

#[pymethods]
impl Check {
    #[new]
    fn new(
        call: &str,
        game: Option<&Bound<'_, PyAny>>,
        is_square: bool,
        seed: u64,
    ) -> Result<Check> {
        let game = game.map(convert::game).transpose()?;
        Ok(Check(mnk::cases::Check::new(call.parse()?, game, is_square, seed)?))
    }

    fn input(&self) -> Option<String> {
        self.0.input()
    }

    fn answer(&mut self, text: &str, is_mishap: bool) {
        self.0.answer(if is_mishap { Err(text) } else { Ok(text) });
    }

    /// As JSON, and as text.
    fn report(&self) -> (String, String) {
        let report = self.0.report();
        (serde_json::json!(report).to_string(), report.to_string())
    }
}
