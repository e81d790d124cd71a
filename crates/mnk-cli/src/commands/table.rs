//! `mnk table`: the values of empty boards over a range of sizes.

use std::{collections::BTreeMap, io::Write, ops::RangeInclusive, time::Duration};

use anyhow::{Context, Result, ensure};
use mnk::{
    Game, Rule, Rules,
    solve::{Options, Solution, Value},
};

use crate::{
    Exit,
    answers::{self, Format},
    input, interrupt, output,
    searching::{self, LimitArgs},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The numbers of rows
    #[arg(short = 'm', long, value_name = "A-B", default_value = "3-6", value_parser = range)]
    rows: RangeInclusive<usize>,

    /// The numbers of columns
    #[arg(short = 'n', long, alias = "columns", value_name = "A-B", default_value = "3-8", value_parser = range)]
    cols: RangeInclusive<usize>,

    /// The lengths that win
    #[arg(short, long, value_name = "A-B", default_value = "3-5", value_parser = range)]
    k: RangeInclusive<usize>,

    /// free, exact, renju, caro, caro-exact or gravity
    #[arg(short, long, default_value_t, value_parser = input::parse::<Rule>)]
    rule: Rule,

    /// How to print the results
    #[arg(short, long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    limits: LimitArgs,
}

fn range(text: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let range = first
        .parse()
        .ok()
        .zip(last.trim_start_matches('=').parse().ok())
        .map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty() && *range.start() >= 1 && *range.end() <= 32)
        .context("give a number or a range from 1 to 32, such as 3-6")
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let game = |rows, cols, k| {
        Rules::new(rows, cols, k).and_then(|rules| rules.with_rule(args.rule)).ok().map(Game::new)
    };
    let lengths: Vec<_> =
        args.k.clone().filter(|&k| game(*args.rows.end(), *args.cols.end(), k).is_some()).collect();
    ensure!(!lengths.is_empty(), "these sizes make no game under the {} rule", args.rule);
    let options = Options::new().limits(args.limits.limits(Some(Duration::from_secs(1))));
    let (mut out, is_text) = (output::stdout(), args.format == Format::Text);
    if args.format == Format::Csv {
        out.write_all(answers::header::<Solution>().as_bytes())?;
    }
    for k in lengths {
        let (mut values, mut grid) = (BTreeMap::new(), format!("K = {k}\nM\\N"));
        args.cols.clone().for_each(|cols| grid += &format!("{cols:>3}"));
        for rows in args.rows.clone() {
            grid += &format!("\n{rows:>3}");
            for cols in args.cols.clone() {
                // The grid needs only the value, which a board shares with its transpose unless stones fall.
                let mut value = values
                    .get(&(cols, rows))
                    .copied()
                    .filter(|_| is_text && args.rule != Rule::Gravity);
                if let Some(game) =
                    game(rows, cols, k).filter(|_| value.is_none() && interrupt::check().is_ok())
                {
                    let solution = searching::solve(&game, &options, None)??;
                    value = Some(*values.entry((rows, cols)).or_insert(solution.value));
                    if !is_text {
                        out.write_all(
                            answers::row(
                                args.format,
                                "empty board",
                                Some(game.rules()),
                                Ok((&game, &solution)),
                            )?
                            .as_bytes(),
                        )?;
                    }
                }
                grid += &format!("{:>3}", value.map_or(" ".to_owned(), symbol));
            }
            grid.truncate(grid.trim_end().len());
        }
        if is_text {
            writeln!(out, "{grid}\n")?;
        }
        interrupt::check()?;
    }
    if is_text {
        writeln!(
            out,
            "Under the {} rule: X and O win, = is a draw, ? is unknown within the limits.",
            args.rule
        )?;
    }
    Ok(Exit::Handled)
}

fn symbol(value: Value) -> String {
    value.winner().map_or_else(
        || if value == Value::Draw { "=" } else { "?" }.to_owned(),
        |winner| winner.to_string(),
    )
}
