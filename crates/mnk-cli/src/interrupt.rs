//! Ctrl-C, and the signals that ask a program to end.
//!
//! The first one during a search stops that search, so that its result is printed. Any other
//! removes the drafts of unfinished files and ends the program.

use std::{
    fmt,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

static DEFERRED: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // Without a handler, Ctrl-C still ends the program.
    keeping_nohup(|| _ = ctrlc::set_handler(handle));
    Arc::default()
});

fn handle() {
    if INTERRUPTED.swap(true, Ordering::Relaxed) || !DEFERRED.load(Ordering::Relaxed) {
        mnk_files::abandon(crate::Exit::Interrupted as i32);
    }
}

/// The handler also takes the hang-up signal, which a run under `nohup` must go on ignoring.
#[cfg(unix)]
fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no code, and touches no memory of the program.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install: impl FnOnce()) {
    install();
}

/// From now on, Ctrl-C removes drafts before it ends the program.
pub(crate) fn listen() {
    LazyLock::force(&INTERRUPTED);
}

/// The flag that Ctrl-C sets.
pub(crate) fn flag() -> Arc<AtomicBool> {
    INTERRUPTED.clone()
}

/// Runs `work`, which watches the [`flag`], so that Ctrl-C does not end the program meanwhile.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    DEFERRED.store(true, Ordering::Relaxed);
    let result = work();
    DEFERRED.store(false, Ordering::Relaxed);
    result
}

/// The error with which a command ends after Ctrl-C.
#[derive(Debug)]
pub(crate) struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

pub(crate) fn check() -> anyhow::Result<()> {
    anyhow::ensure!(!INTERRUPTED.load(Ordering::Relaxed), Interrupted);
    Ok(())
}
