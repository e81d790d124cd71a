//! The search for wins, by fours, by threats or by any moves. It can show that a win is there, and not that
//! none is.
//!
//! It is a proof-number search over an AND/OR tree. Where the *attacker* is to move (an OR node) one move
//! must win, and where the *defender* is (an AND node) every reply must be answered. A node's proof number
//! is its *cost*: the nodes that its proof is still expected to take. A network guesses the first costs.
//!
//! Three ideas keep the tree small on a large board:
//!
//! - **The defender passes first.** The win after that null move has a relevance *zone*, outside which one
//!   more defending stone changes nothing. Only the replies in the zone are left to search.
//! - **Each win becomes a *lemma*.** It holds wherever the attacker has the same stones and the defender's
//!   differ only as its zone allows, so one lemma answers many replies, in any branch.
//! - **The defender's idle fours are paired off.** A lemma then holds whether such a four has been played or not.
//!
//! Read the files in this order.
//!
//! | files | what they hold |
//! | --- | --- |
//! | `search`, `outcome` | the two loops that walk the tree |
//! | `or_node`, `and_node`, `children` | what is kept of an open position, and which child comes next |
//! | `board`, `attacks`, `replies`, `delays` | the position under search, and the children that it has |
//! | `estimator`, `cost_model`, `advice` | which moves are tried, and their first costs |
//! | `strategy`, `lemma`, `zone`, `pairs`, `derivation` | what has been proved, and where else it holds |
//! | `knowledge`, `cache`, `bucket` | where nodes and lemmas are stored |
//! | `backend`, `win`, `frontier`, `loans` | what callers see |
//! | `write`, `read`, `save`, `samples` | proofs, unfinished work, and data for training |

mod advice;
mod and_node;
mod attacks;
mod backend;
mod board;
mod bucket;
mod cache;
mod children;
mod cost_model;
mod delays;
mod derivation;
mod estimator;
mod frontier;
mod knowledge;
mod lemma;
mod loans;
mod or_node;
mod outcome;
mod pairs;
mod read;
mod replies;
#[cfg(feature = "unstable-tuning")]
pub(crate) mod samples;
mod save;
mod search;
mod strategy;
mod win;
mod write;
mod zone;

pub(super) use backend::{BestFirst, WinSearch};
pub use frontier::OpenPosition;
pub(super) use outcome::Outcome;
pub(super) use win::Win;
