//! The solver, the checker, the engine and the review.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use mnk::{
    Limits, Player,
    engine::Level,
    solve::{By, Options, Solution},
};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyBytes};
use serde_json::json;

use crate::{
    errors::{Raised, Result},
    game::Game,
    live::{self, LiveGame},
    pool::{ALL_CORES, on_new_threads},
    records::Record,
    waiting::{abandonable, stoppable},
};

/// Seconds, nodes, megabytes, threads, and whether the book may be used.
pub(crate) type RawLimits = (Option<f64>, Option<i64>, i64, i64, bool);

pub(crate) fn limits(
    (time, nodes, memory, threads, book): RawLimits,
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
        .book(book)
        .stop(stop.clone()))
}

pub(crate) fn level(number: i64) -> Result<Level> {
    Ok(Level::new(number.try_into().unwrap_or(0))?)
}

/// Whether all moves, the length and a proof are wanted; and the kind and the length of the only win that is.
type RawOptions = (bool, bool, bool, Option<String>, Option<usize>);

fn options((all, shortest, proof, by, within): RawOptions, limits: Limits) -> PyResult<Options> {
    let by = match by.as_deref() {
        None => None,
        Some("fours") => Some(By::Fours),
        Some("threats") => Some(By::Threats),
        Some(other) => {
            return Err(PyValueError::new_err(format!(
                "by is 'fours' or 'threats', not {other:?}"
            )));
        }
    };
    Ok(Options::new().all(all).shortest(shortest).proof(proof).by(by).within(within).limits(limits))
}

/// A solution's JSON, and its proof.
pub(crate) type Solved<'py> = (String, Option<Bound<'py, PyBytes>>);

pub(crate) fn solved(py: Python<'_>, solution: Solution) -> Solved<'_> {
    (json!(solution).to_string(), solution.proof.map(|proof| PyBytes::new(py, &proof)))
}

#[pyfunction]
pub(crate) fn solve<'py>(
    game: &Bound<'py, Game>,
    raw_options: RawOptions,
    raw_limits: RawLimits,
) -> Result<Solved<'py>> {
    let (py, game, stop) = (game.py(), game.borrow().game.clone(), Arc::default());
    let options = options(raw_options, limits(raw_limits, &stop)?)?;
    Ok(solved(py, stoppable(py, &stop, || mnk::solve::solve(&game, &options))??))
}

/// A short proof is checked sooner than a thread for each core is started.
fn threads_to_check(bytes: usize) -> usize {
    const SHORT_PROOF_BYTES: usize = 1 << 16;
    if bytes <= SHORT_PROOF_BYTES { 1 } else { ALL_CORES }
}

/// The position, the winner and the number of steps.
#[pyfunction]
pub(crate) fn verify(py: Python<'_>, proof: &[u8]) -> Result<(Game, Option<u8>, u64)> {
    let proof = proof.to_vec();
    let threads = threads_to_check(proof.len());
    let claim = abandonable(py, move || on_new_threads(threads, || mnk::verify::verify(&proof)))??
        .map_err(|flaw| Raised::new("bad-proof", flaw.to_string()))?;
    Ok((claim.game.into(), claim.winner.map(Player::number), claim.steps))
}

/// The review's JSON, its text and its image; the record with its notes; and the wins that were missed.
#[pyfunction]
pub(crate) fn review(
    record: &Bound<'_, Record>,
    raw_limits: RawLimits,
) -> Result<(String, String, String, Record, Vec<Record>)> {
    let (py, record, stop) = (record.py(), record.borrow().0.clone(), Arc::default());
    let limits = limits(raw_limits, &stop)?;
    let review = stoppable(py, &stop, || mnk::review::review(&record, &limits))??;
    let puzzles = review.missed_wins().into_iter().map(Record).collect();
    Ok((
        json!(review).to_string(),
        review.to_string(),
        review.svg(),
        Record(review.annotated()),
        puzzles,
    ))
}

#[pyclass(module = "mnk._native")]
pub(crate) struct Engine(mnk::engine::Engine);

#[pymethods]
impl Engine {
    #[new]
    fn new(level: i64, seed: u64) -> Result<Engine> {
        Ok(Engine(mnk::engine::Engine::new().level(self::level(level)?).seed(seed)))
    }

    fn act<'py>(
        &mut self,
        live: &Bound<'py, LiveGame>,
        raw_limits: RawLimits,
    ) -> Result<Bound<'py, PyAny>> {
        let (py, live, stop) = (live.py(), live.borrow().0.clone(), Arc::default());
        let limits = limits(raw_limits, &stop)?;
        Ok(live::to_python(py, stoppable(py, &stop, || self.0.act(&live, &limits))??)?)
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

/// The puzzles that come of a game's missed wins.
#[pyfunction]
pub(crate) fn puzzles(py: Python<'_>, missed_wins: Vec<PyRef<'_, Record>>) -> Result<Vec<Record>> {
    let missed_wins: Vec<_> = missed_wins.iter().map(|it| it.0.clone()).collect();
    let stop = Arc::new(AtomicBool::new(false));
    let limits = Limits::new().stop(stop.clone());
    let puzzles = stoppable(py, &stop, || mnk::review::Puzzle::all(&missed_wins, &limits))?;
    Ok(puzzles.into_iter().map(|puzzle| Record(puzzle.record)).collect())
}
