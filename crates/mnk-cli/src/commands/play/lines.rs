//! Play by plain lines, for pipes and simple terminals.

use std::io::{self, BufRead, Read, Write};

use anyhow::Result;
use mnk::draw::Text;

use super::sitting::Sitting;
use crate::output;

pub(super) fn run(sitting: &mut Sitting) -> Result<()> {
    let (mut out, mut input, mut shown) = (output::stdout(), io::stdin().lock(), None);
    if sitting.has_people() {
        writeln!(out, "{}", sitting.commands())?;
    }
    while !sitting.is_over {
        if !sitting.notice.is_empty() {
            writeln!(out, "{}", std::mem::take(&mut sitting.notice))?;
        }
        if sitting.wants_review {
            writeln!(out, "\n{}\n", sitting.review())?;
        }
        if sitting.must_think() {
            let choice = sitting.engines[sitting.seat()].best(&sitting.game, &sitting.limits)?;
            sitting.accept(&choice);
            continue;
        }
        let state = (sitting.game.clone(), sitting.has_ended());
        if shown.replace(state.clone()) != Some(state) {
            writeln!(
                out,
                "\n{}\n\n{}",
                Text::new(&sitting.game).color(output::has_color()),
                sitting.status()
            )?;
        }
        let mut line = Vec::new();
        if !sitting.has_people() || input.by_ref().take(4096).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        sitting.command(&String::from_utf8_lossy(&line));
    }
    Ok(())
}
