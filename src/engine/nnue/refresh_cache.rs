//! The refresh cache, also known as a Finny table. It keeps the last accumulator of each perspective with the
//! board that it was made for, so a king that returns there pays only for the pieces that have moved since.

use super::features::Perspective;
use super::network::{Network, PREFETCHED_LINES};
use crate::chess::Board;
use crate::engine::cpu::{Block, Cpu};
use crate::engine::memory::{self, Buffer, OutOfMemory};

/// Up to a row for each piece.
type Rows<'a> = arrayvec::ArrayVec<&'a [Block], 32>;

pub(super) struct RefreshCache {
    boards: Vec<Board>,
    accumulators: Buffer<Block>,
}

impl RefreshCache {
    pub fn new(network: &Network) -> Result<Self, OutOfMemory> {
        let (shape, bias) = (network.shape(), network.row(network.shape().bias_row()));
        let perspectives = 4 * shape.king_buckets().count();
        let mut accumulators = Buffer::zeroed(perspectives * bias.len())?;
        accumulators.chunks_mut(bias.len()).for_each(|accumulator| accumulator.copy_from_slice(bias));
        Ok(Self { boards: vec![Board::EMPTY; perspectives], accumulators })
    }

    /// Sets `accumulator` to that of `board`.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        cpu: Cpu,
        network: &Network,
        perspective: Perspective,
        board: &Board,
        accumulator: &mut [Block],
    ) {
        let slot = perspective.index();
        let seen = &mut self.boards[slot];
        let (changed, mut added, mut removed) = (board.differences(seen), Rows::new(), Rows::new());
        for (board, rows) in [(board, &mut added), (seen, &mut removed)] {
            for placement in board.placements(changed) {
                rows.push(network.row(perspective.row(placement)));
            }
        }
        *seen = *board;
        added.iter().chain(&removed).for_each(|row| memory::preload_lines::<PREFETCHED_LINES>(row));
        let cached = &mut self.accumulators[slot * accumulator.len()..][..accumulator.len()];
        cpu.update_and_copy(cached, accumulator, &added, &removed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cpu::BLOCK_LANES;
    use crate::engine::nnue::features::KingBuckets;
    use crate::engine::nnue::shape::Shape;
    use crate::testing::random_positions;

    #[test]
    fn a_refresh_gives_the_sum_of_the_rows_at_any_width() {
        let mut random = fastrand::Rng::with_seed(1);
        for blocks in [1, 4, 11] {
            let shape = Shape::new(blocks * BLOCK_LANES, KingBuckets([0; 32])).unwrap();
            let network = Network::new(shape, std::iter::repeat_with(|| random.i16(-99..99)), None).unwrap();
            let mut cache = RefreshCache::new(&network).unwrap();
            for position in random_positions(1).step_by(7).take(50) {
                let side = position.side_to_move();
                let perspective = shape.king_buckets().perspective(side, position.king(side));
                let mut expected = network.row(shape.bias_row()).as_flattened().to_vec();
                for placement in position.board().iter() {
                    let row = network.row(perspective.row(placement)).as_flattened();
                    expected.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
                }
                let mut accumulator = vec![[0; BLOCK_LANES]; blocks];
                cache.refresh(Cpu::detect(), &network, perspective, position.board(), &mut accumulator);
                assert_eq!(accumulator.as_flattened(), expected);
            }
        }
    }
}
