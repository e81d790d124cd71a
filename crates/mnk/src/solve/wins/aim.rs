//! Which wins a search may find.

use crate::{
    Player,
    proof::parts::{Answer, Replies},
    solve::{bits::Bits, grid::Stones},
};

/// A win for `hero` that is no slower and no quieter than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solve) struct Aim {
    pub(in crate::solve) hero: Player,
    /// Each move of the hero threatens a win of a lower order. Order 0 threatens to win at once.
    pub(in crate::solve) order: u8,
    /// The most moves of both players.
    pub(in crate::solve) plies: u16,
}

impl Aim {
    pub(in crate::solve) const FOURS: u8 = 0;
    pub(in crate::solve) const THREATS: u8 = 1;
    pub(in crate::solve) const ANY_ORDER: u8 = u8::MAX;
    pub(in crate::solve) const ANY_LENGTH: u16 = u16::MAX;

    pub(in crate::solve) fn any(hero: Player) -> Aim {
        Aim { hero, order: Aim::ANY_ORDER, plies: Aim::ANY_LENGTH }
    }

    /// What is left of it after a move of either player.
    pub(in crate::solve) fn next(self) -> Aim {
        let spent = u16::from(self.plies != Aim::ANY_LENGTH);
        Aim { plies: self.plies.saturating_sub(spent), ..self }
    }

    /// What is left of it after the opponent passes.
    pub(super) fn after_pass(self) -> Aim {
        let spent = u8::from(self.order != Aim::ANY_ORDER);
        Aim { order: self.order.saturating_sub(spent), ..self.next() }
    }

    pub(super) fn allows(self, other: Aim) -> bool {
        other.order <= self.order && other.plies <= self.plies
    }

    /// How many fours fit in it, with the hero to move.
    pub(super) fn most_fours(self) -> usize {
        usize::from(self.plies.saturating_sub(1) / 2)
    }

    /// The hero's stones and the opponent's.
    #[inline(always)]
    pub(super) fn sides<const W: usize>(self, stones: &Stones<W>) -> [Bits<W>; 2] {
        [stones[self.hero.index()], stones[self.hero.opponent().index()]]
    }

    /// The narrowest aim that an answer meets, given that of its lemma.
    pub(super) fn of_answer<L>(hero: Player, answer: &Answer<L>, of: impl Fn(&L) -> Aim) -> Aim {
        match answer {
            Answer::Lemma(lemma) => of(lemma),
            Answer::Fours(line) => Aim { hero, order: 0, plies: 2 * line.len() as u16 + 1 },
            _ => Aim { hero, order: 0, plies: 0 },
        }
    }

    /// The same with the opponent to move.
    pub(super) fn of_replies<L>(hero: Player, replies: &Replies<L>, of: impl Fn(&L) -> Aim) -> Aim {
        let rest = Aim::of_answer(hero, &replies.rest, &of);
        let order = rest.order.saturating_add(u8::from(rest.plies > 1));
        let aims = replies.answers().map(|answer| Aim::of_answer(hero, answer, &of));
        aims.fold(Aim { hero, order, plies: 0 }, |all, aim| Aim {
            hero,
            order: all.order.max(aim.order),
            plies: all.plies.max(aim.plies + 1),
        })
    }
}
