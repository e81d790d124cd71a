//! The game of pictures that `mnk show` printed, which a line below each of them names.

use super::line;
use crate::{
    Error, Rule, Rules,
    record::{
        options::Options,
        text::{Span, ambiguous},
    },
};

/// `None` unless `head` begins with such a picture, and all of them are of one game.
pub(crate) fn game(head: &str, options: &Options) -> Result<Option<Rules>, Error> {
    let lines = line::uncommented(Span { text: head, line: 1 }, options);
    let mut lines = lines.map(|line| line.text.trim()).filter(|text| !text.is_empty());
    let has_axis = lines.next().is_some_and(|first| first.split(' ').next() == Some("a"));
    if !has_axis {
        return Ok(None);
    }
    let games: Vec<Rules> = lines.filter_map(named_game).collect();
    if games.iter().all(|&game| game == games[0]) {
        return Ok(games.first().copied());
    }
    let follows_from_shape =
        |game: &Rules| game.rule() == Rule::Free && game.k() == game.rows().min(game.cols());
    if games.iter().all(follows_from_shape) {
        return Ok(None);
    }
    Err(ambiguous(
        "these pictures are of one game, or of the several that they name",
        "keep each game's pictures in a file of their own, or give `--game`",
    ))
}

/// Reads a line such as `Game: 4,4,3, free rule (assumed).`
fn named_game(line: &str) -> Option<Rules> {
    let (size, rest) = line.strip_prefix("Game: ")?.split_once(", ")?;
    let (rule, _) = rest.split_once(" rule")?;
    let game: Rules = size.trim_end_matches(" (size assumed)").parse().ok()?;
    game.with_rule(rule.parse().ok()?).ok()
}
