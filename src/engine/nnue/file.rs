//! The network file, whose layout is in `docs/training.md`.

use std::io::Read;

use super::features::KingBuckets;
use super::head::Head;
use super::network::{Network, WeightError};
use super::shape::{ImpossibleShape, Shape};
use crate::engine::container::{Container, ContainerError};

const HEADLESS_VERSION: u32 = 1;
const VERSION: u32 = 2;
const CONTAINER: Container = Container { magic: *b"TESSNNUE", name: "network", versions: 1..=VERSION };
const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) static EMBEDDED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/network.nnue"));

#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Container(#[from] ContainerError),
    #[error(transparent)]
    Shape(#[from] ImpossibleShape),
    #[error("it is cut short, or too long for its shape")]
    Length,
    #[error(transparent)]
    Weights(#[from] WeightError),
}

impl Network {
    /// Whether a file begins as a network does, be it sound or not.
    #[cfg(feature = "trainer")]
    pub fn is_recognised(start: &[u8]) -> bool {
        start.starts_with(&CONTAINER.magic)
    }

    pub fn embedded() -> Result<Self, NetworkError> {
        Self::parse(EMBEDDED)
    }

    pub fn read(file: impl Read) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (version, mut rest) = CONTAINER.open_bytes(bytes)?;
        let has_head = version != HEADLESS_VERSION;
        let shape = Shape::new(u32::from_le_bytes(take(&mut rest)?) as usize, KingBuckets(take(&mut rest)?))?;
        let integer_bytes = size_of::<i16>() * Self::integer_count(&shape, has_head);
        if rest.len() != integer_bytes + usize::from(has_head) * size_of::<Head>() {
            return Err(NetworkError::Length);
        }
        let (integers, floats) = rest.split_at(integer_bytes);
        let floats: Vec<f32> = floats.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let head = has_head.then(|| Box::new(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats))));
        Ok(Self::new(shape, integers.as_chunks().0.iter().copied().map(i16::from_le_bytes), head)?)
    }

    #[cfg(any(test, feature = "trainer"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if self.head().is_some() { VERSION } else { HEADLESS_VERSION };
        let mut body = self.shape().to_bytes();
        body.extend(self.integers().iter().flat_map(|weight| weight.to_le_bytes()));
        body.extend(self.floats().iter().flat_map(|weight| weight.to_le_bytes()));
        let mut file = Vec::new();
        CONTAINER
            .write(version, &mut file, |output| output.write_all(&body))
            .expect("memory takes any write");
        file
    }
}

fn take<const LENGTH: usize>(bytes: &mut &[u8]) -> Result<[u8; LENGTH], NetworkError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(NetworkError::Length)?;
    *bytes = rest;
    Ok(*taken)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::cpu::Cpu;
    use crate::engine::nnue::Evaluator;
    use crate::testing::{network_files, random_positions};

    #[test]
    fn the_embedded_network_is_written_back_unchanged() {
        assert!(Network::embedded().unwrap().to_bytes() == EMBEDDED);
        assert!(EMBEDDED.len() < 16 << 20);
    }

    /// This also pins the meaning and the numbering of every motif.
    #[test]
    fn a_file_of_each_version_still_gives_the_same_scores() {
        let fingerprint = |file: &[u8]| {
            let network = Arc::new(Network::parse(file).unwrap());
            let mut evaluator = Evaluator::new(network, Cpu::detect()).unwrap();
            let scores = random_positions(1).take(3000).flat_map(|position| {
                evaluator.reset(&position);
                evaluator.evaluate(&position).to_le_bytes()
            });
            crc32fast::hash(&scores.collect::<Vec<u8>>())
        };
        assert_eq!(network_files().map(|file| fingerprint(&file)), [3_134_182_536, 1_735_732_894]);
    }

    #[test]
    fn damage_is_named() {
        let (shape, mut head) =
            (Shape::new(64, KingBuckets([0; 32])).unwrap(), Box::new(<Head as bytemuck::Zeroable>::zeroed()));
        let sound = Network::new(shape, (0..100).cycle(), Some(head.clone())).unwrap().to_bytes();
        let error = |at: usize, byte: u8, length: usize| {
            let mut bytes = sound.clone();
            bytes[at] = byte;
            // Damage to the header is sealed in again, to reach the checks behind the checksum.
            let (covered, checksum) = bytes.split_last_chunk_mut().unwrap();
            if at < 48 {
                *checksum = crc32fast::hash(covered).to_le_bytes();
            }
            Network::parse(&bytes[..length]).err().map(|error| error.to_string()).unwrap_or_default()
        };
        assert_eq!(error(0, b'T', sound.len()), "");
        assert!(error(0, b'X', sound.len()).contains("not a tessera network"));
        assert!(error(8, 3, sound.len()).contains("version is 3"));
        assert!(error(8, 1, sound.len()).contains("too long"));
        assert!(error(12, 65, sound.len()).contains("width must be"));
        assert!(error(16, 200, sound.len()).contains("width must be"));
        assert!(error(5000, 101, sound.len()).contains("checksum"));
        assert!((8..200).chain([sound.len() - 1]).all(|length| error(0, b'T', length).contains("cut short")));
        assert!(Network::new(shape, std::iter::repeat(129), None).is_err());
        head.second_bias.0[0] = f32::NAN;
        assert!(Network::new(shape, std::iter::repeat(0), Some(head)).is_err());
    }
}
