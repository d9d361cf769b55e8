//! The scores of quiet moves with AVX-512, for all the moves of a piece at once.

use super::{QuietScores, danger};
use crate::chess::{Bitboard, Move, MoveKind, MoveSink, QUIET, Square};
use crate::engine::cpu::{SquareLanes, Wide};
use crate::engine::search::ordering::scored_moves::ScoredMoves;
use crate::engine::search::params;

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
        self.scores.add_pawn_moves(targets, step, kind, self.moves);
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
        let (kind, tactics) = (piece.kind(), &self.scores.tactics);
        let safe_checks = self.scores.safe_checks(piece, from, Bitboard(targets.squares()), move_kind);
        let (to, [calm, attacked]) =
            (targets.indices(), history.butterfly_rows(piece.color(), threats.all, from));
        let butterfly = to.look_up(calm).with(targets.among(threats.all.0), to.look_up(attacked));
        let scores = (butterfly + history.piece_rows(position, piece, earlier_moves).sums(to))
            .add_where(targets.among(safe_checks.0), params::check_bonus())
            .add_where(targets.among(tactics.attacking[kind.index()].0), params::attack_bonus())
            .add_where(targets.among(tactics.unsafe_targets[kind.index()].0), -danger(kind))
            + self.scores.origin_bonus(kind, from);
        let moves = (to << 6) + i32::from(first.bits() & !(63 << 6));
        self.moves.push_lanes(moves, scores, targets.len());
    }
}
