//! Rates the engine's levels, by a match of each against the one below.

use anyhow::Result;
use mnk::{
    Game, Limits, LiveGame, Opening, Player, Rule, Rules, Step,
    engine::{Engine, Level},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;

/// A longer game is a draw.
const MOST_PLIES: usize = 120;

/// Each game begins with so many random stones, which lie no further from the centre than `REACH`.
const RANDOM_STONES: usize = 2;
const REACH: usize = 2;

#[derive(clap::Args)]
pub(crate) struct Plan {
    /// The openings of each match; each is played with both colours
    #[arg(long, default_value_t = 200)]
    pairs: u64,

    /// The limit for each move
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,

    /// Begin with three stones that the engine finds even, and not with two random ones
    #[arg(long)]
    even: bool,

    /// The level from which the ratings count
    #[arg(long, default_value_t = 1)]
    bottom: u8,

    /// The highest level to rate
    #[arg(long, default_value_t = 10)]
    top: u8,
}

/// Prints each level's share of the points, and its Elo rating above the bottom level.
pub(crate) fn rate(rules: Rules, plan: &Plan) -> Result<()> {
    let limits = Limits::new().nodes(plan.nodes);
    let mut rating = 0.0;
    for number in plan.bottom + 1..=plan.top {
        let [higher, lower] = [Level::new(number)?, Level::new(number - 1)?];
        let pair = |seed| {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            let start = match plan.even {
                true => even_opening(rules, seed, &limits)?,
                false => random_opening(rules, &mut rng)?,
            };
            let first = play(start.clone(), [higher, lower], rng.clone(), &limits)?;
            let second = play(start, [lower, higher], rng, &limits)?;
            Ok((first + 1.0 - second) / 2.0)
        };
        let points: f64 = (0..plan.pairs).into_par_iter().map(pair).sum::<Result<_>>()?;
        let share = points / plan.pairs as f64;
        // A clean sweep has no rating, so it counts as if one game were drawn.
        let one_draw = 0.25 / plan.pairs as f64;
        let rated = share.max(one_draw).min(1.0 - one_draw);
        rating += 400.0 * (rated / (1.0 - rated)).log10();
        println!("{rules}, level {number}: {:.0}% of the points, {rating:.0}", 100.0 * share);
    }
    Ok(())
}

fn even_opening(rules: Rules, seed: u64, limits: &Limits) -> Result<Game> {
    let mut live = LiveGame::new(rules, Opening::Swap)?;
    while live.step() == Step::Place {
        live.act(live.to_act(), Engine::new().seed(seed).act(&live, limits)?)?;
    }
    Ok(live.game().clone())
}

fn random_opening(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Result<Game> {
    let mut game = Game::new(rules);
    for _ in 0..RANDOM_STONES {
        let mut cells = game.legal_moves().to_vec();
        cells.retain(|cell| {
            let from_centre =
                cell.row().abs_diff(rules.rows() / 2).max(cell.col().abs_diff(rules.cols() / 2));
            rules.rule() == Rule::Gravity || from_centre <= REACH
        });
        cells.choose(rng).map(|&cell| game.play(cell)).transpose()?;
    }
    Ok(game)
}

/// X's share of the point.
fn play(
    mut game: Game,
    levels: [Level; 2],
    mut rng: Xoshiro256PlusPlus,
    limits: &Limits,
) -> Result<f64> {
    while !game.status().is_over() && game.history().len() < MOST_PLIES {
        let mut engine = Engine::new().level(levels[game.history().len() % 2]).seed(rng.random());
        game.play(engine.best(&game, limits)?.best)?;
    }
    Ok(game.winner().map_or(0.5, |winner| f64::from(winner == Player::One)))
}
