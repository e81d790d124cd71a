//! What was learned: an evaluation of positions, and a policy that ranks moves. Both only steer a
//! search. Neither decides a value.

mod judge;
pub(crate) mod nearness;
pub(crate) mod shapes;
#[cfg(test)]
mod tests;
#[allow(unreachable_pub, missing_docs, reason = "`lab` exports it to the tuner")]
pub(crate) mod weights;

pub(crate) use judge::Judge;
pub(crate) use shapes::{MODEL, Model, SCORE_UNIT};
pub(crate) use weights::Knob;
