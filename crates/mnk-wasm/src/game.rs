//! Games and the classic calls. The package has checked that every number is whole.

use mnk::{
    Cell, Move, Player, Rules, classic,
    record::{self, Format, Options, Record},
};
use wasm_bindgen::prelude::*;

use crate::{Result, Thrown, json, records::options};

pub(crate) fn player(number: f64) -> Result<Player> {
    Player::from_number(number as u8)
        .ok_or_else(|| Thrown::new("syntax", &format!("{} is not player 1 or 2", number as i64)))
}

/// A move by its name, or else by its numbers.
pub(crate) fn one_move(
    name: Option<&str>,
    [row, col]: [f64; 2],
    who: Option<f64>,
    rules: Rules,
) -> Result<Move> {
    let mv = name.map_or(Ok(Move::new(row as i64, col as i64)), |name| rules.move_named(name))?;
    Ok(who.map(player).transpose()?.map_or(mv, |player| mv.by(player)))
}

/// `moves` holds a row and a column for each move.
#[wasm_bindgen]
pub fn tictactoe(moves: &[f64]) -> Result<String> {
    Ok(classic::tictactoe(moves.as_chunks().0.iter().map(|&[row, col]| (row as i64, col as i64)))?
        .to_owned())
}

#[wasm_bindgen]
pub fn get_winner(cells: &[u8]) -> Result<u8> {
    Ok(classic::get_winner(cells)?)
}

#[wasm_bindgen]
pub struct TicTacToe(classic::TicTacToe);

#[wasm_bindgen]
impl TicTacToe {
    #[wasm_bindgen(constructor)]
    pub fn new(m: f64, n: f64, k: f64) -> Result<TicTacToe> {
        Ok(TicTacToe(classic::TicTacToe::new(m as usize, n as usize, k as usize)?))
    }

    pub fn play(&mut self, row: f64, col: f64, who: f64) -> Result<bool> {
        Ok(self.0.r#move(row as i64, col as i64, player(who)?.number())?)
    }

    pub fn winner(&self) -> u8 {
        self.0.get_winner()
    }

    pub fn record(&self) -> String {
        json(self.0.game())
    }
}

#[wasm_bindgen]
pub struct Game(pub(crate) mnk::Game);

impl Game {
    fn rules(&self) -> Rules {
        self.0.rules()
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: Option<String>,
        rule: Option<String>,
        board: Option<String>,
        to_move: Option<f64>,
        moves: Option<String>,
    ) -> Result<Game> {
        let record = Record::from_parts(board.as_deref(), moves.as_deref(), &options(game, rule)?)?;
        Ok(Game(record.opened_by(to_move.map(player).transpose()?).replay()?))
    }

    pub fn from_record(json: &str) -> Result<Game> {
        Ok(Game(record::read_one(json, &Options::new())?.replay()?))
    }

    pub fn play(
        &mut self,
        name: Option<String>,
        row: f64,
        col: f64,
        who: Option<f64>,
    ) -> Result<()> {
        let (rules, name) = (self.rules(), name.as_deref());
        let mv = self.0.board().land(one_move(name, [row, col], who, rules)?);
        let is_inside =
            mv.row() >= 0 && mv.row() < rules.rows() as i64 && mv.col() < rules.cols() as i64;
        match (self.0.play(mv).map_err(mnk::Error::from), name) {
            (Err(error), Some(name)) if !is_inside => Err(error.as_written(mv, name).into()),
            (played, _) => Ok(played.map(drop)?),
        }
    }

    /// A record's JSON, with this game as its main line.
    pub fn within(&self, json: &str) -> Result<String> {
        Ok(record::read_one(json, &Options::new())?.following(&self.0).write(Format::Json)?.text)
    }

    pub fn name(&self, row: u8, col: u8) -> String {
        Cell::new(row, col).name(self.rules().rows())
    }

    pub fn undo(&mut self) -> String {
        json(&self.0.undo())
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    /// The rows, the columns, K, the player to move, the winner or 0, and whether it is over.
    pub fn facts(&self) -> Vec<u8> {
        let (game, rules) = (&self.0, self.rules());
        let [rows, cols, k] = [rules.rows(), rules.cols(), rules.k()].map(|size| size as u8);
        vec![
            rows,
            cols,
            k,
            game.to_move().number(),
            game.winner().map_or(0, Player::number),
            game.status().is_over().into(),
        ]
    }

    pub fn rule(&self) -> String {
        self.rules().rule().to_string()
    }

    pub fn cells(&self) -> Vec<u8> {
        self.0.board().cells().to_vec()
    }

    pub fn is_dead(&self) -> bool {
        self.0.is_dead()
    }

    pub fn reason(&self) -> Option<String> {
        self.0.reason().map(|reason| reason.as_str().to_owned())
    }

    pub fn legal_moves(&self) -> String {
        let mut cells = self.0.legal_moves().to_vec();
        cells.sort_unstable();
        json(&cells)
    }

    pub fn history(&self) -> String {
        json(&self.0.history())
    }

    pub fn winning_line(&self) -> String {
        json(&self.0.winning_line())
    }

    pub fn forbidden(&self) -> String {
        json(
            &self
                .0
                .forbidden()
                .into_iter()
                .map(|(cell, foul)| (cell, foul.as_str()))
                .collect::<Vec<_>>(),
        )
    }

    pub fn record(&self) -> String {
        json(&self.0)
    }

    pub fn text(&self) -> String {
        mnk::draw::Text::new(&self.0).to_string()
    }

    pub fn svg(&self) -> String {
        mnk::draw::svg(&self.0)
    }
}
