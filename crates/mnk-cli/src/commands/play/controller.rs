//! A game being played, and the commands that act on it, whatever shows it.

use anyhow::{Context, Result, anyhow, bail, ensure};
use mnk::record::Record;
use mnk::{
    Action, Cell, ErrorCode, Game, Limits, LiveGame, Move, Player, Rule, Rules, Seat, Step,
    engine::Engine,
};

use super::{saving::Saver, wording};
use crate::{
    commands::{best::outlook, review},
    output::inert,
    words::or_blank,
};

pub(super) struct Controller {
    pub(super) live: LiveGame,
    pub(super) limits: Limits,
    /// What the last action has to say.
    pub(super) notice: String,
    pub(super) hint: Option<Cell>,
    pub(super) wants_hint: bool,
    pub(super) wants_review: bool,
    pub(super) wants_quit: bool,
    /// The actions that were taken back, the last to be done first.
    undone: Vec<Action>,
    /// The opponent, and an engine at full strength for hints.
    pub(super) engines: [Engine; 2],
    engine_seats: Vec<Seat>,
    pub(super) saver: Saver,
}

/// What an engine would do, and what it thinks of the position.
pub(super) struct Thought {
    action: Action,
    outlook: Option<String>,
}

impl Thought {
    pub(super) fn of(engine: &mut Engine, live: &LiveGame, limits: &Limits) -> Result<Thought> {
        if live.step() != Step::Play {
            return Ok(Thought { action: engine.act(live, limits)?, outlook: None });
        }
        let choice = engine.best(live.game(), limits)?;
        let action = Action::Place(choice.best.into());
        Ok(Thought { action, outlook: outlook(&choice, live.game()) })
    }
}

