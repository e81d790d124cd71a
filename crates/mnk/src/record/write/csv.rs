//! A record as a row of CSV.

use std::fmt::Write;

use crate::{
    Board, Error, Rule,
    record::{COMMON_TAGS, Record},
    rules::RECORD_VERSION,
};

pub(super) const HEADER: &str =
    "mnk,game,rule,board,to_move,moves,black,white,result,event,date,comment\n";

impl Record {
    pub(super) fn csv(&self) -> Result<String, Error> {
        self.require_turns("CSV")?;
        let game = [
            RECORD_VERSION.to_string(),
            self.rules.to_string(),
            self.known_rule().map_or("", Rule::as_str).to_owned(),
            self.board.as_ref().map(Board::on_one_line).unwrap_or_default(),
            self.first_player().number().to_string(),
            self.move_names("CSV")?,
        ];
        let tags = COMMON_TAGS.map(|tag| self.tag(tag).unwrap_or(""));
        let comment = self.main.comments.get(&0).map_or("", String::as_str);
        Ok(csv_row(game.iter().map(String::as_str).chain(tags).chain([comment])))
    }
}

/// A line of CSV. A field that a spreadsheet would run as a formula gets a `'` in front.
///
/// ```
/// assert_eq!(mnk::record::csv_row(["3,3,3", "=1+1", "x"]), "\"3,3,3\",'=1+1,x\n");
/// ```
pub fn csv_row(fields: impl IntoIterator<Item: AsRef<str>>) -> String {
    let mut row = String::new();
    for (index, field) in fields.into_iter().enumerate() {
        let field = field.as_ref();
        let comma = if index > 0 { "," } else { "" };
        let guard =
            if field.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { "'" } else { "" };
        if field.contains([',', '"', '\n', '\r']) || field.trim() != field {
            _ = write!(row, "{comma}\"{guard}{}\"", field.replace('"', "\"\""));
        } else {
            _ = write!(row, "{comma}{guard}{field}");
        }
    }
    row + "\n"
}
