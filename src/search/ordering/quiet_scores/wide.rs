//! The scores of quiet moves with AVX-512, for all the moves of a piece at once.

use super::{ESCAPE_BONUS, QuietScores};
use crate::chess::{Bitboard, Move, MoveKind, MoveSink, Piece, PieceKind, QUIET, Square};
use crate::cpu::{SquareLanes, Wide};
use crate::search::ordering::scored_moves::ScoredMoves;
use crate::search::params;

#[inline(always)]
pub(super) fn generate(wide: Wide, scores: &QuietScores, moves: &mut ScoredMoves) {
    moves.clear();
    scores.position.generate_under::<QUIET>(scores.threats.all, &mut Scorer { wide, scores, moves });
    moves.close();
}

struct Scorer<'a> {
    wide: Wide,
    scores: &'a QuietScores<'a>,
    moves: &'a mut ScoredMoves,
}

impl MoveSink for Scorer<'_> {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        // A queen's diagonal and straight moves come separately, so a set has at most 14 targets.
        if targets.any() {
            self.add_lanes(from, self.wide.square_lanes(targets.0), kind);
        }
    }

    /// Each pawn has its own origin, and so its own row of butterfly history.
    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        let pawn = Piece::new(self.scores.position.side_to_move(), PieceKind::Pawn);
        for to in targets {
            let quiet = Move::new(to.offset(-step), to, kind);
            self.moves.push(quiet, self.scores.score(pawn, quiet));
        }
    }

    fn promotions(&mut self, _: Bitboard, _: i8, _: bool) {
        unreachable!("a promotion is not quiet");
    }
}

impl Scorer<'_> {
    #[inline(always)]
    fn add_lanes(&mut self, from: Square, targets: SquareLanes, move_kind: MoveKind) {
        let QuietScores { position, threats, history, earlier_moves, .. } = *self.scores;
        let first =
            Move::new(from, Square::from_index(targets.squares().trailing_zeros() as usize), move_kind);
        let piece = position.moved_piece(first);
        let (kind, mut safe_checks) = (piece.kind().index(), Bitboard::EMPTY);
        for to in self.scores.checking[kind] & Bitboard(targets.squares()) {
            if self.scores.is_safe_check(Move::new(from, to, move_kind)) {
                safe_checks |= to;
            }
        }
        let unsafe_squares = self.scores.unsafe_squares[kind];
        let scores = history
            .quiets(position, piece, from, targets, threats.all, earlier_moves)
            .add_where(targets.among(safe_checks.0), params::check_bonus())
            .add_where(targets.among(self.scores.attacking[kind].0), params::attack_bonus())
            .add_where(targets.among(unsafe_squares.0), -ESCAPE_BONUS[kind])
            + ESCAPE_BONUS[kind] * i32::from(unsafe_squares.contains(from));
        let moves = (targets.indices() << 6) + i32::from(first.bits() & !(63 << 6));
        self.moves.push_lanes(self.wide, moves, scores, targets.len());
    }
}
