//! The unit of training data: one position, and the scores of up to eight of its children.

use anyhow::{Result, ensure};
use arrayvec::ArrayVec;

use crate::chess::{Move, Position};
use crate::pack::PackedPosition;

pub(in crate::lab::network) const MAX_SIBLINGS: usize = 8;
/// The teacher's centipawns that a network output of 1.0 stands for.
pub(in crate::lab::network) const CENTIPAWN_UNIT: f32 = 220.0;
/// In place of a score that is yet to be found. No file holds it.
pub(in crate::lab::network) const UNSCORED: i16 = i16::MIN;

const GAME_AT: usize = 32;
const LABELS_AT: usize = 36;

pub(in crate::lab::network) type RecordBytes = [u8; LABELS_AT + 4 * MAX_SIBLINGS];

pub(in crate::lab::network) type Labels = ArrayVec<Label, MAX_SIBLINGS>;

/// The teacher's verdict on the position after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lab::network) struct Label {
    pub after: Move,
    /// For the side to move once `after` has been played.
    pub centipawns: i16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::lab::network) struct Record {
    pub parent: Position,
    /// A random tag shared by the records of one game.
    pub game: u32,
    pub labels: Labels,
}

impl Record {
    pub fn encode(&self) -> RecordBytes {
        let mut bytes = [0; size_of::<RecordBytes>()];
        bytes[..GAME_AT].copy_from_slice(&PackedPosition::pack(&self.parent).to_bytes());
        bytes[GAME_AT..LABELS_AT].copy_from_slice(&self.game.to_le_bytes());
        for (slot, label) in bytes[LABELS_AT..].chunks_exact_mut(4).zip(&self.labels) {
            slot[..2].copy_from_slice(&label.after.bits().to_le_bytes());
            slot[2..].copy_from_slice(&label.centipawns.to_le_bytes());
        }
        bytes
    }

    pub fn decode(bytes: &RecordBytes) -> Result<Self> {
        let parent = PackedPosition::from_bytes(std::array::from_fn(|index| bytes[index])).unpack()?;
        let labels: Labels = labels(bytes).collect();
        ensure!(!labels.is_empty(), "it has no label");
        ensure!(labels.iter().all(|label| parent.is_legal(label.after)), "a labelled move is illegal");
        Ok(Self { parent, game: game(bytes), labels })
    }
}

pub(in crate::lab::network) fn game(bytes: &RecordBytes) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[GAME_AT + index]))
}

pub(in crate::lab::network) fn count_labels(records: &[RecordBytes]) -> usize {
    records.iter().map(|bytes| labels(bytes).count()).sum()
}

fn labels(bytes: &RecordBytes) -> impl Iterator<Item = Label> {
    bytes[LABELS_AT..].as_chunks().0.iter().filter_map(|&[move_low, move_high, score_low, score_high]| {
        let after = Move::from_bits(u16::from_le_bytes([move_low, move_high]))?;
        Some(Label { after, centipawns: i16::from_le_bytes([score_low, score_high]) })
    })
}
