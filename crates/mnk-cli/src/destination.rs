//! Where a command's data goes: standard output, or a file as `mnk_files` writes it.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use mnk_files::Output;

use crate::{interrupt, output};

pub(crate) enum Destination {
    Stdout(BufWriter<Stdout>),
    File(Output, PathBuf),
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl Destination {
    /// No path, or `-`, is standard output.
    pub(crate) fn open(path: Option<&Path>) -> Result<Destination> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Destination::Stdout(BufWriter::with_capacity(1 << 16, io::stdout())));
        };
        interrupt::listen();
        Ok(Destination::File(Output::open(path).with_context(|| failure(path))?, path.to_owned()))
    }

    /// The file that [`Destination::finish`] will replace, if there is one.
    pub(crate) fn replaces(&self) -> Option<&Path> {
        match self {
            Destination::Stdout(_) => None,
            Destination::File(file, _) => file.replaces(),
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        match self {
            Destination::Stdout(out) => out.get_ref().is_terminal(),
            Destination::File(file, _) => file.is_terminal(),
        }
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Destination::Stdout(out) => Ok(out.write_all(bytes)?),
            Destination::File(file, path) => file.write_all(bytes).with_context(|| failure(path)),
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self {
            Destination::Stdout(mut out) => Ok(out.flush()?),
            Destination::File(file, path) => file.finish().with_context(|| failure(&path)),
        }
    }

    /// Finishes if what was written is all that was asked for. Otherwise an older file stays.
    pub(crate) fn finish_if(self, is_whole: bool) -> Result<bool> {
        match self.replaces().filter(|_| !is_whole) {
            Some(old) => {
                let name = old.file_name().unwrap_or_default().to_string_lossy();
                output::message(&format!("note: {} was left as it was", output::inert(&name)));
                Ok(false)
            }
            None => self.finish().map(|()| true),
        }
    }
}

/// Writes a whole file, or to standard output without a path.
pub(crate) fn write_whole(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let mut destination = Destination::open(path)?;
    destination.write(bytes)?;
    destination.finish()
}
