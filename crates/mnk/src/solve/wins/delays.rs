//! The defender's fours that only put the loss off.
//!
//! Such a four and its block would begin a copy of the whole tree below, and each further four would do so again.
//! So the two gaps of its window become a [pair](super::pairs), and those replies wait. If the answers to all other
//! replies hold however the pair is played, the two need no search. Otherwise the pair is given up.

use super::{
    children::Child,
    pairs::{Pair, Pairs},
};
use crate::{
    Player,
    solve::bitboard::{Bits, Grid, Stones, Windows},
};

#[derive(Default)]
pub(super) struct Delays {
    /// Each is the pair of one four, and those of the fours that it makes possible.
    pub(super) groups: Vec<Pairs>,
    /// The replies that wait.
    pub(super) replies: Vec<Child>,
}

impl Delays {
    /// The pairs of a position with the defender to move. No reply waits yet.
    pub(super) fn of<const W: usize>(grid: &Grid<W>, stones: &Stones<W>, attacker: Player) -> Self {
        let finder = Finder::new(grid, stones, attacker);
        let mut groups = Vec::new();
        let mut all = Pairs::default();
        grid.each(finder.fours, |window| {
            if let Some(more) = finder.grown(all, window) {
                groups.extend(Pairs::default().with(&more[all.len()..]));
                all = more;
            }
        });
        Delays { groups, replies: Vec::new() }
    }

    #[inline]
    pub(super) fn pairs(&self) -> Pairs {
        let join = |all: Pairs, group: &Pairs| all.with(group).expect("they were found together");
        self.groups.iter().fold(Pairs::default(), join)
    }

    #[inline]
    pub(super) fn cost(&self) -> f32 {
        self.replies.iter().map(|reply| reply.cost).sum()
    }

    /// Gives up the groups that fail. Their replies join the `children`.
    #[inline]
    pub(super) fn give_up(&mut self, fails: impl Fn(&Pairs) -> bool, children: &mut Vec<Child>) {
        for group in self.groups.extract_if(.., |group| fails(group)) {
            let is_in_group = |reply: &mut Child| {
                reply.cell().is_some_and(|cell| group.as_flattened().contains(&cell.into()))
            };
            children.extend(self.replies.extract_if(.., is_in_group));
        }
    }
}

struct Finder<'a, const W: usize> {
    grid: &'a Grid<W>,
    empty: Bits<W>,
    /// The cells without an attacking stone.
    unentered: Bits<W>,
    /// The defender's windows with two gaps, and those with fewer, which their ends have closed.
    fours: Windows<W>,
    closed: Windows<W>,
}

impl<'a, const W: usize> Finder<'a, W> {
    #[inline]
    fn new(grid: &'a Grid<W>, stones: &Stones<W>, attacker: Player) -> Self {
        let empty = grid.empty(stones);
        let unentered = grid.cells - stones[attacker.index()];
        let [closed, fours] = grid.nearly_full(unentered, empty);
        Finder { grid, empty, unentered, fours, closed }
    }

    /// Adds the pair of a window. A stone on it may give the defender new fours, whose pairs are added in turn.
    /// `None` if they are too many, or if such a stone could make two threats.
    fn grown(&self, mut pairs: Pairs, mut window: Bits<W>) -> Option<Pairs> {
        loop {
            let gaps = self.empty - pairs.cells();
            pairs = pairs.with(&[pair_of(window & gaps)?])?;

            let covered = pairs.covered(self.grid);
            let [threats, fours] = self.grid.nearly_full(self.unentered, gaps - window);
            if threats.without(covered).without(self.closed).any() {
                return None;
            }
            match self.grid.first(fours.without(covered).without(self.fours)) {
                Some(next) => window = next,
                None => return Some(pairs),
            }
        }
    }
}

fn pair_of<const W: usize>(gaps: Bits<W>) -> Option<Pair> {
    let mut cells = gaps.iter().map(u16::from);
    Some([cells.next()?, cells.next()?])
}
