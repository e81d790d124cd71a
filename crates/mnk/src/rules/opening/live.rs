//! The state machine that follows an opening rule, and then the game to its end.

use super::{
    action::{Action, Seat},
    rule::{OFFERS, Opening, Stage, UNDECLARED_OFFERS},
    shape::are_symmetric,
};
use crate::rules::{Cell, Error, ErrorCode, Game, Move, Player, Reason, Rules, Status, Turn};

/// What a [`LiveGame`] is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A stone of the opening.
    Place,
    /// The choice whether to swap colours. Swap2 and Taraguchi-10 each have a third way, once.
    Swap,
    /// The number of fifth moves.
    Declare,
    /// A fifth move on offer.
    Offer,
    /// The choice among those.
    Choose,
    /// A stone or a pass, after the opening.
    Play,
    /// Nothing, since the game has ended.
    Over,
}

impl Step {
    /// `place`, `swap`, `declare`, `offer`, `choose`, `play` or `over`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Step::Place => "place",
            Step::Swap => "swap",
            Step::Declare => "declare",
            Step::Offer => "offer",
            Step::Choose => "choose",
            Step::Play => "play",
            Step::Over => "over",
        }
    }
}

/// A game between two [seats](Seat), as a server or an arbiter runs it: under an [`Opening`] rule if it has
/// one, and perhaps to an end off the board. An action that is refused changes nothing.
///
/// ```
/// use mnk::{Action, LiveGame, Opening, Player, Rules, Seat};
///
/// let mut live = LiveGame::new(Rules::GOMOKU, Opening::Swap2)?;
/// for cell in [(7, 7), (6, 7), (6, 8)] {
///     live.act(Seat::First, Action::Place(cell.into()))?;
/// }
/// assert_eq!(live.legal_actions(), [Action::Swap, Action::Keep, Action::AddTwo]);
/// live.act(Seat::Second, Action::Swap)?;
/// assert_eq!(live.holder(Player::One), Seat::Second);
///
/// live.act(Seat::First, Action::Resign)?;
/// assert_eq!(live.status().winner(), Some(Player::One));
/// # Ok::<(), mnk::Error>(())
/// ```
///
/// To store one, make a [`Record`](crate::record::Record) from it, and later
/// [resume](crate::record::Record::resume) that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveGame {
    game: Game,
    opening: Option<Opening>,
    pub(super) state: State,
    offers: Vec<Cell>,
    /// Each action with its seat, and the state before it.
    pub(super) log: Vec<(Seat, Action, State)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    /// What is left of the opening.
    pub(super) stages: &'static [Stage],
    /// How many chances to swap a record has gone past in silence.
    pub(super) silent_swaps: usize,
    last_seat: Seat,
    black: Seat,
    /// How many fifth moves are offered.
    declared: Option<u8>,
    /// An end off the board.
    ending: Option<(Status, Reason)>,
}

impl LiveGame {
    /// An empty board. It is an error if the game has gravity or is too small for the opening rule.
    pub fn new(rules: Rules, opening: impl Into<Option<Opening>>) -> Result<LiveGame, Error> {
        let mut live = LiveGame::from(Game::new(rules));
        if let Some(opening) = opening.into() {
            opening.check(rules)?;
            live.opening = Some(opening);
            live.state.stages = opening.stages();
        }
        Ok(live)
    }

    /// The stones and the turns. It knows nothing of an end off the board.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The opening rule.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// Whether the game is won, drawn or pending, on the board or off it. The winner is a colour.
    pub fn status(&self) -> Status {
        self.state.ending.map_or(self.game.status(), |(status, _)| status)
    }

    /// How the game ended, unless that was by a full board.
    pub fn reason(&self) -> Option<Reason> {
        self.state.ending.map(|(_, reason)| reason).or(self.game.reason())
    }

    /// The seat that holds a colour now.
    pub fn holder(&self, player: Player) -> Seat {
        if player == Player::One { self.state.black } else { self.state.black.other() }
    }

    /// The colour that a seat holds now.
    pub fn player(&self, seat: Seat) -> Player {
        if seat == self.state.black { Player::One } else { Player::Two }
    }

    /// The seat that is to act, or would be if the game had not ended.
    pub fn to_act(&self) -> Seat {
        match self.stage() {
            None | Some(Stage::Place(_) | Stage::Offer) => self.holder(self.game.to_move()),
            Some(Stage::PlaceAgain(_) | Stage::Declare(_)) => self.state.last_seat,
            Some(Stage::Swap | Stage::SwapOrAddTwo(_) | Stage::SwapOrDeclare(_)) => {
                self.state.last_seat.other()
            }
            Some(Stage::Choose) => self.holder(Player::Two),
        }
    }

    /// What that seat is to do.
    pub fn step(&self) -> Step {
        match self.stage() {
            _ if self.status().is_over() => Step::Over,
            None => Step::Play,
            Some(Stage::Place(_) | Stage::PlaceAgain(_)) => Step::Place,
            Some(Stage::Swap | Stage::SwapOrAddTwo(_) | Stage::SwapOrDeclare(_)) => Step::Swap,
            Some(Stage::Declare(_)) => Step::Declare,
            Some(Stage::Offer) => Step::Offer,
            Some(Stage::Choose) => Step::Choose,
        }
    }

