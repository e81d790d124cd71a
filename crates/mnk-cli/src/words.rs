//! The sentences that text output is made of.

use mnk::{
    Cell, Error, Game, Player, Reason, Rule, Rules, Status,
    record::{Record, RuleSource},
};

use crate::output::inert;

/// A count with its digits grouped, such as `12,345`.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

pub(crate) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) fn effort(nodes: u64, elapsed: std::time::Duration) -> String {
    format!("Searched {} in {:.3} s.", counted(nodes as usize, "node"), elapsed.as_secs_f64())
}

pub(crate) fn cell_names(cells: &[Cell], rules: Rules) -> String {
    cells.iter().map(|cell| cell.name(rules.rows())).collect::<Vec<_>>().join(" ")
}

/// `X`, or `X (name)` if the record has one.
fn side(player: Player, record: Option<&Record>) -> String {
    match record
        .and_then(|record| record.tag(if player == Player::One { "black" } else { "white" }))
    {
        Some(name) => format!("{player} ({})", inert(name)),
        None => player.to_string(),
    }
}

/// Where a game stands, without a full stop.
pub(crate) fn status(game: &Game, record: Option<&Record>) -> String {
    let name = |cell: &Cell| cell.name(game.rules().rows());
    let plies = game.history().len();
    let when = if plies == 0 { String::new() } else { format!(" on move {plies}") };
    match (game.status(), game.reason()) {
        (Status::Win(player), Some(Reason::Foul(foul))) => {
            let place =
                game.history().last().map(|cell| format!(" at {}", name(cell))).unwrap_or_default();
            format!(
                "{} wins{when}: {}'s {foul}{place} is a foul",
                side(player, record),
                player.opponent()
            )
        }
        (Status::Win(player), _) => {
            let line = game.winning_line();
            let ends: Vec<_> = line
                .first()
                .into_iter()
                .chain(line.last().filter(|_| line.len() > 1))
                .map(name)
                .collect();
            format!(
                "{} wins{when} with {} in a row, {}",
                side(player, record),
                line.len(),
                ends.join(" to ")
            )
        }
        (Status::Draw, _) => "Draw: the board is full".to_owned(),
        (Status::Pending, _) if game.is_dead() => {
            format!("Pending, but nobody can win any more; {} to move", game.to_move())
        }
        (Status::Pending, _) => format!("Pending: {} to move", side(game.to_move(), record)),
    }
}

/// The game and rule that were applied, and whether the rule is only assumed.
pub(crate) fn rules(record: &Record) -> String {
    let rules = record.rules();
    let assumed = if record.rule_source() == RuleSource::Default { " (assumed)" } else { "" };
    format!("{rules}, {} rule{assumed}", rules.rule())
}

/// The rule that a tournament's name suggests, where none was given.
pub(crate) fn suggested_rule(record: &Record) -> Option<Rule> {
    let event =
        record.tag("event").filter(|_| record.rule_source() == RuleSource::Default)?.to_lowercase();
    let hints = [("renju", Rule::Renju), ("standard", Rule::Exact), ("caro", Rule::Caro)];
    hints.into_iter().find(|(word, _)| event.starts_with(word)).map(|(_, rule)| rule)
}

/// The result that the file states.
pub(crate) fn stated(record: &Record) -> Option<String> {
    Some(match record.stated_result() {
        Some(Status::Win(player)) => format!("the file says {player} won"),
        Some(_) => "the file says draw".to_owned(),
        None => format!("the file says {:?}", record.tag("result")?),
    })
}

/// An error on one line, with what to try.
pub(crate) fn fault(error: &Error) -> String {
    let hint = error.hint().map(|hint| format!(" (hint: {hint})")).unwrap_or_default();
    inert(&format!("{error}{hint}")).into_owned()
}
