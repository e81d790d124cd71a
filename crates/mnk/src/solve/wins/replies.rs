//! The defender's moves: first a pass, and then the replies in the zone of the answer to it.

use super::{
    and_node::{AndNode, Stage, spoils},
    board::{Board, win_at_once},
    children::{Child, Children},
    delays::Delays,
    derivation::Derivation,
    lemma::Winning,
    pairs::Pairs,
};
use crate::{
    proof::parts::{Answer, Replies},
    solve::{
        aim::Aim,
        bitboard::{Bit, Bits},
    },
};

/// A reply, and the attacker's winning move.
const FEWEST_PLIES: u16 = 2;

/// The replies in a zone, as they get their answers.
struct Listing<const W: usize> {
    open: Bits<W>,
    answered: Vec<(u16, Winning<W>)>,
}

impl<const W: usize> Listing<W> {
    fn answer(&mut self, replies: Bits<W>, winning: &Winning<W>) {
        self.answered.extend(replies.iter().map(|reply| (reply.into(), winning.clone())));
        self.open -= replies;
    }
}

impl<const W: usize> Board<'_, W> {
    /// The node of a new position with the defender to move; `None` if the aim cannot be met.
    pub(super) fn expand_defender(&mut self, aim: Aim) -> Option<AndNode<W>> {
        let scans = self.scans(aim);
        let defender_wins_at_once = scans.defender.need_one.any();
        if defender_wins_at_once || aim.plies < FEWEST_PLIES {
            return None;
        }
        let has_made_a_four = scans.attacker.need_one.any();
        if has_made_a_four {
            return Some(self.list_replies(aim, win_at_once()));
        }
        if aim.order == Aim::FOURS {
            return None;
        }
        let sides = [&scans.defender, &scans.attacker];
        let defender_wins_by_fours =
            self.fours.find(&self.stones, aim.defender(), sides, usize::MAX);
        if defender_wins_by_fours {
            return None;
        }
        Some(match self.win_without_search(aim.after_pass(), &scans) {
            Some(after_pass) => self.list_replies(aim, after_pass),
            None => AndNode::before_pass(self.estimator.cost_of_all_replies()),
        })
    }

    /// Given the answer to a pass: the replies that it does not answer. Those that need no search get their
    /// answers at once, and the others become the children.
    pub(super) fn list_replies(&mut self, aim: Aim, after_pass: Winning<W>) -> AndNode<W> {
        let Board { grid, stones, .. } = *self;
        let zone =
            Derivation::new(grid, aim.attacker, Pairs::default()).answer(&stones, &after_pass);
        let zone = zone.expect("the answer holds after a pass").cells(grid) & grid.empty(&stones);

        // A foul is listed too, so that the zone keeps it a foul.
        let mut listing = Listing { open: zone, answered: Vec::new() };
        if grid.has_fouls(aim.defender()) {
            let is_foul =
                |&cell: &Bit| grid.is_forbidden(&stones, aim.defender(), cell) == Ok(true);
            listing.answer(zone.iter().filter(is_foul).collect(), &Answer::Foul);
        }

        // A delay takes moves, so none is paired off where those are limited.
        let mut delays = Delays::default();
        if aim.plies == Aim::ANY_LENGTH {
            let fouls = zone - listing.open;
            delays = Delays::of(grid, &stones, aim.attacker);
            delays.groups.retain(|it| !spoils(&after_pass, it) && !(it.cells() & fouls).any());
        }
        let waiting = zone & delays.pairs().cells();
        listing.open -= waiting;

        self.find_in_lemmas(|lemmas| {
            let candidates = lemmas.candidates(self.defending(), listing.open);
            for lemma in candidates.filter(|lemma| aim.after_move().allows(lemma.aim)) {
                let replies = lemma.replies_answered(grid, &stones, listing.open);
                if replies.any() {
                    listing.answer(replies, &Answer::Lemma(lemma.clone()));
                }
                if !listing.open.any() {
                    return Some(());
                }
            }
            None
        });
        if !waiting.any() {
            listing.answer(self.mirror_images(listing.open), &Answer::Mirror);
        }

        let unanswered = listing.open | waiting;
        let mut children = self.estimator.replies(&zone.resized(), &unanswered.resized());
        let waits = |child: &mut Child| child.cell().is_some_and(|cell| waiting.has(cell));
        delays.replies.extend(children.extract_if(.., waits));
        let is_spoiled = |group: &Pairs| listing.answered.iter().any(|(_, it)| spoils(it, group));
        delays.give_up(is_spoiled, &mut children);

        let refutations = Replies { rest: after_pass, listed: listing.answered };
        AndNode { stage: Stage::Replies(refutations), children: Children::new(children), delays }
    }

    /// The `open` moves that are mirror images of a lower one, or of one that is not open.
    pub(super) fn mirror_images(&self, open: Bits<W>) -> Bits<W> {
        let mut images = Bits::NONE;
        // A lemma that relies on symmetry holds in one position only, and the answer to a pass needs a zone.
        if self.passes > 0 {
            return images;
        }
        for &symmetry in self.symmetries {
            let image = |cell: Bit| self.grid.layout.image(symmetry, cell);
            let is_symmetric = |side: &Bits<W>| side.iter().all(|cell| side.has(image(cell)));
            if self.stones.iter().all(is_symmetric) {
                let has_twin = |&cell: &Bit| image(cell) < cell || !open.has(image(cell));
                images |= open.iter().filter(has_twin).collect();
            }
        }
        images
    }
}
