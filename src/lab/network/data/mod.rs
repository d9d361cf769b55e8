//! Training data: its records, its files, and the two ways of dealing it out in batches.

mod dataset;
pub(super) mod file;
pub(super) mod record;
mod shuffle_buffer;

pub(super) use dataset::Dataset;
pub(super) use shuffle_buffer::ShuffleBuffer;
