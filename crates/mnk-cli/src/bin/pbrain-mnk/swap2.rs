//! The Swap2 opening. One side sets three stones. The other takes a colour, or adds two stones and
//! leaves that choice to the first.

use mnk::{
    Cell, Game,
    engine::{Candidate, Choice},
    solve::Value,
};

use crate::{
    brain::{Brain, Reply},
    position::{Owner, point},
};

/// A score below this leaves the colours about even.
const EVEN: i32 = 50;

/// White is to move after three stones, and after five.
enum Decision {
    TakeWhite(Cell),
    TakeBlack,
    Add([Cell; 2]),
}

impl Brain {
    /// Answers `SWAP2BOARD`.
    pub(crate) fn swap2(&mut self) -> Reply {
        let cells = if self.position()?.stones.is_empty() {
            self.opening()?
        } else {
            match self.decide()? {
                Decision::TakeWhite(cell) => vec![cell],
                Decision::Add(cells) => cells.to_vec(),
                Decision::TakeBlack => {
                    self.position()?.swap_owners();
                    return Ok(Some("SWAP".to_owned()));
                }
            }
        };
        for (&cell, owner) in cells.iter().zip([Owner::Engine, Owner::Opponent, Owner::Engine]) {
            self.position()?.add(cell, owner)?;
        }
        Ok(Some(cells.into_iter().map(point).collect::<Vec<_>>().join(" ")))
    }

    /// Answers `yxswap2step1`, `2` and `3`. Yixin-Board sends the whole board again afterwards.
    pub(crate) fn yixin_swap2(&mut self, step: &str) -> Reply {
        let moves = |cells: &[Cell], first: usize| {
            let name = |(number, cell): (usize, &Cell)| {
                format!("MOVE{number} {} {}", cell.col(), cell.row())
            };
            (first..).zip(cells).map(name).collect::<Vec<_>>()
        };
        let lines = match (step, (step != "1").then(|| self.decide()).transpose()?) {
            (_, None) => moves(&self.opening()?, 1),
            (_, Some(Decision::Add(cells))) => moves(&cells, 4),
            (_, Some(decision)) => {
                let answer = if matches!(decision, Decision::TakeBlack) { "YES" } else { "NO" };
                vec![format!("SWAP{} {answer}", if step == "2" { 1 } else { 2 })]
            }
        };
        let lines: Vec<_> = lines.iter().map(|line| format!("MESSAGE SWAP2 {line}")).collect();
        Ok(Some(lines.join("\n")))
    }

    fn decide(&mut self) -> Result<Decision, String> {
        let stones = self.position()?.stones.len();
        let mut game = self
            .game()?
            .filter(|_| stones == 3 || stones == 5)
            .ok_or("swap2 takes 0, 3 or 5 stones")?;
        let parts = if stones == 3 { 2 } else { 1 };
        let choice = self.think(&game, parts, 0)?;
        let lead = advantage(&choice, &game);
        // Where neither colour is worth having, the opponent may as well be the one to err.
        if stones == 3 && lead.abs() < EVEN && game.play(choice.best).is_ok() {
            let replies = self.think(&game, parts, 4)?.candidates;
            let evenness = |reply: &Candidate| Some((reply.score?.abs(), reply.cell));
            if let Some((..EVEN, reply)) = replies.iter().filter_map(evenness).min() {
                return Ok(Decision::Add([choice.best, reply]));
            }
        }
        Ok(if lead >= 0 { Decision::TakeWhite(choice.best) } else { Decision::TakeBlack })
    }

    /// Three stones with which neither side is much ahead. Black's lead shrinks toward the edge,
    /// so one shape is tried at several distances from it.
    fn opening(&mut self) -> Result<Vec<Cell>, String> {
        let (rules, mut offers) = (self.rules()?, Vec::new());
        let middle = rules.cols() / 2;
        for (top, gap) in (0..4).flat_map(|top| [(top, 1), (top, 2)]) {
            let mut game = Game::new(rules);
            if game.play_all([(top, middle), (top + gap, middle), (top + 1, middle + 2)]).is_ok() {
                let lead = advantage(&self.think(&game, 9, 0)?, &game);
                offers.push((lead.abs(), game.history().to_vec()));
            }
        }
        Ok(offers.into_iter().min().ok_or("the board is too narrow for swap2")?.1)
    }
}

/// Above zero if the player to move is ahead.
fn advantage(choice: &Choice, game: &Game) -> i32 {
    match choice.value {
        Value::Win(winner) if winner == game.to_move() => i32::MAX,
        Value::Win(_) => -i32::MAX,
        _ => choice.score.unwrap_or(0),
    }
}
