//! How the limit on memory is divided.

/// In bytes.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub(super) wins: usize,
    pub(super) exact: usize,
    /// It is 0 unless a proof or its parts are wanted.
    pub(super) proof: usize,
}

impl Memory {
    /// The search that gets most of the time gets most of the memory.
    pub(super) fn for_solve(limit: usize, keeps_proof: bool, favours_wins: bool) -> Memory {
        let proof = if keeps_proof { (limit / 2).max(1) } else { 0 };
        let tables = limit.saturating_sub(proof);
        let wins = if favours_wins { tables / 8 * 7 } else { tables / 16 };
        Memory { wins, exact: tables - wins, proof }
    }

    /// A game has early positions for the one search, and late ones for the other.
    pub(super) fn for_review(limit: usize) -> Memory {
        Memory { wins: limit / 4 * 3, exact: limit / 4, proof: 0 }
    }
}
