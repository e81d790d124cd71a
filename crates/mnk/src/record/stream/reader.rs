//! Streams input as chunks of records.

use std::{
    io::{self, Read},
    sync::Arc,
};

use super::{
    binary,
    chunk::{Chunk, Piece},
    decode::Decoder,
    layout::{self, Syntax},
    split::{MAX_RECORD_BYTES, Split, too_long},
    wrapper,
};
use crate::{
    Error,
    record::{
        formats::{json::Wrapper, sgf},
        guess::shown,
        options::Options,
        text::{count_lines, syntax},
    },
};

/// How much is read at a time, and how much the layout is told from.
const BLOCK_BYTES: usize = 128 << 10;

/// Cuts input of any length into [`Chunk`]s, holding little of it at a time.
///
/// ```
/// use mnk::record::{Options, Reader};
///
/// let mut lines = Vec::new();
/// for chunk in Reader::new("a1 b2\n\nc3 a2 b1\n".as_bytes(), Options::new()) {
///     chunk?.for_each(|entry| lines.push(entry.line));
/// }
/// assert_eq!(lines, [1, 3]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    input: R,
    cutter: Cutter,
}

/// All of a reader that does not depend on the type of its input, and so is compiled once.
struct Cutter {
    decoder: Decoder,
    /// Text that is in no chunk yet, and the line that it starts on.
    text: String,
    line: usize,
    at_end: bool,
    format: Arc<(Syntax, Options)>,
    split: Split,
    /// How many brackets of a collection are open, and what is known if that is a wrapper.
    depth: usize,
    wrapper: Option<Wrapper>,
    is_first: bool,
    /// Whether the rest of a line that is too long is being passed over.
    skipping: bool,
    /// Whether an SGF game has gone by, after which captions are passed over.
    is_after_game: bool,
    /// Whether a RIF database that ended here would have been cut short.
    is_database_open: bool,
}

impl<R: Read> Reader<R> {
    /// Nothing is read until the first chunk is asked for.
    pub fn new(input: R, options: Options) -> Reader<R> {
        Reader { input, cutter: Cutter::new(options) }
    }
}

impl Cutter {
    fn new(options: Options) -> Cutter {
        Cutter {
            decoder: Decoder::new(options.encoding),
            text: String::new(),
            line: 1,
            at_end: false,
            format: Arc::new((Syntax::Json, options)),
            split: Split::Lines,
            depth: 0,
            wrapper: None,
            is_first: true,
            skipping: false,
            is_after_game: false,
            is_database_open: false,
        }
    }

    /// Reads up to `wanted` bytes. JSON Lines from a slow pipe are handed on as they come.
    fn read_block(&mut self, input: &mut dyn Read, wanted: usize) -> io::Result<Vec<u8>> {
        let is_start = !self.decoder.has_begun();
        let mut bytes = vec![0; if is_start { 1000 } else { wanted }];
        let mut filled = 0;
        while filled < wanted {
            if filled == bytes.len() {
                bytes.resize(wanted.min(8 * filled), 0);
            }
            match input.read(&mut bytes[filled..]) {
                Ok(0) => self.at_end = true,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            }
            let is_json_lines =
                self.split == Split::Lines && (!is_start || bytes.starts_with(b"{\""));
            if self.at_end
                || is_json_lines && filled < bytes.len() && bytes[..filled].ends_with(b"}\n")
            {
                break;
            }
        }
        bytes.truncate(filled);
        Ok(bytes)
    }

    /// Reads a block, or as much again as is waiting, so that a long record is scanned only a few
    /// times. What is longer than most records may be is decoded in parts, to save memory.
    fn fill(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let mut wanted = BLOCK_BYTES.max(self.text.len() + self.decoder.held());
        loop {
            let part = wanted.min(MAX_RECORD_BYTES);
            let bytes = self.read_block(input, part)?;
            self.decoder.decode(&bytes, self.at_end, &mut self.text);
            wanted -= part;
            let is_past_any_limit = self.text.len() > Split::SgfTrees.limit();
            if wanted == 0 || self.at_end || is_past_any_limit {
                return Ok(());
            }
        }
    }

    /// Reads enough to tell the format. A binary file is its only piece, and so is a fault.
    fn begin(&mut self, input: &mut dyn Read) -> io::Result<Option<Result<(), Error>>> {
        let (head, options) = (self.read_block(input, BLOCK_BYTES)?, &self.format.1);
        let rest = (!self.at_end).then_some(&mut *input);
        if let Some(syntax) = binary::read(&head, rest, options)? {
            return Ok(Some(syntax.map(|syntax| self.set_syntax(syntax))));
        }
        self.decoder.decode(&head, self.at_end, &mut self.text);
        while self.text.len() < self.decoder.held().min(BLOCK_BYTES)
            || !self.at_end && layout::needs_more(&self.text, &self.format.1)
        {
            self.fill(input)?;
        }
        Ok(self.detect_layout().err().map(Err))
    }

    fn set_syntax(&mut self, syntax: Syntax) {
        if let Some(format) = Arc::get_mut(&mut self.format) {
            format.0 = syntax;
        }
    }

