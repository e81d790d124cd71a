//! `mnk best`: what should I play?

use anyhow::Result;
use mnk::{
    Game, Player,
    draw::Text,
    engine::{Choice, Engine, Level},
    solve::Value,
};

use crate::{
    Exit,
    answers::{self, Answer, Format},
    input::{self, Fallback, Input, InputArgs},
    output,
    searching::{self, LimitArgs},
    words::{self, or_blank},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// From 1, which a child can beat, to full strength
    #[arg(short, long, value_name = "1-10", default_value_t, value_parser = input::parse::<Level>)]
    level: Level,

    /// Decides among equal moves, and a low level's mistakes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How to print the results
    #[arg(short, long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (input, limits) =
        (Input::new(&args.input, Fallback::EmptyBoard)?, args.limits.limits(None));
    answers::print_each(&input, args.format, |game, _| {
        // A new engine for each record, so that no result depends on the ones before.
        let mut engine = Engine::new().level(args.level).seed(args.seed);
        Ok(searching::watch("Thinking", |report| {
            engine.best_with_progress(game, &limits, |choice| report(choice.nodes, choice.elapsed))
        }))
    })
}

impl Answer for Choice {
    const COLUMNS: &[&str] =
        &["status", "winner", "best", "line", "plies", "score", "depth", "nodes", "seconds"];

    fn fields(&self, game: &Game) -> Vec<String> {
        vec![
            self.value.as_str().to_owned(),
            or_blank(self.value.winner().map(Player::number)),
            self.best.name(game.rules().rows()),
            words::cell_names(&self.line, game.rules()),
            or_blank(self.plies),
            or_blank(self.score),
            self.depth.to_string(),
            self.nodes.to_string(),
            format!("{:.6}", self.elapsed.as_secs_f64()),
        ]
    }

    fn in_full(&self, game: &Game) -> String {
        let picture = Text::new(game).color(output::has_color()).labels([(self.best, '!')]);
        let line = words::cell_names(&self.line, game.rules());
        format!(
            "{picture}\n\n{}.\nLine: {line}.\n{}",
            self.in_brief(game),
            words::effort(self.nodes, self.elapsed)
        )
    }

    fn in_brief(&self, game: &Game) -> String {
        format!(
            "{} plays {}{}",
            game.to_move(),
            self.best.name(game.rules().rows()),
            or_blank(outlook(self, game).map(|text| format!(": {text}")))
        )
    }
}

/// What is proved or estimated about the position.
pub(super) fn outlook(choice: &Choice, game: &Game) -> Option<String> {
    Some(match (choice.value, choice.score) {
        (Value::Win(winner), _) => format!(
            "{winner} wins{}, proved",
            or_blank(choice.plies.map(|plies| format!(" in {}", words::counted(plies, "move"))))
        ),
        (Value::Draw, _) => "a draw, proved".to_owned(),
        (Value::Unknown, score) => {
            format!("an estimate of {:+} for {} at depth {}", score?, game.to_move(), choice.depth)
        }
    })
}
