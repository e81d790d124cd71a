use std::fmt;

/// One of the two sides.
///
/// ```
/// use mnk::Player;
///
/// assert_eq!(Player::One.opponent(), Player::Two);
/// assert_eq!(Player::from_number(2), Some(Player::Two));
/// assert_eq!(Player::Two.to_string(), "O");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// X, A or Black, who opens unless a record says otherwise.
    One = 1,
    /// O, B or White.
    Two = 2,
}

impl Player {
    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Player {
        match self {
            Player::One => Player::Two,
            Player::Two => Player::One,
        }
    }

    /// 1 or 2.
    #[inline]
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The player numbered 1 or 2.
    #[inline]
    pub const fn from_number(number: u8) -> Option<Player> {
        match number {
            1 => Some(Player::One),
            2 => Some(Player::Two),
            _ => None,
        }
    }

    /// 0 or 1, for arrays that hold something for each side.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize - 1
    }

    /// Whose turn it is `plies` moves after this player's.
    #[inline]
    pub(crate) const fn after(self, plies: usize) -> Player {
        if plies.is_multiple_of(2) { self } else { self.opponent() }
    }

    pub(crate) const fn mark(self) -> char {
        match self {
            Player::One => 'X',
            Player::Two => 'O',
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mark().fmt(f)
    }
}
