//! `trainer fit`: training a network on data files.

use std::path::PathBuf;

use anyhow::Result;

use super::checkpoint::Checkpoint;
use super::data::Dataset;
use super::data::record::RecordBytes;
use super::training::{self, Supply};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// Data files made by `trainer label`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    training: training::Arguments,
}

pub(super) fn run(Arguments { data, training }: &Arguments) -> Result<()> {
    training.train(data.iter().map(PathBuf::as_path), |_| {
        let dataset = Dataset::load(data, training.seed)?;
        eprintln!("{} positions", dataset.positions());
        Ok(dataset)
    })
}

impl Supply for Dataset {
    fn batch(&mut self, run: &Checkpoint, count: u64) -> Result<Vec<RecordBytes>> {
        Ok(self.records_at(run.records_seen..run.records_seen + count))
    }

    fn held_out(&self) -> &[RecordBytes] {
        &self.held_out
    }
}
