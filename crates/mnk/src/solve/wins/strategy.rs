//! A win that has been proved in one position. It is all that a proof needs.

use std::sync::{Arc, atomic::AtomicBool};

use super::pairs::Pairs;
use crate::{
    Player,
    proof::parts::{Answer, Replies},
    solve::{
        aim::Aim,
        bitboard::{Bit, Bits, Stones},
    },
};

/// The attacker's move, and the answers to all replies.
pub(crate) struct Strategy {
    pub(super) stones: StoredStones,
    pub(super) cell: Bit,
    /// A reply in one of these is answered by its partner, and has no other answer.
    pub(super) pairs: Pairs,
    pub(super) replies: Replies<Arc<Strategy>>,
    /// The narrowest aim that it meets.
    pub(super) aim: Aim,
    /// How many nodes it has, counting a strategy each time that another names it.
    pub(super) size: f32,
    /// How many nodes it took to find.
    pub(super) work: u32,
    /// Whether it has been in a file, so that a worker of a cluster need not send it.
    pub(super) is_shared: AtomicBool,
    /// Lets the strategies that are alive be counted.
    pub(super) _census: Arc<()>,
}

/// Stones in as few words as their board needs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct StoredStones(Box<[u64]>);

impl StoredStones {
    pub(super) fn new<const W: usize>(stones: &Stones<W>) -> StoredStones {
        StoredStones([stones[0].0, stones[1].0].as_flattened().into())
    }

    pub(super) fn words_of(&self, player: Player) -> &[u64] {
        let length = self.0.len() / 2;
        &self.0[player.index() * length..][..length]
    }

    pub(super) fn get<const W: usize>(&self) -> Stones<W> {
        [Player::One, Player::Two].map(|player| {
            let words = self.words_of(player);
            let mut stones = Bits::NONE;
            stones.0[..words.len()].copy_from_slice(words);
            stones
        })
    }
}

/// The narrowest aim that an answer meets, with the attacker to move.
pub(super) fn aim_of_answer(attacker: Player, answer: &Answer<Arc<Strategy>>) -> Aim {
    let plies = match answer {
        Answer::Lemma(strategy) => return strategy.aim,
        // Each four is blocked, and one more move wins.
        Answer::Fours(fours) => 2 * fours.len() as u16 + 1,
        Answer::Foul | Answer::Mirror | Answer::Cited => 0,
    };
    Aim { attacker, order: Aim::FOURS, plies }
}

/// The same with the defender to move.
pub(super) fn aim_of_replies(
    attacker: Player,
    replies: &Replies<Arc<Strategy>>,
    pairs: Pairs,
) -> Aim {
    // The attacker's last move threatened the answer to a pass. Unless that wins at once, the move is of the
    // order above it.
    let threat = aim_of_answer(attacker, &replies.rest);
    let mut order = if threat.plies > 1 { threat.order.saturating_add(1) } else { threat.order };
    let mut plies = 0;
    for answer in replies.answers() {
        let aim = aim_of_answer(attacker, answer);
        order = order.max(aim.order);
        // Each pair may be played once. A lemma has counted those moves already.
        let delays = if let Answer::Lemma(_) = answer { 0 } else { 2 * pairs.len() as u16 };
        plies = plies.max(1 + delays + aim.plies);
    }
    Aim { attacker, order, plies }
}

/// How many nodes the answers have. A strategy that answers several replies in a row counts once.
pub(super) fn size_of_replies(replies: &Replies<Arc<Strategy>>) -> f32 {
    let mut size = 0.0;
    let mut last_counted = None;
    for answer in replies.answers() {
        match answer {
            Answer::Fours(_) => size += 1.0,
            Answer::Lemma(strategy) if last_counted != Some(Arc::as_ptr(strategy)) => {
                last_counted = Some(Arc::as_ptr(strategy));
                size += 1.0 + strategy.size;
            }
            _ => {}
        }
    }
    size
}
