//! Bytes to text: the encoding, and one kind of line end.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::{
    Format,
    sgf::{Token, Tokens},
};

pub(super) struct Decoder {
    inner: encoding_rs::Decoder,
    after_cr: bool,
    /// Whether the text so far ends in a second CR, whose meaning depends on what follows.
    holds_cr: bool,
}

impl Decoder {
    /// Picks the encoding from the first bytes of the input.
    pub(super) fn new(head: &[u8]) -> Decoder {
        Decoder { inner: encoding(head).new_decoder(), after_cr: false, holds_cr: false }
    }

    /// Appends the text of the next bytes, with `\n` for every line end.
    pub(super) fn decode(&mut self, bytes: &[u8], last: bool, out: &mut String) {
        let start = out.len();
        if std::mem::take(&mut self.holds_cr) {
            out.push('\r');
        }
        out.reserve(self.inner.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX));
        _ = self.inner.decode_to_string(bytes, out, last);
        if out.len() == start
            || !self.after_cr && memchr::memchr(b'\r', &out.as_bytes()[start..]).is_none()
        {
            return;
        }
        let mut bytes = std::mem::take(out).into_bytes();
        let mut end = start;
        for at in start..bytes.len() {
            let byte = bytes[at];
            // CR CR LF is one line end: Python's `csv` writes it to a text file on Windows.
            if self.after_cr & (byte == b'\r') && matches!(bytes.get(at + 1), None | Some(b'\n')) {
                self.holds_cr = at + 1 == bytes.len();
                continue;
            }
            bytes[end] = if byte == b'\r' { b'\n' } else { byte };
            end += usize::from(!(self.after_cr && byte == b'\n'));
            self.after_cr = byte == b'\r';
        }
        bytes.truncate(end);
        *out = String::from_utf8(bytes).expect("only ASCII bytes were changed");
    }
}

/// Whether the input begins as SGF or our own CSV does. Their names and comments may hold any
/// character, so zero bytes further on say nothing about it.
pub(super) fn begins_as_text(head: &[u8]) -> bool {
    head.starts_with(b"(;") || head.starts_with(Format::Csv.header().as_bytes())
}

/// A byte-order mark overrules this, inside the decoder.
fn encoding(head: &[u8]) -> &'static Encoding {
    let zeros =
        |start| head.iter().take(512).skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let half = head.len().min(512) / 4;
    match (zeros(0) > half, zeros(1) > half) {
        _ if begins_as_text(head) => {}
        (false, true) => return UTF_16LE,
        (true, false) => return UTF_16BE,
        _ => {}
    }
    if head.is_ascii() {
        return declared(head).unwrap_or(UTF_8);
    }
    // Text in another encoding is almost never valid UTF-8, whatever it declares.
    let Err(fault) = std::str::from_utf8(head) else { return UTF_8 };
    if fault.error_len().is_none() || Encoding::for_bom(head).is_some() {
        return UTF_8;
    }
    declared(head).unwrap_or_else(|| guess(head))
}

/// The encoding that SGF's `CA` names, unless the bytes have already ruled it out.
fn declared(head: &[u8]) -> Option<&'static Encoding> {
    let value = &head[memchr::memmem::find(head, b"CA[")? + 3..];
    let encoding = Encoding::for_label_no_replacement(&value[..memchr::memchr(b']', value)?])?;
    (encoding != UTF_8 && encoding.is_ascii_compatible()).then_some(encoding)
}

/// A few characters are too little for a detector. In a two-byte encoding, though, a second byte
/// can look like `\` or `]`, so the wrong choice tends to damage SGF, and that shows.
fn guess(head: &[u8]) -> &'static Encoding {
    let sample = &head[..head.len().min(1 << 16)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let score = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling(sample).0;
        let structure: isize = Tokens::new(&text)
            .map(|(_, token)| match token {
                Token::Value(_) => 1,
                Token::Junk(_) => -1,
                _ => 0,
            })
            .sum();
        let has_result = ["黑胜", "白胜", "和棋"].iter().any(|result| text.contains(result));
        (if text.contains("(;") { structure } else { 0 }, has_result)
    };
    // Of equal scores the last wins.
    let candidates = [BIG5, SHIFT_JIS, GBK, detector.guess(None, Utf8Detection::Deny)];
    candidates.into_iter().max_by_key(|&encoding| score(encoding)).unwrap_or(UTF_8)
}
