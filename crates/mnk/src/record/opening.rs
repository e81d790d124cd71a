//! What a record says about its opening, and the live game that it stands for.

use super::{
    model::{PRESET_TAG, Record},
    text::syntax,
    tree::Node,
};
use crate::{Action, Error, Game, LiveGame, Move, Opening, Player, Reason, Status};

/// No opening rule goes on past this ply.
const LAST_OPENING_PLY: usize = 5;

impl Record {
    /// The opening rule that applies.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// How many first moves were set beforehand, or placed under the opening rule.
    pub(crate) fn preset_plies(&self) -> usize {
        let by_rule = match self.opening.filter(|_| self.board.is_none()) {
            None => 0,
            Some(Opening::Swap2) if self.choices.swaps.contains(&Action::AddTwo) => {
                LAST_OPENING_PLY
            }
            Some(Opening::Pro | Opening::LongPro | Opening::Swap | Opening::Swap2) => 3,
            Some(_) => LAST_OPENING_PLY,
        };
        let stated = self.tag(PRESET_TAG).and_then(|count| count.trim().parse().ok());
        by_rule.max(stated.unwrap_or(0))
    }

    /// The colour that the opener ended up with, if the record tells of any choice of colours. Its names and
    /// its result go by the final colours.
    pub fn opener(&self) -> Option<Player> {
        let colour = if self.choices.is_swapped() { Player::Two } else { Player::One };
        (!self.choices.swaps.is_empty()).then_some(colour)
    }

    /// The fifth moves that were offered, with the one that was chosen.
    pub fn offers(&self) -> &[Move] {
        &self.choices.offers
    }

    /// The live game at the end of the record, with its end off the board if the result states one. A breach of
    /// the opening rule is an error. A step of the opening that the record goes past in silence is left out.
    ///
    /// ```
    /// use mnk::{Action, LiveGame, Opening, Rules, Seat, record::{self, Format, Options, Record}};
    ///
    /// let mut live = LiveGame::new(Rules::RENJU, Opening::Taraguchi10)?;
    /// live.act(Seat::First, Action::Place((7, 7).into()))?;
    /// live.act(Seat::Second, Action::Swap)?;
    /// let stored = Record::from(&live).write(Format::Json)?.text;
    /// assert_eq!(record::read_one(stored, &Options::new())?.resume()?, live);
    /// # Ok::<(), mnk::Error>(())
    /// ```
    pub fn resume(&self) -> Result<LiveGame, Error> {
        let game = self.replay()?;
        let mut live = match self.opening.filter(|_| !game.has_setup()) {
            Some(opening) => LiveGame::replay(&game, game.plies(), opening, &self.choices)?,
            None => LiveGame::from(game),
        };
        if let Some((player, ending)) = self.ending().filter(|_| !live.status().is_over()) {
            live.act(live.holder(player), ending)?;
        }
        Ok(live)
    }

    /// The end off the board that the result states, and whose action it was.
    fn ending(&self) -> Option<(Player, Action)> {
        let Status::Win(winner) = self.stated_result()? else {
            return Some((Player::One, Action::AgreeDraw));
        };
        match self.tag("result")?.to_lowercase().split_once('+')?.1.trim() {
            "r" | "resign" => Some((winner.opponent(), Action::Resign)),
            "t" | "time" => Some((winner.opponent(), Action::Timeout)),
            _ => None,
        }
    }

    /// The first breach of the opening rule in `game`, which is the record's own.
    pub(super) fn breach(&self, game: &Game) -> Option<Error> {
        let opening = self.opening.filter(|_| !game.has_setup())?;
        let breach = LiveGame::replay(game, LAST_OPENING_PLY, opening, &self.choices).err()?;
        Some(self.origin.locate(breach))
    }

    /// The same record with `live` as its main line, as in [`Record::following`], and with its choices and its
    /// end off the board. The result of a line that has become a variation goes into its last comment.
    #[doc(hidden)]
    #[must_use]
    pub fn following_live(mut self, live: &LiveGame) -> Record {
        if let Some(result) = self.tag("result").map(str::to_owned)
            && !self.replay().is_ok_and(|game| game.turns().eq(live.game().turns()))
        {
            let end = self.tree.main_line().last().unwrap_or(Node::ROOT);
            self.tree.add_sentence(end, &format!("The result here was {result}."));
            self.tree.set_tag("result", "");
        }
        let mut record = self.following(live.game());
        record.take_choices_of(live);
        let winner = live.status().winner().map(|winner| ["B", "W"][winner.index()]);
        let result = match (winner, live.reason()) {
            (Some(winner), Some(Reason::Resignation)) => format!("{winner}+R"),
            (Some(winner), Some(Reason::Time)) => format!("{winner}+T"),
            (_, Some(Reason::Agreement)) => "Draw".to_owned(),
            _ => return record,
        };
        record.tree.set_tag("result", &result);
        record
    }

    /// Takes out what was decided in the opening after the first `plies` turns.
    #[doc(hidden)]
    pub fn forget_choices_after(&mut self, plies: usize) {
        let Ok(mut live) = self.resume() else { return };
        while live.game().plies() > plies {
            live.undo();
        }
        self.take_choices_of(&live);
    }

    /// The names stay with their seats.
    fn take_choices_of(&mut self, live: &LiveGame) {
        if live.opening().is_none() {
            return;
        }
        let choices = live.choices();
        if choices.is_swapped() != self.choices.is_swapped() {
            self.exchange_names();
        }
        self.opening = live.opening();
        self.choices = choices;
    }

    pub(super) fn exchange_names(&mut self) {
        let [black, white] = ["black", "white"].map(|side| self.tag(side).unwrap_or("").to_owned());
        self.tree.set_tag("black", &white);
        self.tree.set_tag("white", &black);
    }

    pub(super) fn add_choice(&mut self, word: &str) -> Result<(), Error> {
        let choices = [Action::Swap, Action::Keep, Action::AddTwo];
        let choice = choices.into_iter().find(|choice| choice.kind() == word.trim());
        self.choices.swaps.push(choice.ok_or_else(|| {
            syntax(format!("the choice {} is not swap, keep or add-two", Error::quote(word)))
        })?);
        Ok(())
    }

    pub(super) fn set_declared(&mut self, text: &str) -> Result<(), Error> {
        let count = text.trim().parse();
        let fault = |_| syntax(format!("{} is not a number of fifth moves", Error::quote(text)));
        self.choices.declared = Some(count.map_err(fault)?);
        Ok(())
    }

    /// For a file that lists only the offers that were not chosen. Its moves must have been read.
    pub(super) fn set_unchosen_offers(&mut self, mut others: Vec<Move>) {
        let chosen = self.turns().get(LAST_OPENING_PLY - 1).map(|mv| mv.by_anyone());
        others.retain(|&offer| Some(offer) != chosen);
        if !others.is_empty() {
            self.choices.offers = chosen.into_iter().chain(others).collect();
        }
    }
}

impl From<&LiveGame> for Record {
    fn from(live: &LiveGame) -> Record {
        Record::from(live.game()).following_live(live)
    }
}
