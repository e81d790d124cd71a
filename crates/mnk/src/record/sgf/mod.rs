//! Smart Game Format, with Go's conventions for points and setup stones.

mod read;
mod rules;
mod tokens;
mod write;

pub(super) use read::read;
pub(super) use tokens::{Token, Tokens};
pub(super) use write::write;

/// The SGF property of each of the [common tags](super::COMMON_TAGS).
const TAG_PROPERTIES: [(&str, &str); 5] =
    [("black", "PB"), ("white", "PW"), ("result", "RE"), ("event", "EV"), ("date", "DT")];

/// The letters of a point's coordinates.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Root properties with a meaning of their own, which never become tags. `MNK` is the version of
/// our additions, and `KROW` is K.
const RESERVED: [&str; 14] =
    ["GM", "FF", "CA", "AP", "SZ", "MNK", "KROW", "AB", "AW", "AE", "PL", "B", "W", "C"];

/// Marks on the board. They are lists, which a tag cannot hold.
const MARKUP: [&str; 12] = ["AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TB", "TR", "TW", "VW"];

/// The offset at which the first game tree begins, if the text is SGF.
pub(super) fn start(text: &str) -> Option<usize> {
    let begins_tree = |&at: &usize| {
        let line = text[..at].rsplit('\n').next().unwrap_or("");
        text[at + 1..].trim_start().starts_with(';') && line.trim().is_empty()
    };
    text.match_indices('(').map(|(at, _)| at).take(8).find(begins_tree)
}
