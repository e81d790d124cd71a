//! The input that every command shares: files, folders, standard input and inline text.

mod args;
mod asked;
mod guess;
mod jobs;
pub(crate) mod ordered;
mod ply;

use std::{
    collections::BTreeSet,
    fmt, fs,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use mnk::{
    Error, Game,
    record::{self, Options, Record},
};
use same_file::Handle;

pub(crate) use args::{GameArgs, InputArgs, parse, wrong_call};
pub(crate) use asked::Asked;
pub(crate) use guess::is_bracketed;
use jobs::Job;
pub(crate) use ply::PlyArg;

use crate::{Exit, output, words};

/// One record, and where it came from.
pub(crate) struct Item<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) record: Result<Record, Error>,
}

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) name: &'a str,
    /// The line on which the record begins; none for inline text.
    line: Option<usize>,
    /// Whether its file holds other records.
    one_of_many: bool,
    /// Whether it is the only record of the whole run.
    pub(crate) is_alone: bool,
}

impl Source<'_> {
    /// The line of text that says why this record is invalid.
    pub(crate) fn invalid(&self, error: &Error) -> String {
        format!("{}: Invalid: {}\n", self.of_error(error), words::fault(error))
    }

    /// The place of an error, fit for a terminal.
    pub(crate) fn of_error(&self, error: &Error) -> String {
        let line = self.line.map(|line| format!(":{}", error.line().unwrap_or(line)));
        output::inert(self.name).into_owned() + &line.unwrap_or_default()
    }
}

/// The path, then `:line` where the file holds several records.
impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line.filter(|_| self.one_of_many) {
            Some(line) => write!(f, "{}:{line}", self.name),
            None => f.write_str(self.name),
        }
    }
}

/// What a command reads when it is given nothing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fallback {
    Stdin,
    EmptyBoard,
    /// Standard input, unless it is a terminal.
    Either,
}

/// Checked input arguments, with folders turned into their files.
pub(crate) struct Input {
    inline: Option<(&'static str, Result<Record, Error>)>,
    /// The strategies of a proof, which stand in for its file.
    strategies: Vec<Record>,
    /// `-` is standard input.
    files: Vec<PathBuf>,
    options: Options,
    has_one_source: bool,
    /// Whether results are printed as the records are read, which on a terminal is progress enough.
    prints_at_once: bool,
    /// `Failed` if part of a folder could not be listed.
    exit: Exit,
}

impl Input {
    /// The input of `mnk COMMAND`.
    pub(crate) fn new(command: &str, args: &InputArgs, fallback: Fallback) -> Result<Input> {
        Input::with(command, args, fallback, None)
    }

    /// Input that is about this game, and is its position if nothing is given.
    pub(crate) fn about(command: &str, args: &InputArgs, game: &Game) -> Result<Input> {
        Input::with(command, args, Fallback::EmptyBoard, Some(game))
    }

    fn with(
        command: &str,
        args: &InputArgs,
        fallback: Fallback,
        usual: Option<&Game>,
    ) -> Result<Input> {
        let guess::Sorted { paths, game, words } =
            guess::sort(&args.inputs, args.game.game, command)?;
        let mut input = Input::empty(args.options(game, usual.map(Game::rules))?);
        if args.board.is_some() || args.moves.is_some() {
            let name = if args.board.is_some() { "--board" } else { "--moves" };
            let record =
                Record::from_parts(args.board.as_deref(), args.moves.as_deref(), &input.options);
            input.inline = Some((name, record));
        } else if paths.is_empty() && words.is_empty() {
            input.fall_back(command, fallback, usual)?;
        }
        if !words.is_empty() {
            input.add_words(command, &words.join(" "));
        }
        input.add_paths(paths);
        Ok(input)
    }

    /// Input whose files are a collection, and whose position is what is asked about it.
    pub(crate) fn collection(command: &str, args: &InputArgs) -> Result<(Input, Asked)> {
        let guess::Sorted { mut paths, game, words } =
            guess::sort(&args.inputs, args.game.game, command)?;
        if paths.is_empty() {
            let example = format!("try `mnk {command} games/ --moves 'h8 i9'`");
            ensure!(words.is_empty(), "there is no file or folder {}; {example}", words.join(" "));
            ensure!(!io::stdin().is_terminal(), "no games are named; {example}");
            paths.push("-".into());
        }
        let mut input = Input { prints_at_once: false, ..Input::empty(args.options(game, None)?) };
        input.add_paths(paths);
        let asked = Asked::new(args, game, &words, &input.options)?;
        Ok((input, asked))
    }

    fn empty(options: Options) -> Input {
        Input {
            inline: None,
            strategies: Vec::new(),
            files: Vec::new(),
            options,
            has_one_source: true,
            prints_at_once: true,
            exit: Exit::Handled,
        }
    }

    fn add_paths(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            if path.is_dir() {
                self.add_folder(&path);
            } else {
                self.files.push(path);
            }
        }
        self.has_one_source &= self.count_sources() == 1;
    }

    fn fall_back(&mut self, command: &str, fallback: Fallback, usual: Option<&Game>) -> Result<()> {
        match (usual, fallback, io::stdin().is_terminal()) {
            (Some(game), ..) => {
                self.inline = Some(("the proof's position", Ok(Record::from(game))))
            }
            (_, Fallback::EmptyBoard, _) | (_, Fallback::Either, true) => {
                let record = Record::empty(&self.options).map_err(args::wrong_call)?;
                self.inline = Some(("empty board", Ok(record)));
            }
            (_, _, false) => self.files.push("-".into()),
            (_, _, true) => {
                bail!("no input; name a file or a folder, or try `mnk {command} 'a3 a2 b3 b2 c3'`")
            }
        }
        Ok(())
    }

