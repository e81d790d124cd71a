//! What a review returns.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::threat::Threat;
use crate::{Cell, Error, Game, Player, Turn, engine::chance_to_win, record::Record, solve::Value};

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mistake {
    /// The position is now proved lost, and was not.
    Loses,
    /// A proved win became a draw, or is no longer proved.
    MissesWin,
    /// Only the score fell.
    Doubtful,
}

impl Mistake {
    /// `loses`, `misses-win` or `doubtful`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Mistake::Loses => "loses",
            Mistake::MissesWin => "misses-win",
            Mistake::Doubtful => "doubtful",
        }
    }
}

/// One move of a reviewed game: a stone, or as `ReviewedMove<Turn>` a stone or a pass.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove<T = Cell> {
    /// Its number, from 1. Passes count.
    pub ply: usize,
    /// Who played it.
    pub player: Player,
    /// Where.
    #[serde(rename = "move")]
    pub cell: T,
    /// The value of the position after it.
    #[serde(flatten)]
    pub value: Value,
    /// Where that is unknown, the engine's [score](crate::engine::Choice::score) for the player who moved.
    pub score: Option<i32>,
    /// What was wrong with it.
    pub mistake: Option<Mistake>,
    /// Whether the values before and after it are both proved, so that a mistake is certain.
    pub proved: bool,
    /// For a mistake: a move that keeps the value, or else the engine's choice if a search failed to refute it.
    pub better: Option<Cell>,
    /// The play that begins with that move.
    pub line: Vec<Cell>,
    /// The player's chance to win after it, from 0 to 1, where a draw counts half. Only a proof makes it 0 or 1.
    #[serde(serialize_with = "rounded")]
    pub chance: Option<f64>,
    /// For a move that loses: what it allows the opponent.
    pub allows: Option<Threat>,
    /// For a mistake: what was wrong and what was better, in sentences.
    pub comment: Option<String>,
    #[serde(skip)]
    pub(super) grounds: Grounds,
}

/// What else is known about a move.
#[derive(Clone, Debug)]
pub(super) struct Grounds {
    pub(super) before: Value,
    /// The chance that a better move keeps, if it is only the engine's choice.
    pub(super) better_chance: Option<f64>,
    /// The win that the player had.
    pub(super) missed: Option<Threat>,
    /// Other moves that are proved to lose.
    pub(super) refuted: Vec<Cell>,
    /// Whether the engine thinks that no other move would have helped.
    pub(super) was_hopeless: bool,
    /// Whether it is the player's last move before that for which a better one was found.
    pub(super) is_last_chance: bool,
}

/// Writes a share to three places.
fn rounded<S: Serializer>(share: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    share.map(to_three_places).serialize(serializer)
}

fn to_three_places(share: f64) -> f64 {
    (1000.0 * share).round() / 1000.0
}

impl ReviewedMove<Turn> {
    pub(super) fn as_stone(&self) -> Option<ReviewedMove> {
        let ReviewedMove { ply, player, value, score, mistake, proved, better, chance, .. } = *self;
        Some(ReviewedMove {
            ply,
            player,
            cell: self.cell.cell()?,
            value,
            score,
            mistake,
            proved,
            better,
            line: self.line.clone(),
            chance,
            allows: self.allows.clone(),
            comment: self.comment.clone(),
            grounds: self.grounds.clone(),
        })
    }
}

impl<T> ReviewedMove<T> {
    /// Whether the player had a proved win, and has none after this move. One that loses can miss a win too.
    pub fn misses_win(&self) -> bool {
        self.mistake.is_some() && self.grounds.before == Value::Win(self.player)
    }
}

/// How a position stands, for the player to move.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    pub(super) value: Value,
    pub(super) score: Option<i32>,
    pub(super) line: Vec<Cell>,
}

