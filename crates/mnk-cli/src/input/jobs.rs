//! Cuts the input into jobs of about the same size: many small files, or part of a large one.

use std::{
    fs::File,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
};

use mnk::record::{Chunk, Reader};

use super::{Input, Item, Source};
use crate::{Exit, output};

/// A job holds up to this many bytes of small files. A larger file is streamed.
const JOB_BYTES: u64 = 128 << 10;

pub(super) enum Job<'a> {
    Inline,
    Files(&'a [PathBuf]),
    Chunk(&'a Path, io::Result<Chunk>),
    /// A stream that turned out to hold nothing.
    Empty(&'a Path),
}

pub(super) fn all(input: &Input) -> impl Iterator<Item = Job<'_>> + Send {
    let mut rest = input.files.as_slice();
    let groups = iter::from_fn(move || -> Option<Box<dyn Iterator<Item = Job<'_>> + Send>> {
        let mut bytes = 0;
        let fits = |path: &&PathBuf| {
            let metadata = path
                .metadata()
                .ok()
                .filter(|metadata| metadata.is_file() && path.as_os_str() != "-");
            bytes += metadata.map_or(JOB_BYTES, |metadata| metadata.len().max(1024));
            bytes < JOB_BYTES
        };
        let small = rest.iter().take_while(fits).count();
        let group = rest.split_off(..small.max(1))?;
        Some(if small > 0 {
            Box::new(iter::once(Job::Files(group)))
        } else {
            Box::new(stream(&group[0], input))
        })
    });
    input.inline.iter().map(|_| Job::Inline).chain(groups.flatten())
}

fn stream<'a>(path: &'a Path, input: &Input) -> impl Iterator<Item = Job<'a>> + Send + use<'a> {
    let opened: io::Result<Box<dyn Read + Send>> = if path.as_os_str() == "-" {
        Ok(Box::new(io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    let options =
        input.options.clone().file_name(&path.file_name().unwrap_or_default().to_string_lossy());
    let (reader, failure) = match opened {
        Ok(file) => (Some(Reader::new(file, options)), None),
        Err(error) => (None, Some(Err(error))),
    };
    let mut chunks =
        reader.into_iter().flatten().chain(failure).map(move |chunk| Job::Chunk(path, chunk));
    iter::once(chunks.next().unwrap_or(Job::Empty(path))).chain(chunks)
}

/// What a job has to say besides its records.
#[derive(Default)]
pub(super) struct Report {
    pub(super) records: u64,
    messages: Vec<String>,
    exit: Exit,
}

impl Report {
    pub(super) fn print(self) -> Exit {
        self.messages.iter().for_each(|message| output::message(&output::inert(message)));
        self.exit
    }
}

impl Job<'_> {
    pub(super) fn run(self, input: &Input, take: &mut dyn FnMut(Item<'_>)) -> Report {
        let mut report = Report::default();
        self.run_into(input, take, &mut report);
        report
    }

    fn run_into(self, input: &Input, take: &mut dyn FnMut(Item<'_>), report: &mut Report) {
        match self {
            Job::Inline => {
                for (name, record) in input.inline.iter().cloned() {
                    let source = Source {
                        name,
                        line: None,
                        one_of_many: false,
                        is_alone: input.has_one_source,
                    };
                    take(Item { source, record });
                }
            }
            Job::Files(paths) => {
                paths
                    .iter()
                    .flat_map(|path| stream(path, input))
                    .for_each(|job| job.run_into(input, take, report));
            }
            Job::Chunk(path, Ok(chunk)) => {
                let (name, before) = (&path.to_string_lossy(), report.records);
                chunk.for_each(|entry| {
                    let (line, one_of_many) = (Some(entry.line), entry.one_of_many);
                    let source = Source {
                        name,
                        line,
                        one_of_many,
                        is_alone: input.has_one_source && !one_of_many,
                    };
                    report.records += 1;
                    take(Item { source, record: entry.record });
                });
                if report.records == before && chunk.is_whole_input() {
                    Job::Empty(path).run_into(input, take, report);
                }
            }
            Job::Chunk(path, Err(error)) => {
                report.messages.push(format!("error: cannot read {}: {error}", path.display()));
                report.exit = Exit::Failed;
            }
            Job::Empty(path) => {
                report.messages.push(format!("note: {} holds no records", path.display()))
            }
        }
    }
}
