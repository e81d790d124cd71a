//! `mnk convert`: records in another format, and the first moves of a proof as a record.

use std::{
    collections::BTreeMap,
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use mnk::record::{Format, Written};

use crate::{
    Exit,
    destination::{Destination, write_whole},
    input::{Fallback, Input, InputArgs, Item, PlyArg},
    output::{self, inert},
    words,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The format to write [default: by the output's extension, else json]
    #[arg(short, long, value_enum, value_name = "FORMAT", alias = "format", short_alias = 'f')]
    to: Option<Target>,

    /// The file to write, or a FOLDER/ for a file per record [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Allow the output file to be one of the inputs
    #[arg(long)]
    force: bool,

    /// For a proof: how many moves of both players to write [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    depth: Option<u16>,

    #[command(flatten)]
    ply: PlyArg,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// JSON Lines, which holds all that a record has
    #[value(alias = "jsonl")]
    Json,
    Sgf,
    Psq,
    Csv,
    /// Move text, such as h8 i9 j10
    Moves,
}

impl Args {
    fn format(&self, is_folder: bool) -> Result<Format> {
        Ok(match (self.to, &self.output) {
            (Some(Target::Json), _) => Format::Json,
            (Some(Target::Sgf), _) => Format::Sgf,
            (Some(Target::Psq), _) => Format::Psq,
            (Some(Target::Csv), _) => Format::Csv,
            (Some(Target::Moves), _) => Format::Moves,
            (None, Some(path)) if !is_folder && path.as_os_str() != "-" => Format::from_path(path)
                .with_context(|| {
                    format!("the name {} suggests no format; choose one with --to", path.display())
                })?,
            (None, _) => Format::Json,
        })
    }
}

const USUAL_DEPTH: u16 = 5;

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let mut input = Input::new("convert", &args.input, Fallback::Stdin)?;
    let path = args.output.as_deref();
    let folder =
        path.filter(|path| path.is_dir() || path.to_string_lossy().ends_with(path::is_separator));
    let format = args.format(folder.is_some())?;
    let in_place = input.includes(path.unwrap_or(Path::new("/dev/stdout")));
    if in_place && !(args.force && path.is_some()) {
        bail!(
            "the output is also an input; name another file, or overwrite it with -o and --force"
        );
    }

    let is_proof = input.take_proof(args.depth.unwrap_or(USUAL_DEPTH).into())?;
    ensure!(is_proof || args.depth.is_none(), "--depth is for a proof, as the only input file");
    ensure!(!is_proof || !in_place, "a proof is not overwritten by its first moves");

    let mut out = Destination::open(path.filter(|_| folder.is_none()))?;
    let is_shown = out.is_terminal();
    let (mut exit, mut written, mut left_out) = (Exit::Handled, 0, 0);
    let (mut losses, mut names) = (BTreeMap::<String, usize>::new(), BTreeMap::new());
    let mut assumed_sizes = BTreeMap::new();
    let read = input.for_each(|Item { source, record }| {
        let record = record.and_then(|record| args.ply.cut(record));
        let assumed_size = record
            .as_ref()
            .ok()
            .filter(|record| record.is_size_assumed())
            .map(|record| (record.rules().rows(), record.rules().cols()));
        // An illegal game is still written as it stands, so that it can be mended.
        let (text, fault) =
            match record.and_then(|record| Ok((record.write(format)?, record.replay().err()))) {
                Ok((Written { text, dropped, .. }, fault)) => {
                    dropped.into_iter().for_each(|what| *losses.entry(what).or_default() += 1);
                    (Some(text), fault)
                }
                Err(error) => (None, Some(error)),
            };
        if let Some(error) = fault {
            let fate = if text.is_some() { "written as it stands" } else { "left out" };
            output::message(&format!("{}; {fate}", source.invalid(&error).trim_end()));
            exit = Exit::Invalid;
        }
        let Some(mut text) = text else {
            left_out += 1;
            return Ok(());
        };
        written += 1;
        if let Some(size) = assumed_size {
            *assumed_sizes.entry(size).or_default() += 1;
        }
        if written == 1 || folder.is_some() {
            text.insert_str(0, format.header());
        }
        match folder {
            Some(folder) => write_whole(
                Some(&free_name(folder, source.name, format, &mut names)?),
                text.as_bytes(),
            ),
            None if is_shown => out.write(output::inert_lines(&text).as_bytes()),
            None => out.write(text.as_bytes()),
        }
    })?;

    let is_whole = written > 0 && read == Exit::Handled && !(in_place && left_out > 0);
    if (written == 0 && out.replaces().is_none()) || !out.finish_if(is_whole)? {
        return Ok(exit.max(read));
    }
    for (what, count) in losses {
        output::message(&format!(
            "note: dropped {} from {}",
            inert(&what),
            words::counted(count, "record")
        ));
    }
    for (size, count) in assumed_sizes {
        output::message(&format!("note: the {}", words::assumed_size(size, count)));
    }
    if format == Format::Psq && written > 1 && folder.is_none() {
        output::message(
            "note: other programs read one game from a PSQ file; -o FOLDER/ writes a file for each",
        );
    }
    Ok(exit.max(read))
}

/// A file in `folder` that is named after the source and does not exist yet. `next` keeps the
/// number to try for each name.
fn free_name(
    folder: &Path,
    source: &str,
    format: Format,
    next: &mut BTreeMap<String, usize>,
) -> Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let stem = Path::new(source)
        .file_stem()
        .filter(|_| !source.starts_with('-'))
        .map_or("game".into(), |stem| stem.to_string_lossy());
    let extension = if format == Format::Moves { "txt" } else { format.as_str() };
    let number = next.entry(stem.to_string()).or_default();
    loop {
        *number += 1;
        let path = folder.join(if *number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{number}.{extension}")
        });
        if path.symlink_metadata().is_err() {
            return Ok(path);
        }
    }
}
