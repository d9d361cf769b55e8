//! The sums of the relations' rows, for each position from the root to the present node.
//!
//! They are kept apart from the pieces' accumulators, for two reasons. A king that only changes its bucket leaves
//! them valid. And each of the two fits 16 bits, so adding them with saturation clips to the true activation.

use super::find::RelationChanges;
use super::rows::RelationRows;
use crate::chess::{Board, Color, PieceChanges};
use crate::engine::cpu::{Block, Cpu, STRETCH_LANES, Stretch};
use crate::engine::memory::{Buffer, OutOfMemory, PREFETCH_WAITS};
use crate::engine::nnue::accumulator::{FRAMES, Frame};

pub(in crate::engine::nnue) struct RelationSums {
    /// In each side's sums.
    stretches: usize,
    /// Zeros for a refresh to start from, and then for each frame White's sums and Black's.
    sums: Buffer<Stretch>,
    /// The changes that lead to the last frame.
    changes: Box<RelationChanges>,
}

impl RelationSums {
    pub fn new(width: usize) -> Result<Self, OutOfMemory> {
        let stretches = width / STRETCH_LANES;
        Ok(Self { stretches, sums: Buffer::zeroed(2 * (1 + FRAMES) * stretches)?, changes: Box::default() })
    }

    /// Brings all but the last frame of the `line` up to date, and asks for the rows that the last needs.
    /// `finish` must follow.
    #[inline(always)]
    pub fn prepare(&mut self, cpu: Cpu, rows: &RelationRows, line: &mut [Frame], board: &Board) {
        let top = line.len() - 1;
        if line[top].has_relations {
            return;
        }
        if !can_update(line, top) {
            cpu.specialise(
                #[inline(always)]
                |cpu| self.catch_up(cpu, rows, line, board),
            );
        }
        self.find(rows, line, board);
    }

    /// Brings the last frame but one up to date.
    #[inline(always)]
    fn catch_up(&mut self, cpu: Cpu, rows: &RelationRows, line: &mut [Frame], board: &Board) {
        let top = line.len() - 1;
        let first = (0..top).rfind(|&frame| can_update(line, frame)).unwrap_or(0);
        for frame in first..top {
            // Nearly always there is one move to take back, so no frame keeps its board.
            let mut board = *board;
            for later in line[frame + 1..].iter().rev() {
                take_back(&mut board, &later.changes);
            }
            self.find(rows, &line[..=frame], &board);
            self.preload(rows);
            self.finish(cpu, rows, &mut line[..=frame]);
        }
    }

    #[inline(always)]
    fn find(&mut self, rows: &RelationRows, line: &[Frame], board: &Board) {
        let top = line.len() - 1;
        let Frame { changes, perspectives, .. } = &line[top];
        if needs_refresh(line, top) {
            self.changes.find_all(board, *perspectives);
        } else {
            self.changes.find_after(board, changes, *perspectives, rows.prefetcher());
        }
    }

    /// Loads the rows that `finish` will add, where a prefetch waits.
    #[inline(always)]
    pub fn preload(&self, rows: &RelationRows) {
        if PREFETCH_WAITS {
            rows.preload(&self.changes.added);
        }
    }

    /// Brings the last frame up to date.
    #[inline(always)]
    pub fn finish(&mut self, cpu: Cpu, rows: &RelationRows, line: &mut [Frame]) {
        let (top, stretches) = (line.len() - 1, self.stretches);
        if std::mem::replace(&mut line[top].has_relations, true) {
            return;
        }
        let source = if needs_refresh(line, top) { 0 } else { self.start(top - 1, Color::White) };
        let target = self.start(top, Color::White);
        let ((earlier, target), changes) = (self.sums.split_at_mut(target), &*self.changes);
        let (target, source) = (&mut target[..2 * stretches], &earlier[source..][..2 * stretches]);
        rows.update(cpu, &mut target[..stretches], &source[..stretches], changes, Color::White);
        rows.update(cpu, &mut target[stretches..], &source[stretches..], changes, Color::Black);
    }

    /// One side's sums in a frame that is up to date.
    #[inline(always)]
    pub fn of(&self, frame: usize, side: Color) -> &[Block] {
        self.sums[self.start(frame, side)..][..self.stretches].as_flattened()
    }

    #[inline(always)]
    fn start(&self, frame: usize, side: Color) -> usize {
        (2 * (1 + frame) + side.index()) * self.stretches
    }
}

/// Whether a frame has all that it needs from those before it.
#[inline(always)]
fn can_update(line: &[Frame], frame: usize) -> bool {
    needs_refresh(line, frame) || line[frame - 1].has_relations
}

/// A king that crosses the middle of the board mirrors every row of its side. Finding them gives both sides' rows.
#[inline(always)]
fn needs_refresh(line: &[Frame], frame: usize) -> bool {
    let flips = |frame: &Frame| [frame.perspectives[0].flips(), frame.perspectives[1].flips()];
    frame == 0 || flips(&line[frame]) != flips(&line[frame - 1])
}

#[inline(always)]
fn take_back(board: &mut Board, changes: &PieceChanges) {
    for (piece, square) in changes.also_placed.into_iter().chain([changes.placed]) {
        board.remove(piece, square);
    }
    for (piece, square) in changes.also_lifted.into_iter().chain([changes.lifted]) {
        board.put(piece, square);
    }
}
