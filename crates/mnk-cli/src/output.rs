//! Writing to the terminal and to files.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use serde::Serialize;
use tempfile::NamedTempFile;

/// Whether standard output takes colour. This honours `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Standard output, on which colour codes work even in an old Windows console.
pub(crate) fn stdout() -> impl Write {
    AutoStream::always(io::stdout().lock())
}

/// Prints a line to standard error. If that is closed, there is nobody left to tell.
pub(crate) fn message(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

/// A user's text with its control characters spelled out, so that a terminal only shows it.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_control) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Appends a line of JSON: `source`, and then the keys of `result`.
pub(crate) fn json_line(source: &str, result: &impl Serialize, out: &mut Vec<u8>) {
    #[derive(Serialize)]
    struct Sourced<'a, T> {
        source: &'a str,
        #[serde(flatten)]
        result: T,
    }
    serde_json::to_writer(&mut *out, &Sourced { source, result })
        .expect("results are maps with string keys");
    out.push(b'\n');
}

/// Standard output, or a file that appears whole on [`Destination::finish`] or not at all.
pub(crate) enum Destination {
    Stream(Box<dyn Write>),
    File { draft: BufWriter<NamedTempFile>, path: PathBuf },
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
        let draft = tempfile::Builder::new()
            .prefix(".mnk-")
            .make_in(path.parent().unwrap_or(&path), create)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Destination::File { draft: BufWriter::new(draft), path })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Destination::Stream(stream) => Ok(stream.write_all(bytes)?),
            Destination::File { draft, path } => {
                draft.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self {
            Destination::Stream(mut stream) => Ok(stream.flush()?),
            Destination::File { draft, path } => {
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
