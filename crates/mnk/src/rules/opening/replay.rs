//! Leads a live game through what a record claims. Most records give only the stones, so a step of which
//! they say nothing is passed over.

use super::{
    action::Action,
    live::{LiveGame, Step},
    rule::{Area, Opening, Stage},
};
use crate::rules::{Error, ErrorCode, Game, Move, Player, Turn};

/// What the players decided in an opening, besides the stones that they placed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choices {
    /// Each is `Swap`, `Keep` or `AddTwo`.
    pub(crate) swaps: Vec<Action>,
    pub(crate) declared: Option<u8>,
    /// All fifth moves that were offered, the chosen one too.
    pub(crate) offers: Vec<Move>,
}

impl Choices {
    /// Whether the seats ended up with each other's colours.
    pub(crate) fn is_swapped(&self) -> bool {
        self.swaps.iter().filter(|&&choice| choice == Action::Swap).count() % 2 == 1
    }
}

impl LiveGame {
    pub(crate) fn choices(&self) -> Choices {
        let is_about_colours =
            |action: Action| matches!(action, Action::Swap | Action::Keep | Action::AddTwo);
        let made = self.log.iter().filter(|(_, action, _)| is_about_colours(*action));
        let mut swaps = Vec::new();
        for (earlier, &(_, action, before)) in made.enumerate() {
            // A choice is known by its place, so the silent ones before it must be spelled out.
            swaps.resize(earlier + before.silent_swaps, Action::Keep);
            swaps.push(action);
        }
        Choices {
            swaps,
            declared: self.declared(),
            offers: self.offers().iter().map(|&cell| cell.into()).collect(),
        }
    }

    /// The live game that has the first `plies` turns of a legal `game`, and all choices up to its next turn.
    /// The error is the first breach of the opening rule.
    pub(crate) fn replay(
        game: &Game,
        plies: usize,
        opening: Opening,
        choices: &Choices,
    ) -> Result<LiveGame, Error> {
        if game.first_player() == Player::Two {
            let error = Error::new(ErrorCode::Breach, "the first stone must be X's");
            return Err(error.at_ply(1, None));
        }
        let mut replay =
            Replay { live: LiveGame::new(game.rules(), opening)?, left: choices.clone() };
        let turns = game.turns().take(plies).map(Some).chain([None]);
        for (ply, turn) in (1..).zip(turns) {
            replay.go_through(turn).map_err(|error| error.into_breach().at_ply(ply, None))?;
        }
        Ok(replay.live)
    }
}

struct Replay {
    live: LiveGame,
    /// The choices that have not come up yet.
    left: Choices,
}

impl Replay {
    /// Makes the choices that come before a turn, and then plays it. `None` is the end of the record.
    fn go_through(&mut self, turn: Option<Turn>) -> Result<(), Error> {
        while !matches!(self.live.step(), Step::Place | Step::Choose | Step::Play | Step::Over) {
            match self.next_choice(turn.is_some()) {
                Some(action) => self.act(action)?,
                None if turn.is_none() => return Ok(()),
                None => self.pass_over()?,
            }
        }
        if self.live.step() == Step::Choose && !self.left.offers.is_empty() {
            return Err(Error::new(ErrorCode::Breach, "more fifth moves are offered than are due"));
        }
        match turn {
            None => Ok(()),
            Some(Turn::Pass) => self.act(Action::Pass),
            Some(Turn::Stone(cell)) if self.live.step() == Step::Choose => {
                self.act(Action::Choose(cell.into()))
            }
            Some(Turn::Stone(cell)) => self.act(Action::Place(cell.into())),
        }
    }

    fn act(&mut self, action: Action) -> Result<(), Error> {
        self.live.act(self.live.to_act(), action).map(drop)
    }

    /// What the record says about the present step. If the game `goes_on`, its offers are all there.
    fn next_choice(&mut self, goes_on: bool) -> Option<Action> {
        let left = &mut self.left;
        let offered = u8::try_from(left.offers.len()).unwrap_or(u8::MAX);
        match self.live.stage()? {
            Stage::SwapOrDeclare(due) if left.declared.is_some() || offered > 1 => {
                Some(Action::Declare(left.declared.take().unwrap_or(due)))
            }
            Stage::Declare(_) => {
                let counted = (goes_on && offered > 0).then_some(offered);
                left.declared.take().or(counted).map(Action::Declare)
            }
            Stage::Offer => (offered > 0).then(|| Action::Offer(left.offers.remove(0))),
            _ => (!left.swaps.is_empty()).then(|| left.swaps.remove(0)),
        }
    }

    /// Leaves out the present step, and what depends on it.
    fn pass_over(&mut self) -> Result<(), Error> {
        const ANY_FIFTH: &[Stage] = &[Stage::Place(Area::Anywhere)];
        let stages = self.live.state.stages;
        if self.live.step() == Step::Swap {
            self.live.state.silent_swaps += 1;
        }
        self.live.state.stages = match stages[0] {
            Stage::Offer if !self.live.offers().is_empty() => {
                let count = self.live.offers().len();
                let message = format!("more fifth moves are due than the {count} on offer");
                return Err(Error::new(ErrorCode::Breach, message));
            }
            Stage::Offer | Stage::SwapOrDeclare(_) => ANY_FIFTH,
            _ => &stages[1..],
        };
        Ok(())
    }
}
