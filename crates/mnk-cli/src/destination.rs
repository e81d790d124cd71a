//! Files that are written whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::interrupt::Cleanup;

/// Standard output, or a file that appears whole on [`Destination::finish`] or not at all.
pub(crate) enum Destination {
    Stream(Box<dyn Write>),
    File { draft: BufWriter<NamedTempFile>, path: PathBuf, _cleanup: Cleanup },
}

impl Destination {
    pub(crate) fn open(path: Option<&Path>) -> Result<Destination> {
        match path.filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                Destination::file(path).with_context(|| format!("cannot write {}", path.display()))
            }
            None => Ok(Destination::Stream(Box::new(BufWriter::new(io::stdout())))),
        }
    }

    fn file(path: &Path) -> io::Result<Destination> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A pipe or a device cannot be replaced.
            return Ok(Destination::Stream(Box::new(BufWriter::new(File::create(path)?))));
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let create = |name: &Path| File::options().write(true).create_new(true).open(name);
        let folder = path.parent().unwrap_or(&path);
        let (draft, _cleanup) =
            Cleanup::of(|| tempfile::Builder::new().prefix(".mnk-").make_in(folder, create))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Destination::File { draft: BufWriter::new(draft), path, _cleanup })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Destination::Stream(stream) => Ok(stream.write_all(bytes)?),
            Destination::File { draft, path, .. } => {
                draft.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self {
            Destination::Stream(mut stream) => Ok(stream.flush()?),
            Destination::File { draft, path, _cleanup } => {
                let replace = || -> io::Result<()> {
                    let draft = draft.into_inner()?;
                    draft.as_file().sync_all()?;
                    draft.persist(&path)?;
                    Ok(())
                };
                replace().with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }
}

/// Writes a whole file, or to standard output without a path.
pub(crate) fn write_whole(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let mut destination = Destination::open(path)?;
    destination.write(bytes)?;
    destination.finish()
}
