//! Ctrl-C, and the signals that ask a program to end.
//!
//! The first one during a search stops that search, so that its result is printed. Any other
//! removes the drafts of unfinished files and ends the program.

use std::{
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

static DEFERRED: AtomicBool = AtomicBool::new(false);
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // Without a handler, Ctrl-C still ends the program.
    keeping_nohup(|| _ = ctrlc::set_handler(handle));
    Arc::default()
});

fn handle() {
    if INTERRUPTED.swap(true, Ordering::Relaxed) || !DEFERRED.load(Ordering::Relaxed) {
        // The lock is held to the end, so that no new draft appears.
        let drafts = drafts();
        drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
        std::process::exit(crate::Exit::Interrupted as i32);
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

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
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

/// While this lives, Ctrl-C removes a file before it ends the program.
pub(crate) struct Cleanup(PathBuf);

impl Cleanup {
    pub(crate) fn of<F: AsRef<Path>>(
        create: impl FnOnce() -> io::Result<F>,
    ) -> io::Result<(F, Cleanup)> {
        LazyLock::force(&INTERRUPTED);
        let mut drafts = drafts();
        let file = create()?;
        let path = file.as_ref().to_owned();
        drafts.push(path.clone());
        Ok((file, Cleanup(path)))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}
