//! `mnk solve`: who wins with perfect play?

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mnk::{
    Game, Player,
    draw::Text,
    record,
    solve::{By, Halt, MoveValue, Options, Solution, Value},
};

use crate::{
    Exit,
    answers::{self, Answer, Format},
    destination::Destination,
    input::{self, Fallback, Input, InputArgs, PlyArg},
    output,
    searching::{self, LimitArgs},
    words::{self, or_blank},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Value every legal move
    #[arg(short, long)]
    all: bool,

    /// Find how long the game lasts when the winner hurries and the loser holds out
    #[arg(short, long)]
    shortest: bool,

    /// Look only for a win of the player to move, by these moves
    #[arg(long, value_enum, value_name = "MOVES")]
    by: Option<Moves>,

    /// Look only for a win of the player to move, in at most N moves of both players
    #[arg(long, value_name = "N")]
    within: Option<usize>,

    /// Save the work in this folder, and go on from the work that it holds
    #[arg(long, value_name = "FOLDER")]
    resume: Option<PathBuf>,

    /// Write a proof, for `mnk verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// How to print the results
    #[arg(short, long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    ply: PlyArg,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Moves {
    /// Unbroken fours (VCF)
    Fours,
    /// Fours and threes (VCT)
    Threats,
}

/// What a proof or its parts may take, unless `--memory` says otherwise. The tables grow only as needed.
const PROOF_MEMORY: usize = 3072 << 20;

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let input = Input::new("solve", &args.input, Fallback::EmptyBoard)?;
    if let Some(path) = &args.proof {
        ensure!(
            path.as_os_str() != "-",
            "a proof needs a file, since the result goes to standard output"
        );
        input.protect(path)?;
        ensure!(
            !holds_games(path),
            "{} is no proof, and --proof would overwrite it; give the proof a name of its own",
            path.display()
        );
    }
    // A proof that cannot be written is told of at once, and does not cost the value.
    let mut written = Exit::Handled;
    let mut fail = |error: anyhow::Error| {
        output::error(&error);
        written = Exit::Failed;
    };
    let mut file = args
        .proof
        .as_deref()
        .and_then(|path| Destination::open(Some(path)).map_err(&mut fail).ok());
    let mut limits = args.limits.limits(None);
    if args.limits.memory.is_none() && (file.is_some() || args.resume.is_some()) {
        limits = limits.memory(PROOF_MEMORY);
    }
    let options = Options::new()
        .limits(limits)
        .by(args.by.map(|moves| match moves {
            Moves::Fours => By::Fours,
            Moves::Threats => By::Threats,
        }))
        .within(args.within)
        .all(args.all)
        .shortest(args.shortest)
        .proof(file.is_some());
    let exit = answers::print_each(&input, args.ply, args.format, |game, source| {
        ensure!(
            args.proof.is_none() || source.is_alone,
            "a proof is of one position, but the input has more"
        );
        if game.status().is_over()
            && (args.by.is_some() || args.within.is_some())
            && source.is_alone
        {
            output::message("note: this game is over; --ply chooses an earlier position");
        }
        let solution = searching::solve(game, &options, args.resume.as_deref())?;
        match (file.take(), solution.as_ref().map(|solution| &solution.proof)) {
            (Some(mut file), Ok(Some(proof))) => {
                file.write(proof).and_then(|()| file.finish()).unwrap_or_else(&mut fail)
            }
            (Some(_), _) => output::message("note: no proof was written"),
            (None, _) => {}
        }
        Ok(solution)
    })?;
    Ok(exit.max(written))
}

/// As after `--proof game.sgf`, where the proof's own name was forgotten.
fn holds_games(path: &Path) -> bool {
    let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    has_content && record::Format::from_path(path).is_some() && !input::is_proof(path)
}

impl Answer for Solution {
    const COLUMNS: &[&str] =
        &["status", "winner", "best", "line", "plies", "moves", "halt", "nodes", "seconds"];