impl Controller {
    pub(super) fn new(
        live: LiveGame,
        engine: Engine,
        engine_seats: Vec<Seat>,
        limits: Limits,
        saver: Saver,
    ) -> Controller {
        Controller {
            live,
            limits,
            notice: String::new(),
            hint: None,
            wants_hint: false,
            wants_review: false,
            wants_quit: false,
            undone: Vec::new(),
            engines: [engine, Engine::new()],
            engine_seats,
            saver,
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.live.game()
    }

    pub(super) fn has_gravity(&self) -> bool {
        self.game().rules().rule() == Rule::Gravity
    }

    /// The fifth moves that are on offer now.
    pub(super) fn offers(&self) -> &[Cell] {
        let is_open = matches!(self.live.step(), Step::Offer | Step::Choose);
        if is_open { self.live.offers() } else { &[] }
    }

    pub(super) fn commands(&self) -> String {
        let example = if self.has_gravity() {
            "a column such as b or 2, or"
        } else {
            "a cell such as b2, or pass,"
        };
        format!("Type {example} undo, redo, hint, resign, draw, review, save [FILE], new or quit.")
    }

    /// A person's move at the cursor or the mouse. Under gravity only its column counts.
    pub(super) fn point(&mut self, cell: Cell) {
        let mv = if self.has_gravity() { Move::in_column(cell.col() as i64) } else { cell.into() };
        let result = self.play(mv);
        self.report(result);
    }

    fn is_engines_turn(&self) -> bool {
        self.engine_seats.contains(&self.live.to_act())
    }

    pub(super) fn has_people(&self) -> bool {
        self.engine_seats.len() < 2
    }

    pub(super) fn has_ended(&self) -> bool {
        self.live.status().is_over()
    }

    /// The game so far, for the review that is wanted.
    pub(super) fn take_review(&mut self) -> Record {
        self.wants_review = false;
        self.saver.record(&self.live)
    }

    /// The coach's note on it.
    pub(super) fn review(&mut self) -> String {
        let note = review::note(&self.take_review(), &self.limits);
        note.unwrap_or_else(|error| format!("Sorry, {error:#}."))
    }

    pub(super) fn must_think(&self) -> bool {
        !self.has_ended()
            && !self.wants_review
            && !self.wants_quit
            && (self.is_engines_turn() || self.wants_hint)
    }

    /// The index in `engines` of the one whose thought is wanted: 0 for the opponent, and 1 for a hint.
    pub(super) fn thinker(&self) -> usize {
        usize::from(!self.is_engines_turn())
    }

    /// Acts on that engine's thought.
    pub(super) fn accept(&mut self, Thought { action, outlook }: Thought) {
        if self.is_engines_turn() {
            let seat = self.live.to_act();
            let deed = wording::deed(&self.live, &self.engine_seats, action);
            // A choice shows nowhere on the board, so its notice stays beside that of the next stone.
            let last = self.live.actions().next_back();
            let follows_choice = last.is_some_and(|it| it.0 == seat && it.1.cell().is_none());
            let earlier = if follows_choice { self.notice.as_str() } else { "" };
            let notice = format!("{earlier} {deed}.").trim_start().to_owned();
            let result = self.act(seat, action);
            self.report(result.map(|_| notice));
        } else {
            self.hint = action.cell().map(|mv| Cell::new(mv.row() as u8, mv.col() as u8));
            self.wants_hint = false;
            let outlook = or_blank(outlook.map(|text| format!(" ({text})")));
            self.notice = format!("Hint: {}{outlook}.", wording::typed(&self.live, action));
        }
    }

    /// A typed line.
    pub(super) fn command(&mut self, line: &str) {
        let line = line.trim();
        if !line.is_empty() {
            let result = self.obey(line);
            self.report(result);
        }
    }

    fn obey(&mut self, line: &str) -> Result<String> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let rules = self.game().rules();
        let typed = typed_move(line, rules);
        // On a wide board under gravity, a command's letter is a column.
        if let Some(mv) = typed.filter(|mv| mv.col() < rules.cols() as i64) {
            return self.play(mv);
        }
        let count = |text: &str| text.trim().parse().ok().context("type a number, as in declare 2");
        match word.to_lowercase().as_str() {
            "swap" => return self.decide(Action::Swap),
            "keep" => return self.decide(Action::Keep),
            "add" | "add-two" => return self.decide(Action::AddTwo),
            "declare" => return self.decide(Action::Declare(count(rest)?)),
            "u" | "undo" => return self.undo(),
            "redo" => return self.redo(),
            "resign" => return self.resign(),
            "draw" | "agree-draw" => return self.draw(),
            "s" | "save" => return self.saver.save(&self.live, rest.trim()),
            "n" | "new" => return self.start_again(),
            "review" => self.wants_review = true,
            "h" | "hint" | "?" => self.wants_hint = true,
            "q" | "quit" | "exit" => self.wants_quit = true,
            _ => return typed.map_or(Ok(self.commands()), |mv| self.play(mv)),
        }
        Ok(String::new())
    }

    fn report(&mut self, result: Result<String>) {
        self.notice =
            inert(&result.unwrap_or_else(|error| format!("Sorry, {error:#}."))).into_owned();
    }

    /// A person's cell or pass, for whatever the step wants one.
    fn play(&mut self, mv: Move) -> Result<String> {
        self.decide(match self.live.step() {
            _ if mv.is_pass() => Action::Pass,
            Step::Offer => Action::Offer(mv),
            Step::Choose => Action::Choose(mv),
            _ => Action::Place(mv),
        })
    }

    /// A person's action in their turn.
    fn decide(&mut self, action: Action) -> Result<String> {
        ensure!(!self.has_ended(), "the game is over; try review, undo or new");
        ensure!(!self.is_engines_turn(), "it is the engine's turn");
        action.cell().map(|mv| self.refuse_foul(mv)).transpose()?;
        self.act(self.live.to_act(), action)
    }