/// A reviewed game. It prints as the text of `mnk review`, and serialises as its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The stones that were played, up to the first illegal move.
    pub moves: Vec<ReviewedMove>,
    /// The same, with the passes.
    #[doc(hidden)]
    pub turns: Vec<ReviewedMove<Turn>>,
    /// The fewest moves after which every position to the end is proved won for the same player.
    pub decided: Option<usize>,
    /// How many first moves are nobody's mistake, since they were set beforehand or placed under an opening rule.
    pub preset: usize,
    /// How well each player kept their chance to win, from 0 to 1. `None` for one who made no move that counts.
    pub accuracy: [Option<f64>; 2],
    /// The illegal move at which the review stops.
    pub error: Option<Error>,
    /// Whether the [book](crate::Limits::book) was used.
    pub book: bool,
    /// How many positions were visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
    pub(super) start: Standing,
    pub(super) last: Standing,
    pub(super) record: Record,
    pub(super) game: Game,
}

impl Review {
    /// The game at the last position that was reviewed.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The passes, which [`moves`](Review::moves) leaves out.
    pub fn passes(&self) -> impl Iterator<Item = &ReviewedMove<Turn>> {
        self.turns.iter().filter(|it| it.cell == Turn::Pass)
    }

    /// The last move at which the loser is known to have had a better one, or else the move that lost the game,
    /// the last missed win or the last doubtful move.
    #[doc(hidden)]
    pub fn deciding_move(&self) -> Option<&ReviewedMove<Turn>> {
        let mistakes = self.turns.iter().filter(|it| it.mistake.is_some());
        let last_loss = self.decided.and_then(|ply| self.turns.get(ply.checked_sub(1)?));
        let earlier = last_loss.filter(|loss| loss.grounds.was_hopeless).and_then(|loss| {
            let own = self.turns[..loss.ply].iter().filter(|it| it.player == loss.player);
            own.rev().find(|it| it.better.is_some()).filter(|it| it.grounds.is_last_chance)
        });
        earlier.or(mistakes
            .max_by_key(|it| (Some(it.ply) == self.decided, it.mistake != Some(Mistake::Doubtful))))
    }

    /// For each position from the first: its value, and player 1's chances.
    pub(super) fn curve(&self) -> Vec<(Value, Option<f64>)> {
        let first = (self.start.value, self.start.score, self.game.first_player());
        let all =
            [first].into_iter().chain(self.turns.iter().map(|it| (it.value, it.score, it.player)));
        let of_first = |(value, score, player): (Value, Option<i32>, Player)| {
            let score = score.map(|score| if player == Player::One { score } else { -score });
            (value, chances(value, score, Player::One))
        };
        all.map(of_first).collect()
    }
}

/// From 0 for a loss to 1 for a win, given the player's score.
pub(super) fn chances(value: Value, score: Option<i32>, player: Player) -> Option<f64> {
    match value {
        Value::Win(winner) => Some(f64::from(winner == player)),
        Value::Draw => Some(0.5),
        Value::Unknown => score.map(chance_to_win),
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            status: &'static str,
            winner: Option<Player>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<&'a Error>,
            decided: Option<usize>,
            preset: usize,
            accuracy: [Option<f64>; 2],
            moves: &'a [ReviewedMove],
            #[serde(skip_serializing_if = "Vec::is_empty")]
            passes: Vec<&'a ReviewedMove<Turn>>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            book: bool,
            nodes: u64,
            seconds: f64,
        }
        let is_valid = self.error.is_none();
        let json = Json {
            status: if is_valid { self.game.status().as_str() } else { "invalid" },
            winner: self.game.winner().filter(|_| is_valid),
            error: self.error.as_ref(),
            decided: self.decided,
            preset: self.preset,
            accuracy: self.accuracy.map(|share| share.map(to_three_places)),
            moves: &self.moves,
            passes: self.passes().collect(),
            book: self.book,
            nodes: self.nodes,
            seconds: self.elapsed.as_secs_f64(),
        };
        json.serialize(serializer)
    }
}