    fn fields(&self, game: &Game) -> Vec<String> {
        let rows = game.rules().rows();
        let moves = self
            .moves
            .iter()
            .flatten()
            .map(|entry| format!("{}={}", entry.cell.name(rows), letter(entry, game)));
        vec![
            self.value.as_str().to_owned(),
            or_blank(self.value.winner().map(Player::number)),
            or_blank(self.best.map(|cell| cell.name(rows))),
            words::cell_names(&self.line, game.rules()),
            or_blank(self.plies),
            moves.collect::<Vec<_>>().join(" "),
            or_blank(self.halt.map(Halt::as_str)),
            self.nodes.to_string(),
            format!("{:.6}", self.elapsed.as_secs_f64()),
        ]
    }

    fn in_full(&self, game: &Game) -> String {
        let labels = self.moves.iter().flatten().map(|entry| (entry.cell, letter(entry, game)));
        let mut lines =
            vec![format!("{}\n", Text::new(game).color(output::has_color()).labels(labels))];
        if let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) {
            let unknown = if moves.iter().any(|entry| entry.value == Value::Unknown) {
                ", ? is unknown"
            } else {
                ""
            };
            lines.push(format!("For {}: W wins, D draws, L loses{unknown}.", game.to_move()));
            let length = |entry: &MoveValue| {
                Some(format!(
                    "{} {}{}",
                    entry.cell.name(game.rules().rows()),
                    letter(entry, game),
                    entry.plies?
                ))
            };
            let lengths: Vec<_> = moves
                .iter()
                .filter(|entry| entry.value != Value::Draw)
                .filter_map(length)
                .collect();
            lines.extend(
                (!lengths.is_empty()).then(|| format!("Moves to the end: {}.", lengths.join(", "))),
            );
        }
        lines.push(self.in_brief(game) + ".");
        if !self.line.is_empty() {
            lines.push(format!("Line: {}.", words::cell_names(&self.line, game.rules())));
        }
        lines.push(words::effort(self.nodes, self.elapsed));
        lines.join("\n")
    }

    fn in_brief(&self, game: &Game) -> String {
        if game.status().is_over() {
            return words::standing(game, None);
        }
        let value = match (self.value, self.cannot_win.first()) {
            (Value::Win(winner), _) => {
                let length =
                    self.plies.map(|plies| format!(", in {}", words::counted(plies, "move")));
                let bounds = self.plies_at_least.zip(self.plies_at_most);
                let bounds = bounds.map(|(least, most)| format!(", in {least} to {most} moves"));
                format!("{winner} wins with perfect play{}", or_blank(length.or(bounds)))
            }
            (Value::Draw, _) => "A draw with perfect play".to_owned(),
            (Value::Unknown, _) if self.found.is_some() && self.halt.is_none() => {
                format!("{} has no such win", game.to_move())
            }
            (Value::Unknown, Some(player)) => format!("Unknown, but {player} cannot win"),
            (Value::Unknown, None) => "Unknown".to_owned(),
        };
        let best = self
            .best
            .map(|cell| format!("; {} plays {}", game.to_move(), cell.name(game.rules().rows())));
        let halt = self.halt.map(|halt| match halt {
            Halt::Time => "; the time ran out (--time)",
            Halt::Nodes => "; the nodes ran out (--nodes)",
            Halt::Memory => "; the proof needs more memory (--memory)",
            Halt::Stopped => "; the search was stopped",
            _ => "; the threes are too tangled to tell the fouls",
        });
        [value, or_blank(best), or_blank(halt)].concat()
    }
}

/// A move's value for the player who makes it.
fn letter(entry: &MoveValue, game: &Game) -> char {
    match entry.value {
        Value::Win(winner) if winner == game.to_move() => 'W',
        Value::Win(_) => 'L',
        Value::Draw => 'D',
        Value::Unknown => '?',
    }
}
