//! The search for wins: best first, by the number of nodes that a proof is expected to take.
//!
//! [`Search::attack`] and [`Search::defend`] work on a position until it is proved, or until its cost
//! is above a limit, and then give that cost as their error. What they prove is exact, whatever the
//! caches have lost and whatever other threads do. A cost only steers the search.

use std::sync::{Arc, Mutex};

use super::{
    aim::Aim,
    board::Board,
    cache::{Cache, lock},
    knowledge::Knowledge,
    lemma::{Lemma, Proved, zone_of},
    node::{Attack, Branch, Defence, Key, NODE_BYTES, Node, Shared, Step},
};
use crate::{
    Player, Symmetry,
    proof::parts::{Answer, Replies},
    solve::{
        bits::{Bit, Bits},
        fours::Fours,
        grid::{Grid, Scan, Stones},
        meter::Meter,
    },
};

const NO_WIN: f32 = f32::INFINITY;

pub(super) struct Search<'a, const W: usize> {
    grid: &'a Grid<W>,
    known: &'a Knowledge<'a, W>,
    board: Board<'a, W>,
    fours: Fours<'a, W>,
    /// Those that leave the root as it is, besides the identity.
    symmetries: &'a [Symmetry],
    pub(super) meter: Meter<'a>,
    /// The node at which the search goes back to the root, to see what other threads have done.
    pub(super) pause_at: u64,
    branches: Vec<Branch>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub(super) fn new(
        known: &'a Knowledge<'a, W>,
        root: (Stones<W>, Player),
        aim: Aim,
        symmetries: &'a [Symmetry],
        meter: Meter<'a>,
    ) -> Self {
        let (grid, branches) = (known.grid, Vec::new());
        let (board, fours) = (Board::new(known, root, aim), Fours::new(grid));
        Search { grid, known, board, fours, symmetries, meter, pause_at: 0, branches }
    }

    /// The limit that is in force, after counting a node. Once it is time to stop, no cost is within it.
    #[inline]
    fn allow(&mut self, limit: f32) -> f32 {
        if self.meter.nodes < self.pause_at && self.meter.tick() { limit } else { -1.0 }
    }

    /// Plays a branch, searches behind it, and tells how many nodes that took.
    #[inline]
    fn behind<T>(&mut self, branch: Branch, search: impl FnOnce(&mut Self) -> T) -> (T, u32) {
        let nodes = self.meter.nodes;
        self.board.play(branch.bit());
        let outcome = search(self);
        self.board.undo();
        (outcome, (self.meter.nodes - nodes) as u32 + 1)
    }

    /// The hero is to move.
    pub(super) fn attack(&mut self, aim: Aim, limit: f32) -> Result<Proved<W>, f32> {
        let (known, key) = (self.known, Key { stones: self.board.stones, aim });
        let shared = match known.attacks.read(&key, Arc::clone) {
            Some(shared) => match known.find(&key.stones, aim) {
                Some(lemma) => return Ok(Answer::Lemma(lemma)),
                None => shared,
            },
            None => match self.first_look(aim) {
                Ok(answer) => return Ok(answer),
                Err(branches) => keep(&known.attacks, key, branches, Attack::default()),
            },
        };
        let mut node = lock(&shared);
        loop {
            if let Some(answer) = &node.state.proved {
                return Ok(answer.clone());
            }
            let step = node.choose(self.board.temper, limit)?;
            let branch = node.branches[step.place];
            if self.allow(limit) < 0.0 {
                return Err(node.choose(self.board.temper, -1.0).err().unwrap_or(0.0));
            }
            if let Some(nodes) = node.wants_advice(&step).filter(|_| aim == Aim::any(aim.hero))
                && let Some(limits) = self.meter.lend(nodes.into())
            {
                node.state.advised = nodes;
                drop(node);
                let advice = self.board.advice(known.table(), &limits);
                node = lock(&shared);
                advice.inspect(|&advice| node.heed(advice));
                continue;
            }
            let Some(cell) = branch.bit() else {
                node.branches.pop();
                self.widen(aim, &mut node.branches);
                continue;
            };
            node.branches[step.place].crowd += 1;
            drop(node);
            let (outcome, work) = self.behind(branch, |it| it.defend(aim.next(), step.limit));
            node = lock(&shared);
            node.report(branch.cell, outcome.as_ref().err().copied().unwrap_or(0.0), work);
            if let (Ok(replies), None) = (outcome, &node.state.proved) {
                let lemma = known.learn(key.stones, aim.hero, cell, &replies, Some(node.work));
                let answer = Answer::Lemma(lemma.expect("every reply has its answer"));
                node.state.proved = Some(answer.clone());
                drop(node);
                known.attacks.remove(&key);
                return Ok(answer);
            }
        }
    }

    #[inline]
    fn scans(&self, player: Player) -> [Scan<W>; 2] {
        let stones = &self.board.stones;
        [self.grid.scan(stones, player), self.grid.scan(stones, player.opponent())]
    }

    /// A win for the hero, to move, that takes no search. The opponent has no winning cell.
    #[inline]
    fn at_a_glance(&mut self, aim: Aim, [own, other]: [&Scan<W>; 2]) -> Option<Proved<W>> {
        let stones = &self.board.stones;
        if self.fours.find(stones, aim.hero, [own, other], aim.most_fours()) {
            return Some(Answer::Fours(
                self.fours.line.iter().rev().map(|&it| it.into()).collect(),
            ));
        }
        self.known.find(stones, aim).map(Answer::Lemma)
    }

    /// Proves a position that is new to the hero, or lists the first moves to try.
    fn first_look(&mut self, aim: Aim) -> Result<Proved<W>, Vec<Branch>> {
        let (grid, stones, [own, other]) = (self.grid, self.board.stones, self.scans(aim.hero));
        if own.need[0].any() && aim.plies > 0 {
            return Ok(Answer::Fours(Box::default()));
        }
        let mut branches = Vec::new();
        if aim.plies < 3 {
            return Err(branches);
        }
        if other.need[0].any() {
            let threats = grid.union(other.need[0]) & grid.empty(&stones);
            let blocks = grid.saving_replies(&stones, aim.hero.opponent(), threats).iter();
            let allowed =
                blocks.filter(|&cell| grid.is_forbidden(&stones, aim.hero, cell) == Ok(false));
            let known = self.known.find(&stones, aim).map(Answer::Lemma);
            return known
                .ok_or_else(|| allowed.map(|cell| Branch::new(cell.into(), 0.0)).collect());
        }
        if let Some(answer) = self.at_a_glance(aim, [&own, &other]) {
            return Ok(answer);
        }
        self.widen(aim, &mut branches);
        Err(branches)
    }

    /// Doubles the hero's branches, and adds one that stands for the rest.
    fn widen(&mut self, aim: Aim, branches: &mut Vec<Branch>) {
        let (grid, stones) = (self.grid, self.board.stones);
        let need = || grid.scan(&stones, aim.hero).need;
        // A three takes five moves to win, with the opponent's.
        let cells = grid.empty(&stones)
            & match aim.order {
                _ if aim.order == Aim::FOURS || aim.plies < 5 => grid.spread(need()[1]),
                Aim::THREATS => grid.spread(need()[1].or(need()[2])),
                _ => grid.cells,
            };
        if !cells.any() {
            return;
        }
        let hints = self.known.shelf(&stones, aim.hero, |shelf| {
            let opposing = aim.sides(&stones)[1];
            let misses = |lemma: &&Arc<Lemma<W>>| {
                ((opposing - lemma.opposing) & lemma.zone.fixed).count() * 4
                    + (lemma.opposing - opposing).count()
            };
            let nearest = shelf.iter().rev().min_by_key(misses);
            [
                nearest.iter().map(|it| it.plan.cell).collect(),
                shelf.iter().map(|it| it.plan.cell).collect(),
            ]
        });
        self.branches.clear();
        self.board.attacks(cells, hints.unwrap_or([Bits::NONE; 2]), &mut self.branches);
        self.branches.retain(|new| branches.iter().all(|old| old.cell != new.cell));
        let (more, rank) = (branches.len().max(6), |it: &Branch| (it.cost.to_bits(), it.cell));
        let rest = (self.branches.len() > more).then(|| {
            Branch::new(Branch::OTHER, self.branches.select_nth_unstable_by_key(more, rank).1.cost)
        });
        self.branches.truncate(more);
        self.branches.sort_unstable_by_key(rank);
        self.branches.retain(|it| self.board.allows(it.cell.into()));
        let noted = lock(&self.known.noted);
        for branch in self.branches.iter_mut().filter(|_| !noted.is_empty()) {
            let hash = Key { stones, aim }.hash_after(branch.cell.into());
            branch.cost = noted.get(&hash).copied().unwrap_or(branch.cost);
        }
        branches.reserve_exact(more + 1);
        branches.extend(self.branches.iter().chain(&rest));
    }

    /// The opponent is to move.
    pub(super) fn defend(&mut self, aim: Aim, limit: f32) -> Result<Replies<Arc<Lemma<W>>>, f32> {
        let (known, key) = (self.known, Key { stones: self.board.stones, aim });
        let shared = match known.defences.read(&key, Arc::clone) {
            Some(shared) => shared,
            None => match self.first_threat(aim).ok_or(NO_WIN)? {
                (branches, Defence::Answering(replies)) if branches.is_empty() => {
                    return Ok(replies);
                }
                (branches, state) => keep(&known.defences, key, branches, state),
            },
        };
        let mut node = lock(&shared);
        loop {
            if let (Defence::Answering(replies), []) = (&node.state, &node.branches[..]) {
                let replies = replies.clone();
                drop(node);
                known.defences.remove(&key);
                return Ok(replies);
            }
            let Step { place, limit: inner } = node.choose(self.board.temper, limit)?;
            if self.allow(limit) < 0.0 {
                return Err(node.choose(self.board.temper, -1.0).err().unwrap_or(0.0));
            }
            node.branches[place].crowd += 1;
            let branch = node.branches[place];
            drop(node);
            let next = if branch.bit().is_some() { aim.next() } else { aim.after_pass() };
            let (outcome, work) = self.behind(branch, |it| it.attack(next, inner));
            node = lock(&shared);
            node.report(branch.cell, outcome.as_ref().err().copied().unwrap_or(0.0), work);
            let (Ok(answer), Node { branches, state, .. }) = (outcome, &mut *node) else {
                continue;
            };
            match (branch.bit(), &mut *state) {
                (None, Defence::Passing(_)) => (*branches, *state) = self.list_replies(aim, answer),
                (Some(cell), Defence::Answering(replies)) => {
                    let open: Bits<W> = branches.iter().filter_map(Branch::bit).collect();
                    let answered = match &answer {
                        Answer::Lemma(lemma) => lemma.covers(self.grid, &key.stones, open),
                        _ => open & Bits::only(cell),
                    };
                    debug_assert!(answered.has(cell) || !open.has(cell));
                    replies.listed.extend(answered.iter().map(|it| (it.into(), answer.clone())));
                    branches.retain(|it| !answered.has(it.cell.into()));
                }
                _ => {}
            }
        }
    }

    /// Finds out what the hero threatens, in a position that is new to the opponent. `None` if the
    /// aim cannot be met.
    fn first_threat(&mut self, aim: Aim) -> Option<(Vec<Branch>, Defence<W>)> {
        let (stones, [own, other]) = (self.board.stones, self.scans(aim.hero));
        if other.need[0].any() || aim.plies < 2 {
            return None;
        }
        if own.need[0].any() {
            return Some(self.list_replies(aim, Answer::Fours(Box::default())));
        }
        let opponent = aim.hero.opponent();
        if aim.order == Aim::FOURS || self.fours.find(&stones, opponent, [&other, &own], usize::MAX)
        {
            return None;
        }
        Some(match self.at_a_glance(aim.after_pass(), [&own, &other]) {
            Some(answer) => self.list_replies(aim, answer),
            None => {
                let pass = Branch::new(Branch::OTHER, 0.0);
                (vec![pass], Defence::Passing(self.board.quiet_cost()))
            }
        })
    }

    /// Given the answer to a pass: the replies that need a search, and the answers to the others.
    fn list_replies(&mut self, aim: Aim, rest: Proved<W>) -> (Vec<Branch>, Defence<W>) {
        let (grid, stones, opponent) = (self.grid, self.board.stones, aim.hero.opponent());
        let zone = zone_of(grid, &stones, aim.hero, &rest).expect("the answer holds after a pass");
        let zone = zone.cells(grid) & grid.empty(&stones);
        let (mut open, mut listed) = (zone, Vec::new());
        let mut answer = |open: &mut Bits<W>, cells: Bits<W>, answer: Proved<W>| {
            listed.extend(cells.iter().map(|cell| (cell.into(), answer.clone())));
            *open -= cells;
        };
        if grid.has_fouls(opponent) {
            let is_foul = |&cell: &Bit| grid.is_forbidden(&stones, opponent, cell) == Ok(true);
            let fouls = open.iter().filter(is_foul).collect();
            answer(&mut open, fouls, Answer::Foul);
        }
        self.known.shelf(&stones, aim.hero, |shelf| {
            for lemma in shelf.iter().rev().filter(|lemma| aim.next().allows(lemma.aim)) {
                let cells = lemma.covers(grid, &stones, open);
                if cells.any() {
                    answer(&mut open, cells, Answer::Lemma(lemma.clone()));
                }
            }
        });
        let mirrored = self.mirrored(open);
        answer(&mut open, mirrored, Answer::Mirror);
        (self.board.defences(zone, open), Defence::Answering(Replies { rest, listed }))
    }

    /// The replies that are mirror images of others. A lemma that relies on that has no zone, so none
    /// does after a pass.
    fn mirrored(&self, open: Bits<W>) -> Bits<W> {
        let (grid, mut mirrored) = (self.grid, Bits::NONE);
        for symmetry in self.symmetries {
            let image = |cell: Bit| grid.index(symmetry.image(grid.cell(cell)));
            let stays = |side: &Bits<W>| side.iter().all(|cell| side.has(image(cell)));
            if self.board.stones.iter().all(stays) && !self.board.has_passed() {
                mirrored |=
                    open.iter().filter(|&it| image(it) < it || !open.has(image(it))).collect();
            }
        }
        mirrored
    }
}

/// Puts a new node in its cache, unless another thread has just done so.
fn keep<const W: usize, T>(
    cache: &Cache<Key<W>, Shared<T>>,
    key: Key<W>,
    branches: Vec<Branch>,
    state: T,
) -> Shared<T> {
    let bytes = NODE_BYTES + branches.capacity() * size_of::<Branch>();
    let new = || Arc::new(Mutex::new(Node { branches, work: 0, state }));
    cache.write(key, bytes, new, |shared| shared.clone())
}
