//! The files that a training run saves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::checkpoint::Checkpoint;
use super::model::Model;
use crate::engine::nnue::Network;
use crate::os::{self, Destination};

pub(super) struct Outputs {
    network: Destination,
    checkpoint: Option<Destination>,
    /// Whether the network's file is from this run, perhaps before a pause.
    is_own_network: bool,
}

impl Outputs {
    /// Refuses before the training what would fail after it.
    pub fn claim(network: &Path, checkpoint: Option<&Path>) -> Result<Self> {
        let claim = |path: &Path, kind, is_of_kind: fn(&[u8]) -> bool| {
            Destination::claim(path, kind, is_of_kind)
                .with_context(|| format!("cannot write {}", path.display()))
        };
        os::on_signal(|| {});
        Ok(Self {
            network: claim(network, "a network", Network::is_recognised)?,
            checkpoint: checkpoint
                .map(|path| claim(path, "a checkpoint", Checkpoint::is_recognised))
                .transpose()?,
            is_own_network: false,
        })
    }

    /// A run that resumes goes on with the network that its checkpoint makes. Any other took another run to make.
    pub fn recognise_network_of(&mut self, run: &Checkpoint) {
        let made = || run.model.quantise().map(|network| network.to_bytes());
        self.is_own_network =
            std::fs::read(self.network.path()).is_ok_and(|old| made().is_ok_and(|made| made == old));
    }

    pub fn save(&mut self, run: &Checkpoint) -> Result<()> {
        if let Some(file) = &self.checkpoint {
            run.save(file)?;
        }
        self.save_network(&run.model)
    }

    pub fn save_network(&mut self, model: &Model) -> Result<()> {
        let (bytes, path) = (model.quantise()?.to_bytes(), self.network.path().display());
        let saved = match std::mem::replace(&mut self.is_own_network, true) {
            true => self.network.replace(|out| out.write_all(&bytes)).map(|()| None),
            false => self.network.replace_keeping_old(|out| out.write_all(&bytes)),
        };
        if let Some(kept) = saved.with_context(|| format!("cannot write {path}"))? {
            eprintln!("the network that was in {path} is now in {}", kept.display());
        }
        Ok(())
    }
}

pub(super) fn ensure_apart<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: &[&PathBuf],
) -> Result<()> {
    for input in inputs {
        let is_written = outputs.iter().any(|output| same_file::is_same_file(input, output).unwrap_or(false));
        ensure!(!is_written, "{} is an input, and would be overwritten", input.display());
    }
    Ok(())
}
