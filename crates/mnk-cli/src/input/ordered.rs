//! A parallel map that keeps the order and only a few results at a time.

use std::{
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::Result;

/// Runs `work` on each job with `threads` threads, and `emit` on each result in the jobs' order.
pub(super) fn map<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> T + Sync,
    mut emit: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    // Whoever takes a job also queues the channel for its result. The queue's length holds the
    // workers back, and dropping its far end stops them.
    let (queue, results) = mpsc::sync_channel(2 * threads);
    let jobs = Mutex::new((jobs, Some(queue)));
    let next = || {
        let (jobs, queue) = &mut *jobs.lock().ok()?;
        let (sender, receiver) = mpsc::sync_channel(1);
        let job =
            queue.as_ref().and_then(|queue| jobs.next().filter(|_| queue.send(receiver).is_ok()));
        queue.take_if(|_| job.is_none());
        Some((job?, sender))
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((job, sender)) = next() {
                    _ = sender.send(work(job));
                }
            });
        }
        results.into_iter().try_for_each(|result| emit(result.recv()?))
    })
}
