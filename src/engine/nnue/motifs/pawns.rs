//! Motifs of pawns: the passed ones, and the structure of them all.

use super::family::{PASSER_ESCORT, PASSER_PATH, PAWN_CHAINS, WEAK_PAWNS};
use super::{Camp, Collector};
use crate::chess::PieceKind::{King, Pawn};
use crate::chess::{Bitboard, attacks};

impl Camp<'_> {
    #[inline(always)]
    pub(super) fn describe_passed_pawns(&self, found: &mut impl Collector) {
        let Self { position, board, us, ours, theirs, .. } = *self;
        let opposed = board.pieces(!us, Pawn).ahead(!us);
        for pawn in board.pieces(us, Pawn) & !(opposed | opposed.west() | opposed.east()) {
            let (rank, next) = (pawn.relative_to(us).rank().index() as u32 - 1, pawn.offset(us.forward()));
            found.add(PASSER_ESCORT.motif([
                self.turn,
                rank,
                next.distance(position.king(us)).into(),
                next.distance(position.king(!us)).into(),
            ]));
            found.add(PASSER_PATH.motif([
                self.turn,
                rank,
                board.occupied().contains(next).into(),
                theirs.once.contains(next).into(),
                ours.once.contains(next).into(),
                (Bitboard::square(pawn).ahead(us) & (theirs.once | board.color(!us))).any().into(),
                ours.once.contains(pawn).into(),
                self.enemy_officers().any().into(),
            ]));
        }
    }

    #[inline(always)]
    pub(super) fn describe_structure(&self, found: &mut impl Collector) {
        let Self { board, us, ours, theirs, .. } = *self;
        let (pawns, enemy_pawns) = (board.pieces(us, Pawn), board.pieces(!us, Pawn));
        let (next, files) = (pawns.forward(us), pawns | pawns.ahead(us) | pawns.ahead(!us));
        found.add(WEAK_PAWNS.motif([
            self.turn,
            (pawns & !files.west() & !files.east()).count(),
            (pawns & pawns.ahead(us)).count(),
            (pawns & !enemy_pawns.ahead(!us) & !ours.of(Pawn)).count(),
            (next & theirs.of(Pawn) & !ours.of(Pawn)).count(),
        ]));
        let safe_pushes = next & !board.occupied() & !theirs.of(Pawn) & (ours.once | !theirs.once);
        found.add(PAWN_CHAINS.motif([
            self.turn,
            (next & enemy_pawns).count(),
            (pawns & ours.of(Pawn)).count(),
            (attacks::pawns(us, safe_pushes) & self.enemy_officers()).count(),
        ]));
    }

    #[inline(always)]
    fn enemy_officers(&self) -> Bitboard {
        self.board.color(!self.us) & !self.board.kind(Pawn) & !self.board.kind(King)
    }
}
