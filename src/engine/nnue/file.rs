//! The network file, whose layout is in `docs/training.md`.

use std::io::Read;

use super::features::KingBuckets;
use super::head::Head;
use super::network::{Network, WeightError};
use super::relations::RELATIONS;
use super::shape::{ImpossibleShape, Shape};
use crate::engine::container::{Container, ContainerError};

const HEADLESS_VERSION: u32 = 1;
const RELATIONLESS_VERSION: u32 = 2;
const VERSION: u32 = 3;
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

    /// The build script has tested its checksum, which is slow in WebAssembly.
    pub fn embedded() -> Result<Self, NetworkError> {
        let (version, body) = CONTAINER.open_embedded(EMBEDDED)?;
        Self::parse_body(version, body)
    }

    pub fn read(file: impl Read) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (version, body) = CONTAINER.open_bytes(bytes)?;
        Self::parse_body(version, body)
    }

    fn parse_body(version: u32, mut rest: &[u8]) -> Result<Self, NetworkError> {
        let has_head = version != HEADLESS_VERSION;
        let shape = Shape::new(u32::from_le_bytes(take(&mut rest)?) as usize, KingBuckets(take(&mut rest)?))?;
        let relation_width =
            if version > RELATIONLESS_VERSION { u32::from_le_bytes(take(&mut rest)?) } else { 0 };
        let shape = shape.with_relations(relation_width as usize)?;
        let integer_bytes = size_of::<i16>() * Self::integer_count(&shape, has_head);
        let float_bytes = usize::from(has_head) * size_of::<Head>();
        if rest.len() != integer_bytes + float_bytes + RELATIONS * shape.relation_width() {
            return Err(NetworkError::Length);
        }
        let (integers, rest) = rest.split_at(integer_bytes);
        let (floats, relation_weights) = rest.split_at(float_bytes);
        let floats: Vec<f32> = floats.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let head = has_head.then(|| Box::new(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats))));
        let mut network =
            Self::new(shape, integers.as_chunks().0.iter().copied().map(i16::from_le_bytes), head)?;
        network.set_relation_weights(bytemuck::cast_slice(relation_weights));
        Ok(network)
    }

    /// In the oldest version that holds it, which the most releases read.
    #[cfg(any(test, feature = "trainer"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = match (self.head(), self.shape().relation_width()) {
            (None, _) => HEADLESS_VERSION,
            (_, 0) => RELATIONLESS_VERSION,
            _ => VERSION,
        };
        let mut body = self.shape().to_bytes();
        body.extend(self.integers().iter().flat_map(|weight| weight.to_le_bytes()));
        body.extend(self.floats().iter().flat_map(|weight| weight.to_le_bytes()));
        body.extend_from_slice(bytemuck::cast_slice(&self.relation_weights()));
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
    fn every_version_is_written_back_unchanged() {
        for file in network_files().into_iter().chain([EMBEDDED.to_vec()]) {
            assert!(Network::parse(&file).unwrap().to_bytes() == file);
        }
    }

    #[test]
    fn the_embedded_network_fits_the_packages() {
        let mut packed = Vec::new();
        flate2::read::GzEncoder::new(EMBEDDED, flate2::Compression::default())
            .read_to_end(&mut packed)
            .unwrap();
        assert!(EMBEDDED.len() < 16 << 20 && packed.len() <= 9_000_000);
    }

    #[test]
    fn a_wrong_relation_width_is_named() {
        let [.., sound] = network_files();
        let error = |relation_width: u32| {
            let mut bytes = sound.clone();
            bytes[48..52].copy_from_slice(&relation_width.to_le_bytes());
            let (covered, checksum) = bytes.split_last_chunk_mut().unwrap();
            *checksum = crc32fast::hash(covered).to_le_bytes();
            Network::parse(&bytes).err().map(|error| error.to_string()).unwrap_or_default()
        };
        assert_eq!(error(128), "");
        assert!(error(0).contains("too long"));
        assert!([64, 256, u32::MAX].into_iter().all(|width| error(width).contains("relation width")));
    }

    /// This also pins the meaning and the numbering of every motif and relation.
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
        assert_eq!(
            network_files().map(|file| fingerprint(&file)),
            [3_134_182_536, 1_735_732_894, 3_285_396_727]
        );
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
        assert!(error(8, 4, sound.len()).contains("version is 4"));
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
