//! Scoring positions with the teacher's network.
//!
//! Its rows are so wide that memory sets the pace. So one accumulator is cached for each king square and
//! changed only where the board has, and a child's accumulator is activated without ever being stored.

use std::sync::Arc;

use anyhow::Result;
use arrayvec::ArrayVec;

use super::network::{FEATURES_PER_KING_BUCKET, LayerStack, OUTPUT_BUCKETS, TeacherNetwork};
use crate::chess::{Board, Color, File, Move, Piece, PieceKind, Position, Square};
use crate::engine::cpu::{BLOCK_LANES, Block, Cpu};
use crate::engine::memory::Buffer;

/// The two parts of a score, for the side to move and in the teacher's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Terms {
    pub linear: i32,
    pub deep: i32,
}

/// One side's view of the board: it plays upwards, with its king on the right half.
#[derive(Clone, Copy)]
struct Perspective {
    side: Color,
    king: Square,
}

impl Perspective {
    #[inline(always)]
    fn feature(self, (piece, square): (Piece, Square)) -> usize {
        let mirror = if self.king.file() < File::E { 7 } else { 0 };
        let seen = |square: Square| square.relative_to(self.side).index() ^ mirror;
        let king_bucket = 4 * (7 - seen(self.king) / 8) + 7 - seen(self.king) % 8;
        let plane = (2 * piece.kind().index() + usize::from(piece.color() != self.side)).min(10);
        FEATURES_PER_KING_BUCKET * king_bucket + 64 * plane + seen(square)
    }

    #[inline(always)]
    fn slot(self) -> usize {
        2 * self.king.index() + self.side.index()
    }
}

type Features = ArrayVec<usize, 32>;

pub(in crate::lab::network) struct TeacherEvaluator {
    pub(super) network: Arc<TeacherNetwork>,
    cpu: Cpu,
    /// For each perspective: the pieces last seen from it, their linear sums, and their accumulator.
    boards: Vec<Board>,
    linear_sums: Vec<[i32; OUTPUT_BUCKETS]>,
    accumulators: Buffer<Block>,
    /// The mover's pairwise products, then the opponent's.
    products: Buffer<[u8; BLOCK_LANES]>,
}

impl TeacherEvaluator {
    pub(super) fn new(network: Arc<TeacherNetwork>, cpu: Cpu) -> Result<Self> {
        let (slots, row_blocks) = (2 * 64, network.row_blocks);
        let mut accumulators = Buffer::zeroed(slots * row_blocks)?;
        for accumulator in accumulators.chunks_mut(row_blocks) {
            accumulator.copy_from_slice(&network.bias);
        }
        Ok(Self {
            network,
            cpu,
            boards: vec![Board::EMPTY; slots],
            linear_sums: vec![[0; OUTPUT_BUCKETS]; slots],
            accumulators,
            products: Buffer::zeroed(row_blocks)?,
        })
    }

    /// Scores the position after `mv`. Siblings in a row are quickest.
    pub(super) fn evaluate_child(&mut self, parent: &Position, mv: Move) -> Terms {
        let (changes, child) = (parent.changes(mv), parent.after(mv));
        if changes.placed.0.kind() == PieceKind::King && changes.also_placed.is_some() {
            return self.evaluate(&child, child.board());
        }
        self.evaluate(&child, parent.board())
    }

    /// `near` differs from the position by at most one piece put on the board and two taken off.
    fn evaluate(&mut self, position: &Position, near: &Board) -> Terms {
        self.cpu.run(
            #[inline(always)]
            || {
                let (board, us) = (position.board(), position.side_to_move());
                let bucket = (board.occupied().count() as usize - 1) / 4;
                let mut linear = [0; 2];
                for (half, side) in [us, !us].into_iter().enumerate() {
                    let perspective = Perspective { side, king: position.king(side) };
                    let king_stays = near.pieces(side, PieceKind::King).contains(perspective.king);
                    self.refresh(perspective, if king_stays { near } else { board });
                    linear[half] = self.activate(perspective, board, half, bucket);
                }
                let stack = &self.network.stacks[bucket];
                let deep = finish(stack, self.cpu.sparse_dot(&self.products, &stack.first));
                Terms { linear: linear[0].wrapping_sub(linear[1]) / 2 / 16, deep }
            },
        )
    }

    /// The features that `board` has and the cached board lacks, and the reverse.
    #[inline(always)]
    fn differences(&self, perspective: Perspective, board: &Board) -> [Features; 2] {
        let cached = &self.boards[perspective.slot()];
        let changed = board.differences(cached);
        let mut features = [Features::new(), Features::new()];
        for (board, features) in [board, cached].into_iter().zip(&mut features) {
            for placement in board.placements(changed) {
                features.push(perspective.feature(placement));
            }
        }
        features
    }

    /// Brings a perspective's cached accumulator to `board`.
    #[inline(always)]
    fn refresh(&mut self, perspective: Perspective, board: &Board) {
        let (slot, row_blocks) = (perspective.slot(), self.network.row_blocks);
        let [mut added, mut removed] = self.differences(perspective, board);
        if added.len() + removed.len() > board.occupied().count() as usize {
            // Starting afresh reads fewer rows.
            self.accumulators[slot * row_blocks..][..row_blocks].copy_from_slice(&self.network.bias);
            (self.boards[slot], self.linear_sums[slot]) = (Board::EMPTY, [0; OUTPUT_BUCKETS]);
            [added, removed] = self.differences(perspective, board);
        }
        if added.is_empty() && removed.is_empty() {
            return;
        }
        let network = &*self.network;
        for (bucket, sum) in self.linear_sums[slot].iter_mut().enumerate() {
            *sum = sum.wrapping_add(linear_change(network, &added, &removed, bucket));
        }
        for (index, block) in self.accumulators[slot * row_blocks..][..row_blocks].iter_mut().enumerate() {
            *block = changed_block(network, *block, index, &added, &removed);
        }
        self.boards[slot] = *board;
    }

