//! Streams samples to a fit: a line of JSON, the chunks that are held out, and then the others in
//! a new order for each epoch, until the reader goes away.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use mnk::training::{LINES, Model, Sight, head_of, is_decisive, proving_head_of, shape_features};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{
    chunk::{BLOCKS, CELLS, Chunk, Label, MOVES, POSITIONS, Packer, REGIONS},
    files,
    played::{Played, chance},
    proved::Proved,
};

/// The chunks of so many lessons are shuffled together.
const MIXED_LESSONS: usize = 1500;

const MOST_HELD_OUT: usize = 1500;

const TOO_LITTLE: &str = "the files hold too little to learn from";

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// Files of games, or of what searches for wins found out
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Give each cell's shapes, and not its lines
    #[arg(long)]
    of_shapes: bool,
    /// Each seed gives another order
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Positions that are alike, and so stay together.
enum Lesson {
    Game(Played),
    Search(Vec<Proved>),
}

impl Lesson {
    fn size(&self) -> usize {
        match self {
            Lesson::Game(game) => game.moves.iter().filter(|(_, score)| score.is_some()).count(),
            Lesson::Search(positions) => positions.len(),
        }
    }

    fn pack(&self, packer: &mut Packer<'_>) {
        match self {
            Lesson::Game(game) => pack_game(game, packer),
            Lesson::Search(positions) => pack_search(positions, packer),
        }
    }
}

fn pack_game(game: &Played, packer: &mut Packer<'_>) {
    let mut sight = Sight::new(game.rules);
    for (&(cell, score), target) in game.moves.iter().zip(game.targets()) {
        if let Some((score, value)) = score.zip(target) {
            let all_lose = score < 0 && is_decisive(score.into());
            let head = head_of(game.rules.rule(), sight.mover());
            let label = Label { head, value, best: (!all_lose).then_some(cell) };
            packer.add(&sight, game.rules.cols(), &label);
        }
        sight.play(cell);
    }
}

fn pack_search(positions: &[Proved], packer: &mut Packer<'_>) {
    let mut sight = Sight::new(positions[0].rules);
    for Proved { rules, sample } in positions {
        let mut stones = [&*sample.stones[0], &*sample.stones[1]];
        stones.rotate_left(usize::from(sample.mover.number() - 1));
        sight.set_up(stones, sample.mover);
        let head = proving_head_of(rules.rule(), sample.attacker, sample.mover);
        let label = Label { head, value: chance(sample.value), best: sample.best };
        packer.add(&sight, rules.cols(), &label);
    }
}

fn read(paths: &[PathBuf]) -> Result<Vec<Lesson>> {
    let mut lessons = Vec::new();
    for path in paths {
        for (number, line) in (1..).zip(files::text(path)?.lines()) {
            match (Proved::parse(line), lessons.last_mut()) {
                (Some(new), Some(Lesson::Search(last)))
                    if last.len() < POSITIONS && last[0].rules == new.rules =>
                {
                    last.push(new);
                }
                (Some(new), _) => lessons.push(Lesson::Search(vec![new])),
                (None, _) => {
                    let problem =
                        || format!("{}:{number} is nothing to learn from", path.display());
                    lessons.push(Lesson::Game(Played::parse(line).with_context(problem)?));
                }
            }
        }
    }
    Ok(lessons)
}

fn pack(lessons: &[Lesson], mut packer: Packer<'_>) -> Vec<Chunk> {
    lessons.iter().for_each(|lesson| lesson.pack(&mut packer));
    packer.finish()
}

/// The last few lessons are held out, and carry what `witness` thinks of them.
pub(crate) fn stream(plan: &Plan, witness: &Model) -> Result<()> {
    let (features, is_counted) = shape_features();
    let shapes = plan.of_shapes.then_some(features.len() as u16);
    let mut lessons = read(&plan.files)?;
    let held_out = lessons.split_off(lessons.len() - MOST_HELD_OUT.min(lessons.len() / 10));
    let held_out = pack(&held_out, Packer::new(shapes, Some(witness)));
    ensure!(!held_out.is_empty(), TOO_LITTLE);

    let header = serde_json::json!({
        "sizes": [POSITIONS, CELLS, BLOCKS, REGIONS, MOVES],
        "positions": lessons.iter().map(Lesson::size).sum::<usize>(),
        "held_out": held_out.len(),
        "keys": LINES.keys,
        "exchanged": LINES.exchanged,
        "has_stone": LINES.has_stone,
        "features": features,
        "is_counted": is_counted,
    });
    let mut output = io::stdout().lock();
    writeln!(output, "{header}")?;
    output.write_all(bytemuck::cast_slice(&held_out))?;

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
    loop {
        lessons.shuffle(&mut rng);
        let mut written = 0;
        for group in lessons.chunks(MIXED_LESSONS) {
            let chunks = pack(group, Packer::new(shapes, None));
            let mut order: Vec<&Chunk> = chunks.iter().collect();
            order.shuffle(&mut rng);
            order.into_iter().try_for_each(|chunk| output.write_all(bytemuck::bytes_of(chunk)))?;
            written += chunks.len();
        }
        ensure!(written > 0, TOO_LITTLE);
    }
}
