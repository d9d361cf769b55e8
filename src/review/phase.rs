//! Opening, middlegame and endgame.

use crate::chess::{PieceKind, Position};

/// Pieces here are neither kings nor pawns. A game starts with 14.
const MAX_ENDGAME_PIECES: u32 = 6;
const MIN_OPENING_PIECES: u32 = 11;
const LAST_OPENING_MOVE: u32 = 12;

/// A part of a game, told by the pieces that are left other than kings and pawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// Up to move 12, while there are at least 11.
    Opening,
    /// Between the two.
    Middlegame,
    /// There are 6 or fewer.
    Endgame,
}

impl Phase {
    pub(super) const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub(super) fn of(position: &Position) -> Self {
        let board = position.board();
        match board.occupied().count() - board.kind(PieceKind::Pawn).count() - 2 {
            ..=MAX_ENDGAME_PIECES => Self::Endgame,
            MIN_OPENING_PIECES.. if position.fullmove_number() <= LAST_OPENING_MOVE => Self::Opening,
            _ => Self::Middlegame,
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["Opening", "Middlegame", "Endgame"][self as usize]
    }
}
