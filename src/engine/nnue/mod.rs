//! The NNUE (efficiently updatable neural network), which gives the static eval.
//!
//! Its first and largest layer, the feature transformer, has an input for each piece on each square. A move
//! changes only a few of those, so that layer's output is updated and not computed again. The catch is that
//! all the later layers must be tiny, as they run in full for every position.
//!
//! `features` says which weights a position selects, `accumulator` keeps their sums along the search's path,
//! `relations` adds inputs for two pieces at once, and `evaluator` turns all that into a score, with `motifs` and
//! the `head`.

mod accumulator;
mod evaluator;
mod features;
mod file;
mod head;
mod motifs;
mod network;
mod refresh_cache;
mod relations;
mod shape;
mod units;

pub(crate) use evaluator::Evaluator;
pub(crate) use file::EMBEDDED;
pub(crate) use network::Network;
#[cfg(feature = "trainer")]
pub(crate) use {
    features::{FEATURES, KingBuckets, Perspective, output_bucket},
    head::Head,
    motifs::{MOTIFS, MotifList},
    relations::{RELATIONS, RelationChanges},
    shape::Shape,
    units::{HEAD_LIMIT, MAX_OUTPUT_WEIGHT, MOTIF_UNIT, OUTPUT_UNIT, SCORE_UNIT},
};
#[cfg(feature = "gpu")]
pub(crate) use {
    motifs::{MAX_MOTIFS_AT_ONCE, motif_families},
    relations::RELATION_BASES,
};
