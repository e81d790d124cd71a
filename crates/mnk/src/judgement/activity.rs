//! The network at work: each cell's activity, kept up with a field, and the value and policy that
//! follow from it. A move changes only the 33 cells of its lines.
//!
//! The floats are added in a fixed order, so every machine gets the same numbers.

use std::array::from_fn;

use multiversion::multiversion;

use super::{
    SCORE_UNIT,
    lines::LINES,
    network::{LINE_UNIT, Network, POOLING, Row, Vector, WIDTH, head},
};
use crate::tactics::{Field, Point};

const BOTH: usize = 2 * WIDTH;

#[derive(Clone, Copy)]
struct Frame {
    /// The field's [depth](Field::depth), and the length of `replaced` before this frame.
    depth: usize,
    replaced: usize,
    total: [i32; BOTH],
}

#[derive(Clone)]
pub(super) struct Activity<'a> {
    network: &'a Network,
    /// For each mover.
    heads: [usize; 2],
    cells: Vec<Vector>,
    /// What later frames have overwritten, in order.
    replaced: Vec<(Point, [i8; BOTH])>,
    /// One for each position on the path that was judged. The last is the latest.
    frames: Vec<Frame>,
}

impl<'a> Activity<'a> {
    pub(super) fn new(network: &'a Network, heads: [usize; 2], field: &Field) -> Activity<'a> {
        let cells = vec![Vector([0; BOTH]); field.layout.size];
        let mut activity =
            Activity { network, heads, cells, replaced: Vec::new(), frames: Vec::new() };
        let mut total = [0; BOTH];
        for point in field.layout.points(field.rules) {
            let now = of_cell(&network.lines, &LINES.numbers, field, point);
            total = from_fn(|at| total[at] + i32::from(now[at]));
            activity.cells[point.index()] = Vector(now);
        }
        activity.frames.push(Frame { depth: field.depth(), replaced: 0, total });
        activity
    }

    #[inline]
    pub(super) fn retreat(&mut self, field: &Field) {
        if let Some(frame) = self.frames.pop_if(|frame| frame.depth > field.depth()) {
            restore(self, frame.replaced);
        }
    }

    #[inline]
    pub(super) fn evaluate(&mut self, field: &Field) -> i32 {
        evaluate(self, field)
    }

    /// Adds the network's part to each move's policy.
    #[inline]
    pub(super) fn add_policy(&mut self, field: &Field, moves: &[Point], policy: &mut [i32]) {
        add_policy(self, field, moves, policy);
    }

    #[inline(always)]
    fn catch_up(&mut self, field: &Field) {
        let Frame { depth, mut total, .. } = self.frames[self.frames.len() - 1];
        if depth == field.depth() {
            return;
        }
        let (replaced, numbers) = (self.replaced.len(), &*LINES.numbers);
        let (lines, cells) = (&self.network.lines[..], &mut self.cells[..]);
        for point in field.moves_since(depth) {
            let (mut changed, mut count) = ([point; 34], 1);
            for step in field.layout.steps() {
                for distance in [-4, -3, -2, -1, 1, 2, 3, 4] {
                    changed[count] = point.moved(distance * step);
                    count += usize::from(field.is_empty(changed[count]));
                }
            }
            let mut gain = [0_i16; BOTH];
            self.replaced
                .extend(changed[..count].iter().map(|&other| (other, cells[other.index()].0)));
            for &other in &changed[..count] {
                let now = of_cell(lines, numbers, field, other);
                let old = std::mem::replace(&mut cells[other.index()].0, now);
                for at in 0..BOTH {
                    gain[at] += i16::from(now[at].wrapping_sub(old[at]));
                }
            }
            for at in 0..BOTH {
                total[at] += i32::from(gain[at]);
            }
        }
        self.frames.push(Frame { depth: field.depth(), replaced, total });
    }

    /// The mover's head, and its hidden layer.
    #[inline(always)]
    fn hidden(&mut self, field: &Field) -> (&'a [Row; head::ROWS], Row) {
        self.catch_up(field);
        let rows = &self.network.heads[self.heads[field.to_move.index()]];
        let views = self.frames[self.frames.len() - 1].total.as_chunks::<WIDTH>().0;
        let [own, other] = [field.to_move, field.to_move.opponent()].map(|it| &views[it.index()]);
        let (mut first, mut second) = ([0.0; WIDTH], [0.0; WIDTH]);
        for channel in 0..WIDTH {
            add_times(&mut first, &rows[head::INPUT + channel], own[channel] as f32);
            add_times(&mut second, &rows[head::INPUT + WIDTH + channel], other[channel] as f32);
        }
        let mut hidden = rows[head::BIAS];
        for unit in 0..WIDTH {
            let input = (first[unit] + second[unit]) * (POOLING / LINE_UNIT);
            hidden[unit] = (hidden[unit] + input).max(0.0);
        }
        (rows, hidden)
    }
}

#[inline(always)]
fn of_cell(lines: &[Vector], numbers: &[u16; 1 << 16], field: &Field, point: Point) -> [i8; BOTH] {
    let mut activity = [0; BOTH];
    if field.is_empty(point) {
        let keys = field.line_keys(point);
        let line = |direction: usize| &lines[usize::from(numbers[usize::from(keys[direction])])].0;
        let (a, b, c, d) = (line(0), line(1), line(2), line(3));
        for at in 0..BOTH {
            activity[at] =
                a[at].wrapping_add(b[at]).saturating_add(c[at].wrapping_add(d[at])).max(0);
        }
    }
    activity
}

#[inline(always)]
pub fn add_times(sum: &mut Row, row: &Row, factor: f32) {
    for at in 0..WIDTH {
        sum[at] += row[at] * factor;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn restore(activity: &mut Activity<'_>, length: usize) {
    for (point, old) in activity.replaced[length..].iter().rev() {
        activity.cells[point.index()].0 = *old;
    }
    activity.replaced.truncate(length);
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn evaluate(activity: &mut Activity<'_>, field: &Field) -> i32 {
    let (rows, hidden) = activity.hidden(field);
    // Whole numbers may be added in any order, and so in vectors.
    let term = |unit: usize| (hidden[unit] * rows[head::VALUE][unit] * SCORE_UNIT * 16.0) as i16;
    (0..WIDTH).map(|unit| i32::from(term(unit))).sum::<i32>() / 16
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn add_policy(activity: &mut Activity<'_>, field: &Field, moves: &[Point], policy: &mut [i32]) {
    const FINE: i32 = 64;
    let (rows, hidden) = activity.hidden(field);
    let mut weights = [0_i16; BOTH];
    for (view, player) in [field.to_move, field.to_move.opponent()].into_iter().enumerate() {
        let mut row = rows[head::POLICY_BIAS + 2 * field.situation() as usize + view];
        for unit in 0..WIDTH {
            add_times(&mut row, &rows[head::POLICY + 2 * unit + view], hidden[unit]);
        }
        for (weight, number) in weights[player.index() * WIDTH..].iter_mut().zip(row) {
            *weight = (number * (SCORE_UNIT / LINE_UNIT * FINE as f32)) as i16;
        }
    }
    for (point, policy) in moves.iter().zip(policy) {
        let (cell, mut sum) = (&activity.cells[point.index()].0, 0);
        for at in 0..BOTH {
            sum += i32::from(cell[at]) * i32::from(weights[at]);
        }
        *policy += sum / FINE;
    }
}
