//! Work that outlasts a run: what a solve keeps as it goes, and takes in from earlier ones.

use std::time::Duration;

/// What `mnk solve --resume` needs of a solve. It can change in any release.
#[doc(hidden)]
pub struct Parts<'a> {
    /// What earlier runs have kept.
    pub files: Vec<Vec<u8>>,
    /// Is told of each of those that cannot be used, by its place and the cause.
    pub refuse: &'a mut dyn FnMut(usize, String),
    /// Is given a name and a file, which replaces the last one of that name.
    pub keep: &'a mut dyn FnMut(&str, Vec<u8>),
    /// How often that happens. It also does at the end.
    pub every: Duration,
}

/// How finely work is kept, and a proof is cut into parts. Tests make these small.
#[derive(Clone, Copy, Debug)]
pub struct PartSizes {
    /// A position that took this many nodes is worth keeping.
    pub kept_work: u32,
    /// A strategy that took more nodes than this is spread over parts.
    pub spread_work: u32,
    /// A part ends at the first chance after this many lemmas. Each part repeats the lemmas that it
    /// shares with others, so smaller ones make a longer proof.
    pub lemmas: usize,
}

impl Default for PartSizes {
    fn default() -> PartSizes {
        PartSizes { kept_work: 1000, spread_work: 50_000, lemmas: 150_000 }
    }
}
