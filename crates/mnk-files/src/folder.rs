//! Which files of a folder are read.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

const EXTENSIONS: [&str; 15] = [
    "json", "jsonl", "ndjson", "sgf", "psq", "csv", "tsv", "data", "arff", "txt", "pos", "rif",
    "lib", "pgn", "rec",
];

/// The game files in a folder and below it, in name order and without hidden ones, and what could not be searched.
pub fn game_files(folder: &Path) -> (Vec<PathBuf>, Vec<io::Error>) {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_game = |entry: &DirEntry| {
        let extension = entry.path().extension().unwrap_or_default();
        EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
            && (entry.file_type().is_file() || entry.path().is_file())
    };
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) => files.extend(is_game(&entry).then(|| entry.into_path())),
            Err(error) => errors.push(error.into()),
        }
    }
    // One sort of whole paths is far quicker than sorting as the walk goes.
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    (files, errors)
}
