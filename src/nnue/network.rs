//! The quantised network and its file, whose layout is in `docs/training.md`.

use std::io::Read;
use std::path::Path;

use super::features::KingZones;
use super::shape::{ImpossibleShape, Shape};
use crate::cpu::{ACTIVATION_MAX, BLOCK_LANES, Block};
use crate::sys::{Buffer, OutOfMemory};

/// The output weight that stands for 1.0.
pub(crate) const OUTPUT_UNIT: i32 = 100;
/// The largest output weight whose product with an activation fits 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / ACTIVATION_MAX;
/// The score that an output of 1.0 stands for.
pub(crate) const SCORE_UNIT: i32 = 400;

const MAGIC: &[u8; 8] = b"TESSNNUE";
const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 256 << 20;

static EMBEDDED: &[u8] = include_bytes!(env!("TESSERA_NETWORK"));

#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("it is not a tessera network")]
    Foreign,
    #[error("its format version is {0}, and this release reads only {VERSION}")]
    Version(u32),
    #[error(transparent)]
    Shape(#[from] ImpossibleShape),
    #[error("it is cut short, or too long for its shape")]
    Length,
    #[error("its checksum is wrong")]
    Checksum,
    #[error("an output weight is out of range")]
    OutputWeight,
}

pub(crate) struct Network {
    shape: Shape,
    rows: Buffer<Block>,
}

impl Network {
    pub fn embedded() -> Result<Self, NetworkError> {
        Self::parse(EMBEDDED)
    }

    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        crate::sys::open_regular_file(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let version = u32::from_le_bytes(take(&mut rest)?);
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        let shape = Shape::new(u32::from_le_bytes(take(&mut rest)?) as usize, KingZones(take(&mut rest)?))?;
        let (weights, checksum) = rest.split_last_chunk().ok_or(NetworkError::Length)?;
        if weights.len() != 2 * shape.width() * shape.rows() {
            return Err(NetworkError::Length);
        }
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(NetworkError::Checksum);
        }
        Self::new(shape, weights.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)))
    }

    /// Takes the weights row by row.
    pub fn new(shape: Shape, weights: impl Iterator<Item = i16>) -> Result<Self, NetworkError> {
        let mut rows: Buffer<Block> = Buffer::zeroed(shape.rows() * shape.width() / BLOCK_LANES)?;
        rows.as_flattened_mut().iter_mut().zip(weights).for_each(|(slot, weight)| *slot = weight);
        let outputs = &rows.as_flattened()[shape.output_row(0, 0) * shape.width()..];
        if outputs.iter().any(|weight| !(-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight)) {
            return Err(NetworkError::OutputWeight);
        }
        Ok(Self { shape, rows })
    }

    #[cfg(any(test, feature = "trainer"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let (width, zones) = (self.shape.width() as u32, self.shape.zones());
        let mut bytes = [MAGIC.as_slice(), &VERSION.to_le_bytes(), &width.to_le_bytes(), &zones.0].concat();
        bytes.extend(self.rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[Block] {
        let blocks = self.shape.width() / BLOCK_LANES;
        &self.rows[index * blocks..][..blocks]
    }
}

fn take<const LENGTH: usize>(bytes: &mut &[u8]) -> Result<[u8; LENGTH], NetworkError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(NetworkError::Length)?;
    *bytes = rest;
    Ok(*taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_network_is_written_back_unchanged() {
        assert!(Network::embedded().unwrap().to_bytes() == EMBEDDED);
        assert!(EMBEDDED.len() < 8 << 20);
    }

    #[test]
    fn damage_is_named() {
        let shape = Shape::new(64, KingZones([0; 32])).unwrap();
        let sound = Network::new(shape, (0..100).cycle()).unwrap().to_bytes();
        let error = |at: usize, byte: u8, length: usize| {
            let mut bytes = sound.clone();
            bytes[at] = byte;
            Network::parse(&bytes[..length]).err().map(|error| error.to_string()).unwrap_or_default()
        };
        assert_eq!(error(0, b'T', sound.len()), "");
        assert!(error(0, b'X', sound.len()).contains("not a tessera network"));
        assert!(error(8, 2, sound.len()).contains("version is 2"));
        assert!(error(12, 65, sound.len()).contains("width must be"));
        assert!(error(16, 200, sound.len()).contains("width must be"));
        assert!(error(5000, 101, sound.len()).contains("checksum"));
        assert!((8..200).chain([sound.len() - 1]).all(|length| error(0, b'T', length).contains("cut short")));
        assert!(Network::new(shape, std::iter::repeat(129)).is_err());
    }
}
