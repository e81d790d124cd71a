//! The solver under gravity. It shares no shortcut with the other rules, since theirs are false here.

// The `search` works on a `frame` of bits in some `word`, with a `table`, the `follow_up` bound and an `order`
// of moves. The `board` hides the word. Above it the `scorer` asks the questions of a `job`, for which `forcing`
// finds wins by threats and `certify` writes the proof.
mod board;
mod certify;
mod follow_up;
mod forcing;
mod frame;
mod job;
mod order;
mod scorer;
mod search;
mod table;
mod word;

pub(super) use job::{positions, run};
