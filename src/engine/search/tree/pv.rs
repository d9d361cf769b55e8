//! The triangular PV table, which collects the principal variation on the way back up the tree.

use arrayvec::ArrayVec;

use crate::chess::Move;
use crate::engine::score::MAX_PLY;

pub(super) struct PvTable {
    /// For each ply, the best line found from there.
    lines: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The deepest ply that a PV node has reached.
    pub selective_depth: usize,
}

impl PvTable {
    pub fn new() -> Self {
        Self { lines: vec![ArrayVec::new(); MAX_PLY + 1], selective_depth: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.lines[ply].clear();
    }

    /// Makes the line at `ply` this move followed by the line below.
    pub fn update(&mut self, ply: usize, best: Move) {
        let (own, below) = self.lines.split_at_mut(ply + 1);
        own[ply].clear();
        own[ply].extend([best].into_iter().chain(below[0].iter().copied()));
    }

    pub fn root_line(&self) -> &[Move] {
        &self.lines[0]
    }
}