    /// Takes the arguments that are no files as a position.
    fn add_words(&mut self, command: &str, text: &str) {
        match guess::position(text, &self.options) {
            Some(record) if self.inline.is_none() => self.inline = Some(("argument", record)),
            Some(_) => self.fail(&format!(
                "two positions are given; for moves from a board, try \
                 `mnk {command} --board 'X../.../...' --moves 'b2 c1'`"
            )),
            None => self.fail(&format!(
                "cannot read {text}: there is no such file, and it is no game or position; {}",
                guess::fault(text, &self.options).unwrap_or_else(|| guess::advice(text, command))
            )),
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let (before, (files, errors)) = (self.files.len(), mnk_files::game_files(folder));
        errors.iter().for_each(|error| self.fail(&error.to_string()));
        self.files.extend(files);
        self.has_one_source = false;
        if self.files.len() == before {
            self.fail(&format!(
                "{} holds no game files (.json, .jsonl, .sgf, .psq, .csv, .txt, ...)",
                folder.display()
            ));
        }
    }

    fn fail(&mut self, message: &str) {
        output::message(&format!("error: {}", output::inert(message)));
        self.exit = Exit::Failed;
    }

    /// Whether the file at `path` is among those that will be read.
    pub(crate) fn includes(&self, path: &Path) -> bool {
        // Opening a pipe to compare it would block.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let input = |file: &PathBuf| {
            if file.as_os_str() == "-" { Handle::stdin().ok() } else { open(file) }
        };
        open(path)
            .is_some_and(|target| self.files.iter().filter_map(input).any(|input| input == target))
    }

    /// If the only input is the file of a proof, its strategies become the records, to this depth.
    pub(crate) fn take_proof(&mut self, depth: usize) -> Result<bool> {
        let ([path], None) = (&self.files[..], &self.inline) else { return Ok(false) };
        if !path.is_file() || !is_proof(path) {
            return Ok(false);
        }
        let proof = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        self.strategies = mnk::outline::strategies(&proof, depth)
            .map_err(|cause| anyhow!("cannot convert {}: {cause}", path.display()))?;
        Ok(true)
    }

    /// How many files and inline positions will be read.
    pub(crate) fn count_sources(&self) -> usize {
        self.files.len() + usize::from(self.inline.is_some())
    }

    /// What the file at `path` holds besides its records, and would lose if they were written back.
    pub(crate) fn passed_over(&self, path: &Path) -> io::Result<BTreeSet<String>> {
        Ok(record::passed_over(&fs::read(path)?, &self.options))
    }

    /// Refuses an output that is also an input.
    pub(crate) fn protect(&self, path: &Path) -> Result<()> {
        ensure!(!self.includes(path), "{} is an input, so it was not overwritten", path.display());
        Ok(())
    }

    /// Hands over each record in order, on this thread.
    pub(crate) fn for_each(&self, mut take: impl FnMut(Item<'_>) -> Result<()>) -> Result<Exit> {
        let mut exit = self.exit;
        if !self.strategies.is_empty() {
            let name = &self.files[0].to_string_lossy();
            let source = Source { name, line: None, one_of_many: false, is_alone: false };
            let mut records = self.strategies.iter().cloned();
            return records.try_for_each(|it| take(Item { source, record: Ok(it) })).map(|()| exit);
        }
        for job in jobs::all(self) {
            let mut result = Ok(());
            let report = job.run(self, &mut |item| {
                if result.is_ok() {
                    result = take(item);
                }
            });
            result?;
            exit = exit.max(report.print());
        }
        Ok(exit)
    }

    /// Works on the records with all cores. `work` adds a record to a part of the output, and
    /// `emit` gets the parts in input order.
    pub(crate) fn for_each_parallel<Part: Default + Send>(
        &self,
        work: impl Fn(Item<'_>, &mut Part) + Sync,
        mut emit: impl FnMut(Part) -> Result<()>,
    ) -> Result<Exit> {
        let run = |job: Job<'_>| {
            let mut part = Part::default();
            let report = job.run(self, &mut |item| work(item, &mut part));
            (part, report)
        };
        let (started, mut exit, mut records) = (Instant::now(), self.exit, 0);
        let mut progress = ProgressBar::hidden();
        let result = ordered::map(jobs::all(self), run, |(part, report)| {
            records += report.records;
            if progress.is_hidden()
                && started.elapsed() > Duration::from_millis(500)
                && !(self.prints_at_once && io::stdout().is_terminal())
            {
                let style =
                    ProgressStyle::with_template("{spinner} {human_pos} records, {elapsed}");
                progress =
                    ProgressBar::no_length().with_style(style.context("bad progress template")?);
            }
            progress.set_position(records);
            progress.suspend(|| {
                exit = exit.max(report.print());
                emit(part)
            })
        });
        progress.finish_and_clear();
        result.map(|()| exit)
    }
}

/// Whether a file begins as a proof does.
pub(crate) fn is_proof(path: &Path) -> bool {
    let mut head = [0; 10];
    let read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut head));
    read.is_ok() && head == *b"mnk-proof "
}
