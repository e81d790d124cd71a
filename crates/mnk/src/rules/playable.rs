//! Where a stone may be put. Batches, environments and bindings ask here, and never look for an
//! empty cell themselves.

use super::Rules;

impl Rules {
    /// For each of a board's row-major `cells`: whether it can be played while the game goes on.
    #[doc(hidden)]
    #[inline(always)]
    pub fn playable(self, cells: &[u8]) -> impl Iterator<Item = bool> {
        cells.iter().map(|&cell| cell == 0)
    }

    /// The same for the cell at one `index`, which need not be on the board.
    #[cfg(feature = "unstable-env")]
    #[inline(always)]
    pub(crate) fn is_playable(self, cells: &[u8], index: usize) -> bool {
        cells.get(index) == Some(&0)
    }
}
