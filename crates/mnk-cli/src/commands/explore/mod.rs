//! `mnk explore`: what was played here, and how did it go?

mod found;
mod printing;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use anyhow::{Context, Result};
use mnk::{
    Game, Player, Rules,
    explore::{Question, Survey},
    record::{self, Verdict},
};

use crate::{
    Exit,
    destination::Destination,
    input::{Asked, Input, InputArgs, Item},
    output::{self, inert},
    words,
};
use found::Found;
use printing::Format;

/// So many invalid records get a message each.
const MOST_MESSAGES: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How to print the answer
    #[arg(short, long, value_enum, default_value = "text")]
    format: Format,

    /// Count only the games of this player
    #[arg(short, long, value_name = "NAME")]
    player: Option<String>,

    /// Count only those in which the player had this colour
    #[arg(long = "as", value_enum, value_name = "SIDE", requires = "player", ignore_case = true)]
    side: Option<Side>,

    /// Also match the position's stones anywhere else on the board
    #[arg(long)]
    shift: bool,

    /// List the games that reach the position, in place of the moves
    #[arg(long)]
    list: bool,

    /// Write those games to a file, in the format of its extension
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    #[value(alias = "black")]
    X,
    #[value(alias = "white")]
    O,
}

/// What all threads need.
struct Search<'a> {
    args: &'a Args,
    asked: Asked,
    file_format: Option<record::Format>,
}

/// What a run of records gave. Games of other rules are no use to each other, so each kind is kept apart.
#[derive(Default)]
struct Part {
    kinds: Vec<Kind>,
    messages: Vec<String>,
}

struct Kind {
    rules: Rules,
    games: usize,
    /// `None` if the call names other rules, and an error if the position does not fit these.
    found: Option<Result<Found>>,
}

/// The parts so far. The first game that the call admits decides which kind counts.
#[derive(Default)]
struct Total {
    counted: Option<(Rules, Found)>,
    left_out: BTreeMap<String, usize>,
    invalid: usize,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (input, asked) = Input::collection("explore", &args.input)?;
    let file_format = args.output.as_deref().map(|path| {
        input.protect(path)?;
        record::Format::from_path(path).with_context(|| {
            format!("the name {} suggests no format; try .sgf or .jsonl", path.display())
        })
    });
    let search = Search { args, asked, file_format: file_format.transpose()? };
    let mut file = args.output.as_deref().map(|path| Destination::open(Some(path))).transpose()?;
    if let Some((file, format)) = file.as_mut().zip(search.file_format) {
        file.write(format.header().as_bytes())?;
    }
    let mut print = output::results(args.format == Format::Text);
    print(args.format.header(args.list).as_bytes())?;

    let mut total = Total::default();
    let read = input.for_each_parallel(
        |item, part| search.take(item, part),
        |part| {
            total.merge(part)?;
            let Some((_, found)) = &mut total.counted else { return Ok(()) };
            print(&std::mem::take(&mut found.listed))?;
            let written = std::mem::take(&mut found.written);
            file.as_mut().map_or(Ok(()), |file| file.write(written.as_bytes()))
        },
    )?;

    let mut exit = read.max(if total.invalid > 0 { Exit::Invalid } else { Exit::Handled });
    if total.invalid > 0 {
        let records = words::counted(total.invalid, "invalid record");
        output::message(&format!("note: left out {records}; `mnk judge` lists them"));
    }
    for (kind, count) in &total.left_out {
        let games = words::counted(*count, "game");
        output::message(&format!("note: left out {games} of {kind}; --game and --rule choose"));
    }
    let (rules, found) = match (total.counted, search.asked.named_rules()) {
        (Some(counted), _) => counted,
        (None, Some(rules)) => (rules, search.begin(rules)?),
        (None, None) => anyhow::bail!("there is no game to explore"),
    };
    let Found { survey, like_names, dropped, unwritten, refusal, .. } = found;
    let exploration = survey.finish();
    if let (Some(name), Some(like)) = (&args.player, like_names) {
        output::message(&printing::no_such_player(name, &like));
    }
    if !args.list {
        print(args.format.answer(rules, &exploration).as_bytes())?;
    }
    if let Some(cause) = refusal {
        let games = words::counted(unwritten as usize, "game");
        output::message(&format!("note: the file's format cannot hold {games}: {}", inert(&cause)));
        exit = exit.max(Exit::Invalid);
    }
    let written = exploration.results.games - unwritten;
    if search.file_format == Some(record::Format::Psq) && written > 1 {
        output::message("note: other programs read one game from a PSQ file");
    }
    match file {
        Some(file) => finish_file(file, written, &dropped, exit),
        None => Ok(exit),
    }
}

/// An older file stays if there is no game to write, or if some input could not be read.
fn finish_file(
    file: Destination,
    games: u64,
    dropped: &BTreeSet<String>,
    exit: Exit,
) -> Result<Exit> {
    for what in dropped {
        output::message(&format!("note: dropped {}", inert(what)));
    }
    if games == 0 {
        output::message("note: there is no game to write");
    } else if file.finish_if(exit < Exit::Failed)? {
        output::message(&format!("note: wrote {}", words::counted(games as usize, "game")));
    }
    Ok(exit)
}

impl Search<'_> {
    fn question(&self, game: &Game) -> Question {
        let side = self.args.side.map(|side| match side {
            Side::X => Player::One,
            Side::O => Player::Two,
        });
        Question::new(game).player(self.args.player.as_deref()).side(side).shift(self.args.shift)
    }

    fn begin(&self, rules: Rules) -> Result<Found> {
        Ok(Found::new(Survey::new(self.question(&self.asked.position(rules)?))))
    }

    fn take(&self, Item { source, record }: Item<'_>, part: &mut Part) {
        let verdict = Verdict::new(record);
        let (record, game) = match (verdict.record(), verdict.game()) {
            (Some(record), Ok(game)) => (record, game),
            (_, Err(error)) => return part.messages.push(source.invalid(error)),
            (None, Ok(_)) => return,
        };
        let rules = game.rules();
        let place = part.kinds.iter().position(|kind| kind.rules == rules).unwrap_or_else(|| {
            let found = self.asked.admits(rules).then(|| self.begin(rules));
            part.kinds.push(Kind { rules, games: 0, found });
            part.kinds.len() - 1
        });
        let kind = &mut part.kinds[place];
        kind.games += 1;
        let Some(Ok(found)) = &mut kind.found else { return };
        if let Some(name) = &self.args.player {
            found.look_for(name, record);
        }
        if found.survey.add(record, game) {
            if self.args.list {
                self.args.format.list(source, &verdict, &mut found.listed);
            }
            if let Some(format) = self.file_format {
                found.write(record, format);
            }
        }
    }
}

impl Total {
    fn merge(&mut self, part: Part) -> Result<()> {
        for message in part.messages {
            if self.invalid < MOST_MESSAGES {
                output::message(message.trim_end());
            }
            self.invalid += 1;
        }
        for Kind { rules, games, found } in part.kinds {
            match (&mut self.counted, found) {
                (None, Some(found)) => self.counted = Some((rules, found?)),
                (Some((counted, sum)), Some(found)) if *counted == rules => sum.merge(found?),
                _ => {
                    let kind = format!("{rules} under the {} rule", rules.rule());
                    *self.left_out.entry(kind).or_default() += games;
                }
            }
        }
        Ok(())
    }
}
