//! The numbers that hold a board: of 64 bits, of 128, or of as many as the largest board needs.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A shift is by less than 64, and arithmetic wraps.
pub(super) trait Word:
    Copy
    + Eq
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    /// Whether several fit in a vector register.
    const HAS_LANES: bool;

    fn bit(index: u32) -> Self;
    fn minus(self, other: Self) -> Self;
    fn count(self) -> u32;
    /// The index of the lowest bit.
    fn first(self) -> u32;
    fn parts(self) -> impl Iterator<Item = u64>;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    /// Only the lowest bit.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::ZERO.minus(self)
    }

    /// Each bit on its own, from the lowest.
    #[inline(always)]
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let bit = self.lowest();
            self = self ^ bit;
            bit.any().then_some(bit)
        })
    }
}

macro_rules! integer_word {
    ($($integer:ty),*) => {$(
        impl Word for $integer {
            const ZERO: Self = 0;
            const HAS_LANES: bool = Self::BITS == 64;

            #[inline(always)]
            fn bit(index: u32) -> Self {
                1 << index
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn parts(self) -> impl Iterator<Item = u64> {
                (0..Self::BITS / 64).map(move |part| (self >> (64 * part)) as u64)
            }
        }
    )*};
}
integer_word!(u64, u128);

/// Enough for 32x32, lowest part first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wide([u64; 17]);

impl Wide {
    fn from_parts(part: impl FnMut(usize) -> u64) -> Wide {
        Wide(std::array::from_fn(part))
    }

    /// Two neighbouring parts as one number, with zeros beyond the ends.
    fn pair(&self, high: usize) -> u128 {
        let part = |at: usize| u128::from(self.0.get(at).copied().unwrap_or(0));
        part(high) << 64 | part(high.wrapping_sub(1))
    }
}

macro_rules! wide_operator {
    ($($name:ident, $method:ident($($other:ident: $kind:ty)?), |$this:ident, $at:ident| $part:expr;)*) => {$(
        impl $name$(<$kind>)? for Wide {
            type Output = Wide;

            #[inline]
            fn $method(self $(, $other: $kind)?) -> Wide {
                let $this = self;
                Wide::from_parts(|$at| $part)
            }
        }
    )*};
}
wide_operator! {
    Not, not(), |this, at| !this.0[at];
    BitAnd, bitand(other: Wide), |this, at| this.0[at] & other.0[at];
    BitOr, bitor(other: Wide), |this, at| this.0[at] | other.0[at];
    BitXor, bitxor(other: Wide), |this, at| this.0[at] ^ other.0[at];
    Shl, shl(by: u32), |this, at| (this.pair(at) << (by % 64) >> 64) as u64;
    Shr, shr(by: u32), |this, at| (this.pair(at + 1) >> (by % 64)) as u64;
}

impl Word for Wide {
    const ZERO: Wide = Wide([0; 17]);
    const HAS_LANES: bool = false;

    fn bit(index: u32) -> Wide {
        Wide::from_parts(|at| u64::from(at as u32 == index / 64) << (index % 64))
    }

    fn minus(self, other: Wide) -> Wide {
        let mut borrow = 0;
        Wide::from_parts(|at| {
            let difference = i128::from(self.0[at]) - i128::from(other.0[at]) + borrow;
            borrow = difference >> 64;
            difference as u64
        })
    }

    fn count(self) -> u32 {
        self.parts().map(u64::count_ones).sum()
    }

    fn first(self) -> u32 {
        let zeros = self.parts().take_while(|&part| part == 0).count();
        64 * zeros as u32 + self.0.get(zeros).map_or(0, |part| part.trailing_zeros())
    }

    fn parts(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }
}
