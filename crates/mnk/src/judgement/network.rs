//! The network for five in a row: its weights, and the file that holds them.
//!
//! Each empty cell adds up a vector for each of its four [lines](super::lines), once as each player
//! sees them. The part of that sum above zero is the cell's *activity*, and neighbouring cells make up
//! that of a [region](super::regions). A head takes the board's sum of each kind through two hidden
//! layers to the value. The first layer also gives the weights with which the activity of a move's
//! cell and region counts in the policy. Each rule has its own head, and all share the rest.
//!
//! `training/network.py` is the same network in floats, and writes the file.

use std::{array::from_fn, sync::LazyLock};

use super::{
    layer::Layer,
    lines::{LINE_COUNT, LINES},
    weights::{NEARNESS, SITUATIONS},
};
use crate::{Player, Rule, tactics::THREAT_KINDS};

/// The file begins with this, which names the version of its layout. A row of `i8` follows for
/// each line as X sees it, the regions' thresholds, and each [`Head`]'s little-endian `i16`.
const HEADER: &[u8] = b"mnk-network 2\n";

/// The length of a line's vector, and of those of both players.
pub(super) const WIDTH: usize = 32;
pub(super) const BOTH: usize = 2 * WIDTH;

/// A cell's activity and a region's, each with the mover's view first.
pub(super) const INPUTS: usize = 2 * BOTH;
pub(super) const HIDDEN: usize = 32;

/// A line's weights are whole numbers in a unit of two to this power. Two of them add up in an `i8`.
pub(super) const LINE_BITS: u32 = 5;

/// Of a cell, so that four add up in a byte.
pub(super) const LARGEST_ACTIVITY: i8 = 63;

pub(super) struct Head {
    pub(super) first: Layer<{ INPUTS / 2 }, HIDDEN>,
    pub(super) first_bias: [[i16; HIDDEN]; SITUATIONS],
    pub(super) second: Layer<{ HIDDEN / 2 }, HIDDEN>,
    pub(super) second_bias: [i16; HIDDEN],
    pub(super) value: [i16; HIDDEN],
    pub(super) policy: Layer<{ HIDDEN / 2 }, INPUTS>,
    pub(super) policy_bias: [[i16; INPUTS]; SITUATIONS],
    /// More for the policy: by the threats that the two players would make, and by nearness.
    pub(super) threats: [[[i16; THREAT_KINDS]; THREAT_KINDS]; SITUATIONS],
    pub(super) nearness: [[[i16; NEARNESS]; 3]; SITUATIONS],
}

impl Head {
    /// Takes its numbers from the front of `rest`.
    fn read(rest: &mut &[i16]) -> Option<Head> {
        fn rows<'a, const N: usize>(rest: &mut &'a [i16], count: usize) -> Option<&'a [[i16; N]]> {
            Some(rest.split_off(..N * count)?.as_chunks().0)
        }
        Some(Head {
            first: Layer::new(rows(rest, INPUTS)?),
            first_bias: rows(rest, SITUATIONS)?.try_into().ok()?,
            second: Layer::new(rows(rest, HIDDEN)?),
            second_bias: rows(rest, 1)?[0],
            value: rows(rest, 1)?[0],
            policy: Layer::new(rows(rest, HIDDEN)?),
            policy_bias: rows(rest, SITUATIONS)?.try_into().ok()?,
            threats: rows(rest, SITUATIONS * THREAT_KINDS)?.as_chunks().0.try_into().ok()?,
            nearness: rows(rest, SITUATIONS * 3)?.as_chunks().0.try_into().ok()?,
        })
    }
}

const HEADS: usize = 5;

/// Which head judges for this player. Under renju the two play different games.
pub fn head_of(rule: Rule, mover: Player) -> usize {
    match rule {
        Rule::Free | Rule::Gravity => 0,
        Rule::Exact => 1,
        Rule::Renju => 2 + mover.index(),
        Rule::Caro | Rule::CaroExact => 4,
    }
}

/// The same in the [`PROVING`] network, where it depends on whether the mover is the one who is to win.
pub fn proving_head_of(rule: Rule, attacker: Player, mover: Player) -> usize {
    match (rule, attacker) {
        (Rule::Renju, Player::One) => 2 + mover.index(),
        (Rule::Renju, Player::Two) if mover == attacker => 4,
        _ => usize::from(mover != attacker),
    }
}

/// X's view and then O's, in one cache line. A line's bytes are signed.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Vector(pub(super) [u8; BOTH]);

impl Vector {
    pub(super) const ZERO: Vector = Vector([0; BOTH]);
}

pub(crate) struct Network {
    pub(super) lines: Vec<Vector>,
    pub(super) thresholds: Vector,
    pub(super) heads: Vec<Head>,
}

pub(crate) static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::parse(include_bytes!("network.bin")).expect("the weights are whole"));

/// Learned from proofs: its value tells how large a proof will be, and its policy which move gives the
/// smallest, or which reply the largest.
pub(crate) static PROVING: LazyLock<Network> =
    LazyLock::new(|| Network::parse(include_bytes!("proving.bin")).expect("the weights are whole"));

impl Network {
    /// `None` unless the file is whole and of this version.
    pub(crate) fn parse(file: &[u8]) -> Option<Network> {
        let (lines, rest) = file.strip_prefix(HEADER)?.split_at_checked(LINE_COUNT * WIDTH)?;
        let vector = |(line, &exchanged): (usize, &u16)| {
            let starts = [line * WIDTH, usize::from(exchanged) * WIDTH];
            Vector(from_fn(|at| lines[starts[at / WIDTH] + at % WIDTH]))
        };
        let lines = LINES.exchanged.iter().enumerate().map(vector).collect();

        let (thresholds, heads) = rest.split_at_checked(WIDTH)?;
        let thresholds = Vector(from_fn(|at| thresholds[at % WIDTH]));

        let (pairs, odd) = heads.as_chunks();
        let numbers: Vec<i16> = pairs.iter().copied().map(i16::from_le_bytes).collect();
        let mut rest = &numbers[..];
        let heads = (0..HEADS).map(|_| Head::read(&mut rest)).collect::<Option<_>>()?;
        (rest.is_empty() && odd.is_empty()).then_some(Network { lines, thresholds, heads })
    }
}