    /// Fills one half of the products for `board`, and returns its linear sum.
    #[inline(always)]
    fn activate(&mut self, perspective: Perspective, board: &Board, half: usize, bucket: usize) -> i32 {
        let [added, removed] = self.differences(perspective, board);
        let (network, slot) = (&*self.network, perspective.slot());
        let pairs = network.row_blocks / 2;
        let accumulator = &self.accumulators[slot * network.row_blocks..][..network.row_blocks];
        for (index, products) in self.products[half * pairs..][..pairs].iter_mut().enumerate() {
            let left = changed_block(network, accumulator[index], index, &added, &removed);
            let right = changed_block(network, accumulator[pairs + index], pairs + index, &added, &removed);
            for lane in 0..BLOCK_LANES {
                products[lane] = ((left[lane].clamp(0, 127) * right[lane].clamp(0, 127)) >> 7) as u8;
            }
        }
        self.linear_sums[slot][bucket].wrapping_add(linear_change(network, &added, &removed, bucket))
    }
}

#[inline(always)]
fn changed_block(
    network: &TeacherNetwork,
    mut sums: Block,
    index: usize,
    added: &[usize],
    removed: &[usize],
) -> Block {
    for &feature in added {
        for (sum, &weight) in sums.iter_mut().zip(&network.row(feature)[index]) {
            *sum = sum.wrapping_add(weight);
        }
    }
    for &feature in removed {
        for (sum, &weight) in sums.iter_mut().zip(&network.row(feature)[index]) {
            *sum = sum.wrapping_sub(weight);
        }
    }
    sums
}

#[inline(always)]
fn linear_change(network: &TeacherNetwork, added: &[usize], removed: &[usize], bucket: usize) -> i32 {
    let sum = |features: &[usize]| {
        features.iter().fold(0_i32, |sum, &feature| sum.wrapping_add(network.linear[feature][bucket]))
    };
    sum(added).wrapping_sub(sum(removed))
}

/// The deep term, from the first layer's sums. The last of those skips the other layers.
#[inline(always)]
fn finish(stack: &LayerStack, mut first: [i32; 16]) -> i32 {
    for (sum, bias) in first.iter_mut().zip(stack.first_bias) {
        *sum = sum.wrapping_add(bias);
    }
    let mut activations = [0_i16; 32];
    for (neuron, &sum) in first[..15].iter().enumerate() {
        activations[neuron] = (i64::from(sum).pow(2) >> 19).min(127) as i16;
        activations[15 + neuron] = (sum >> 6).clamp(0, 127) as i16;
    }
    let mut output = i64::from(stack.last_bias) + i64::from(first[15]) * 9600 / 8128;
    for neuron in 0..32 {
        let mut sum = 0;
        for (&activation, &weight) in activations.iter().zip(&stack.second[neuron]) {
            sum += i32::from(activation) * i32::from(weight);
        }
        let activation = (sum.wrapping_add(stack.second_bias[neuron]) >> 6).clamp(0, 127);
        output += i64::from(activation * i32::from(stack.last[neuron]));
    }
    (output / 16) as i32
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::lab::network::teacher::network::tests::small_file;
    use crate::testing::{position, random_positions};

    #[test]
    fn children_score_as_they_would_from_scratch_at_every_level() {
        let network = Arc::new(TeacherNetwork::parse(&small_file()).unwrap());
        let evaluator = |cpu| TeacherEvaluator::new(Arc::clone(&network), cpu).unwrap();
        for cpu in Cpu::available() {
            let mut incremental = evaluator(cpu);
            for parent in random_positions(1).step_by(13).take(60) {
                for mv in parent.generate_moves() {
                    let child = parent.after(mv);
                    let fresh = evaluator(Cpu::available()[0]).evaluate(&child, child.board());
                    assert_eq!(incremental.evaluate_child(&parent, mv), fresh);
                }
            }
        }
    }

    /// `column` is where the network's two terms stand in a line of the cases.
    fn check_cases(path: &Path, column: usize) {
        let network = Arc::new(TeacherNetwork::load(path).unwrap());
        let cases = std::fs::read_to_string("../shared/teacher/cases.txt").unwrap();
        let cases: Vec<Vec<&str>> = cases.lines().skip(1).map(|line| line.split("; ").collect()).collect();
        assert_eq!(cases.len(), 300);
        for cpu in Cpu::available() {
            let mut evaluator = TeacherEvaluator::new(Arc::clone(&network), cpu).unwrap();
            for case in &cases {
                let position = position(case[0]);
                let Terms { linear, deep } = evaluator.evaluate(&position, position.board());
                assert_eq!(format!("{linear} {deep}"), case[column], "{}", case[0]);
            }
        }
    }

    /// The large file is checked too if `TESSERA_TEACHER` names it.
    #[test]
    #[ignore = "needs ../shared/teacher"]
    fn both_terms_match_the_published_cases() {
        check_cases(Path::new("../shared/teacher/nn-37f18f62d772.nnue"), 2);
        if let Some(large) = std::env::var_os("TESSERA_TEACHER") {
            check_cases(Path::new(&large), 1);
        }
    }
}
