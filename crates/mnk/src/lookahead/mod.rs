//! An opinion of a position, by alpha-beta search. The engine plays by it, and the solver takes its
//! advice on what to try. It proves nothing.

// `deepen` drives `alpha_beta`, which the `knobs` keep selective. Gravity has `columns` in their place.
pub(crate) mod alpha_beta;
pub(crate) mod columns;
pub(crate) mod deepen;
pub(crate) mod knobs;
mod order;
pub(crate) mod table;
