//! The back end for the rules without gravity. It shares the time between two searches: the search for
//! wins, which reaches far but can only prove a win, and the exact search, which can also prove a draw.

// `searches` holds the two, with their `memory` and what is saved at a `checkpoint`. A `case` has open
// `questions`, gives each its `shares` of a round, and finds its `lengths` and a `line`. `resume` is a solve
// that goes on from earlier ones, and a `worker` shares one with other machines.
mod case;
mod checkpoint;
mod lengths;
mod line;
mod memory;
mod questions;
mod resume;
mod searches;
mod shares;
mod worker;

pub(super) use resume::solve_in_parts;
pub(super) use searches::Portfolio;
pub use worker::{Report, Worker};
