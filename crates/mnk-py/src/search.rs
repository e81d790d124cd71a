//! The solver, the checker and the engine.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use mnk::{Limits, Player, engine::Level};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyBytes};
use serde_json::json;

use crate::{
    errors::{Raised, Result},
    game::Game,
    waiting::{abandonable, stoppable},
};

/// Seconds, nodes, megabytes and threads.
pub(crate) type RawLimits = (Option<f64>, Option<i64>, i64, i64);

pub(crate) fn limits(
    (time, nodes, memory, threads): RawLimits,
    stop: &Arc<AtomicBool>,
) -> PyResult<Limits> {
    let count = |name: &str, value: i64| {
        u64::try_from(value).map_err(|_| PyValueError::new_err(format!("{name} cannot be {value}")))
    };
    let seconds = |time: f64| {
        Duration::try_from_secs_f64(time)
            .map_err(|_| PyValueError::new_err(format!("time cannot be {time}")))
    };
    Ok(Limits::new()
        .time(time.map(seconds).transpose()?)
        .nodes(nodes.map(|nodes| count("nodes", nodes)).transpose()?)
        .memory((count("memory", memory)? as usize).saturating_mul(1 << 20))
        .threads(count("threads", threads)? as usize)
        .stop(stop.clone()))
}

pub(crate) fn level(number: i64) -> Result<Level> {
    Ok(Level::new(number.try_into().unwrap_or(0))?)
}

/// The solution's JSON, and its proof.
#[pyfunction]
pub(crate) fn solve<'py>(
    game: &Bound<'py, Game>,
    all: bool,
    shortest: bool,
    proof: bool,
    raw_limits: RawLimits,
) -> Result<(String, Option<Bound<'py, PyBytes>>)> {
    let (py, game, stop) = (game.py(), game.borrow().game.clone(), Arc::default());
    let options = mnk::solve::Options::new()
        .all(all)
        .shortest(shortest)
        .proof(proof)
        .limits(limits(raw_limits, &stop)?);
    let solution = stoppable(py, &stop, || mnk::solve::solve(&game, &options))??;
    Ok((json!(solution).to_string(), solution.proof.map(|proof| PyBytes::new(py, &proof))))
}

/// The position, the winner and the number of steps.
#[pyfunction]
pub(crate) fn verify(py: Python<'_>, proof: &[u8]) -> Result<(Game, Option<u8>, u64)> {
    let proof = proof.to_vec();
    let claim = abandonable(py, move || mnk::verify::verify(&proof))?
        .map_err(|flaw| Raised::new("bad-proof", flaw.to_string()))?;
    Ok((claim.game.into(), claim.winner.map(Player::number), claim.steps))
}

#[pyclass(module = "mnk._native")]
pub(crate) struct Engine(mnk::engine::Engine);

#[pymethods]
impl Engine {
    #[new]
    fn new(level: i64, seed: u64) -> Result<Engine> {
        Ok(Engine(mnk::engine::Engine::new().level(self::level(level)?).seed(seed)))
    }

    /// The choice's JSON.
    fn best(
        &mut self,
        game: &Bound<'_, Game>,
        raw_limits: RawLimits,
        top: usize,
    ) -> Result<String> {
        let (py, game, stop) = (game.py(), game.borrow().game.clone(), Arc::default());
        let limits = limits(raw_limits, &stop)?;
        Ok(json!(stoppable(py, &stop, || self.0.top(&game, &limits, top))??).to_string())
    }
}
