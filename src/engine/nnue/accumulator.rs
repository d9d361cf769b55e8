//! The accumulators. An accumulator is the feature transformer's output from one side's perspective: the bias
//! plus a row of weights for each piece.
//!
//! A move adds a row or two and takes away a row or two, which is far cheaper than summing them all. These
//! incremental updates are lazy, since many nodes are cut off before they need an eval. The catch is that a
//! king that changes its perspective changes every row, and the accumulator must be refreshed.

use super::features::Perspective;
use super::network::Network;
use super::refresh_cache::RefreshCache;
use crate::chess::{Color, Piece, PieceChanges, PieceKind, Position};
use crate::engine::cpu::{Block, Cpu, GROUPS};
use crate::engine::memory::{Buffer, OutOfMemory};
use crate::engine::score::MAX_PLY;

/// As many as a byte can count, so that an index needs no check.
pub(super) const FRAMES: usize = 256;
const _: () = assert!(MAX_PLY < FRAMES);

/// One position of the line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Frame {
    /// What led here from the frame before.
    pub changes: PieceChanges,
    pub perspectives: [Perspective; 2],
    is_current: [bool; 2],
    /// Whether the sums of its relations are current.
    pub has_relations: bool,
}

impl Frame {
    fn root(network: &Network, root: &Position) -> Self {
        let unused = (Piece::WhiteKing, root.king(Color::White));
        Self {
            changes: PieceChanges { lifted: unused, placed: unused, also_lifted: None, also_placed: None },
            perspectives: network.shape().king_buckets().perspectives(root),
            is_current: [false; 2],
            has_relations: false,
        }
    }
}

/// A pair of accumulators for each position from the root to the present node.
pub(super) struct AccumulatorStack {
    frames: Box<[Frame; FRAMES]>,
    /// The present node's frame.
    top: u8,
    accumulators: Buffer<Block>,
    refresh_cache: RefreshCache,
}

impl AccumulatorStack {
    pub fn new(network: &Network) -> Result<Self, OutOfMemory> {
        Ok(Self {
            frames: Box::new([Frame::root(network, &Position::start()); FRAMES]),
            top: 0,
            accumulators: Buffer::zeroed(2 * FRAMES * network.row_blocks())?,
            refresh_cache: RefreshCache::new(network)?,
        })
    }

    pub fn reset(&mut self, cpu: Cpu, network: &Network, root: &Position) {
        (self.top, self.frames[0]) = (0, Frame::root(network, root));
        Color::ALL.into_iter().for_each(|side| self.refresh(cpu, network, side, root));
    }

    #[inline(always)]
    pub fn push(&mut self, network: &Network, changes: &PieceChanges) {
        let perspectives = self.frame(self.top).perspectives;
        self.top += 1;
        let frame = &mut self.frames[usize::from(self.top)];
        *frame = Frame { changes: *changes, perspectives, is_current: [false; 2], has_relations: false };
        let (piece, square) = changes.placed;
        if piece.kind() == PieceKind::King {
            frame.perspectives[piece.color().index()] =
                network.shape().king_buckets().perspective(piece.color(), square);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The rows that the last move adds. Those that it takes away are in the cache more often than not.
    #[inline(always)]
    pub fn new_rows<'a>(&self, network: &'a Network) -> [&'a [Block]; 2] {
        let Frame { changes, perspectives: [white, black], .. } = self.frame(self.top);
        [network.row(white.row(changes.placed)), network.row(black.row(changes.placed))]
    }

    /// Brings one side's last accumulator up to date, and weighs its activations by that row of output weights.
    /// The first neurons have the sums of the relations, `related`, added before they are activated.
    #[inline(always)]
    pub fn group_sums(
        &mut self,
        cpu: Cpu,
        network: &Network,
        side: Color,
        position: &Position,
        related: &[Block],
        output_row: usize,
    ) -> [i32; GROUPS] {
        let (top, weights) = (self.top, network.row(output_row));
        let mut known = top;
        while !self.frame(known).is_current[side.index()] {
            if self.frame(known).perspectives[side.index()]
                != self.frame(known - 1).perspectives[side.index()]
            {
                self.refresh(cpu, network, side, position);
                known = top;
                break;
            }
            known -= 1;
        }
        if known == top {
            let accumulator = &self.accumulators[start(network, top, side)..][..weights.len()];
            return cpu.screlu_dot_with(accumulator, related, weights);
        }
        for frame in known + 1..top {
            self.update(cpu, network, frame, side, None);
        }
        self.update(cpu, network, top, side, Some(Output { related, weights }))
    }

    /// The frames from the root to the present node.
    #[inline(always)]
    pub fn line(&mut self) -> &mut [Frame] {
        &mut self.frames[..=usize::from(self.top)]
    }

    #[inline(always)]
    fn frame(&self, index: u8) -> &Frame {
        &self.frames[usize::from(index)]
    }

    /// Derives one frame's accumulator from the one before. The sums are zero without an `output`.
    #[inline(always)]
    fn update(
        &mut self,
        cpu: Cpu,
        network: &Network,
        frame: u8,
        side: Color,
        output: Option<Output>,
    ) -> [i32; GROUPS] {
        let blocks = network.row_blocks();
        let (source, later) = self.accumulators[start(network, frame - 1, side)..].split_at_mut(blocks);
        let Frame { changes, perspectives, is_current, .. } = &mut self.frames[usize::from(frame)];
        is_current[side.index()] = true;
        let row = |placement| network.row(perspectives[side.index()].row(placement));
        let (placed, lifted) = (row(changes.placed), row(changes.lifted));
        let update = Update { cpu, source, target: &mut later[..blocks], output };
        match (changes.also_placed, changes.also_lifted) {
            (Some(rook), Some(home)) => update.apply([placed, row(rook)], [lifted, row(home)]),
            (None, Some(victim)) => update.apply([placed], [lifted, row(victim)]),
            (_, None) => update.apply([placed], [lifted]),
        }
    }

    #[inline(always)]
    fn refresh(&mut self, cpu: Cpu, network: &Network, side: Color, position: &Position) {
        cpu.run(
            #[inline(always)]
            move || {
                let frame = &mut self.frames[usize::from(self.top)];
                let accumulator =
                    &mut self.accumulators[start(network, self.top, side)..][..network.row_blocks()];
                self.refresh_cache.refresh(
                    cpu,
                    network,
                    frame.perspectives[side.index()],
                    position.board(),
                    accumulator,
                );
                frame.is_current[side.index()] = true;
            },
        );
    }
}

/// Where an accumulator lies: each side's follow one another.
#[inline(always)]
fn start(network: &Network, frame: u8, side: Color) -> usize {
    (side.index() * FRAMES + usize::from(frame)) * network.row_blocks()
}

/// What turns an accumulator into group sums.
struct Output<'a> {
    related: &'a [Block],
    weights: &'a [Block],
}

struct Update<'a> {
    cpu: Cpu,
    source: &'a [Block],
    target: &'a mut [Block],
    output: Option<Output<'a>>,
}

impl Update<'_> {
    #[inline(always)]
    fn apply<const ADDED: usize, const REMOVED: usize>(
        self,
        added: [&[Block]; ADDED],
        removed: [&[Block]; REMOVED],
    ) -> [i32; GROUPS] {
        let Some(Output { related, weights }) = self.output else {
            self.cpu.update(self.target, self.source, added, removed);
            return [0; GROUPS];
        };
        self.cpu.update_and_dot(self.target, self.source, added, removed, related, weights)
    }
}
