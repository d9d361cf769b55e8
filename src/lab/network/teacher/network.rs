//! The weights of a Stockfish 17.1 network file. They give labels, and are used for nothing else.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::engine::cpu::{BLOCK_LANES, Block, QuadWeights};
use crate::engine::memory::Buffer;
use crate::os;

const VERSION: u32 = 0x7af3_2f20;
const LEB128_MARK: &[u8] = b"COMPRESSED_LEB128";
const MAX_FILE_BYTES: u64 = 512 << 20;
const MAX_WIDTH: usize = 4096;
const CUT_SHORT: &str = "it is cut short";
const OTHER_ARCHITECTURE: &str = "its architecture is not that of Stockfish 17.1";

pub(super) const FEATURES_PER_KING_BUCKET: usize = 11 * 64;
const FEATURES: usize = 32 * FEATURES_PER_KING_BUCKET;
pub(super) const OUTPUT_BUCKETS: usize = 8;

pub(in crate::lab::network) struct TeacherNetwork {
    pub row_blocks: usize,
    pub bias: Vec<Block>,
    /// The feature transformer: a row for each feature.
    pub rows: Buffer<Block>,
    /// For each feature, its term in each output bucket's linear sum.
    pub linear: Vec<[i32; OUTPUT_BUCKETS]>,
    pub stacks: Vec<LayerStack>,
}

/// The three dense layers of one output bucket.
pub(in crate::lab::network) struct LayerStack {
    pub first_bias: [i32; 16],
    pub first: Buffer<QuadWeights>,
    pub second_bias: [i32; 32],
    pub second: [[i8; 32]; 32],
    pub last_bias: i32,
    pub last: [i8; 32],
}

impl TeacherNetwork {
    pub fn load(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        os::open_regular_file(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut file = Reader(bytes);
        ensure!(file.word().ok() == Some(VERSION), "it is not a Stockfish network of version {VERSION:#x}");
        let _hash = file.word()?;
        let description_bytes = file.word()?;
        file.bytes(description_bytes as usize)?;
        let _hash = file.word()?;

        // The file does not state its width, so the biases are counted: each ends in a byte without the top bit.
        let packed_bias = file.leb128_block()?;
        let width = packed_bias.iter().filter(|&&byte| byte < 0x80).count();
        ensure!(
            (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(2 * BLOCK_LANES),
            OTHER_ARCHITECTURE
        );
        let row_blocks = width / BLOCK_LANES;
        let mut bias = vec![[0; BLOCK_LANES]; row_blocks];
        unpack(packed_bias, bias.as_flattened_mut())?;
        let packed_rows = file.leb128_block()?;
        let mut rows: Buffer<Block> = Buffer::zeroed(FEATURES * row_blocks)?;
        unpack(packed_rows, rows.as_flattened_mut())?;
        let mut linear = vec![[0; OUTPUT_BUCKETS]; FEATURES];
        unpack(file.leb128_block()?, linear.as_flattened_mut())?;

        let stacks =
            (0..OUTPUT_BUCKETS).map(|_| LayerStack::read(&mut file, width)).collect::<Result<_>>()?;
        ensure!(file.0.is_empty(), OTHER_ARCHITECTURE);
        Ok(Self { row_blocks, bias, rows, linear, stacks })
    }

    #[inline(always)]
    pub fn row(&self, feature: usize) -> &[Block] {
        &self.rows[feature * self.row_blocks..][..self.row_blocks]
    }
}

impl LayerStack {
    fn read(file: &mut Reader, width: usize) -> Result<Self> {
        let _hash = file.word()?;
        let first_bias = file.integers()?;
        // The file has a row for each output, but a sparse layer wants each input's weights together.
        let mut first: Buffer<QuadWeights> = Buffer::zeroed(width / 4)?;
        for (index, &weight) in file.bytes(16 * width)?.iter().enumerate() {
            let (output, input) = (index / width, index % width);
            first[input / 4][output][input % 4] = weight.cast_signed();
        }
        let second_bias = file.integers()?;
        let second = bytemuck::pod_read_unaligned(file.bytes(32 * 32)?);
        let [last_bias] = file.integers()?;
        let last = bytemuck::pod_read_unaligned(file.bytes(32)?);
        Ok(Self { first_bias, first, second_bias, second, last_bias, last })
    }
}

/// Fills `numbers` from signed LEB128, which must hold exactly as many.
fn unpack<Number: TryFrom<i64>>(mut packed: &[u8], numbers: &mut [Number]) -> Result<()> {
    for number in numbers {
        let wide = leb128::read::signed(&mut packed).ok();
        *number = wide.and_then(|wide| wide.try_into().ok()).context(OTHER_ARCHITECTURE)?;
    }
    ensure!(packed.is_empty(), OTHER_ARCHITECTURE);
    Ok(())
}

/// What is left of the file.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context(CUT_SHORT)
    }

    fn word(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.bytes(4)?.try_into()?))
    }

    fn integers<const COUNT: usize>(&mut self) -> Result<[i32; COUNT]> {
        let words = self.bytes(4 * COUNT)?.as_chunks().0;
        Ok(std::array::from_fn(|index| i32::from_le_bytes(words[index])))
    }

    fn leb128_block(&mut self) -> Result<&'a [u8]> {
        ensure!(self.bytes(LEB128_MARK.len())? == LEB128_MARK, OTHER_ARCHITECTURE);
        let length = self.word()?;
        self.bytes(length as usize)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A file of the teacher's layout, with random weights.
    pub fn random_file(width: usize, features: usize) -> Vec<u8> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut file = [VERSION, 0, 0, 0].map(u32::to_le_bytes).concat();
        for (count, spread) in [(width, 90), (features * width, 20), (features * OUTPUT_BUCKETS, 3000)] {
            let mut packed = Vec::new();
            for _ in 0..count {
                leb128::write::signed(&mut packed, random.i64(-spread..spread)).unwrap();
            }
            file.extend([LEB128_MARK, &(packed.len() as u32).to_le_bytes(), &packed].concat());
        }
        for _ in 0..OUTPUT_BUCKETS {
            file.extend([0; 4]);
            for (outputs, inputs) in [(16, width), (32, 32), (1, 32)] {
                file.extend((0..outputs).flat_map(|_| random.i32(-999..999).to_le_bytes()));
                file.extend((0..outputs * inputs).map(|_| random.i8(-40..40) as u8));
            }
        }
        file
    }

    pub fn small_file() -> Vec<u8> {
        random_file(128, FEATURES)
    }

    #[test]
    fn a_cut_file_and_another_architecture_are_named() {
        let error = |bytes: &[u8]| TeacherNetwork::parse(bytes).err().map(|error| error.to_string());
        let sound = small_file();
        assert_eq!(error(&sound), None);
        for length in [6, 20, 100, sound.len() / 2, sound.len() - 1] {
            assert_eq!(error(&sound[..length]).unwrap(), CUT_SHORT);
        }
        for foreign in [random_file(128, 768), random_file(64, 10), [&sound[..], &[0]].concat()] {
            assert_eq!(error(&foreign).unwrap(), OTHER_ARCHITECTURE);
        }
        assert!(error(b"TESSNNUE").unwrap().contains("not a Stockfish network"));
    }
}
