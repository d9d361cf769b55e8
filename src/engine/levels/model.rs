//! All that is learnt from games, and its file.
//!
//! The body is little-endian: the calibration's scale and cares, the output weights and the step of the rows' weights,
//! as `f32`; the number of rows (`u32`) and their weights (`i8`); then opening entries to the end.

use std::io;
use std::sync::LazyLock;

use super::features::Inputs;
use super::instinct::{Instinct, UNITS};
use super::repertoire::{Entry, Repertoire};
use super::style::Calibration;
use crate::chess::Move;
use crate::engine::container::{Container, ContainerError, read_bytes};

const VERSION: u32 = 1;
const CONTAINER: Container =
    Container { magic: *b"TESSLEVL", name: "model of the levels", versions: 1..=VERSION };

static EMBEDDED: LazyLock<Model> =
    LazyLock::new(|| Model::read(include_bytes!("model.bin")).expect("the embedded model fits the features"));

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub instinct: Instinct,
    pub repertoire: Repertoire,
    pub calibration: Calibration,
}

impl Model {
    /// Whether a file that starts so is a model, of any version.
    #[cfg(feature = "trainer")]
    pub fn is_recognised(start: &[u8]) -> bool {
        start.starts_with(&CONTAINER.magic)
    }

    pub fn embedded() -> &'static Self {
        &EMBEDDED
    }

    pub fn read(file: &[u8]) -> Result<Self, ContainerError> {
        let body = &mut CONTAINER.open_bytes(file)?.1;
        let [scale, cares @ ..] = read_floats::<4>(body)?.map(f64::from);
        let (output, [step]) = (read_floats(body)?, read_floats(body)?);
        let row_count = u32::from_le_bytes(read_bytes(body)?) as usize;
        if row_count != Inputs::count() {
            return Err(io::Error::other("it was fitted to other features than this release has").into());
        }
        let row = |_| Ok(read_bytes::<UNITS>(body)?.map(|byte| f32::from(byte.cast_signed()) * step));
        let rows = (0..row_count).map(row).collect::<io::Result<_>>()?;
        let mut entries = Vec::new();
        while !body.is_empty() {
            let key = u64::from_le_bytes(read_bytes(body)?);
            let mv = Move::from_bits(u16::from_le_bytes(read_bytes(body)?));
            let games = read_words(body)?.map(u32::from_le_bytes);
            entries.extend(mv.map(|mv| Entry { key, mv, games }));
        }
        Ok(Self {
            instinct: Instinct { rows, output },
            repertoire: Repertoire(entries),
            calibration: Calibration { scale, care: cares },
        })
    }

    #[cfg(any(test, feature = "trainer"))]
    pub fn write(&self, output: &mut dyn io::Write) -> io::Result<()> {
        let Self { instinct, repertoire, calibration } = self;
        let weights = instinct.rows.as_flattened();
        let step = weights.iter().fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs())) / 127.0;
        let fitted = std::iter::once(calibration.scale).chain(calibration.care).map(|number| number as f32);
        let mut body: Vec<u8> =
            fitted.chain(instinct.output).chain([step]).flat_map(f32::to_le_bytes).collect();
        body.extend((instinct.rows.len() as u32).to_le_bytes());
        body.extend(weights.iter().map(|weight| ((weight / step).round() as i8).cast_unsigned()));
        for entry in &repertoire.0 {
            body.extend(entry.key.to_le_bytes());
            body.extend(entry.mv.bits().to_le_bytes());
            body.extend(entry.games.into_iter().flat_map(u32::to_le_bytes));
        }
        CONTAINER.write(VERSION, output, |output| output.write_all(&body))
    }
}

fn read_words<const COUNT: usize>(body: &mut &[u8]) -> io::Result<[[u8; 4]; COUNT]> {
    let mut words = [[0; 4]; COUNT];
    io::Read::read_exact(body, words.as_flattened_mut()).map(|()| words)
}

fn read_floats<const COUNT: usize>(body: &mut &[u8]) -> io::Result<[f32; COUNT]> {
    Ok(read_words(body)?.map(f32::from_le_bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_model_survives_its_file() {
        let mut file = Vec::new();
        Model::embedded().write(&mut file).unwrap();
        assert!(Model::read(&file).unwrap() == *Model::embedded());
        assert!(Model::read(&file[..file.len() - 1]).is_err());
    }
}
