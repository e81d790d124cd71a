use crate::{Player, Status};

/// The verdict on one board of a batch. It is one byte, with the value given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Outcome {
    /// Nobody has won, and a cell is empty.
    Pending = 0,
    /// Player 1 has won.
    OneWins = 1,
    /// Player 2 has won.
    TwoWins = 2,
    /// The board is full, and nobody has won.
    Draw = 3,
    /// Both players hold a line, a stone floats, or a cell is not 0, 1 or 2.
    Invalid = 4,
}

impl From<Status> for Outcome {
    fn from(status: Status) -> Outcome {
        match status {
            Status::Pending => Outcome::Pending,
            Status::Win(Player::One) => Outcome::OneWins,
            Status::Win(Player::Two) => Outcome::TwoWins,
            Status::Draw => Outcome::Draw,
        }
    }
}
