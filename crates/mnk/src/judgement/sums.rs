//! Adds up vectors of bytes without widening each, which would take most of the time.

use super::network::BOTH;

const PAIRS: usize = BOTH / 2;

/// The sums of up to 257 vectors.
pub(super) struct ByteSums {
    /// Of each two bytes as one number, with overflow, and of the second bytes alone.
    pairs: [u16; PAIRS],
    seconds: [u16; PAIRS],
}

impl ByteSums {
    pub(super) const ZERO: ByteSums = ByteSums { pairs: [0; PAIRS], seconds: [0; PAIRS] };

    #[inline(always)]
    pub(super) fn add(&mut self, bytes: &[u8; BOTH]) {
        let pairs: [u16; PAIRS] = bytemuck::cast(*bytes);
        for (at, &pair) in pairs.iter().enumerate() {
            let pair = u16::from_le(pair);
            self.pairs[at] = self.pairs[at].wrapping_add(pair);
            self.seconds[at] = self.seconds[at].wrapping_add(pair >> 8);
        }
    }

    /// Adds these sums to `totals`, and takes the `old` ones from them. They differ by less than 32,768.
    #[inline(always)]
    pub(super) fn replace(&self, old: &ByteSums, totals: &mut [i32; BOTH]) {
        for (at, [first, second]) in totals.as_chunks_mut().0.iter_mut().enumerate() {
            let seconds = self.seconds[at].wrapping_sub(old.seconds[at]);
            let firsts = self.pairs[at].wrapping_sub(old.pairs[at]).wrapping_sub(seconds << 8);
            *first += i32::from(firsts as i16);
            *second += i32::from(seconds as i16);
        }
    }
}
