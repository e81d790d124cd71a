//! Streams input as chunks of records.

use std::{
    io::{self, Read},
    ops::Range,
    sync::Arc,
};

use super::{
    Format, Options, Record,
    decode::Decoder,
    detect::{Syntax, detect},
    split::Split,
    syntax,
    text::{Span, count_lines},
};
use crate::{Error, ErrorCode};

/// The longest text of one record. A 255x255 game, played to the end and indented, takes 3 MiB.
const MAX_RECORD_BYTES: usize = 8 << 20;

/// How much is read at a time, and how much the encoding and the layout are told from.
const BLOCK_BYTES: usize = 128 << 10;

/// Reads every record of a text or of a file's bytes.
pub fn read(input: impl AsRef<[u8]>, options: &Options) -> Vec<Result<Record, Error>> {
    let mut records = Vec::new();
    read_each(input.as_ref(), options, &mut |record| records.push(record));
    records
}

/// Reads input that must hold exactly one record.
pub fn read_one(input: impl AsRef<[u8]>, options: &Options) -> Result<Record, Error> {
    // The first error, or else the last record.
    let (mut kept, mut count) = (None, 0_u64);
    read_each(input.as_ref(), options, &mut |record| {
        count += 1;
        if !matches!(kept, Some(Err(_))) {
            kept = Some(record);
        }
    });
    kept.filter(|record| count == 1 || record.is_err())
        .unwrap_or_else(|| Err(syntax(format!("expected one record, but found {count}"))))
}

fn read_each(input: &[u8], options: &Options, take: &mut dyn FnMut(Result<Record, Error>)) {
    // Reading from a slice cannot fail.
    for chunk in Reader::new(input, options.clone()).flatten() {
        chunk.for_each(|entry| take(entry.record));
    }
}

/// Reads a text that stands apart from any file, and must be one board or one list of moves.
pub(super) fn read_part(text: &str, format: Format, options: &Options) -> Result<Record, Error> {
    read_one(text, &options.clone().format(format)).map_err(Error::without_line)
}

/// One record of the input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it begins, counted from 1.
    pub line: usize,
    /// Whether the input holds other records too.
    pub one_of_many: bool,
    /// The record, or why it cannot be read.
    pub record: Result<Record, Error>,
}

/// The text of some whole records. It can be sent to another thread and read there.
pub struct Chunk {
    text: String,
    /// The first line and the place of each record.
    pieces: Vec<(usize, Result<Range<usize>, Error>)>,
    format: Arc<(Syntax, Options)>,
    is_all: bool,
}

impl Chunk {
    /// Reads the records, in order.
    pub fn for_each(&self, mut take: impl FnMut(Entry)) {
        let (syntax, options) = &*self.format;
        let read_all = |sink: &mut dyn FnMut(usize, Result<Record, Error>)| {
            for &(line, ref piece) in &self.pieces {
                match piece {
                    Ok(range) => {
                        syntax.read(Span { text: &self.text[range.clone()], line }, options, sink)
                    }
                    Err(error) => sink(line, Err(error.clone())),
                }
            }
        };
        if !self.is_all {
            return read_all(&mut |line, record| take(Entry { line, one_of_many: true, record }));
        }
        // The first record waits until it is known whether a second follows.
        let (mut first, mut count) = (None, 0);
        read_all(&mut |line, record| {
            let entry = Entry { line, one_of_many: true, record };
            count += 1;
            if count == 1 {
                first = Some(entry);
            } else {
                first.take().into_iter().chain([entry]).for_each(&mut take);
            }
        });
        if let Some(entry) = first {
            take(Entry { one_of_many: false, ..entry });
        }
    }
}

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
    decoder: Option<Decoder>,
    /// Text that is in no chunk yet, and the line that it starts on.
    text: String,
    line: usize,
    at_end: bool,
    format: Arc<(Syntax, Options)>,
    split: Split,
    is_first: bool,
    /// Whether the rest of a line that is too long is being passed over.
    skipping: bool,
}

impl<R: Read> Reader<R> {
    /// Nothing is read until the first chunk is asked for.
    pub fn new(input: R, options: Options) -> Reader<R> {
        Reader {
            input,
            decoder: None,
            text: String::new(),
            line: 1,
            at_end: false,
            format: Arc::new((Syntax::Json, options)),
            split: Split::Lines,
            is_first: true,
            skipping: false,
        }
    }

