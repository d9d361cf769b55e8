//! Why text or bytes were refused.

use crate::chess::notation::fen::FenError;
use crate::chess::notation::quote;
use crate::chess::{Color, IllegalPosition, Rank, Square};

/// Text or bytes that are no board or position. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("a second FEN follows the first")]
    SecondFen,
    #[error("illegal position: {0}")]
    Illegal(IllegalPosition),
    #[error("{1} holds code {0}, which only a position may use, not a board")]
    SpareCode(u8, Square),
    #[error("code 13 (en passant) is on both {0} and {1}")]
    TwoEnPassantPawns(Square, Square),
    #[error("code 13 (en passant) is on {0}, where no pawn can be captured en passant")]
    NoEnPassant(Square),
    #[error("code 14 (castling) is on {0}, which is not on a back rank")]
    RookAway(Square),
    #[error("code 14 (castling) is on {0}, but {side}'s king is not on that rank", side = .1.name())]
    KingAway(Square, Color),
    #[error("code 14 (castling) is on {0} and on another rook on the same side of the king")]
    TwoRooksOnWing(Square),
    #[error("code 15 (Black's king, to move) is on {0}, but Black has another king")]
    SecondBlackKing(Square),
    #[error("the row for rank {} has {length} squares, not 8", .rank.digit())]
    RowLength { rank: Rank, length: usize },
    #[error("the row for rank {} holds {}, which is no figurine or space", .rank.digit(), quote(&.found.to_string()))]
    NoFigurine { rank: Rank, found: char },
}

impl Cause {
    /// Not a `From`, which would show in the public documentation.
    pub fn into_error(self) -> Error {
        Error(self)
    }
}
