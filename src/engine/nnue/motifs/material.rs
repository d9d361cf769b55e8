//! Motifs of the whole board: what is left on it, and how far apart.

use super::Collector;
use super::family::{IMBALANCE, OFFICER_COUNTS, PAWN_COUNTS, SPREAD};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, PieceKind, Position};

#[inline(always)]
pub(super) fn describe(position: &Position, found: &mut impl Collector) {
    let (board, us) = (position.board(), position.side_to_move());
    let ours = |kind: PieceKind| board.pieces(us, kind).count();
    let theirs = |kind: PieceKind| board.pieces(!us, kind).count();
    let has_opposite_bishops = ours(Bishop) == 1
        && theirs(Bishop) == 1
        && (board.kind(Bishop) & Bitboard::DARK_SQUARES).count() == 1;

    found.add(PAWN_COUNTS.motif([ours(Pawn), theirs(Pawn)]));
    found.add(OFFICER_COUNTS.motif([
        ours(Knight),
        ours(Bishop),
        ours(Rook),
        ours(Queen),
        theirs(Knight),
        theirs(Bishop),
        theirs(Rook),
        theirs(Queen),
        has_opposite_bishops.into(),
    ]));
    found.add(IMBALANCE.motif([
        (4 + ours(Pawn)).saturating_sub(theirs(Pawn)),
        (3 + ours(Knight) + ours(Bishop)).saturating_sub(theirs(Knight) + theirs(Bishop)),
        (2 + ours(Rook)).saturating_sub(theirs(Rook)),
        (1 + ours(Queen)).saturating_sub(theirs(Queen)),
    ]));

    let (king, enemy_king) = (position.king(us), position.king(!us));
    let pawn_files = board.kind(Pawn).ahead(Color::Black).0 as u8;
    found.add(SPREAD.motif([
        king.file().distance(enemy_king.file()).into(),
        king.rank().distance(enemy_king.rank()).into(),
        7_u32.saturating_sub(pawn_files.leading_zeros() + pawn_files.trailing_zeros()),
    ]));
}
