use super::{
    LETTERS, MARKUP, RESERVED, TAG_PROPERTIES,
    rules::{empty_record, named_rule},
    tokens::{Token, Tokens, property_name, unescape},
};
use crate::{
    Board, Cell, Error, ErrorCode, Move, Player,
    record::{
        Line, Options, Record, Sink, Variation, marks, syntax,
        text::{LineFinder, Span},
    },
};

/// Above the 65,025 moves of the longest game, each in brackets of its own.
const MAX_DEPTH: usize = 100_000;

/// Reads one game tree.
pub(in crate::record) fn read(span: Span<'_>, options: &Options, sink: Sink<'_>) {
    let read = || {
        let mut tree = Tree {
            record: empty_record(span.text, options)?,
            branches: Vec::new(),
            comment: None,
            nodes: 0,
            painted: 0,
        };
        let mut lines = LineFinder::new(span);
        let mut name = None;
        for (offset, token) in Tokens::new(span.text) {
            let line = lines.line_at(offset);
            if matches!(token, Token::Open | Token::Close | Token::Node) {
                tree.end_node();
            }
            let step = match (token, &name) {
                (Token::Open, _) => tree.open(),
                (Token::Close, _) if tree.branches.pop().is_some() => Ok(()),
                (Token::Node, _) if !tree.branches.is_empty() => {
                    tree.nodes += 1;
                    Ok(())
                }
                (Token::Name(text), _) if !tree.branches.is_empty() => {
                    name = Some(property_name(text));
                    continue;
                }
                (Token::Value(value), Some(name)) => {
                    tree.property(name, value, line).map_err(|error| error.at_line(line))?;
                    continue;
                }
                (Token::Junk(text), _) if text.starts_with('[') => {
                    Err(cut_short("a value has no closing `]`"))
                }
                _ => {
                    Err(syntax(format!("unexpected {} in SGF", Error::quote(&span.text[offset..]))))
                }
            };
            step.map_err(|error| error.at_line(line))?;
            name = None;
        }
        if tree.branches.is_empty() {
            Ok(tree.record)
        } else {
            Err(cut_short("the game has no closing `)`"))
        }
    };
    sink(span.line, read());
}

fn cut_short(message: &str) -> Error {
    syntax(message).with_hint("the file may have been cut short")
}

/// An open bracket.
#[derive(Clone, Copy)]
struct Branch {
    /// The [number](Variation::parent) of the line that it adds to.
    line: usize,
    ply: usize,
    has_child: bool,
    /// Whether the rest of a variation is being passed over.
    broken: bool,
}

struct Tree {
    record: Record,
    branches: Vec<Branch>,
    /// The present node's comment, which may come before its move.
    comment: Option<String>,
    nodes: usize,
    /// How many cells the setup properties have covered.
    painted: usize,
}

/// What is dropped of side lines that a record cannot hold.
const BROKEN_LINE: &str = "a variation's moves after setup stones or a bad point";

impl Tree {
    fn end_node(&mut self) {
        if let Some((text, &branch)) = self.comment.take().zip(self.branches.last()) {
            add_line(self.line(&branch).comments.entry(branch.ply).or_default(), &text);
        }
    }

    fn open(&mut self) -> Result<(), Error> {
        if self.branches.len() == MAX_DEPTH {
            return Err(Error::new(
                ErrorCode::TooLarge,
                format!("variations nest more than {MAX_DEPTH} deep"),
            ));
        }
        let mut branch = Branch { line: 0, ply: 0, has_child: false, broken: false };
        if let Some(parent) = self.branches.last_mut() {
            branch = Branch { has_child: false, ..*parent };
            if parent.broken {
                self.record.unread.insert(BROKEN_LINE.to_owned());
            } else if std::mem::replace(&mut parent.has_child, true) {
                self.record.variations.push(Variation {
                    parent: parent.line,
                    ply: parent.ply,
                    line: Line::default(),
                });
                branch.line = self.record.variations.len();
            }
        }
        self.branches.push(branch);
        Ok(())
    }

    fn property(&mut self, name: &str, value: &str, input_line: usize) -> Result<(), Error> {
        let Some(mut branch) = self.branches.pop() else { return Ok(()) };
        let mut result =
            if branch.broken { Ok(()) } else { self.apply(&mut branch, name, value, input_line) };
        // A fault in a side line does not touch the verdict.
        if result.is_err() && branch.line > 0 {
            self.record.unread.insert(BROKEN_LINE.to_owned());
            (branch.broken, result) = (true, Ok(()));
        }
        self.branches.push(branch);
        result
    }

