//! The refresh cache, also known as a Finny table. It keeps the last accumulator of each perspective with the
//! board that it was made for, so a king that returns there pays only for the pieces that have moved since.

use super::features::Perspective;
use super::network::Network;
use crate::chess::Board;
use crate::cpu::Block;
use crate::sys::{Buffer, OutOfMemory};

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
        apply_rows(&mut self.accumulators[slot * accumulator.len()..], accumulator, &added, &removed);
    }
}

/// Changes `cached` in one pass, and copies it to `accumulator`.
#[inline(always)]
fn apply_rows(cached: &mut [Block], accumulator: &mut [Block], added: &[&[Block]], removed: &[&[Block]]) {
    for (index, (cached, accumulator)) in cached.iter_mut().zip(accumulator).enumerate() {
        let mut sums = *cached;
        for row in added {
            sums.iter_mut().zip(&row[index]).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight));
        }
        for row in removed {
            sums.iter_mut().zip(&row[index]).for_each(|(sum, &weight)| *sum = sum.wrapping_sub(weight));
        }
        (*cached, *accumulator) = (sums, sums);
    }
}
