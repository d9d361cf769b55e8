//! Everything that a run needs in order to go on, and its file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::{cast_slice, cast_slice_mut};

use super::model::Model;
use super::optimiser::{Moments, moments_per_strip};
use crate::sys::{self, Buffer};

const MAGIC: &[u8; 8] = b"TESSCKPT";
const VERSION: u32 = 2;

pub(super) struct State {
    pub model: Model,
    /// Those of each strip, then the head's.
    pub moments: Buffer<Moments>,
    pub steps: u64,
    pub records_seen: u64,
    pub samples_seen: u64,
}

impl State {
    pub fn new(model: Model) -> Result<Self> {
        let strips = model.weights.len() / model.shape.rows();
        let moments = Buffer::zeroed(strips * moments_per_strip(&model.shape) + model.head_rows.len())?;
        Ok(Self { model, moments, steps: 0, records_seen: 0, samples_seen: 0 })
    }

    fn header(&self) -> Vec<u8> {
        let shape = &self.model.shape;
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &(shape.width() as u32).to_le_bytes(), &shape.zones().0]
            .concat()
    }

    fn floats(&self) -> [&[f32]; 3] {
        [cast_slice(&self.model.weights), cast_slice(&self.model.head_rows), cast_slice(&self.moments)]
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = self.header();
        bytes.extend(
            [self.steps, self.records_seen, self.samples_seen].iter().flat_map(|count| count.to_le_bytes()),
        );
        let floats = self.floats().into_iter().flatten();
        bytes.extend(floats.flat_map(|float| float.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        sys::replace_file(path, |file| file.write_all(&bytes))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Replaces this state by a saved one of the same shape.
    pub fn restore(&mut self, path: &Path) -> Result<()> {
        self.decode(&std::fs::read(path)?).with_context(|| format!("cannot resume from {}", path.display()))
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        let header = self.header();
        ensure!(bytes.starts_with(&header[..MAGIC.len() + 4]), "it is not a checkpoint of version {VERSION}");
        let body = bytes
            .strip_prefix(header.as_slice())
            .context("it was made with another --width or --king-zones")?;
        let (body, checksum) = body.split_last_chunk().context("it is cut short")?;
        ensure!(
            crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(*checksum),
            "its checksum is wrong"
        );
        let (counts, floats) = body.split_first_chunk::<24>().context("it is cut short")?;
        ensure!(
            floats.len() == self.floats().into_iter().map(size_of_val).sum::<usize>(),
            "its length is wrong"
        );

        [self.steps, self.records_seen, self.samples_seen] =
            bytemuck::cast::<_, [[u8; 8]; 3]>(*counts).map(u64::from_le_bytes);
        let slots = cast_slice_mut::<_, f32>(&mut self.model.weights)
            .iter_mut()
            .chain(cast_slice_mut(&mut self.model.head_rows))
            .chain(cast_slice_mut(&mut self.moments));
        slots.zip(floats.as_chunks().0).for_each(|(slot, &float)| *slot = f32::from_le_bytes(float));
        Ok(())
    }
}
