//! Play by plain lines, for pipes and simple terminals.

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;
use mnk::draw::Text;

use super::controller::{Controller, Thought};
use crate::output;

pub(super) fn run(play: &mut Controller) -> Result<()> {
    let (mut out, mut input, mut shown) = (output::stdout(), io::stdin().lock(), None);
    if play.has_people() {
        writeln!(out, "{}", play.commands())?;
    }
    while !play.wants_quit {
        if !play.notice.is_empty() {
            writeln!(out, "{}", std::mem::take(&mut play.notice))?;
        }
        if play.wants_review {
            writeln!(out, "\n{}\n", play.review())?;
        }
        if play.must_think() {
            let engine = &mut play.engines[play.thinker()];
            let thought = Thought::of(engine, &play.live, &play.limits)?;
            play.accept(thought);
            continue;
        }
        if shown.as_ref() != Some(&play.live) {
            shown = Some(play.live.clone());
            let offers = play.offers().iter().map(|&cell| (cell, '+'));
            let board = Text::new(play.game()).color(output::has_color()).labels(offers);
            writeln!(out, "\n{board}\n\n{}", play.status())?;
        }
        let mut line = Vec::new();
        if !play.has_people() || input.by_ref().take(4096).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        play.command(&String::from_utf8_lossy(&line));
    }
    Ok(())
}
