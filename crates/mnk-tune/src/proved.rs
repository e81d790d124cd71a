//! What a search for wins has found out about a position, and the line of text that keeps it.

use std::fmt;

use mnk::{Cell, Game, Move, Player, Rules, training::ProofSample};

use crate::played::rules;

/// As text: `15,15,5/free proof 1 2 -0.75 j9 h8,i9 g8`. After the attacker and the mover come the
/// value, the best move, and the stones of the mover and the other player. A dash stands for none.
pub(crate) struct Proved {
    pub(crate) rules: Rules,
    pub(crate) sample: ProofSample,
}

impl fmt::Display for Proved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, ProofSample { stones, mover, attacker, value, best }) =
            (self.rules, &self.sample);
        let (attacker, mover) = (attacker.number(), mover.number());
        write!(f, "{rules}/{} proof {attacker} {mover} {value:.3}", rules.rule())?;
        for cells in [best.as_slice(), &stones[0], &stones[1]] {
            let names: Vec<_> =
                cells.iter().map(|cell| cell.name(rules.rows()).to_string()).collect();
            write!(f, " {}", if names.is_empty() { "-".into() } else { names.join(",") })?;
        }
        Ok(())
    }
}

impl Proved {
    /// `None` unless the line is whole, and its cells are distinct ones of the board.
    pub(crate) fn parse(line: &str) -> Option<Proved> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [game, "proof", attacker, mover, value, best, own, other] = words[..] else {
            return None;
        };
        let rules = rules(game).ok()?;
        let mut empty = Game::new(rules);
        let mut cell = |name| {
            empty.play(Move::from_name(name, rules.rows()).ok()?).ok()?;
            empty.undo()
        };
        let names = [best, own, other].map(|word| word.split(',').filter(|&name| name != "-"));
        let [best, own, other] =
            names.map(|names| names.map(&mut cell).collect::<Option<Box<[Cell]>>>());
        let player = |word: &str| Player::from_number(word.parse().ok()?);
        let sample = ProofSample {
            stones: [own?, other?],
            mover: player(mover)?,
            attacker: player(attacker)?,
            value: value.parse().ok()?,
            best: best?.first().copied(),
        };
        let mut all = sample.stones.concat();
        all.sort_unstable();
        all.windows(2).all(|pair| pair[0] != pair[1]).then_some(Proved { rules, sample })
    }
}

#[test]
fn a_line_is_read_back_unless_it_is_damaged() {
    let line = "15,15,5/free proof 1 2 -0.750 - h8,i9 g8";
    assert_eq!(Proved::parse(line).unwrap().to_string(), line);
    assert!(Proved::parse(&line.replace("g8", "h8")).is_none());
    assert!(Proved::parse(&line.replace("g8", "z8")).is_none());
}
