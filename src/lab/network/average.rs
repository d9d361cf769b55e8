//! `trainer average`: the weighted mean of a network and one that was trained from it.
//!
//! Each has fitted the noise of its own last games, so their mean can be better than either.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::model::{Model, read_network};
use super::outputs::Outputs;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// The network that a run began with
    before: PathBuf,
    /// The network that it ended with
    after: PathBuf,
    /// The share of AFTER in each weight, from 0 to 1
    #[arg(long, default_value_t = 0.7)]
    share: f32,
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
}

pub(super) fn run(Arguments { before, after, share, output }: &Arguments) -> Result<()> {
    ensure!((0.0..=1.0).contains(share), "--share must be from 0 to 1");
    let (before, after) = (read_network(before)?, read_network(after)?);
    ensure!(
        before.shape() == after.shape() && before.head().is_some() == after.head().is_some(),
        "the networks differ in shape"
    );
    let mut mean = Model::of(&before)?;
    mean.move_towards(&Model::of(&after)?, *share);
    Outputs::claim(output, None)?.save_network(&mean)
}
