//! The flags that say what model a run begins with.

use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;

use super::{KingBucketLayout, Model, read_network};
use crate::engine::nnue::Shape;

#[derive(clap::Args)]
#[group(skip)]
pub(in crate::lab::network) struct Origin {
    /// Neurons in each side's accumulator: a multiple of 64
    #[arg(long, default_value_t = 512)]
    width: usize,
    /// How many of those neurons also see threats and pawn pairs: a multiple of 128
    #[arg(long, value_name = "WIDTH", default_value_t = 0)]
    relation_width: usize,
    /// Sets of weights, chosen by where the king stands
    #[arg(long, default_value = "4")]
    king_buckets: KingBucketLayout,
    /// Begin with this network's weights; it may be narrower or have other king buckets
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

impl Origin {
    pub fn random(&self, seed: u64) -> Result<Model> {
        let shape =
            Shape::new(self.width, self.king_buckets.buckets())?.with_relations(self.relation_width)?;
        Model::random(shape, &mut Rng::with_seed(seed))
    }

    /// Does nothing without `--from`.
    pub fn warm_start(&self, model: &mut Model) -> Result<()> {
        self.from.as_deref().map_or(Ok(()), |path| model.warm_start(&read_network(path)?))
    }
}
