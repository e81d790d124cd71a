//! Reads and writes weights and games.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use mnk::lab::{HEADER, HIDDEN, Model, Weights};

use crate::games::Played;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    mnk_files::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn shapes(path: &Path) -> Result<Weights> {
    Weights::parse(&String::from_utf8_lossy(&read(path)?))
        .with_context(|| format!("{} holds no weights of this version", path.display()))
}

pub(crate) fn model(shapes: &Weights, network: Option<&Path>) -> Result<Model> {
    Model::new(shapes, network.map(read).transpose()?.as_deref()).with_context(|| {
        format!("{} holds no network of this version", network.unwrap_or(Path::new("")).display())
    })
}

pub(crate) fn games(paths: &[PathBuf]) -> Result<Vec<Played>> {
    let mut games = Vec::new();
    for path in paths {
        for (number, line) in (1..).zip(String::from_utf8_lossy(&read(path)?).lines()) {
            let problem = || format!("{}:{number} is no game to learn from", path.display());
            games.push(Played::parse(line).with_context(problem)?);
        }
    }
    Ok(games)
}

pub(crate) fn shapes_text(weights: &Weights) -> String {
    let mut text = HEADER.to_owned();
    let Weights { knobs, input, bias, output, policy, nearness } = weights;
    for (name, numbers) in [
        ("knobs", knobs),
        ("input", input),
        ("bias", bias),
        ("output", output),
        ("policy", policy),
        ("nearness", nearness),
    ] {
        text += name;
        for (index, number) in numbers.iter().enumerate() {
            _ = write!(
                text,
                "{}{}",
                if index % HIDDEN == 0 { '\n' } else { ' ' },
                (number * 1e4).round() / 1e4
            );
        }
        text.push('\n');
    }
    text
}
