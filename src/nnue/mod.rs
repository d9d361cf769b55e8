//! The neural evaluation: pieces on squares, one hidden layer for each side, and an output.

mod evaluator;
mod features;
mod network;
mod shape;

pub(crate) use evaluator::Evaluator;
pub(crate) use network::Network;
#[cfg(feature = "trainer")]
pub(crate) use {
    features::{FEATURES, KingZones, View, output_bucket},
    network::{MAX_OUTPUT_WEIGHT, OUTPUT_UNIT, SCORE_UNIT},
    shape::Shape,
};
