//! Motifs of attack: active pieces, attacked pieces, the king's danger, pins, and space.

use super::family::{ACTIVITY, CHECKS, PIN, SIEGE, SPACE, TENSION};
use super::reach::Officers;
use super::{Camp, Collector};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, Square, attacks};

impl Camp<'_> {
    /// The squares that are unsafe for each kind of officer, those near the enemy king, and those of targets.
    #[inline(always)]
    pub(super) fn activity_zones(&self) -> ([Bitboard; 4], Bitboard, Bitboard) {
        let Self { board, us, ours, theirs, .. } = *self;
        // A square is unsafe if a cheaper piece attacks it, or any piece while no second one defends it.
        let for_minors = board.color(us) | theirs.of(Pawn) | theirs.once & !ours.twice;
        let for_rooks = for_minors | theirs.of(Knight) | theirs.of(Bishop);
        let unsafe_squares = [for_minors, for_minors, for_rooks, for_rooks | theirs.of(Rook)];
        let near_king = theirs.of(King) | theirs.of(King).forward(!us);
        (unsafe_squares, near_king, board.color(!us) & !theirs.of(Pawn))
    }

    #[inline(always)]
    pub(super) fn describe_activity(&self, officers: &Officers, found: &mut impl Collector) {
        let (unsafe_squares, near_king, targets) = self.activity_zones();
        for &(kind, attacked) in officers {
            let officer = kind.index().wrapping_sub(Knight.index()) % unsafe_squares.len();
            found.add(ACTIVITY.motif([
                self.turn,
                officer as u32,
                (attacked & !unsafe_squares[officer]).count(),
                (attacked & near_king).count(),
                (attacked & targets).count(),
            ]));
        }
    }

    #[inline(always)]
    pub(super) fn describe_tension(&self, found: &mut impl Collector) {
        let Self { board, us, ours, theirs, .. } = *self;
        for square in board.color(us) & theirs.once {
            let bit = |squares: Bitboard| u32::from(squares.contains(square));
            let attackers = bit(theirs.of(Pawn))
                | bit(theirs.of(Knight)) << 1
                | bit(theirs.of(Bishop)) << 2
                | bit(theirs.of(Rook)) << 3
                | bit(theirs.of(Queen)) << 4;
            let kind = self.kind_at(square);
            let defence = 3 * bit(ours.of(Pawn)) + bit(ours.once) + bit(ours.twice);
            found.add(TENSION.motif([self.turn, kind, attackers, bit(theirs.twice), defence]));
        }
    }

    #[inline(always)]
    pub(super) fn describe_king(&self, found: &mut impl Collector) {
        let Self { board, us, ours, theirs, .. } = *self;
        let (king, ring) = (self.position.king(us), ours.of(King));
        let faces_queen = board.pieces(!us, Queen).any().into();
        // A king or a queen is a poor defender.
        let weak = theirs.once & !ours.twice & (!ours.once | ring | ours.of(Queen));
        let safe = !ours.once | weak & theirs.twice;
        let checks = |squares: Bitboard| {
            let open = squares & !board.color(!us);
            u32::from(open.any()) + u32::from((open & safe).any())
        };
        let (diagonals, orthogonals) =
            (attacks::bishop(king, board.occupied()), attacks::rook(king, board.occupied()));
        found.add(CHECKS.motif([
            self.turn,
            faces_queen,
            checks(attacks::knight(king) & theirs.of(Knight)),
            checks(diagonals & theirs.of(Bishop)),
            checks(orthogonals & theirs.of(Rook)),
            checks((diagonals | orthogonals) & theirs.of(Queen)),
        ]));
        found.add(SIEGE.motif([
            self.turn,
            faces_queen,
            (ring & theirs.once).count(),
            (ring & weak).count(),
            (ring & !theirs.once & !board.color(us)).count(),
            (ring & theirs.twice).count(),
        ]));
    }

    #[inline(always)]
    pub(super) fn describe_pins(&self, found: &mut impl Collector) {
        let (board, us, king) = (self.board, self.us, self.position.king(self.us));
        let aimed = attacks::diagonals(king) & board.diagonal_sliders()
            | attacks::orthogonals(king) & board.orthogonal_sliders();
        for slider in aimed & board.color(!us) {
            let blockers = attacks::between(king, slider) & board.occupied();
            if let Some(blocker) = blockers.first().filter(|_| !blockers.several()) {
                let (kind, is_ours) =
                    (self.kind_at(slider) - Bishop as u32, board.color(us).contains(blocker));
                found.add(PIN.motif([self.turn, kind, is_ours.into(), self.kind_at(blocker)]));
            }
        }
    }

    #[inline(always)]
    fn kind_at(&self, square: Square) -> u32 {
        self.board.piece_at(square).map_or(0, |piece| piece.kind() as u32)
    }

    #[inline(always)]
    pub(super) fn describe_space(&self, found: &mut impl Collector) {
        let Self { ours, theirs, .. } = *self;
        let home = Bitboard(u64::from(u32::MAX) << if self.us == Color::White { 0 } else { 32 });
        let won = ours.once & !theirs.once | ours.twice & !theirs.twice & !theirs.of(Pawn);
        let reached = ours.once & !theirs.of(Pawn);
        found.add(SPACE.motif([self.turn, (won & !home).count(), (reached & home).count() / 2]));
    }
}
