//! The scores of quiet moves, one move at a time.

use arrayvec::ArrayVec;

use super::{QuietScores, danger};
use crate::chess::{Bitboard, Move, MoveKind, MoveSink, QUIET, Square};
use crate::engine::memory;
use crate::engine::search::ordering::scored_moves::ScoredMoves;
use crate::engine::search::params;

/// Two for each of nine queens, one for each other piece, and two castlings.
const MAX_SETS: usize = 32;

#[inline(always)]
pub(super) fn generate(scores: &QuietScores, moves: &mut ScoredMoves) {
    moves.clear();
    let mut sets = MoveSets { scores, moves, of_pieces: ArrayVec::new() };
    scores.position.generate_under::<QUIET>(scores.threats.all, &mut sets);
    for &(from, targets, kind) in &sets.of_pieces {
        add_piece_moves(scores, from, targets, kind, sets.moves);
    }
    moves.close();
}

/// The pieces' moves wait here, so that one copy of the scoring loop serves them all. The search's code is
/// too large for the instruction cache as it is.
struct MoveSets<'a> {
    scores: &'a QuietScores<'a>,
    moves: &'a mut ScoredMoves,
    of_pieces: ArrayVec<(Square, Bitboard, MoveKind), MAX_SETS>,
}

impl MoveSink for MoveSets<'_> {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        if targets.any() {
            let QuietScores { position, threats, history, .. } = *self.scores;
            memory::prefetch_lines::<4>(history.butterfly_rows(position.side_to_move(), threats.all, from));
            self.of_pieces.push((from, targets, kind));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        self.scores.add_pawn_moves(targets, step, kind, self.moves);
    }

    fn promotions(&mut self, _: Bitboard, _: i8, _: bool) {
        unreachable!("a promotion is not quiet");
    }
}

#[inline(always)]
fn add_piece_moves(
    scores: &QuietScores,
    from: Square,
    targets: Bitboard,
    kind: MoveKind,
    moves: &mut ScoredMoves,
) {
    let QuietScores { position, threats, history, earlier_moves, .. } = *scores;
    let Some(piece) = position.board().piece_at(from) else { return };
    let (rows, butterfly) = (
        history.piece_rows(position, piece, earlier_moves),
        history.butterfly_rows(piece.color(), threats.all, from),
    );
    let safe_checks = scores.safe_checks(piece, from, targets, kind);
    let (tactics, base) = (&scores.tactics, scores.origin_bonus(piece.kind(), from));
    // A target that attacks is never under threat, and an unsafe one always is. So one test serves for both.
    let marked = tactics.attacking[piece.kind().index()] | tactics.unsafe_targets[piece.kind().index()];
    let bonuses = [base, base + params::attack_bonus(), base, base - danger(piece.kind())];
    for to in targets {
        let is_attacked = usize::from(threats.all.contains(to));
        let score = i32::from(butterfly[is_attacked][to.index()])
            + rows.sum(to)
            + bonuses[2 * is_attacked + usize::from(marked.contains(to))]
            + params::check_bonus() * i32::from(safe_checks.contains(to));
        moves.push(Move::new(from, to, kind), score);
    }
}