    /// The same in words, such as `place stone 3 within the central 5x5`.
    pub fn task(&self) -> String {
        let number = self.game.plies() + 1;
        match self.stage() {
            _ if self.status().is_over() => "do nothing more".to_owned(),
            None => "move".to_owned(),
            Some(Stage::Place(area) | Stage::PlaceAgain(area)) => {
                format!("place stone {number} {area}")
            }
            Some(Stage::Swap) => "swap or keep the colours".to_owned(),
            Some(Stage::SwapOrAddTwo(_)) => {
                "swap or keep the colours, or add two stones".to_owned()
            }
            Some(Stage::SwapOrDeclare(count)) => {
                format!("swap or keep the colours, or declare {count} fifth moves")
            }
            Some(Stage::Declare(most)) => format!("declare 1 to {most} fifth moves"),
            Some(Stage::Offer) => {
                format!("offer fifth move {} of {}", self.offers.len() + 1, self.offers_due())
            }
            Some(Stage::Choose) => "choose one of the offered fifth moves".to_owned(),
        }
    }

    /// How many fifth moves have been declared.
    pub fn declared(&self) -> Option<u8> {
        self.state.declared
    }

    /// The fifth moves that have been offered, in order. They stay listed after the choice.
    pub fn offers(&self) -> &[Cell] {
        &self.offers
    }

    /// What has been done, and by whom.
    pub fn actions(&self) -> impl DoubleEndedIterator<Item = (Seat, Action)> + ExactSizeIterator {
        self.log.iter().map(|&(seat, action, _)| (seat, action))
    }

