//! The records in memory: held-out games set aside, and the rest in a fresh order for each pass.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::file;
use super::record::{self, RecordBytes};
use crate::chess::zobrist;

const GAMES_PER_HELD_OUT: u32 = 128;
/// Enough for a steady loss, and few enough to measure often.
const MAX_HELD_OUT_RECORDS: usize = 80_000;

pub(in crate::lab::network) struct Dataset {
    training: Vec<RecordBytes>,
    pub held_out: Vec<RecordBytes>,
    seed: u64,
    pass: Option<u64>,
    order: Vec<usize>,
}

impl Dataset {
    pub fn load(paths: &[PathBuf], seed: u64) -> Result<Self> {
        let mut training = Vec::new();
        paths.iter().try_for_each(|path| file::read_into(path, &mut training))?;
        let is_held_out = |bytes: &mut RecordBytes| record::game(bytes).is_multiple_of(GAMES_PER_HELD_OUT);
        let mut held_out: Vec<RecordBytes> = training.extract_if(.., is_held_out).collect();
        Rng::with_seed(0).shuffle(&mut held_out);
        held_out.truncate(MAX_HELD_OUT_RECORDS);
        ensure!(!training.is_empty(), "the data holds no record to train on");
        Ok(Self { training, held_out, seed, pass: None, order: Vec::new() })
    }

    pub fn positions(&self) -> usize {
        record::count_labels(&self.training)
    }

    /// The records at these places in the endless sequence of shuffled passes.
    pub fn records_at(&mut self, places: std::ops::Range<u64>) -> Vec<RecordBytes> {
        let length = self.training.len() as u64;
        let record_at = |place| {
            if self.pass != Some(place / length) {
                self.shuffle(place / length);
            }
            self.training[self.order[(place % length) as usize]]
        };
        places.map(record_at).collect()
    }

    fn shuffle(&mut self, pass: u64) {
        self.pass = Some(pass);
        self.order.clear();
        self.order.extend(0..self.training.len());
        Rng::with_seed(zobrist::scramble(zobrist::scramble(self.seed) ^ pass)).shuffle(&mut self.order);
    }
}
