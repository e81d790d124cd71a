//! The back end for gravity. It shares no shortcut with the other rules, since theirs are false here.

// From the top: a `case` holds the bounds on a position's `score`, and the `scorer` narrows them. `forcing`
// finds wins by threats, and `certify` writes the proof. `any_frame` hides the size of a board. Below it the
// `search` works on a `frame` of bits in some `word`, with a `table`, the `follow_up` bound and an `order` of
// moves. The `book` has the first scores of Connect Four.
mod any_frame;
mod book;
mod case;
mod certify;
mod follow_up;
mod forcing;
mod frame;
mod order;
mod score;
mod scorer;
mod search;
mod table;
mod word;

#[cfg(feature = "unstable-tuning")]
pub use book::BookMaker;
pub(super) use case::Gravity;