    fn detect_layout(&mut self) -> Result<(), Error> {
        self.format.1.check()?;
        if let Some((_, options)) = Arc::get_mut(&mut self.format)
            && options.game.is_none()
        {
            options.game = shown::game(&self.text, options)?;
        }
        let layout = layout::detect(&self.text, self.at_end, &self.format.1)?;
        self.line += count_lines(&self.text.as_bytes()[..layout.start]);
        self.text.drain(..layout.start);
        (self.split, self.depth) = (layout.split, usize::from(layout.is_in_array));
        self.set_syntax(layout.syntax);
        if let Some((_, options)) = Arc::get_mut(&mut self.format) {
            options.first_column = options.first_column.or(layout.first_column);
        }
        Ok(())
    }

    /// Adds the whole records from `start` on to `pieces`, and returns where they end.
    fn cut(&mut self, mut start: usize, pieces: &mut Vec<Piece>) -> usize {
        let (syntax_of_input, options) = &*self.format;
        loop {
            let (rest, split) =
                (&self.text[start..], if self.depth > 0 { Split::Items } else { self.split });
            let gap = match self.skipping {
                true => rest.find('\n').unwrap_or(rest.len()),
                false => split.gap(rest, self.at_end, options),
            };
            if gap > 0 {
                self.line += count_lines(&rest.as_bytes()[..gap]);
            }
            start += gap;
            let (rest, line) = (&rest[gap..], self.line);
            let mut refuse = |error| pieces.push(Piece { line, place: Err(error), wrapper: None });
            if rest.is_empty() {
                if self.at_end && std::mem::take(&mut self.depth) > 0 {
                    refuse(
                        syntax("the array has no closing `]`")
                            .with_hint("the file may have been cut short"),
                    );
                }
                if let Syntax::Rif(tables) = syntax_of_input
                    && self.at_end
                    && std::mem::take(&mut self.is_database_open)
                {
                    refuse(tables.cut_short());
                }
                return start;
            }
            if std::mem::take(&mut self.skipping) {
                continue;
            }
            if self.depth > 0 && rest.starts_with([']', '}']) {
                (self.depth, start) = (self.depth - 1, start + 1);
                self.wrapper.take_if(|_| self.depth == 0);
                continue;
            }
            let length = split.length(rest, self.at_end);
            if length.unwrap_or(rest.len()) > split.limit() {
                let is_json = matches!(syntax_of_input, Syntax::Json);
                let inside = is_json
                    .then(|| wrapper::enter(rest, self.wrapper.unwrap_or_default(), options));
                if let Some((offset, depth, wrapper)) = inside.flatten() {
                    self.line += count_lines(&rest.as_bytes()[..offset]);
                    (start, self.depth, self.wrapper) =
                        (start + offset, self.depth + depth, Some(wrapper));
                    continue;
                }
                self.skipping = matches!(split, Split::Lines | Split::Rows);
                let after =
                    if self.skipping { "" } else { ", and the rest of the input was not read" };
                refuse(too_long(split.limit(), after));
                if self.skipping {
                    continue;
                }
                self.at_end = true;
                self.depth = 0;
                self.is_database_open = false;
                return self.text.len();
            }
            let Some(length) = length else { return start };
            let is_record = match syntax_of_input {
                Syntax::Sgf => {
                    let is_after_game = std::mem::replace(&mut self.is_after_game, true);
                    !(is_after_game && sgf::is_caption(&rest[..length], options))
                }
                Syntax::Rif(tables) => {
                    self.is_database_open = tables.needs_more_after(&rest[..length]);
                    true
                }
                _ => true,
            };
            if is_record {
                pieces.push(Piece {
                    line,
                    place: Ok(start..start + length),
                    wrapper: self.wrapper,
                });
            }
            if split == Split::Lines && length < rest.len() {
                (self.line, start) = (line + 1, start + length + 1);
            } else {
                self.line += count_lines(&rest.as_bytes()[..length]);
                start += length;
            }
        }
    }

    fn next_chunk(&mut self, input: &mut dyn Read) -> io::Result<Option<Chunk>> {
        let (mut pieces, mut end) = (Vec::new(), 0);
        if self.is_first
            && let Some(only) = self.begin(input)?
        {
            let whole = Piece { line: 1, place: Ok(0..0), wrapper: None };
            pieces.push(only.map_or_else(Piece::of_fault, |()| whole));
            (self.text, self.at_end) = (String::new(), true);
        }
        if let Syntax::Rif(tables) = &self.format.0
            && self.is_first
        {
            pieces.extend(tables.fault.clone().map(Piece::of_fault));
        }
        loop {
            end = self.cut(end, &mut pieces);
            // The first chunk must know whether its first record is the only one.
            if self.at_end || pieces.len() > usize::from(self.is_first && !self.skipping) {
                break;
            }
            if pieces.is_empty() {
                self.text.drain(..std::mem::take(&mut end));
            }
            self.fill(input)?;
        }
        let is_all = std::mem::take(&mut self.is_first) && self.at_end;
        let rest = self.text.split_off(end);
        let text = std::mem::replace(&mut self.text, rest);
        Ok((!pieces.is_empty()).then(|| Chunk {
            text,
            pieces,
            format: self.format.clone(),
            is_all,
        }))
    }

    /// After an error, there are no more chunks.
    fn give_up(&mut self) {
        self.text.clear();
        self.at_end = true;
        self.is_first = false;
        self.is_database_open = false;
        self.depth = 0;
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<io::Result<Chunk>> {
        let chunk = self.cutter.next_chunk(&mut self.input);
        if chunk.is_err() {
            self.cutter.give_up();
        }
        chunk.transpose()
    }
}
