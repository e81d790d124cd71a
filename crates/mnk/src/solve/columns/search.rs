//! Alpha-beta search with a null window, over a table of bounds.
//!
//! A score is for the player to move: 0 for a draw, and for a win 1 more than half of the cells that are empty
//! at its end. So it does not depend on where the search began.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use multiversion::multiversion;

use super::{
    frame::{Frame, Position},
    table::{Key, Table},
    word::Word,
};
use crate::solve::meter::Meter;

/// With more cells left than this, threads keep out of each other's way.
const CROWDED_ABOVE: i32 = 20;

/// What the threads of a search have in common.
pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    /// How many threads are at work on the positions of each place. It is empty for one thread.
    pub(super) crowds: &'a [AtomicU8],
    /// With more cells left than this, a position has the same key as its mirror image.
    pub(super) mirrored_above: i32,
}

/// A position in which the mover has a safe move, and cannot win at once.
#[derive(Clone, Copy)]
struct Node<B> {
    position: Position<B>,
    key: Key,
    is_mirrored: bool,
    /// The move that led here, and how good it looked.
    cell: B,
    promise: i32,
}

pub(super) struct Search<'a, B, const K: usize> {
    frame: Frame<B, K>,
    shared: &'a Shared<'a>,
    meter: Meter<'a>,
    /// The root, and then the children of each node on the path.
    nodes: Vec<Node<B>>,
}

impl<'a, B: Word, const K: usize> Search<'a, B, K> {
    pub(super) fn new(frame: Frame<B, K>, shared: &'a Shared<'a>, meter: Meter<'a>) -> Self {
        Search { frame, shared, meter, nodes: Vec::new() }
    }

    /// Like [`test`], for any position in which the game goes on.
    pub(super) fn run(mut self, position: Position<B>, target: i32) -> Option<i32> {
        let (frame, left) = (self.frame, self.frame.empty(&position).count() as i32);
        if (position.own_threats & frame.playable(&position)).any() {
            return Some((left + 1) / 2);
        } else if !frame.safe_moves(&position).any() {
            return Some(-(left / 2));
        } else if frame.follow_up(&position) < target {
            return Some(frame.follow_up(&position));
        }
        let (key, is_mirrored) =
            frame.key(frame.essence(&position), left > self.shared.mirrored_above);
        self.nodes.push(Node { position, key, is_mirrored, cell: B::ZERO, promise: 0 });
        test(&mut self, 0, left, target)
    }

    #[inline(always)]
    fn crowd(&self, child: usize, left: i32) -> Option<&'a AtomicU8> {
        let crowds =
            Some(self.shared.crowds).filter(|it| left > CROWDED_ABOVE && !it.is_empty())?;
        Some(&crowds[self.nodes[child].key.place(crowds.len())])
    }

    /// Lists the children of a node, `LANES` at a time. Returns the least that the mover scores, as far as
    /// that is plain without a search. If it meets the target, the list is of no use.
    #[inline(always)]
    fn expand<const LANES: usize>(
        &mut self,
        position: &Position<B>,
        left: i32,
        target: i32,
    ) -> i32 {
        let (frame, mut best) = (self.frame, i32::MIN);
        let mut moves = frame.safe_moves(position);
        while moves.any() {
            let (count, mut cells) = ((moves.count() as usize).min(LANES), [B::ZERO; LANES]);
            for cell in &mut cells {
                (*cell, moves) = (moves.lowest(), moves ^ moves.lowest());
            }
            // Nothing in this loop branches, so the compiler does all lanes at once.
            let [mut threats, mut own, mut other] = [[B::ZERO; LANES]; 3];
            let [mut scores, mut promises] = [[0; LANES]; 2];
            for lane in 0..LANES {
                let after = frame.after(position, cells[lane]);
                let score = if frame.safe_moves(&after).any() {
                    -frame.follow_up(&after)
                } else {
                    (left - 1) / 2
                };
                scores[lane] = if cells[lane].any() { score } else { i32::MIN };
                promises[lane] = frame.promise([position, &after], cells[lane], left);
                ([own[lane], other[lane]], threats[lane]) =
                    (frame.essence(&after), after.other_threats);
            }
            best = scores.into_iter().fold(best, i32::max);
            // A win with the mover's next move would have shown, so the soonest is with the one after.
            if best >= target || (left - 3).max(0) / 2 < target {
                continue;
            }
            for lane in 0..count {
                let (key, is_mirrored) =
                    frame.key([own[lane], other[lane]], left - 1 > self.shared.mirrored_above);
                self.shared.table.prefetch(key);
                let (cell, promise) = (cells[lane], promises[lane]);
                let position = frame.with_threats(position, cell, threats[lane]);
                self.nodes.push(Node { position, key, is_mirrored, cell, promise });
            }
        }
        best
    }
}

