//! Turns CR, CR LF and CR CR LF into LF, across the edges of blocks. Python's `csv` writes the last
//! of these to a text file on Windows.

#[derive(Default)]
pub(super) struct LineEnds {
    after_cr: bool,
    /// Whether the text so far ends in a second CR, whose meaning depends on what follows.
    holds_cr: bool,
}

impl LineEnds {
    /// Returns where the next block will start.
    pub(super) fn resume(&mut self, text: &mut String) -> usize {
        let start = text.len();
        text.extend(std::mem::take(&mut self.holds_cr).then_some('\r'));
        start
    }

    pub(super) fn unify(&mut self, text: &mut String, start: usize) {
        if !self.after_cr && memchr::memchr(b'\r', &text.as_bytes()[start..]).is_none() {
            return;
        }
        let (mut bytes, mut end) = (std::mem::take(text).into_bytes(), start);
        for at in start..bytes.len() {
            let byte = bytes[at];
            if self.after_cr & (byte == b'\r') && matches!(bytes.get(at + 1), None | Some(b'\n')) {
                self.holds_cr = at + 1 == bytes.len();
                continue;
            }
            bytes[end] = if byte == b'\r' { b'\n' } else { byte };
            end += usize::from(!(self.after_cr && byte == b'\n'));
            self.after_cr = byte == b'\r';
        }
        bytes.truncate(end);
        *text = String::from_utf8(bytes).expect("only ASCII bytes were changed");
    }
}
