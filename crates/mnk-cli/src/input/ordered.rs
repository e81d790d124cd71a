//! Runs jobs on rayon's threads, and hands on their results in order, with few held at a time.

use std::{sync::mpsc, thread};

use anyhow::Result;

pub(crate) fn map<J: Send, T: Send>(
    mut jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> T + Sync,
    mut emit: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    // Each job's result has a place in the queue, whose length holds the reading back.
    let ((queue, results), work) = (mpsc::sync_channel(2 * rayon::current_num_threads()), &work);
    thread::scope(|scope| {
        scope.spawn(move || {
            rayon::in_place_scope_fifo(|pool| {
                jobs.try_for_each(|job| {
                    let (sender, result) = mpsc::sync_channel(1);
                    queue
                        .send(result)
                        .map(|()| pool.spawn_fifo(move |_| _ = sender.send(work(job))))
                })
            })
        });
        results.into_iter().try_for_each(|result| emit(result.recv()?))
    })
}