/// Whether the score of a node, with `left` empty cells, is at least the `target`. If so, the result is too,
/// and the score is at least the result. If not, the score is at most the result, which is below the target.
/// `None` if the nodes run out.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512dq+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn test<B: Word, const K: usize>(
    search: &mut Search<'_, B, K>,
    place: usize,
    left: i32,
    target: i32,
) -> Option<i32> {
    let (Node { position, key, is_mirrored, .. }, table) =
        (search.nodes[place], search.shared.table);
    let mut entry = table.get(key);
    entry.at_least = entry.at_least.max(-((left - 2).max(0) / 2));
    entry.at_most = entry.at_most.min((left - 1) / 2);
    if entry.at_least >= target {
        return Some(entry.at_least);
    } else if entry.at_most < target {
        return Some(entry.at_most);
    }
    search.meter.tick().then_some(())?;

    let (first, nodes_before) = (search.nodes.len(), search.meter.nodes);
    let plain = match B::HAS_LANES {
        true => search.expand::<8>(&position, left, target),
        false => search.expand::<1>(&position, left, target),
    };
    let (mut best, most) = (plain.max(entry.at_least), (left - 3).max(0) / 2);
    if best >= target || most < target {
        search.nodes.truncate(first);
        return Some(if best >= target { best } else { most });
    }

    // The table may know a child that settles it, and some that are not worth a search.
    let frame = &search.frame;
    let turned = |column: u32| if is_mirrored { frame.cols - 1 - column } else { column };
    let hint = entry.column.map_or(B::ZERO, |column| frame.column(turned(column)));
    let (mut end, mut cut) = (first, None);
    for child in first..search.nodes.len() {
        let (known, node) = (table.get(search.nodes[child].key), &mut search.nodes[child]);
        if -known.at_most >= target {
            (best, cut) = (-known.at_most, Some(node.cell));
            break;
        } else if -known.at_least < target {
            best = best.max(-known.at_least);
        } else {
            node.promise += if (node.cell & hint).any() { 400 } else { 0 };
            if end != child {
                search.nodes[end] = search.nodes[child];
            }
            end += 1;
        }
    }

    for done in 0..end - first {
        if cut.is_some() {
            break;
        }
        // After the first child, those on which another thread is at work can wait.
        let is_taken =
            |child| done > 0 && search.crowd(child, left).is_some_and(|it| it.load(Relaxed) > 0);
        let urgency = |child: usize| {
            let promise =
                i64::from(search.nodes[child].promise) - if is_taken(child) { 1 << 20 } else { 0 };
            promise << 8 | (child - first) as i64
        };
        let child = first + ((first..end).map(urgency).max()? & 255) as usize;
        let crowd = search.crowd(child, left);
        crowd.map(|it| it.fetch_add(1, Relaxed));
        let score = test(search, child, left - 1, 1 - target);
        crowd.map(|it| it.fetch_sub(1, Relaxed));
        search.nodes[child].promise = i32::MIN;
        best = best.max(-score?);
        cut = (best >= target).then_some(search.nodes[child].cell);
    }
    search.nodes.truncate(first);

    match cut.map(|cell| search.frame.column_of(cell)) {
        Some(column) => {
            entry.at_least = best;
            entry.column = Some(if is_mirrored { search.frame.cols - 1 - column } else { column });
        }
        None => entry.at_most = best,
    }
    entry.work =
        entry.work.max((search.meter.nodes - nodes_before + 1).ilog2().div_ceil(2).min(15));
    table.put(key, entry);
    Some(best)
}