    fn line(&mut self, branch: &Branch) -> &mut Line {
        match branch.line.checked_sub(1) {
            Some(index) => &mut self.record.variations[index].line,
            None => &mut self.record.main,
        }
    }

    fn apply(
        &mut self,
        branch: &mut Branch,
        name: &str,
        value: &str,
        input_line: usize,
    ) -> Result<(), Error> {
        let at_start = branch.line == 0 && branch.ply == 0;
        match name {
            "B" | "W" => {
                let (value, rules) = (value.trim(), self.record.rules);
                if value.is_empty() || value == "tt" && rules.rows().max(rules.cols()) <= 19 {
                    self.record.unread.insert("passes".to_owned());
                    return Ok(());
                }
                let mv = point(value).map_err(|error| error.at_ply(branch.ply + 1, None))?;
                self.line(branch).moves.push(mv.by(if name == "B" {
                    Player::One
                } else {
                    Player::Two
                }));
                branch.ply += 1;
                if branch.line == 0 {
                    self.record.move_lines.push(input_line);
                }
            }
            "C" => add_line(self.comment.get_or_insert_default(), &unescape(value)),
            "AB" | "AW" | "AE" if value.trim().is_empty() => {}
            "AB" | "AW" | "AE" if !at_start => {
                return Err(syntax(format!("{name} changes the board in mid-game")));
            }
            "AB" => self.set_up(value, Some(Player::One))?,
            "AW" => self.set_up(value, Some(Player::Two))?,
            "AE" => self.set_up(value, None)?,
            "PL" if at_start => self.record.to_move = Some(marks::player(value.trim(), true)?),
            "RU" if named_rule(value).is_some() => {}
            _ if RESERVED.contains(&name) => {}
            _ => {
                let common = TAG_PROPERTIES.iter().find(|(_, property)| *property == name);
                let tag = common.map_or(name, |(tag, _)| tag);
                if (self.nodes == 1 || common.is_some() && branch.line == 0)
                    && self.record.tag(tag).is_none()
                    && !MARKUP.contains(&name)
                {
                    self.record.set_tag(tag, &unescape(value));
                } else {
                    self.record.unread.insert(format!("the SGF property {name}"));
                }
            }
        }
        Ok(())
    }

    /// Sets a point, or a rectangle such as `aa:cc`.
    fn set_up(&mut self, value: &str, stone: Option<Player>) -> Result<(), Error> {
        let (rows, cols) = (self.record.rules.rows(), self.record.rules.cols());
        let corner = |text: &str| {
            point(text.trim())?.cell(rows, cols).ok_or_else(|| {
                let message = format!(
                    "the setup stone {} is off the {rows}x{cols} board",
                    Error::quote(text)
                );
                Error::new(ErrorCode::OffBoard, message)
            })
        };
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (corner(from)?, corner(to)?);
        let range = |a: usize, b: usize| a.min(b) as u8..=a.max(b) as u8;
        let (row_range, col_range) = (range(from.row(), to.row()), range(from.col(), to.col()));
        self.painted += row_range.len() * col_range.len();
        if self.painted > 100 * rows * cols {
            return Err(Error::new(
                ErrorCode::TooLarge,
                "the setup covers the board more than 100 times",
            ));
        }
        // A record has one starting position, and lines that forked earlier do not share this one.
        let enclosing = self.branches.iter_mut().rev().take_while(|branch| !branch.broken);
        enclosing.for_each(|branch| branch.broken = true);
        let board = self.record.board.get_or_insert_with(|| Board::empty(rows, cols));
        for row in row_range {
            col_range.clone().for_each(|col| board.set(Cell::new(row, col), stone));
        }
        Ok(())
    }
}

fn add_line(comment: &mut String, text: &str) {
    if !comment.is_empty() {
        comment.push('\n');
    }
    comment.push_str(text);
}

/// Two letters: the column, then the row.
fn point(text: &str) -> Result<Move, Error> {
    let mut places = text.chars().map(|letter| LETTERS.find(letter));
    match [places.next(), places.next(), places.next()] {
        [Some(Some(col)), Some(Some(row)), None] => Ok((row, col).into()),
        _ => Err(syntax(format!("{} is not an SGF point such as hh", Error::quote(text)))),
    }
}
