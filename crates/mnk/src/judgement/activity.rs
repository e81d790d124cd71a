//! The network at work: each cell's activity, kept up with a field, and the value and policy that
//! follow from it. A move changes only the 33 cells of its lines.

use multiversion::multiversion;

use super::{
    SCORE_UNIT,
    layer::{UNIT_BITS, rectified},
    lines::{LINE_COUNT, LINES},
    nearness::Around,
    network::{BOTH, HIDDEN, Head, INPUTS, LARGEST_ACTIVITY, LINE_BITS, Network, Vector, WIDTH},
    regions::{Place, Regions},
    sums::ByteSums,
};
use crate::{
    Player,
    tactics::{Field, Point},
};

const MOST_CHANGED: usize = 33;

/// The weights of an activity in the policy are `i8`, in a unit of two to this power.
const POLICY_BITS: u32 = 6;

/// A position on the path that was judged.
#[derive(Clone, Copy)]
struct Frame {
    /// The field's [depth](Field::depth).
    depth: usize,
    /// How many vectors are in use.
    used: usize,
    /// The sum of all cells' activity, and of all regions'.
    totals: [[i32; BOTH]; 2],
    hidden: [i16; HIDDEN],
}

/// Where a cell's activity is.
#[derive(Clone, Copy, Default)]
struct Places {
    vector: u32,
    block: Place,
    region: Place,
}

#[derive(Clone)]
pub(super) struct Activity<'a> {
    lines: &'a [Vector; LINE_COUNT],
    /// For each mover.
    heads: [&'a Head; 2],
    /// Every activity that a cell has had on the path, so that undoing copies none. The first is zero.
    vectors: Vec<Vector>,
    /// For each of those, its cell and the place of the vector that the cell had before.
    replaced: Vec<(Point, u32)>,
    places: Vec<Places>,
    regions: Regions,
    /// The last is the latest.
    frames: Vec<Frame>,
}

impl<'a> Activity<'a> {
    pub(super) fn new(network: &'a Network, heads: [usize; 2], field: &Field) -> Activity<'a> {
        let mut activity = Activity {
            lines: network.lines[..].try_into().expect("a vector for each line"),
            heads: heads.map(|head| &network.heads[head]),
            vectors: vec![Vector::ZERO],
            replaced: vec![(Point::NONE, 0)],
            places: vec![Places::default(); field.layout.size],
            regions: Regions::new(field.rules, network.thresholds),
            frames: Vec::new(),
        };
        start(&mut activity, field);
        activity
    }

    #[inline]
    pub(super) fn retreat(&mut self, field: &Field) {
        if self.latest().depth > field.depth() {
            drop_frame(self);
        }
    }

    #[inline]
    pub(super) fn evaluate(&mut self, field: &Field) -> i32 {
        evaluate(self, field)
    }

    #[inline]
    pub(super) fn policy(
        &mut self,
        field: &Field,
        around: Around<'_>,
        moves: &[Point],
        policy: &mut [i32],
    ) {
        rank(self, field, around, moves, policy);
    }

    #[inline(always)]
    fn latest(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    #[inline(always)]
    fn make_room(&mut self, length: usize) {
        if self.vectors.len() < length {
            self.vectors.resize(length, Vector::ZERO);
            self.replaced.resize(length, (Point::NONE, 0));
        }
    }

    /// Takes a stone's cell out of the frame, and renews the cells around it.
    #[inline(always)]
    fn take_in(&mut self, frame: &mut Frame, field: &Field, stone: Point) {
        self.make_room(frame.used + MOST_CHANGED);
        let (lines, numbers) = (self.lines, &*LINES.numbers);
        let (old, new) = self.vectors.split_at_mut(frame.used);
        let new = &mut new[..MOST_CHANGED];
        let replaced = &mut self.replaced[frame.used..][..MOST_CHANGED];
        let (places, regions) = (&mut self.places[..], &mut self.regions);

        let Places { vector, block, .. } = places[stone.index()];
        let regions_before = regions.sum_around(block);
        let (mut cells_before, mut cells) = (ByteSums::ZERO, ByteSums::ZERO);
        cells_before.add(&old[vector as usize].0);
        regions.replace(block, &old[vector as usize].0, &[0; BOTH]);
        places[stone.index()].vector = 0;
        replaced[0] = (stone, vector);

        let mut count = 1;
        for point in field.empty_around(stone) {
            let place = &mut places[point.index()];
            let before = old[place.vector as usize].0;
            let now = of_cell(lines, numbers, field, point);
            cells_before.add(&before);
            cells.add(&now);
            regions.replace(place.block, &before, &now);
            new[count].0 = now;
            replaced[count] = (point, place.vector);
            place.vector = (frame.used + count) as u32;
            count += 1;
        }
        frame.used += count;
        cells.replace(&cells_before, &mut frame.totals[0]);
        regions.sum_around(block).replace(&regions_before, &mut frame.totals[1]);
    }

    #[inline(always)]
    fn catch_up(&mut self, field: &Field) {
        if self.latest().depth != field.depth() {
            catch_up(self, field);
        }
    }

    #[inline(always)]
    fn push(&mut self, mut frame: Frame, field: &Field) {
        let head = self.heads[field.to_move.index()];
        let inputs = movers_first(&rectified(bytemuck::cast_ref(&frame.totals)), field.to_move);
        let bias = &head.first_bias[field.situation() as usize];
        frame.hidden = rectified(&head.first.apply(&inputs, bias));
        frame.depth = field.depth();
        self.frames.push(frame);
    }
}

/// Turns X's view and O's into the mover's and the other player's, or back.
#[inline(always)]
fn movers_first<T: Copy>(views: &[T; INPUTS], mover: Player) -> [T; INPUTS] {
    let mut turned = *views;
    for (place, view) in turned.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        *view = views.as_chunks().0[place ^ mover.index()];
    }
    turned
}

/// The activity of an empty cell.
#[inline(always)]
fn of_cell(
    lines: &[Vector; LINE_COUNT],
    numbers: &[u16; 1 << 16],
    field: &Field,
    point: Point,
) -> [u8; BOTH] {
    let keys = field.line_keys(point);
    let line = |direction: usize| {
        let number = usize::from(numbers[usize::from(keys[direction])]);
        // SAFETY: every key's number is below `LINE_COUNT`, as a test shows.
        unsafe { &lines.get_unchecked(number).0 }
    };
    let (a, b, c, d) = (line(0), line(1), line(2), line(3));
    let mut activity = [0; BOTH];
    for at in 0..BOTH {
        let sum = (a[at].wrapping_add(b[at]) as i8).saturating_add(c[at].wrapping_add(d[at]) as i8);
        activity[at] = sum.clamp(0, LARGEST_ACTIVITY) as u8;
    }
    activity
}

#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn start(activity: &mut Activity<'_>, field: &Field) {
    let mut totals = [[0; BOTH]; 2];
    let mut count = |kind: usize, vector: &[u8; BOTH]| {
        for at in 0..BOTH {
            totals[kind][at] += i32::from(vector[at]);
        }
    };
    for point in field.layout.points(field.rules) {
        let [block, region] = activity.regions.places_of(field.layout.cell(point));
        let mut places = Places { vector: 0, block, region };
        let vector = of_cell(activity.lines, &LINES.numbers, field, point);
        if field.is_empty(point) && vector != [0; BOTH] {
            count(0, &vector);
            activity.regions.replace(block, &[0; BOTH], &vector);
            places.vector = activity.vectors.len() as u32;
            activity.vectors.push(Vector(vector));
            activity.replaced.push((point, 0));
        }
        activity.places[point.index()] = places;
    }
    for region in activity.regions.all() {
        count(1, &activity.regions.activity(region));
    }
    let used = activity.vectors.len();
    activity.push(Frame { depth: 0, used, totals, hidden: [0; HIDDEN] }, field);
}

