//! The files that a fit saves.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::checkpoint::{self, Checkpoint};
use crate::dice::network;
use crate::engine::container::Container;
use crate::os::{self, Destination};

pub(super) struct Outputs {
    network: Destination,
    checkpoint: Option<Destination>,
    /// Whether the network's file is from this fit, perhaps before a pause.
    is_own_network: bool,
}

impl Outputs {
    /// Refuses before the fit what would fail after it.
    pub fn claim(network: &Path, checkpoint: Option<&Path>) -> Result<Self> {
        ensure!(checkpoint != Some(network), "--output and --checkpoint name the same file");
        let claim = |path: &Path, kind: Container| {
            Destination::claim(path, &format!("a {}", kind.name), |start| start.starts_with(&kind.magic))
                .with_context(|| format!("cannot write {}", path.display()))
        };
        os::on_signal(|| {});
        Ok(Self {
            network: claim(network, network::CONTAINER)?,
            checkpoint: checkpoint.map(|path| claim(path, checkpoint::CONTAINER)).transpose()?,
            is_own_network: false,
        })
    }

    /// Puts what the checkpoint holds, if anything, in the place of `state`.
    pub fn resume(&mut self, state: &mut Checkpoint) -> Result<()> {
        if let Some(file) = self.checkpoint.as_ref().filter(|file| file.len().is_ok_and(|bytes| bytes > 0)) {
            state.restore(file.path())?;
            eprintln!("resuming after round {}", state.counters.rounds);
            self.is_own_network =
                std::fs::read(self.network.path()).is_ok_and(|old| old == state.network().file());
        }
        Ok(())
    }

    pub fn save(&mut self, state: &Checkpoint) -> Result<()> {
        self.checkpoint.iter().try_for_each(|file| state.save(file))?;
        let (bytes, path) = (state.network().file(), self.network.path().display());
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
