//! A running program that answers line by line, and the ways in which it can fail to.

use std::{
    collections::VecDeque,
    ffi::OsString,
    fmt,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};

/// How long a program gets to finish, once its input or its output has ended.
const GRACE: Duration = Duration::from_secs(1);

pub(super) enum Mishap {
    /// With its exit status and the end of its messages.
    Ends(String),
    Hangs(Duration),
    Buffers,
}

impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mishap::Ends(how) => write!(f, "crashed or ended without an answer ({how}"),
            Mishap::Hangs(time) => write!(f, "hangs: no answer came in {} s", time.as_secs_f64()),
            Mishap::Buffers => f.write_str(
                "buffers its output, or answers only once its input has ended; \
                 read one line at a time, and flush after each answer",
            ),
        }
    }
}

pub(super) struct Program {
    child: Child,
    stdin: Option<ChildStdin>,
    answers: Receiver<String>,
    last_words: Receiver<String>,
    patience: Duration,
    answered: usize,
}

/// A line that is too long comes in pieces.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = pipe.by_ref().take(500).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).trim_end().to_owned())
    })
}

impl Program {
    pub(super) fn start(words: &[OsString], patience: Duration) -> Result<Program> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child =
            command.spawn().with_context(|| format!("cannot run {}", words[0].display()))?;
        let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).context("no pipes")?;
        let ((answer, answers), (say, last_words)) = (mpsc::sync_channel(1), mpsc::channel());
        thread::spawn(move || lines(stdout).try_for_each(|line| answer.send(line)));
        thread::spawn(move || {
            let mut last = VecDeque::new();
            for line in lines(stderr) {
                last.push_back(line);
                last.drain(..last.len().saturating_sub(12));
            }
            say.send(last.iter().map(|line| format!("\n  {line}")).collect())
        });
        Ok(Program { stdin: child.stdin.take(), child, answers, last_words, patience, answered: 0 })
    }

    /// An input is smaller than a pipe's buffer, and the last one was read if it was answered. A program that
    /// answers without reading is wrong long before the pipe is full.
    pub(super) fn ask(&mut self, input: &str) -> Result<String, Mishap> {
        // If the program has gone, its output says so.
        _ = self.stdin.as_mut().map(|pipe| pipe.write_all(format!("{input}\n").as_bytes()));
        match self.answers.recv_timeout(self.patience) {
            Ok(answer) => {
                self.answered += 1;
                Ok(answer)
            }
            Err(RecvTimeoutError::Timeout) => {
                self.stdin = None;
                let is_held_back = self.answered == 0 && self.answers.recv_timeout(GRACE).is_ok();
                Err(if is_held_back { Mishap::Buffers } else { Mishap::Hangs(self.patience) })
            }
            Err(RecvTimeoutError::Disconnected) => {
                let words = self.last_words.recv_timeout(GRACE).unwrap_or_default();
                _ = self.child.kill();
                let status =
                    self.child.wait().map_or_else(|it| it.to_string(), |it| it.to_string());
                let advice = match self.answered {
                    1 => "; it must go on reading lines until its input ends",
                    _ => "",
                };
                Err(Mishap::Ends(format!("{status}){advice}{words}")))
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
