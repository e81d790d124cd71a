//! The folder of `mnk solve --resume`.

use std::{
    cell::RefCell,
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use mnk::{
    Error, Game,
    solve::{self, Options, Parts, Progress, Solution},
};

use crate::output::{self, inert};

const KEEP_EVERY: Duration = Duration::from_secs(20);

/// Solves from what the folder holds, and keeps the work there. A file that cannot be used or
/// written costs a message, and the search goes on.
pub(crate) fn solve(
    folder: &Path,
    game: &Game,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Result<Solution, Error>> {
    let list = || {
        fs::create_dir_all(folder)
            .and_then(|()| fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect())
    };
    let mut paths: Vec<PathBuf> =
        list().with_context(|| format!("cannot use the folder {}", folder.display()))?;
    paths.retain(|path| {
        path.is_file() && path.extension().is_some_and(|it| it == "proof" || it == "notes")
    });
    paths.sort();
    let read =
        |path: &PathBuf| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let refused = RefCell::new(Vec::new());
    let mut parts = Parts {
        files: paths.iter().map(read).collect::<Result<_>>()?,
        refuse: &mut |place, cause| {
            refused.borrow_mut().push(paths[place].clone());
            output::message(&inert(&format!(
                "note: {} is not used: {cause}",
                paths[place].display()
            )));
        },
        keep: &mut |name, bytes| {
            let path = folder.join(name);
            let written = set_aside(&path, &mut refused.borrow_mut())
                .and_then(|()| mnk_files::write(&path, &bytes));
            _ = written
                .with_context(|| format!("cannot write {}", path.display()))
                .map_err(|it| output::error(&it));
        },
        every: KEEP_EVERY,
    };
    Ok(solve::solve_in_parts(game, options, &mut parts, progress))
}

/// A file that was refused may be of a later release, so it is renamed and not overwritten.
fn set_aside(path: &Path, refused: &mut Vec<PathBuf>) -> io::Result<()> {
    let Some(place) = refused.iter().position(|it| it == path) else { return Ok(()) };
    let mut name = path.as_os_str().to_owned();
    name.push(".unused");
    fs::rename(path, name)?;
    refused.remove(place);
    Ok(())
}
