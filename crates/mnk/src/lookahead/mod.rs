//! An opinion of a position, by alpha-beta search. The engine plays by it, and the solver takes its
//! advice on what to try. It proves nothing.

// `deepen` drives `alpha_beta`, which the `knobs` keep selective. `gravity` is a plainer search, on `columns`.
pub(crate) mod alpha_beta;
mod columns;
pub(crate) mod deepen;
pub(crate) mod gravity;
mod hindsight;
pub(crate) mod knobs;
mod order;
pub(crate) mod table;
