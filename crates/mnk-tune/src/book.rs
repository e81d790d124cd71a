//! Makes Connect Four's book. The file is its own checkpoint, so a run goes on from whatever it holds.

use std::{
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use anyhow::{Context, Result};
use mnk::{Game, solve::BookMaker};

use crate::files;

/// The file is saved after so many positions, which take about a minute.
const SAVE_EVERY: usize = 1000;

pub(crate) fn make(path: &Path, megabytes: usize) -> Result<()> {
    let maker = BookMaker::new(megabytes << 20);
    if path.exists() {
        maker.resume(&files::read(path)?).context("the file is no book")?;
    }
    let batches = maker.missing();
    let mut left: usize = batches.iter().map(Vec::len).sum();
    for games in batches.iter().flat_map(|batch| batch.chunks(SAVE_EVERY)) {
        add_on_all_cores(&maker, games);
        files::write(path, &maker.file())?;
        left -= games.len();
        eprintln!("{left} positions are left");
    }
    Ok(())
}

fn add_on_all_cores(maker: &BookMaker, games: &[Game]) {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(game) = games.get(next.fetch_add(1, Ordering::Relaxed)) {
                    maker.add(game);
                }
            });
        }
    });
}