    /// What the seat to act may do, with cells in row-major order. Ending the game off the board is always
    /// allowed, and is not listed. Like [`Game::legal_moves`], it has fouls but no pass.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut cells = self.game.legal_moves().to_vec();
        cells.sort_unstable();
        let on_cells = |action: fn(Move) -> Action| cells.iter().map(move |&it| action(it.into()));
        let mut actions: Vec<_> = match self.step() {
            Step::Place | Step::Play => on_cells(Action::Place).collect(),
            Step::Offer => on_cells(Action::Offer).collect(),
            Step::Choose => on_cells(Action::Choose).collect(),
            Step::Swap | Step::Declare => {
                let counts = (1..=u8::MAX).map(Action::Declare);
                [Action::Swap, Action::Keep, Action::AddTwo].into_iter().chain(counts).collect()
            }
            Step::Over => Vec::new(),
        };
        actions.retain(|&action| self.stages_after(action).is_some());
        actions
    }

    /// Does something for a seat, and returns the new status. What the opening rule does not allow is an
    /// error with the code [`Breach`](ErrorCode::Breach).
    pub fn act(&mut self, seat: Seat, mut action: Action) -> Result<Status, Error> {
        if self.status().is_over() {
            return Err(Error::new(ErrorCode::GameOver, "the game is over"));
        }
        let before = self.state;
        let other_wins = Status::Win(self.player(seat).opponent());
        match action {
            Action::Resign => self.state.ending = Some((other_wins, Reason::Resignation)),
            Action::Timeout => self.state.ending = Some((other_wins, Reason::Time)),
            Action::AgreeDraw => self.state.ending = Some((Status::Draw, Reason::Agreement)),
            _ if seat != self.to_act() => {
                let message = format!("seat {} is to {}", self.to_act().number(), self.task());
                return Err(Error::new(ErrorCode::WrongTurn, message));
            }
            _ => {
                action = self.checked(action)?;
                self.apply(seat, action)?;
            }
        }
        self.log.push((seat, action, before));
        Ok(self.status())
    }

    /// Takes back the last action and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<Action> {
        let (_, action, state) = self.log.pop()?;
        self.state = state;
        match action {
            Action::Place(_) | Action::Choose(_) | Action::Pass => _ = self.game.undo_turn(),
            Action::Offer(_) => _ = self.offers.pop(),
            _ => {}
        }
        Some(action)
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        self.state.stages.first().copied()
    }

    /// How many fifth moves are still to be offered, as far as that is settled.
    pub(crate) fn offers_left(&self) -> Option<usize> {
        let stages = self.state.stages;
        let is_open = stages.iter().any(|stage| matches!(stage, Stage::Declare(_)));
        (stages.contains(&Stage::Offer) && !is_open).then(|| self.offers_due() - self.offers.len())
    }

    /// Whether the other seat may take either colour after the stones that the seat to act is placing.
    pub(crate) fn is_swap_next(&self) -> bool {
        let is_same_seat = |it: &&Stage| matches!(it, Stage::PlaceAgain(_) | Stage::Declare(_));
        let next = self.state.stages.iter().skip(1).find(|stage| !is_same_seat(stage));
        matches!(next, Some(Stage::Swap | Stage::SwapOrAddTwo(_) | Stage::SwapOrDeclare(_)))
    }

    fn offers_due(&self) -> usize {
        self.state.declared.unwrap_or(UNDECLARED_OFFERS).into()
    }

    /// The action with its plain cell, if that is one that can be played.
    fn checked(&self, action: Action) -> Result<Action, Error> {
        let plain = |mv| self.game.check(self.game.board().land(mv)).map(Move::from);
        Ok(match action {
            Action::Place(mv) if mv.is_pass() => Action::Pass,
            Action::Place(mv) => Action::Place(plain(mv)?),
            Action::Offer(mv) => Action::Offer(plain(mv)?),
            Action::Choose(mv) => Action::Choose(plain(mv)?),
            _ => action,
        })
    }

    /// The state machine: what is left of the opening after an action, if that is allowed.
    fn stages_after(&self, action: Action) -> Option<&'static [Stage]> {
        let rules = self.game.rules();
        let cell = action.cell().and_then(|mv| mv.cell(rules.rows(), rules.cols()));
        let Some((&stage, rest)) = self.state.stages.split_first() else {
            return matches!(action, Action::Place(_) | Action::Pass).then_some(&[]);
        };
        match (stage, action) {
            (Stage::Place(area) | Stage::PlaceAgain(area), Action::Place(_)) => {
                area.holds(cell?, rules).then_some(rest)
            }
            (_, Action::Swap | Action::Keep) if self.step() == Step::Swap => Some(rest),
            (Stage::SwapOrAddTwo(instead), Action::AddTwo) => Some(instead),
            (Stage::SwapOrDeclare(due), Action::Declare(count)) if count == due => Some(OFFERS),
            (Stage::Declare(most), Action::Declare(count)) if (1..=most).contains(&count) => {
                Some(rest)
            }
            (Stage::Offer, Action::Offer(_)) if self.twin_of(cell?).is_none() => {
                let is_last = self.offers.len() + 1 == self.offers_due();
                Some(if is_last { rest } else { self.state.stages })
            }
            (Stage::Choose, Action::Choose(_)) if self.offers.contains(&cell?) => Some(rest),
            _ => None,
        }
    }

    /// The offer that is on this cell, or symmetric to it.
    fn twin_of(&self, cell: Cell) -> Option<Cell> {
        self.offers.iter().copied().find(|&offer| are_symmetric(&self.game, offer, cell))
    }

    fn apply(&mut self, seat: Seat, action: Action) -> Result<(), Error> {
        let stages = self.stages_after(action).ok_or_else(|| self.breach(action))?;
        match action {
            Action::Place(mv) | Action::Choose(mv) => _ = self.game.play(mv)?,
            Action::Pass => _ = self.game.pass_turn()?,
            Action::Swap => self.state.black = self.state.black.other(),
            Action::Declare(count) => self.state.declared = Some(count),
            Action::Offer(mv) => self.offers.push(Cell::new(mv.row() as u8, mv.col() as u8)),
            _ => {}
        }
        self.state.stages = stages;
        self.state.last_seat = seat;
        Ok(())
    }

    /// The error for an action that is not allowed here.
    #[cold]
    fn breach(&self, action: Action) -> Error {
        let rules = self.game.rules();
        let cell = action.cell().and_then(|mv| mv.cell(rules.rows(), rules.cols()));
        let name = cell.map(|cell| cell.name(rules.rows())).unwrap_or_default();
        let message = match (self.stage(), action, cell.and_then(|cell| self.twin_of(cell))) {
            (Some(Stage::Place(area) | Stage::PlaceAgain(area)), Action::Place(_), _) => {
                format!("stone {} must be {area}, and {name} is not", self.game.plies() + 1)
            }
            (Some(Stage::Offer), Action::Offer(_), Some(twin)) if Some(twin) == cell => {
                format!("{name} is offered already")
            }
            (Some(Stage::Offer), Action::Offer(_), Some(twin)) => {
                format!("the offer {name} is symmetric to {}", twin.name(rules.rows()))
            }
            (Some(Stage::Choose), Action::Choose(_), _) => format!("{name} was not offered"),
            (Some(_), Action::Pass, _) => "nobody may pass during the opening".to_owned(),
            _ => format!("the next step is to {}", self.task()),
        };
        Error::new(ErrorCode::Breach, message)
    }
}

/// Goes on from a game, with no opening rule. The first seat holds X.
impl From<Game> for LiveGame {
    fn from(game: Game) -> LiveGame {
        let state = State {
            stages: &[],
            silent_swaps: 0,
            last_seat: Seat::First,
            black: Seat::First,
            declared: None,
            ending: None,
        };
        let entry = |(ply, turn): (usize, Turn)| {
            let seat = if game.mover(ply) == Player::One { Seat::First } else { Seat::Second };
            (seat, turn.cell().map_or(Action::Pass, |cell| Action::Place(cell.into())), state)
        };
        let log = game.turns().enumerate().map(entry).collect();
        LiveGame { game, opening: None, state, offers: Vec::new(), log }
    }
}
