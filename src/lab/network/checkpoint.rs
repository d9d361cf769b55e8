//! Everything that a run needs in order to go on, and its file.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::{cast_slice, cast_slice_mut};

use super::model::Model;
use super::optimiser::Optimiser;
use crate::engine::container::{Container, read_bytes};
use crate::os;

const VERSION: u32 = 2;
const CONTAINER: Container =
    Container { magic: *b"TESSCKPT", name: "checkpoint", versions: VERSION..=VERSION };
const OTHER_SHAPE: &str = "it was made with another --width, --relation-width or --king-buckets";

pub(super) struct Checkpoint {
    pub model: Model,
    pub optimiser: Optimiser,
    pub steps: u64,
    pub records_seen: u64,
    pub samples_seen: u64,
}

impl Checkpoint {
    pub fn new(model: Model) -> Result<Self> {
        Ok(Self { optimiser: Optimiser::new(&model)?, model, steps: 0, records_seen: 0, samples_seen: 0 })
    }

    pub fn save(&self, file: &os::Destination) -> Result<()> {
        let Self { model, optimiser, .. } = self;
        let write_body = |body: &mut dyn Write| {
            body.write_all(&model.shape.to_bytes())?;
            body.write_all(
                [self.steps, self.records_seen, self.samples_seen].map(u64::to_le_bytes).as_flattened(),
            )?;
            let tables: [&[f32]; 6] = [
                cast_slice(&model.weights),
                cast_slice(&model.head_rows),
                cast_slice(&optimiser.tiles),
                cast_slice(&optimiser.head),
                cast_slice(&model.relation_weights),
                cast_slice(&optimiser.relations),
            ];
            tables.iter().flat_map(|floats| floats.chunks(1 << 14)).try_for_each(|floats| {
                body.write_all(
                    floats.iter().map(|float| float.to_le_bytes()).collect::<Vec<_>>().as_flattened(),
                )
            })
        };
        file.replace(|out| CONTAINER.write(VERSION, out, write_body))
            .with_context(|| format!("cannot write {}", file.path().display()))
    }

    pub fn is_recognised(start: &[u8]) -> bool {
        start.starts_with(&CONTAINER.magic)
    }

    /// Replaces this state by a saved one of the same shape.
    pub fn restore(&mut self, path: &Path) -> Result<()> {
        self.decode(&std::fs::read(path)?).with_context(|| format!("cannot resume from {}", path.display()))
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        let (_, body) = CONTAINER.open_bytes(bytes)?;
        let mut body = body.strip_prefix(self.model.shape.to_bytes().as_slice()).context(OTHER_SHAPE)?;
        for count in [&mut self.steps, &mut self.records_seen, &mut self.samples_seen] {
            *count = u64::from_le_bytes(read_bytes(&mut body)?);
        }
        let tables: [&mut [f32]; 6] = [
            cast_slice_mut(&mut self.model.weights),
            cast_slice_mut(&mut self.model.head_rows),
            cast_slice_mut(&mut self.optimiser.tiles),
            cast_slice_mut(&mut self.optimiser.head),
            cast_slice_mut(&mut self.model.relation_weights),
            cast_slice_mut(&mut self.optimiser.relations),
        ];
        ensure!(body.len() == tables.iter().map(|floats| size_of_val(*floats)).sum::<usize>(), OTHER_SHAPE);
        for (slot, &float) in tables.into_iter().flatten().zip(body.as_chunks().0) {
            *slot = f32::from_le_bytes(float);
        }
        Ok(())
    }
}