    /// Reads a block, or as much again as is waiting, so that a long record is scanned only a few
    /// times. JSON Lines from a slow pipe are handed on as they come.
    fn fill(&mut self) -> io::Result<()> {
        let wanted = BLOCK_BYTES.max(self.text.len());
        let mut bytes = vec![0; if self.decoder.is_some() { wanted } else { 1000 }];
        let mut filled = 0;
        while filled < wanted {
            if filled == bytes.len() {
                bytes.resize(wanted.min(8 * filled), 0);
            }
            match self.input.read(&mut bytes[filled..]) {
                Ok(0) => self.at_end = true,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            }
            let is_json_lines =
                self.split == Split::Lines && (self.decoder.is_some() || bytes.starts_with(b"{\""));
            if self.at_end
                || is_json_lines && filled < bytes.len() && bytes[..filled].ends_with(b"}\n")
            {
                break;
            }
        }
        let bytes = &bytes[..filled];
        self.decoder.get_or_insert_with(|| Decoder::new(bytes)).decode(
            bytes,
            self.at_end,
            &mut self.text,
        );
        Ok(())
    }

    fn detect_layout(&mut self) -> Result<(), Error> {
        self.format.1.check()?;
        let layout = detect(&self.text, self.at_end, &self.format.1)?;
        self.line += count_lines(&self.text.as_bytes()[..layout.start]);
        self.text.drain(..layout.start);
        self.split = layout.split;
        if let Some(format) = Arc::get_mut(&mut self.format) {
            format.0 = layout.syntax;
        }
        Ok(())
    }

    /// Adds the whole records from `start` on to `pieces`, and returns where they end.
    fn cut(
        &mut self,
        mut start: usize,
        pieces: &mut Vec<(usize, Result<Range<usize>, Error>)>,
    ) -> usize {
        loop {
            let rest = &self.text[start..];
            let gap = if self.skipping {
                rest.find('\n').unwrap_or(rest.len())
            } else {
                self.split.gap(rest, self.at_end)
            };
            if gap > 0 {
                self.line += count_lines(&rest.as_bytes()[..gap]);
            }
            start += gap;
            let rest = &rest[gap..];
            if self.split == Split::Items
                && (rest.starts_with(']') || rest.is_empty() && self.at_end)
            {
                if rest.is_empty() {
                    pieces.push((
                        self.line,
                        Err(syntax("the array has no closing `]`")
                            .with_hint("the file may have been cut short")),
                    ));
                }
                (self.split, start) = (Split::Values, start + rest.len().min(1));
                continue;
            }
            if rest.is_empty() {
                return start;
            }
            if std::mem::take(&mut self.skipping) {
                continue;
            }
            let length = self.split.length(rest, self.at_end);
            if length.unwrap_or(rest.len()) > MAX_RECORD_BYTES {
                self.skipping = matches!(self.split, Split::Lines | Split::Rows);
                let after =
                    if self.skipping { "" } else { ", and the rest of the input was not read" };
                let message =
                    format!("the record is longer than {} MiB{after}", MAX_RECORD_BYTES >> 20);
                pieces.push((self.line, Err(Error::new(ErrorCode::TooLarge, message))));
                if self.skipping {
                    continue;
                }
                self.at_end = true;
                return self.text.len();
            }
            let Some(length) = length else { return start };
            pieces.push((self.line, Ok(start..start + length)));
            if self.split == Split::Lines && length < rest.len() {
                (self.line, start) = (self.line + 1, start + length + 1);
            } else {
                self.line += count_lines(&rest.as_bytes()[..length]);
                start += length;
            }
        }
    }

    fn next_chunk(&mut self) -> io::Result<Option<Chunk>> {
        let (mut pieces, mut end) = (Vec::new(), 0);
        if self.is_first {
            self.fill()?;
            if let Err(error) = self.detect_layout() {
                pieces.push((error.line().unwrap_or(1), Err(error)));
                (self.text, self.at_end) = (String::new(), true);
            }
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
            self.fill()?;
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
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<io::Result<Chunk>> {
        let chunk = self.next_chunk();
        if chunk.is_err() {
            (self.text, self.at_end, self.is_first, self.split) =
                (String::new(), true, false, Split::Lines);
        }
        chunk.transpose()
    }
}