#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn drop_frame(activity: &mut Activity<'_>) {
    let Activity { vectors, replaced, places, regions, frames, .. } = activity;
    let [.., before, last] = &frames[..] else { return };
    for &(point, vector) in replaced[before.used..last.used].iter().rev() {
        let place = &mut places[point.index()];
        regions.replace(
            place.block,
            &vectors[place.vector as usize].0,
            &vectors[vector as usize].0,
        );
        place.vector = vector;
    }
    frames.truncate(frames.len() - 1);
}

#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn catch_up(activity: &mut Activity<'_>, field: &Field) {
    let mut frame = *activity.latest();
    for stone in field.moves_since(frame.depth) {
        activity.take_in(&mut frame, field, stone);
    }
    activity.push(frame, field);
}

#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn evaluate(activity: &mut Activity<'_>, field: &Field) -> i32 {
    activity.catch_up(field);
    let head = activity.heads[field.to_move.index()];
    let second = rectified(&head.second.apply(&activity.latest().hidden, &head.second_bias));
    let mut value = 0_i32;
    for (&input, &weight) in second.iter().zip(&head.value) {
        value = value.wrapping_add(i32::from(input) * i32::from(weight));
    }
    in_score_units(value >> UNIT_BITS)
}

#[multiversion(targets("x86_64+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn rank(
    activity: &mut Activity<'_>,
    field: &Field,
    around: Around<'_>,
    moves: &[Point],
    policy: &mut [i32],
) {
    activity.catch_up(field);
    let (mover, situation) = (field.to_move, field.situation() as usize);
    let head = activity.heads[mover.index()];
    let sums = head.policy.apply(&activity.latest().hidden, &head.policy_bias[situation]);
    let mut weights = [0_i8; INPUTS];
    for at in 0..INPUTS {
        const DROPPED: u32 = UNIT_BITS - POLICY_BITS;
        weights[at] = ((sums[at] + (1 << (DROPPED - 1))) >> DROPPED).clamp(-127, 127) as i8;
    }
    let weights = movers_first(&weights, mover);

    let (threats, nearness) = (&head.threats[situation], &head.nearness[situation]);
    let (vectors, places) = (&activity.vectors[..], &activity.places[..]);
    for (&point, policy) in moves.iter().zip(policy) {
        let place = places[point.index()];
        let inputs = [vectors[place.vector as usize].0, activity.regions.activity(place.region)];
        let mut sum = 0;
        for (&input, &weight) in inputs.as_flattened().iter().zip(&weights) {
            sum += i32::from(input) * i32::from(weight);
        }
        let own = field.threat(point, mover) as usize;
        let other = field.threat(point, mover.opponent()) as usize;
        let of_activity = sum >> (LINE_BITS + POLICY_BITS - UNIT_BITS);
        let of_threats = i32::from(threats[own][other]);
        *policy = in_score_units(of_activity + of_threats + around.weigh(field, point, nearness));
    }
}

#[inline(always)]
fn in_score_units(number: i32) -> i32 {
    (number * SCORE_UNIT as i32) >> UNIT_BITS
}
