//! Writing to the terminal.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
pub(crate) use mnk::record::inert;
use serde::Serialize;

/// Whether standard output takes colour. This honours `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Standard output, on which colour codes work even in an old Windows console.
pub(crate) fn stdout() -> impl Write {
    AutoStream::always(io::stdout().lock())
}

/// Standard output for results. Text has its own colours, and is made of [`inert`] parts. Data
/// holds users' text as it is, unless a terminal shows it.
pub(crate) fn results(is_text: bool) -> impl FnMut(&[u8]) -> io::Result<()> {
    let (mut out, is_shown_data) = (stdout(), !is_text && io::stdout().is_terminal());
    move |bytes| match is_shown_data {
        true => out.write_all(inert_lines(&String::from_utf8_lossy(bytes)).as_bytes()),
        false => out.write_all(bytes),
    }
}

/// Like [`inert`], for several lines.
pub(crate) fn inert_lines(text: &str) -> String {
    text.split('\n').map(inert).collect::<Vec<_>>().join("\n")
}

/// Prints a line to standard error. If that is closed, there is nobody left to tell.
pub(crate) fn message(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Prints an error with its causes.
pub(crate) fn error(error: &anyhow::Error) {
    message(&format!("error: {}", inert(&format!("{error:#}"))));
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
