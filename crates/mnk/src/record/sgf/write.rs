use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
};

use super::{LETTERS, RESERVED, TAG_PROPERTIES};
use crate::{
    Cell, Error, Player, Status,
    record::{Record, RuleSource, write::cannot_hold},
    rules::RECORD_VERSION,
};

pub(in crate::record) fn write(
    record: &Record,
    out: &mut String,
    dropped: &mut BTreeSet<String>,
) -> Result<(), Error> {
    let (rows, cols) = (record.rules.rows(), record.rules.cols());
    if rows.max(cols) > LETTERS.len() {
        return Err(cannot_hold("SGF", "a board with a side above 52"));
    }
    let size = if rows == cols { rows.to_string() } else { format!("{cols}:{rows}") };
    _ = write!(out, "(;GM[4]FF[4]CA[UTF-8]MNK[{RECORD_VERSION}]SZ[{size}]");
    if record.rules.k() != 5 {
        _ = write!(out, "KROW[{}]", record.rules.k());
    }
    let states_rule = record.rule_source != RuleSource::Default;
    if states_rule {
        _ = write!(out, "RU[{}]", record.rules.rule());
    }
    for (tag, value) in &record.tags {
        let is_property =
            !tag.is_empty() && tag.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit());
        match TAG_PROPERTIES.iter().find(|(name, _)| name == tag) {
            Some((_, "RE")) => text_property(out, "RE", result(record, value)),
            Some((_, property)) => text_property(out, property, value),
            None if is_property && !RESERVED.contains(&&**tag) && !(states_rule && tag == "RU") => {
                text_property(out, tag, value);
            }
            None => _ = dropped.insert(format!("the tag {tag}")),
        }
    }
    for (player, property) in [(Player::One, "AB"), (Player::Two, "AW")] {
        let stones = record
            .board
            .iter()
            .flat_map(|board| board.iter())
            .filter(|(_, stone)| *stone == Some(player));
        for (index, (cell, _)) in stones.enumerate() {
            point_value(out, if index == 0 { property } else { "" }, cell);
        }
    }
    let first = record.first_player();
    let first_move = record.moves().first().and_then(|mv| mv.player());
    if first != record.first_by_count() || first_move.is_some_and(|player| player != first) {
        _ = write!(out, "PL[{}]", colour(first));
    }
    tree(record, out)?;
    out.push_str(")\n");
    Ok(())
}

/// SGF prescribes the forms of a result. Text that means nothing known is kept as it is.
fn result<'a>(record: &Record, text: &'a str) -> &'a str {
    match record.stated_result().map(Status::winner) {
        _ if text.starts_with("B+") || text.starts_with("W+") || text == "Draw" => text,
        Some(Some(winner)) => ["B+", "W+"][winner.index()],
        Some(None) => "0",
        None => text,
    }
}

fn colour(player: Player) -> &'static str {
    ["B", "W"][player.index()]
}

fn text_property(out: &mut String, name: &str, text: &str) {
    _ = write!(out, "{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]"));
}

fn point_value(out: &mut String, name: &str, cell: Cell) {
    _ = write!(out, "{name}[{}{}]", &LETTERS[cell.col()..][..1], &LETTERS[cell.row()..][..1]);
}

enum Task {
    /// Writes `(` and then a line from this ply on.
    Branch {
        line: usize,
        ply: usize,
        is_new: bool,
    },
    Close,
}

/// Writes the moves of every line, with a stack of its own in place of recursion.
fn tree(record: &Record, out: &mut String) -> Result<(), Error> {
    let mut forks = BTreeMap::<_, Vec<_>>::new();
    for (index, variation) in record.variations.iter().enumerate() {
        forks.entry((variation.parent, variation.ply)).or_default().push(index + 1);
    }
    let first = record.first_player();
    let mut tasks = vec![Task::Branch { line: 0, ply: 0, is_new: true }];
    while let Some(task) = tasks.pop() {
        let Task::Branch { line: number, mut ply, is_new } = task else {
            out.push(')');
            continue;
        };
        let Some((start, line)) = record.line(number) else { continue };
        let comment = line.comments.get(&ply).filter(|_| is_new);
        if number > 0 || !is_new {
            // A bracket must begin with a node.
            let no_move = comment.is_some()
                || forks.contains_key(&(number, ply))
                || ply - start == line.moves.len();
            out.push_str(if no_move { "(;" } else { "(" });
        }
        comment.inspect(|comment| text_property(out, "C", comment));
        loop {
            if let Some(children) = forks.remove(&(number, ply)) {
                for &line in children.iter().rev() {
                    tasks.extend([Task::Close, Task::Branch { line, ply, is_new: true }]);
                }
                tasks.extend([Task::Close, Task::Branch { line: number, ply, is_new: false }]);
                break;
            }
            let Some(mv) = line.moves.get(ply - start) else { break };
            let cell = mv.cell(record.rules.rows(), record.rules.cols());
            out.push(';');
            let player = mv.player().unwrap_or(first.after(ply));
            point_value(
                out,
                colour(player),
                cell.ok_or_else(|| cannot_hold("SGF", "a move off the board"))?,
            );
            ply += 1;
            line.comments.get(&ply).inspect(|comment| text_property(out, "C", comment));
        }
    }
    Ok(())
}
