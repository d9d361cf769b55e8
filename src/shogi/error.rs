//! Why a token, a record or an SFEN was refused.

use super::{Color, PieceKind, Square};

/// A token, record or SFEN that no shogi set can show. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(pub(super) Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("two pieces stand on {0}")]
    SharedSquare(Square),
    #[error("a token has location {0}, and the last is 82")]
    NoSuchLocation(u16),
    #[error("a {} cannot be promoted", .0.name())]
    CannotPromote(PieceKind),
    #[error("a promoted piece is in hand")]
    PromotedInHand,
    #[error("a king is in hand")]
    KingInHand,
    #[error("a {} of {color:?}'s is in the other side's hand", .kind.name())]
    WrongHand { kind: PieceKind, color: Color },
    #[error("there are more than {} {}s", .0.count_in_set(), .0.name())]
    TooMany(PieceKind),
    #[error("{0:?} has two kings")]
    TwoKings(Color),
    #[error("the SFEN has no {0}")]
    Missing(&'static str),
    #[error("the SFEN has {0} ranks, not 9")]
    RankCount(usize),
    #[error("rank {0} of the SFEN does not have 9 squares")]
    RankLength(char),
    #[error("the SFEN has a bad piece: '{}'", .0.escape_default())]
    BadPiece(char),
    #[error("rank {0} of the SFEN has a '+' with no piece after it")]
    LonePlus(char),
    #[error("the SFEN's side to move is not b or w")]
    BadSide,
    #[error("a count in the SFEN's hands is 0 or has no piece after it")]
    BadCount,
    #[error("the SFEN's move number is not a number")]
    BadMoveNumber,
    #[error("the SFEN goes on after its move number")]
    ExtraField,
}
