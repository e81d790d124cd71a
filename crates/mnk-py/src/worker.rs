//! The search that a worker of `mnk.distributed` keeps.

use std::sync::{Arc, Mutex};

use mnk::{
    Cell,
    solve::{self, OpenPosition},
};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyBytes};

use crate::{
    errors::Result,
    game::Game,
    pool::on_new_threads,
    search::{RawLimits, limits, solved},
    waiting::stoppable,
};

/// Moves, each as its row and column.
type Line = Vec<(u8, u8)>;

/// A line, its cost and its work.
type Offer = (Line, f32, u64);

fn cells(line: Line) -> Vec<Cell> {
    line.into_iter().map(|(row, col)| Cell::new(row, col)).collect()
}

fn offer(OpenPosition { moves, cost, work }: OpenPosition) -> Offer {
    (moves.iter().map(|cell| (cell.row() as u8, cell.col() as u8)).collect(), cost, work)
}

#[pyclass(module = "mnk._native", frozen, get_all)]
pub(crate) struct Report {
    solved: (String, Option<Py<PyBytes>>),
    is_done: bool,
    cost: f32,
    share: Option<f32>,
    offers: Vec<Offer>,
    files: Vec<Vec<u8>>,
}

#[pyclass(module = "mnk._native", frozen)]
pub(crate) struct Worker(Mutex<solve::Worker>);

impl Worker {
    fn with<T>(&self, work: impl FnOnce(&mut solve::Worker) -> T) -> T {
        work(&mut self.0.lock().expect("an earlier turn has failed"))
    }
}

#[pymethods]
impl Worker {
    #[new]
    fn new(game: &Game, memory: i64) -> Result<Worker> {
        let limits = limits((None, None, memory, 1, false), &Arc::default())?;
        Ok(Worker(Mutex::new(solve::worker(&game.game, limits)?)))
    }

    #[getter]
    fn is_roomy(&self) -> bool {
        self.with(|worker| worker.is_roomy)
    }

    /// The cause, if the file is refused.
    fn learn(&self, py: Python<'_>, file: &[u8], raw_limits: RawLimits) -> Result<Option<String>> {
        let stop = Arc::default();
        let limits = limits(raw_limits, &stop)?;
        let learn = || self.with(|worker| worker.learn(file, &limits).err());
        let (.., threads, _) = raw_limits;
        Ok(stoppable(py, &stop, || on_new_threads(threads as usize, learn))??)
    }

    fn work(
        &self,
        py: Python<'_>,
        line: Line,
        lent: Vec<Offer>,
        nodes: u64,
        raw_limits: RawLimits,
    ) -> Result<Report> {
        let stop = Arc::default();
        let limits = limits(raw_limits, &stop)?;
        let position = |(line, cost, work): Offer| OpenPosition { moves: cells(line), cost, work };
        let lent = Vec::from_iter(lent.into_iter().map(position));
        let work = || self.with(|worker| worker.work(&cells(line), &lent, nodes, &limits));
        let report = stoppable(py, &stop, work)?;
        let solve::Report { solution, is_done, cost, share, offers, files } =
            report.ok_or_else(|| PyValueError::new_err("a job's moves are no game"))?;
        let (json, proof) = solved(py, solution);
        let offers = offers.into_iter().map(offer).collect();
        Ok(Report { solved: (json, proof.map(Bound::unbind)), is_done, cost, share, offers, files })
    }
}
