//! Which puzzles are wanted, and the worksheet that prints them.

use std::path::PathBuf;

use mnk::{
    Limits,
    draw::colour_name,
    review::{Puzzle, Review, WinKind},
};

use crate::{html, words};

#[derive(clap::Args)]
pub(super) struct PuzzleArgs {
    /// Write each missed forced win as a puzzle: to a .sgf or .json file, or as a .html worksheet
    #[arg(long = "puzzles", id = "puzzles", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,

    /// Only puzzles of these kinds
    #[arg(long, requires = "puzzles", value_delimiter = ',', value_parser = ["fours", "threats", "quiet"])]
    kind: Vec<String>,

    /// Only puzzles of these difficulties
    #[arg(long, requires = "puzzles", value_delimiter = ',', value_parser = ["easy", "medium", "hard"])]
    difficulty: Vec<String>,
}

impl PuzzleArgs {
    /// Those of a game that are wanted. Each gets the library's usual work, whatever the review's limits were.
    pub(super) fn of(&self, review: &Review, limits: &Limits) -> Vec<Puzzle> {
        if self.file.is_none() {
            return Vec::new();
        }
        let allows = |names: &[String], name| names.is_empty() || names.iter().any(|it| it == name);
        let mut puzzles =
            review.puzzles_with_limits(&limits.clone().time(None).nodes(None).threads(1));
        puzzles.retain(|it| {
            allows(&self.kind, it.kind.as_str()) && allows(&self.difficulty, it.difficulty.as_str())
        });
        puzzles
    }
}

/// Six puzzles fill a page of A4 or US Letter.
const STYLE: &str = "\
@page { margin: 12mm }
body { max-width: 186mm; margin: 0 auto; font: 10.5pt system-ui, sans-serif; print-color-adjust: exact }
figure { display: inline-block; width: 49%; height: 83mm; margin: 0; text-align: center; vertical-align: top }
svg { width: 100%; height: 71mm }
svg > rect:first-of-type { fill: #fff }
svg > g > text { font-size: 20px; fill: #000 }
p { margin: 0.2em 0 }
section { break-before: page }
li { margin: 0.6em 0; break-inside: avoid; overflow-wrap: anywhere }
li p + p { color: #555 }
";

/// A page of puzzles, which keeps their answers for its end.
#[derive(Default)]
pub(super) struct Worksheet {
    answers: Vec<String>,
}

impl Worksheet {
    /// The text that shows one more.
    pub(super) fn add(&mut self, puzzle: &Puzzle) -> String {
        let start =
            if self.answers.is_empty() { html::start("Puzzles", STYLE) } else { String::new() };
        self.answers.push(answer(puzzle));
        let (number, rules) = (self.answers.len(), puzzle.game.rules());
        let mover = colour_name(rules, puzzle.game.to_move());
        let means = match puzzle.kind {
            WinKind::Fours if rules.k() == 5 => " by fours",
            WinKind::Fours | WinKind::Threats => " by threats",
            _ => "",
        };
        let task = format!("{number}. {mover} to move and win{means}.");
        let terms = format!(
            "{}; {} in a row, {} rule",
            puzzle.difficulty.as_str(),
            rules.k(),
            rules.rule()
        );
        start + &html::figure(&puzzle.game, [task, terms].into_iter())
    }

    pub(super) fn end(&self) -> String {
        let answers = self.answers.concat();
        format!("<section>\n<h2>Answers</h2>\n<ol>\n{answers}</ol>\n</section>\n{}", html::END)
    }
}

fn answer(Puzzle { game, line, first_moves, record, .. }: &Puzzle) -> String {
    let rules = game.rules();
    // The winner's moves are bold.
    let pair = |moves: &[_]| {
        let [own, reply] = [&moves[..1], &moves[1..]].map(|it| words::cell_names(it, rules));
        format!("<b>{own}</b> {reply}")
    };
    let solution = line.chunks(2).map(pair).collect::<Vec<_>>().join(" ");
    let others: Vec<_> = first_moves.iter().copied().filter(|&cell| cell != line[0]).collect();
    let others = match words::cell_names(&others, rules) {
        names if names.is_empty() => names,
        names => format!("Other first moves that win: {names}. "),
    };
    let names = record.tag("black").zip(record.tag("white")).map(|(x, o)| format!("{x} - {o}"));
    let origin = [names.as_deref(), record.tag("event"), record.tag("date")];
    let origin = origin.into_iter().flatten().collect::<Vec<_>>().join(", ");
    format!(
        "<li><p>{}</p><p>{}</p></li>\n",
        solution.trim_end(),
        html::as_text(&(others + &origin))
    )
}
