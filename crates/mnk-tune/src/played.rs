//! A finished game, and the line of text that keeps it.

use std::fmt;

use anyhow::{Result, ensure};
use mnk::{
    Cell, Game, Move, Rule, Rules,
    training::{SCORE_UNIT, is_decisive},
};

/// Of a board to learn from.
const LONGEST_SIDE: usize = 22;

/// Reads a game and its rule, as in `15,15,5/exact`, if it is one that the trainer can take.
pub(crate) fn rules(text: &str) -> Result<Rules> {
    let (sizes, rule) = text.split_once('/').unwrap_or((text, "free"));
    let rules = sizes.parse::<Rules>()?.with_rule(rule.parse()?)?;
    let sides = 9..=LONGEST_SIDE;
    let fits = rules.k() == 5 && sides.contains(&rules.rows()) && sides.contains(&rules.cols());
    ensure!(
        fits && rules.rule() != Rule::Gravity,
        "a game needs K = 5, sides from 9 to {LONGEST_SIDE}, and no gravity"
    );
    Ok(rules)
}

pub(crate) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// As text: `15,15,5/free 1 h8: i9:-40 …`.
pub(crate) struct Played {
    pub(crate) rules: Rules,
    /// X's points: 0, 0.5 or 1.
    pub(crate) result: f32,
    /// Each move, with the mover's score unless it was played at random.
    pub(crate) moves: Vec<(Cell, Option<i16>)>,
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} {}", self.rules, self.rules.rule(), self.result)?;
        self.moves.iter().try_for_each(|(cell, score)| {
            let score = score.map(|score| score.to_string()).unwrap_or_default();
            write!(f, " {}:{score}", cell.name(self.rules.rows()))
        })
    }
}

impl Played {
    /// `None` unless the line is a legal game.
    pub(crate) fn parse(line: &str) -> Option<Played> {
        let mut words = line.split_whitespace();
        let rules = rules(words.next()?).ok()?;
        let (result, mut game) = (words.next()?.parse().ok()?, Game::new(rules));
        let moves = words.map(|word| {
            let (name, score) = word.split_once(':')?;
            game.play(Move::from_name(name, rules.rows()).ok()?).ok()?;
            Some((*game.history().last()?, score.parse().ok()))
        });
        Some(Played { rules, result, moves: moves.collect::<Option<_>>()? })
    }

    /// For each searched move, what an evaluation should say of the mover's chance. It blends the
    /// move's score with the later ones, up to the next random move, as in TD(λ).
    pub(crate) fn targets(&self) -> Vec<Option<f32>> {
        const OWN_SHARE: f32 = 0.4;
        const LAMBDA: f32 = 0.85;
        let mut targets = vec![None; self.moves.len()];
        // The chance of the player who has just moved, by all that followed.
        let mut later: Option<f32> = None;
        for (target, &(_, score)) in targets.iter_mut().zip(&self.moves).rev() {
            let Some(score) = score else {
                later = None;
                continue;
            };
            let own = chance(f32::from(score) / SCORE_UNIT);
            let future = later.filter(|_| !is_decisive(score.into())).unwrap_or(own);
            *target = Some(OWN_SHARE * own + (1.0 - OWN_SHARE) * future);
            later = Some(1.0 - (LAMBDA * future + (1.0 - LAMBDA) * own));
        }
        targets
    }
}

#[test]
fn a_target_looks_ahead_as_far_as_the_next_random_move() {
    let line = "15,15,5/renju 0 h8:0 h9: a1:0 b2:29990";
    let game = Played::parse(line).unwrap();
    assert_eq!(game.to_string(), line);
    assert_eq!(game.targets(), [Some(0.5), None, Some(0.2), Some(1.0)]);
}
