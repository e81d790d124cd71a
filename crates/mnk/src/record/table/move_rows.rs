//! Tables with a move in each row.

use std::collections::HashMap;

use super::{columns::stated_game, fields::Fields};
use crate::{
    Error, Move,
    record::{
        Options, Record, Sink, marks,
        move_text::{self, CELL_NAMES, COLUMN_NAMES, PLAYER_NAMES, ROW_NAMES},
        options::Stated,
        syntax,
        text::{coordinate, integer},
    },
};

/// A row's line of input and its fields.
type Row<'a> = (usize, Fields<'a>);

#[derive(Default)]
pub(super) struct MoveColumns {
    /// The row and column, or else the cell's name. With neither, rows are `row, column, player`.
    pair: Option<(usize, usize)>,
    name: Option<usize>,
    player: Option<usize>,
    /// Names the player, or else counts the moves.
    turn: Option<usize>,
    ply: Option<usize>,
    game: Option<usize>,
    /// Tells games apart if its values repeat; else it only numbers the rows.
    id: Option<usize>,
    rule: Option<usize>,
}

impl MoveColumns {
    pub(super) fn unnamed() -> MoveColumns {
        MoveColumns::default()
    }

    pub(super) fn find(names: &[String]) -> Option<MoveColumns> {
        let find = |wanted: &[&str]| {
            wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
        };
        // The letters above a picture also hold `c` and `i`.
        let is_alphabet = find(&["a"]).is_some() && find(&["b"]).is_some();
        let pair = find(ROW_NAMES).zip(find(COLUMN_NAMES)).filter(|_| !is_alphabet);
        let name = find(CELL_NAMES).filter(|_| pair.is_none());
        let columns = MoveColumns {
            pair,
            name,
            player: find(PLAYER_NAMES),
            turn: find(&["turn"]),
            ply: find(&["ply", "movenumber", "moveno", "step"]).or(pair.and(find(&["move"]))),
            game: find(&["game"]),
            id: find(&[
                "gameid",
                "gameno",
                "gamenumber",
                "match",
                "matchid",
                "episode",
                "board",
                "id",
            ]),
            rule: find(&["rule"]),
        };
        let has_company = columns.player.or(columns.ply).or(columns.game).or(columns.id).is_some();
        let is_caption = names.iter().any(|name| integer(name).is_some());
        ((pair.is_some() || name.is_some() && has_company) && !is_caption).then_some(columns)
    }

    /// Whether a column can tell games apart.
    pub(super) fn names_games(&self) -> bool {
        self.game.or(self.id).is_some()
    }

    pub(super) fn read(&self, rows: Vec<Row<'_>>, options: &Options, sink: Sink<'_>) {
        let field = |row: &Row<'_>, column: Option<usize>| {
            column.and_then(|column| Some(row.1.get(column)?.to_string()))
        };
        let ids_repeat =
            rows.windows(2).any(|pair| field(&pair[0], self.id) == field(&pair[1], self.id));
        let (mut games, mut places) = (Vec::<Vec<Row<'_>>>::new(), HashMap::new());
        let mut key = (None, None);
        for row in rows {
            // A spreadsheet may name the game on its first row only.
            let given = (field(&row, self.game), field(&row, self.id.filter(|_| ids_repeat)));
            if [&given.0, &given.1].into_iter().flatten().any(|text| !text.is_empty()) {
                key = given;
            }
            let place = *places.entry(key.clone()).or_insert(games.len());
            games.resize_with(games.len().max(place + 1), Vec::new);
            games[place].push(row);
        }
        for mut game in games {
            sink(game[0].0, self.record(&mut game, options));
        }
    }

    fn record(&self, rows: &mut [Row<'_>], options: &Options) -> Result<Record, Error> {
        let stated = Stated {
            game: get(&rows[0], self.game).and_then(stated_game).transpose()?,
            rule: get(&rows[0], self.rule).map(str::parse).transpose()?,
        };
        let mut record = Record::new(options.for_moves(stated)?);
        let ply = |row: &Row<'_>| get(row, self.ply).and_then(integer);
        if rows.iter().all(|row| ply(row).is_some()) {
            rows.sort_by_key(ply);
            if let Some(three) = rows.windows(3).find(|three| ply(&three[0]) == ply(&three[2])) {
                return Err(syntax("three rows have the same move number")
                    .with_hint("tell games apart with a column named game")
                    .at_line(three[2].0));
            }
        }
        let names_players = |&column: &usize| {
            rows.iter().all(|row| {
                get(row, Some(column)).is_some_and(|text| marks::player(text, false).is_ok())
            })
        };
        let turns = || rows.iter().map(|row| get(row, self.turn).and_then(integer));
        let counts_up = turns().next() == Some(Some(1)) && turns().is_sorted();
        let player = self.player.or(self.turn.filter(|column| !counts_up && names_players(column)));
        let is_unnamed = self.pair.is_none() && self.name.is_none();
        let colours = rows.iter().any(|row| {
            let mut players = row
                .1
                .iter()
                .enumerate()
                .filter(|&(column, _)| is_unnamed || Some(column) == player);
            players.any(|(_, text)| text.eq_ignore_ascii_case("w"))
        });
        for (index, row) in rows.iter().enumerate() {
            let mv = self.one_move(row, record.rules.rows(), colours).and_then(|mv| {
                get(row, player).map_or(Ok(mv), |text| Ok(mv.by(marks::player(text, colours)?)))
            });
            record
                .main
                .moves
                .push(mv.map_err(|error| error.at_ply(index + 1, None).at_line(row.0))?);
            record.move_lines.push(row.0);
        }
        Ok(record)
    }

    fn one_move(&self, row: &Row<'_>, rows: usize, colours: bool) -> Result<Move, Error> {
        let text = |column| get(row, Some(column)).unwrap_or("");
        Ok(match (self.pair, self.name) {
            (Some((r, c)), _)
                if text(c).bytes().all(|b| b.is_ascii_alphabetic()) && !text(c).is_empty() =>
            {
                Move::from_name(&[text(c), text(r)].concat(), rows)?
            }
            (Some((r, c)), _) => Move::new(coordinate(text(r))?, coordinate(text(c))?),
            (None, Some(column)) => match move_text::moves(text(column), rows).as_deref() {
                Ok(&[mv]) => mv,
                _ => Move::from_name(text(column), rows)?,
            },
            (None, None) => move_text::numeric_move(&row.1, colours)?,
        })
    }
}

fn get<'a>(row: &'a Row<'_>, column: Option<usize>) -> Option<&'a str> {
    Some(&**row.1.get(column?)?).filter(|text| !text.is_empty())
}
