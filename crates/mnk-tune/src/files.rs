//! Reads weights, and writes files whole.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use mnk::training::{HEADER, KNOBS_HEADER, Model, Weights};

use crate::settings::Settings;

/// The files that make an engine.
#[derive(Clone)]
pub(crate) struct Sources {
    pub(crate) shapes: PathBuf,
    pub(crate) knobs: PathBuf,
    pub(crate) network: Option<PathBuf>,
}

impl Sources {
    /// With this file in place of the one of its kind.
    pub(crate) fn with(self, path: PathBuf) -> Result<Sources> {
        Ok(match read(&path)? {
            file if file.starts_with(HEADER.as_bytes()) => Sources { shapes: path, ..self },
            file if file.starts_with(KNOBS_HEADER.as_bytes()) => Sources { knobs: path, ..self },
            _ => Sources { network: Some(path), ..self },
        })
    }

    pub(crate) fn model(&self) -> Result<Model> {
        self.model_with(self.network.as_deref())
    }

    pub(crate) fn model_with(&self, network: Option<&Path>) -> Result<Model> {
        let (shapes, knobs) = (shapes(&self.shapes)?, knobs(&self.knobs)?.knobs());
        Model::new(&shapes, network.map(read).transpose()?.as_deref(), knobs).with_context(|| {
            format!(
                "{} holds no network of this version",
                network.unwrap_or(Path::new("")).display()
            )
        })
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into())
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    mnk_files::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file unless it is there.
pub(crate) fn once(path: &Path, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    if path.exists() { Ok(()) } else { write(path, &make()?) }
}

pub(crate) fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}

pub(crate) fn shapes(path: &Path) -> Result<Weights> {
    Weights::parse(&text(path)?)
        .with_context(|| format!("{} holds no weights of this version", path.display()))
}

pub(crate) fn knobs(path: &Path) -> Result<Settings> {
    Settings::parse(&text(path)?)
        .with_context(|| format!("{} holds no knobs of this version", path.display()))
}
