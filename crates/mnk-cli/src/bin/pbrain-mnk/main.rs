//! `pbrain-mnk`: the engine, on the Gomocup protocol. `docs/engine.md` lists the commands.

mod brain;
mod position;
mod settings;

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use brain::Brain;

/// How long searches may go on once `END` has come. Managers wait 700 ms, and a script that is
/// piped in whole still gets its answers.
const GRACE: Duration = Duration::from_millis(400);

fn main() {
    if io::stdin().is_terminal() {
        eprintln!(
            "pbrain-mnk speaks the Gomocup protocol; try START 15, BEGIN and END. \
             To play by hand, run `mnk play`."
        );
    }
    let stop = Arc::new(AtomicBool::new(false));
    let (mut brain, (sender, lines)) = (Brain::new(stop.clone()), mpsc::sync_channel(1 << 17));
    // Input is read on a thread of its own, so that it can stop a search.
    thread::spawn(move || {
        for line in read_lines(io::stdin().lock()) {
            let is = |word: &str| line.trim().eq_ignore_ascii_case(word);
            let (is_stop, is_end) = (is("yxstop") || is("stop"), is("end"));
            stop.fetch_or(is_stop, Ordering::Relaxed);
            if sender.send(line).is_err() || is_end {
                thread::sleep(GRACE);
                stop.store(true, Ordering::Relaxed);
                break;
            }
        }
    });
    let mut out = io::stdout().lock();
    for line in lines.into_iter().take_while(|line| !line.trim().eq_ignore_ascii_case("end")) {
        if brain
            .answer(&line)
            .is_some_and(|reply| writeln!(out, "{reply}").and_then(|()| out.flush()).is_err())
        {
            break;
        }
    }
}

/// Lines of any bytes, cut to a length that no command needs.
fn read_lines(mut input: impl BufRead) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        input.by_ref().take(512).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
        }
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned())
    })
}
