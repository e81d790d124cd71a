//! `pbrain-mnk`: the engine, on the Gomocup protocol. `docs/engine.md` lists the commands.

mod brain;
mod inbox;
mod position;
mod settings;
mod thinker;

use std::io::{self, IsTerminal, Write};

use brain::Brain;
use inbox::Inbox;

fn main() {
    if io::stdin().is_terminal() {
        eprintln!(
            "pbrain-mnk speaks the Gomocup protocol; try START 15, BEGIN and END. \
             To play by hand, run `mnk play`."
        );
    }
    let (mut brain, mut out) = (Brain::new(Inbox::new(io::stdin())), io::stdout().lock());
    _ = brain.run(|reply| writeln!(out, "{reply}").and_then(|()| out.flush()));
}
