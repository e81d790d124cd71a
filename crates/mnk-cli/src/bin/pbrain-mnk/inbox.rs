//! The manager's lines. They are read on a thread of their own, so that a search can look ahead
//! at those that have come since it began.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    sync::mpsc::{self, Receiver},
    thread,
    time::Instant,
};

/// More lines than this wait unread. The largest board takes half as many.
const MOST_WAITING: usize = 1 << 17;

pub(crate) struct Inbox {
    incoming: Receiver<String>,
    waiting: VecDeque<String>,
    /// How many of the waiting lines ask the engine to stop.
    stops: usize,
    /// When `END` was first seen.
    pub(crate) ended: Option<Instant>,
}

fn is_stop(line: &str) -> bool {
    line.eq_ignore_ascii_case("yxstop") || line.eq_ignore_ascii_case("stop")
}

fn is_end(line: &str) -> bool {
    line.eq_ignore_ascii_case("end")
}

impl Inbox {
    pub(crate) fn new(input: impl Read + Send + 'static) -> Inbox {
        let (sender, incoming) = mpsc::sync_channel(MOST_WAITING);
        thread::spawn(move || {
            read_lines(BufReader::new(input)).try_for_each(|line| sender.send(line))
        });
        Inbox { incoming, waiting: VecDeque::new(), stops: 0, ended: None }
    }

    /// Waits for the next line; `None` at `END` or the end of input.
    pub(crate) fn next(&mut self) -> Option<String> {
        let waited =
            self.waiting.pop_front().inspect(|line| self.stops -= usize::from(is_stop(line)));
        waited.or_else(|| self.incoming.recv().ok()).filter(|line| !is_end(line))
    }

    /// Takes in what has come, and tells whether a stop is among it.
    pub(crate) fn look_ahead(&mut self) -> bool {
        for line in self.incoming.try_iter().take(MOST_WAITING - self.waiting.len()) {
            self.stops += usize::from(is_stop(&line));
            self.ended = self.ended.or_else(|| is_end(&line).then(Instant::now));
            self.waiting.push_back(line);
        }
        self.stops > 0
    }

    /// What follows `INFO` on each of the next lines, up to another command.
    pub(crate) fn next_infos(&self) -> impl Iterator<Item = &str> {
        let words = self.waiting.iter().map_while(|line| line.split_once(char::is_whitespace));
        words.map_while(|(word, rest)| word.eq_ignore_ascii_case("info").then_some(rest))
    }
}

/// The lines that are not empty, trimmed, and cut to a length that no command needs.
fn read_lines(mut input: impl BufRead) -> impl Iterator<Item = String> {
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        input.by_ref().take(512).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
        }
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    });
    lines.filter(|line| !line.is_empty())
}
