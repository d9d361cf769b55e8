//! Everything that a fit needs in order to go on, and its file.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

use super::model::{Scaling, Weights};
use super::self_play::Ply;
use crate::dice::network::Network;
use crate::engine::container::{Container, read_bytes};
use crate::lab::adamw::Moments;
use crate::os::{self, Destination};

const VERSION: u32 = 2;
pub(super) const CONTAINER: Container =
    Container { magic: *b"TESSDICE", name: "Dice Chess checkpoint", versions: VERSION..=VERSION };

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Counters {
    pub rounds: u64,
    pub steps: u64,
}

pub(super) struct Checkpoint {
    /// Oldest first.
    pub games: VecDeque<Vec<Ply>>,
    pub counters: Counters,
    pub scaling: Scaling,
    pub weights: Box<Weights>,
    /// A running mean of the weights. It has less noise than they have, so it plays the games.
    pub average: Box<Weights>,
    /// One for each row of the weights.
    pub moments: Vec<Moments>,
}

impl Checkpoint {
    pub fn new(weights: Box<Weights>, scaling: Scaling) -> Self {
        let (average, moments) = (weights.clone(), vec![Moments::zeroed(); weights.rows().len()]);
        Self { games: VecDeque::new(), counters: Counters::zeroed(), scaling, weights, average, moments }
    }

    pub fn network(&self) -> Box<Network> {
        self.average.quantise(&self.scaling)
    }

    pub fn save(&self, file: &Destination) -> Result<()> {
        let write_body = |body: &mut dyn Write| {
            body.write_all(&(self.games.len() as u32).to_le_bytes())?;
            for game in &self.games {
                body.write_all(&(game.len() as u16).to_le_bytes())?;
                body.write_all(cast_slice(game))?;
            }
            let Self { counters, scaling, weights, average, moments, .. } = self;
            [
                bytes_of(counters),
                bytes_of(scaling),
                bytes_of(&**weights),
                bytes_of(&**average),
                cast_slice(moments),
            ]
            .into_iter()
            .try_for_each(|part| body.write_all(part))
        };
        file.replace(|out| CONTAINER.write(VERSION, out, write_body))
            .with_context(|| format!("cannot write {}", file.path().display()))
    }

    /// Replaces this state by a saved one.
    pub fn restore(&mut self, path: &Path) -> Result<()> {
        let mut read = || {
            let mut bytes = Vec::new();
            os::open_regular_file(path)?.read_to_end(&mut bytes)?;
            self.decode(&bytes)
        };
        read().with_context(|| format!("cannot resume from {}", path.display()))
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        let (_, mut body) = CONTAINER.open_bytes(bytes)?;
        self.games.clear();
        for _ in 0..u32::from_le_bytes(read_bytes(&mut body)?) {
            let mut game = vec![Ply::zeroed(); u16::from_le_bytes(read_bytes(&mut body)?).into()];
            body.read_exact(cast_slice_mut(&mut game))?;
            self.games.push_back(game);
        }
        let parts = [
            bytes_of_mut(&mut self.counters),
            bytes_of_mut(&mut self.scaling),
            bytes_of_mut(&mut *self.weights),
            bytes_of_mut(&mut *self.average),
            cast_slice_mut(&mut self.moments),
        ];
        ensure!(body.len() == parts.iter().map(|part| part.len()).sum::<usize>(), "it is of another network");
        Ok(parts.into_iter().try_for_each(|part| body.read_exact(part))?)
    }
}
