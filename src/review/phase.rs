//! Opening, middlegame and endgame.

use crate::chess::{PieceKind, Position};

/// Pieces here are neither kings nor pawns. A game starts with 14.
const MAX_ENDGAME_PIECES: u32 = 6;
const MIN_OPENING_PIECES: u32 = 11;
const LAST_OPENING_MOVE: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub fn of(position: &Position) -> Self {
        let board = position.board();
        match board.occupied().count() - board.kind(PieceKind::Pawn).count() - 2 {
            ..=MAX_ENDGAME_PIECES => Self::Endgame,
            MIN_OPENING_PIECES.. if position.fullmove_number() <= LAST_OPENING_MOVE => Self::Opening,
            _ => Self::Middlegame,
        }
    }

    pub fn name(self) -> &'static str {
        ["Opening", "Middlegame", "Endgame"][self as usize]
    }
}
