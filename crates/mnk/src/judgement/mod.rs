//! What was learned: an evaluation of positions, and a policy that ranks moves. Both only steer a
//! search. Neither decides a value.
//!
//! A [`Judge`] gives them from the `network` for five in a row, and from the `shapes` for any K.
#![allow(
    unreachable_pub,
    missing_docs,
    reason = "`training` exports the weights' layout to the tuner"
)]
#![cfg_attr(
    not(feature = "unstable-tuning"),
    allow(dead_code, reason = "only the tuner reads some")
)]

mod activity;
mod judge;
mod layer;
pub(crate) mod lines;
pub(crate) mod nearness;
pub(crate) mod network;
mod regions;
pub(crate) mod shapes;
mod sums;
mod tally;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

pub(crate) use judge::Judge;
pub(crate) use network::{NETWORK, Network, PROVING};
pub(crate) use shapes::{MODEL, SCORE_UNIT};
