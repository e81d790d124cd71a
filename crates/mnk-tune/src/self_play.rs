//! The games that the engine's network learns from.

use mnk::{
    Game, Limits, Rules,
    solve::{Options, Value, solve},
    training::{Model, Sight, Thinker, is_decisive},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;

use crate::{
    games::{Playing, opening},
    played::Played,
};

/// A search must judge poor moves too, so this share of the moves is one of the policy's first few.
const RANDOM_SHARE: f64 = 0.04;
const FIRST_FEW: usize = 10;

/// The score of a move that the solver has proved to win.
const PROVED: i16 = 29_000;

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// Each seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many games to play
    #[arg(long, default_value_t = 1000)]
    count: u32,
    /// The nodes for each move
    #[arg(long, default_value_t = 500)]
    nodes: u64,
    /// The solver's nodes for each move that may have won before the search saw it
    #[arg(long, default_value_t = 300)]
    solver_nodes: u64,
}

/// The games, a line each.
pub(crate) fn play(model: &Model, games: &[Rules], plan: &Plan) -> String {
    let line = |number| {
        let seed = 1 << 63 | u64::from(plan.seed) << 32 | u64::from(number);
        let start = opening(model, games, &[(100, 300)], seed);
        let mut playing = play_out(model, start, plan.nodes, seed);
        label_wins(&mut playing, plan.solver_nodes);
        format!("{}\n", playing.played)
    };
    (0..plan.count).into_par_iter().map(line).collect()
}

fn play_out(model: &Model, start: Game, nodes: u64, seed: u64) -> Playing {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let (mut playing, mut thinker) = (Playing::new(start), Thinker::new(model));
    while playing.step(&mut thinker, &Limits::new().nodes(nodes)) {
        if rng.random_bool(RANDOM_SHARE) {
            play_at_random(model, &mut playing, &mut rng);
        }
    }
    playing
}

fn play_at_random(model: &Model, playing: &mut Playing, rng: &mut Xoshiro256PlusPlus) {
    let Playing { game, played } = playing;
    let mut sight = Sight::new(game.rules());
    game.history().iter().for_each(|&cell| sight.play(cell));
    if sight.is_forced() {
        return;
    }
    let (_, policy) = sight.glance(model);
    let mut ranked: Vec<_> = policy.into_iter().zip(sight.moves()).collect();
    ranked.sort_by_key(|&(policy, _)| -policy);
    ranked.truncate(FIRST_FEW);
    let Some((_, chosen)) = ranked.choose(rng) else { return };
    if game.play(chosen.cell).is_ok_and(|status| status.is_over()) {
        game.undo();
    } else if game.history().len() > played.moves.len() {
        played.moves.push((chosen.cell, None));
    }
}

/// Goes back through the winner's moves, for as long as the solver proves that they won.
fn label_wins(playing: &mut Playing, nodes: u64) {
    let Playing { game, played: Played { result, moves, .. } } = playing;
    if *result == 0.5 || nodes == 0 {
        return;
    }
    let options = Options::new().limits(Limits::new().nodes(nodes));
    while game.history().len() > 3 {
        game.undo();
        game.undo();
        let length = game.history().len();
        let [(_, Some(won)), (_, Some(lost))] = &mut moves[length - 1..=length] else { return };
        let is_proved = || {
            let winner = game.to_move().opponent();
            solve(game, &options).is_ok_and(|solution| solution.value == Value::Win(winner))
        };
        if !is_decisive(i32::from(*lost)) && !is_proved() {
            return;
        }
        (*won, *lost) = (PROVED, -PROVED);
    }
}
