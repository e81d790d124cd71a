//! What a game in the terminal says. `engines` are the seats that the engine has.

use mnk::{Action, Cell, LiveGame, Reason, Seat, Step};

use crate::words;

/// Who sits in a seat. While the colours can change, they alone do not tell.
fn name(live: &LiveGame, engines: &[Seat], seat: Seat) -> String {
    let colour = live.player(seat);
    match engines {
        _ if live.step() == Step::Play => colour.to_string(),
        [engine] if *engine == seat => format!("The engine ({colour})"),
        [_] => format!("You ({colour})"),
        _ => format!("Seat {} ({colour})", seat.number()),
    }
}

/// What a person types for an action.
pub(super) fn typed(live: &LiveGame, action: Action) -> String {
    match (action, action.cell()) {
        (_, Some(mv)) => Cell::new(mv.row() as u8, mv.col() as u8).name(live.game().rules().rows()),
        (Action::Declare(count), _) => format!("declare {count}"),
        (Action::AddTwo, _) => "add".to_owned(),
        _ => action.kind().to_owned(),
    }
}

/// The next action as something that has happened, without a full stop.
pub(super) fn deed(live: &LiveGame, engines: &[Seat], action: Action) -> String {
    let seat = live.to_act();
    let cell = typed(live, action);
    let deed = match action {
        Action::Swap => format!("swapped, and is {} now", live.player(seat.other())),
        Action::Keep => "kept its colour".to_owned(),
        Action::AddTwo => "adds two stones".to_owned(),
        Action::Declare(count) => {
            format!("declared {}", words::counted(count.into(), "fifth move"))
        }
        Action::Offer(_) => format!("offered {cell}"),
        Action::Choose(_) => format!("chose {cell}"),
        _ => format!("played {cell}"),
    };
    format!("{} {deed}", name(live, engines, seat))
}

/// Where the game stands, without a full stop.
pub(super) fn standing(live: &LiveGame) -> String {
    match (live.reason(), live.status().winner()) {
        (Some(Reason::Resignation), Some(winner)) => {
            format!("{winner} wins: {} has resigned", winner.opponent())
        }
        (Some(Reason::Agreement), _) => "Draw: the players have agreed".to_owned(),
        _ => words::standing(live.game(), None),
    }
}

pub(super) fn status(live: &LiveGame, engines: &[Seat]) -> String {
    let seat = live.to_act();
    let who = name(live, engines, seat);
    let has_people = engines.len() < 2;
    match live.step() {
        Step::Over if has_people => format!("{}. Type review to go over the game.", standing(live)),
        Step::Over => format!("{}.", standing(live)),
        _ if live.game().is_dead() => format!("{who} to move, but nobody can win any more."),
        _ if engines.contains(&seat) => format!("{who} is thinking."),
        Step::Play => format!("{who} to move."),
        Step::Swap => {
            let choices: Vec<_> = live.legal_actions().iter().map(|&it| typed(live, it)).collect();
            let meaning =
                if choices.iter().any(|it| it == "add") { " (two more stones)" } else { "" };
            format!("{who}: type {}{meaning}.", choices.join(" or "))
        }
        Step::Declare => format!("{who}: {}, as in declare 2.", live.task()),
        Step::Choose => format!("{who}: {}, marked +.", live.task()),
        Step::Place if live.player(seat) != live.game().to_move() => {
            format!("{who}: {}, for {}.", live.task(), live.game().to_move())
        }
        _ => format!("{who}: {}.", live.task()),
    }
}
