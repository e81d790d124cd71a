use std::{
    collections::BTreeMap,
    fmt::{self, Write},
};

use crate::{Cell, Game, Player, rules::column_name};

/// A position as text, with coordinates. The winning line is in `[ ]`, else the last move is in
/// `( )`, and a forbidden cell is `*`. The picture can be read back as a board.
///
/// ```
/// let mut game = mnk::Game::new(mnk::Rules::TICTACTOE);
/// game.play_all([(0, 0), (1, 1)])?;
/// let lines = [
///     "   a  b  c",
///     "3  X  .  .",
///     "2  . (O) .",
///     "1  .  .  .",
/// ];
/// assert_eq!(mnk::draw::Text::new(&game).to_string(), lines.join("\n"));
/// # Ok::<(), mnk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Text<'a> {
    game: &'a Game,
    color: bool,
    labels: BTreeMap<Cell, char>,
}

impl<'a> Text<'a> {
    /// A plain picture of the game as it stands.
    pub fn new(game: &'a Game) -> Text<'a> {
        Text { game, color: false, labels: BTreeMap::new() }
    }

    /// Adds ANSI colours.
    #[must_use]
    pub fn color(self, color: bool) -> Text<'a> {
        Text { color, ..self }
    }

    /// Writes a character on each of some empty cells.
    #[must_use]
    pub fn labels(self, labels: impl IntoIterator<Item = (Cell, char)>) -> Text<'a> {
        Text {
            labels: labels.into_iter().filter(|(_, label)| !label.is_control()).collect(),
            ..self
        }
    }

    fn paint(&self, out: &mut String, style: &str, text: impl fmt::Display) -> fmt::Result {
        if self.color { write!(out, "\x1b[{style}m{text}\x1b[0m") } else { write!(out, "{text}") }
    }
}

const FAINT: &str = "2";

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, line, forbidden) =
            (self.game.board(), self.game.winning_line(), self.game.forbidden());
        let margin = board.rows().to_string().len();
        let letters: String =
            (0..board.cols()).map(|col| format!("{:>2} ", column_name(col))).collect();
        let mut out = " ".repeat(margin + 1);
        self.paint(&mut out, FAINT, letters.trim_end())?;
        for (cell, stone) in board.iter() {
            if cell.col() == 0 {
                out.truncate(out.trim_end().len());
                out.push('\n');
                self.paint(
                    &mut out,
                    FAINT,
                    format_args!("{:>margin$}", board.rows() - cell.row()),
                )?;
                out.push(' ');
            }
            let (mark, style) = match (stone, self.labels.get(&cell)) {
                (Some(Player::One), _) => ('X', "1;36"),
                (Some(Player::Two), _) => ('O', "1;33"),
                (None, Some(&label)) => (label, "0"),
                _ if forbidden.binary_search_by_key(&cell, |&(cell, _)| cell).is_ok() => {
                    ('*', "31")
                }
                _ => ('.', FAINT),
            };
            if line.binary_search(&cell).is_ok() {
                self.paint(&mut out, &format!("{style};7"), format_args!("[{mark}]"))?;
            } else if self.game.history().last() == Some(&cell) {
                self.paint(&mut out, style, format_args!("({mark})"))?;
            } else {
                out.push(' ');
                self.paint(&mut out, style, mark)?;
                out.push(' ');
            }
        }
        f.write_str(out.trim_end())
    }
}