    fn refuse_foul(&self, mv: Move) -> Result<()> {
        let game = self.game();
        let forbidden = game.forbidden();
        let has_choice =
            game.to_move() == Player::One && game.legal_moves().len() > forbidden.len();
        match forbidden.iter().find(|(cell, _)| has_choice && Move::from(*cell) == mv) {
            Some((cell, foul)) => {
                bail!("{} is forbidden to X: {foul}", cell.name(game.rules().rows()))
            }
            None => Ok(()),
        }
    }

    fn act(&mut self, seat: Seat, action: Action) -> Result<String> {
        self.live.act(seat, action).map_err(|error| self.explain(action, error))?;
        let done = self.live.actions().next_back().map(|(_, action)| action);
        if self.undone.pop() != done {
            self.undone.clear();
        }
        self.changed()
    }

    fn explain(&self, action: Action, error: mnk::Error) -> anyhow::Error {
        let rules = self.game().rules();
        match (error.code(), action.cell()) {
            (ErrorCode::Occupied, Some(mv)) if self.has_gravity() && mv.row() <= 0 => {
                anyhow!("that column is full")
            }
            (ErrorCode::Occupied, _) => anyhow!("{} is taken", wording::typed(&self.live, action)),
            (ErrorCode::OffBoard, _) => {
                let corner = Cell::new(0, rules.cols() as u8 - 1);
                anyhow!("the board runs from a1 to {}", corner.name(rules.rows()))
            }
            _ => error.into(),
        }
    }

    /// Goes back to the last position in which a person was to act.
    fn undo(&mut self) -> Result<String> {
        if !undo_ending(&mut self.live) {
            self.undone.push(self.live.undo().context("there is no move to undo")?);
            while self.is_engines_turn()
                && self.has_people()
                && let Some(action) = self.live.undo()
            {
                self.undone.push(action);
            }
        }
        self.changed()
    }

    /// Does again what the last undo took back.
    fn redo(&mut self) -> Result<String> {
        let &first = self.undone.last().context("there is no move to redo")?;
        self.act(self.live.to_act(), first)?;
        while self.is_engines_turn()
            && let Some(&reply) = self.undone.last()
        {
            self.act(self.live.to_act(), reply)?;
        }
        Ok(String::new())
    }

    /// The seat of the person at the keyboard, for an end off the board.
    fn person(&self) -> Result<Seat> {
        ensure!(!self.has_ended() && self.has_people(), "there is no game to end");
        let seat = self.live.to_act();
        Ok(if self.is_engines_turn() { seat.other() } else { seat })
    }

    fn resign(&mut self) -> Result<String> {
        self.live.act(self.person()?, Action::Resign)?;
        self.changed()
    }

    fn draw(&mut self) -> Result<String> {
        let seat = self.person()?;
        let is_agreed = self.engine_seats.is_empty() || self.game().is_dead();
        ensure!(is_agreed, "the engine plays on while anyone can win");
        self.live.act(seat, Action::AgreeDraw)?;
        self.changed()
    }

    fn start_again(&mut self) -> Result<String> {
        self.saver.remember(&self.live);
        while self.live.undo().is_some() {}
        self.undone.clear();
        self.changed()
    }

    fn changed(&mut self) -> Result<String> {
        self.hint = None;
        self.wants_hint = false;
        if self.saver.autosaves {
            self.saver.save(&self.live, "")?;
        }
        Ok(String::new())
    }

    pub(super) fn status(&self) -> String {
        wording::status(&self.live, &self.engine_seats)
    }
}

/// Takes back an end off the board, and tells whether there was one.
pub(super) fn undo_ending(live: &mut LiveGame) -> bool {
    live.status() != live.game().status() && live.undo().is_some()
}

/// `b2`, `row,column`, `pass`, or under gravity a column.
fn typed_move(text: &str, rules: Rules) -> Option<Move> {
    let pair = || {
        let (row, col) = text.split_once([',', ' '])?;
        Some(Move::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    rules.move_named(text).ok().or_else(pair)
}
