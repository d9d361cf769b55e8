//! The history heuristic: running scores of how well moves have done, which order, reduce and prune them.
//!
//! A move that caused a cutoff in one position tends to cause one in similar positions. The tables see
//! only a little of each position, so several of them are summed.

use crate::chess::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
#[cfg(target_arch = "x86_64")]
use crate::engine::cpu::I32x16;
use crate::engine::memory;
use crate::engine::search::params;

const LIMIT: i32 = 16_384;
const PIECE_TOS: usize = 12 * 64;
/// With so many, all the tables together just fit one huge page.
const PAWN_STRUCTURES: usize = 512;

/// A piece arriving on a square: all that later moves remember of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine::search) struct PieceTo(u16);

impl PieceTo {
    /// A null move, or the time before the root.
    pub const NONE: Self = Self(PIECE_TOS as u16);

    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() * 64 + square.index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The moves made one, two, four and six plies earlier.
pub(in crate::engine::search) type EarlierMoves = [PieceTo; 4];

/// The butterfly index of a quiet move: its side, origin, target, and whether the opponent attacks either.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine::search) struct ButterflyIndex(u16);

impl ButterflyIndex {
    #[inline(always)]
    pub fn new(position: &Position, threats: Bitboard, quiet: Move) -> Self {
        let row = Self::row(position.side_to_move(), threats, quiet.from(), threats.contains(quiet.to()));
        Self((row * 64 + quiet.to().index()) as u16)
    }

    /// The moves of a row differ only in their targets.
    #[inline(always)]
    fn row(side: Color, threats: Bitboard, from: Square, is_target_attacked: bool) -> usize {
        side.index() << 8
            | usize::from(threats.contains(from)) << 7
            | from.index() << 1
            | usize::from(is_target_attacked)
    }
}

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(in crate::engine::search) struct MoveHistory {
    butterfly: [i16; 1 << 15],
    /// Capture history: by piece-to, victim, and whether the target is defended.
    noisy: [[[i16; 2]; 6]; PIECE_TOS],
    /// Continuation history: by an earlier move's piece-to, then this one's.
    /// The row of `PieceTo::NONE` stays zero.
    continuation: [[i16; PIECE_TOS]; PIECE_TOS + 1],
    /// Pawn history: by a hash of the pawn structure, then piece-to. Where a piece belongs depends most on the pawns.
    by_pawns: [[i16; PIECE_TOS]; PAWN_STRUCTURES],
}

impl MoveHistory {
    /// A new root makes old verdicts on moves less sure. Those tied to an earlier move keep better.
    pub fn age(&mut self) {
        for score in &mut self.butterfly {
            *score = (i32::from(*score) * params::history_kept() / 16) as i16;
        }
    }

    /// What a quiet move is reduced and pruned by. Pawn history and the oldest move are too faint a sign for that.
    #[inline(always)]
    pub fn quiet(&self, index: ButterflyIndex, piece_to: PieceTo, earlier_moves: EarlierMoves) -> i32 {
        let [last, own, older, _] = earlier_moves;
        ((params::butterfly_weight() * self.butterfly(index)) >> 4)
            + self.after(last, piece_to)
            + self.after(own, piece_to)
            + (self.after(older, piece_to) >> 1)
    }

    #[inline(always)]
    pub fn butterfly(&self, index: ButterflyIndex) -> i32 {
        self.butterfly[usize::from(index.0) % self.butterfly.len()].into()
    }

    /// For the moves from one square: by whether the target is attacked, and then by the target.
    #[inline(always)]
    pub fn butterfly_rows(&self, side: Color, threats: Bitboard, from: Square) -> &[[i16; 64]; 2] {
        &self.butterfly.as_chunks().0.as_chunks().0[ButterflyIndex::row(side, threats, from, false) / 2]
    }

    #[inline(always)]
    pub(super) fn piece_rows(
        &self,
        position: &Position,
        piece: Piece,
        [last, own, older, oldest]: EarlierMoves,
    ) -> PieceRows<'_> {
        let after = |earlier: PieceTo| &self.continuation[earlier.index()].as_chunks().0[piece.index()];
        let by_pawns = &self.by_pawns[pawn_structure(position)].as_chunks().0[piece.index()];
        PieceRows { whole: [after(last), after(own)], halved: [after(older), after(oldest), by_pawns] }
    }

    #[inline(always)]
    fn after(&self, earlier: PieceTo, piece_to: PieceTo) -> i32 {
        self.continuation[earlier.index()][piece_to.index()].into()
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, index: ButterflyIndex, bonus: i32) {
        apply_gravity(&mut self.butterfly[usize::from(index.0) % self.butterfly.len()], bonus);
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, piece_to: PieceTo, earlier_moves: EarlierMoves, bonus: i32) {
        let bonus = bonus * params::continuation_rate() / 16;
        let distant_bonus = bonus * params::distant_continuation_rate() / 16;
        for (earlier, bonus) in earlier_moves.into_iter().zip([bonus, bonus, distant_bonus, distant_bonus]) {
            if earlier != PieceTo::NONE {
                apply_gravity(&mut self.continuation[earlier.index()][piece_to.index()], bonus);
            }
        }
    }

    #[inline(always)]
    pub fn update_pawn_history(&mut self, position: &Position, piece_to: PieceTo, bonus: i32) {
        let bonus = bonus * params::pawn_history_rate() / 16;
        apply_gravity(&mut self.by_pawns[pawn_structure(position)][piece_to.index()], bonus);
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, threats: Bitboard, noisy: Move) -> i32 {
        let [piece_to, victim, defended] = noisy_index(position, threats, noisy);
        self.noisy[piece_to][victim][defended].into()
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, position: &Position, threats: Bitboard, noisy: Move, bonus: i32) {
        let [piece_to, victim, defended] = noisy_index(position, threats, noisy);
        apply_gravity(&mut self.noisy[piece_to][victim][defended], bonus);
    }
}

/// What continuation history and pawn history add to the order of one piece's moves, by target.
pub(super) struct PieceRows<'a> {
    whole: [&'a [i16; 64]; 2],
    halved: [&'a [i16; 64]; 3],
}

impl PieceRows<'_> {
    #[inline(always)]
    pub fn prefetch(&self) {
        let Self { whole: [last, own], halved: [older, oldest, by_pawns] } = *self;
        for row in [last, own, older, oldest, by_pawns] {
            memory::prefetch_lines::<2>(row);
            memory::preload_lines::<2>(row);
        }
    }

    #[inline(always)]
    pub fn sum(&self, to: Square) -> i32 {
        let (Self { whole, halved }, at) = (self, |row: &[i16; 64]| i32::from(row[to.index()]));
        at(whole[0]) + at(whole[1]) + ((at(halved[0]) + at(halved[1]) + at(halved[2])) >> 1)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn sums(&self, to: I32x16) -> I32x16 {
        let Self { whole, halved } = self;
        to.look_up(whole[0])
            + to.look_up(whole[1])
            + ((to.look_up(halved[0]) + to.look_up(halved[1]) + to.look_up(halved[2])) >> 1)
    }
}

#[inline(always)]
fn pawn_structure(position: &Position) -> usize {
    position.pawn_key() as usize % PAWN_STRUCTURES
}

/// A king is never a victim, so its place serves the moves whose target is empty.
#[inline(always)]
fn noisy_index(position: &Position, threats: Bitboard, noisy: Move) -> [usize; 3] {
    let victim = position.board().piece_at(noisy.to()).map_or(PieceKind::King, Piece::kind);
    [
        PieceTo::new(position.moved_piece(noisy), noisy.to()).index(),
        victim.index(),
        threats.contains(noisy.to()).into(),
    ]
}

/// History gravity. A bonus adds less the nearer the score is to its limit, so no entry overflows, and
/// recent results outweigh old ones.
#[inline(always)]
pub(in crate::engine::search) fn apply_gravity(score: &mut i16, bonus: i32) {
    let (old, bonus) = (i32::from(*score), bonus.clamp(-LIMIT, LIMIT));
    *score = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::memory::Buffer;
    use crate::testing::position;

    #[test]
    fn pawn_history_carries_over_to_the_same_pawns_only() {
        let (history, outpost) = (
            &mut Buffer::<MoveHistory>::zeroed(1).unwrap()[0],
            PieceTo::new(Piece::WhiteKnight, Square::from_index(35)),
        );
        history.update_pawn_history(&position("4k3/8/3p4/4p3/4P3/2N5/8/4K3 w"), outpost, 1000);
        let hint = |fen| {
            history
                .piece_rows(&position(fen), Piece::WhiteKnight, [PieceTo::NONE; _])
                .sum(Square::from_index(35))
        };
        assert!(hint("r5k1/8/3p4/4p3/4P3/4N3/8/5RK1 w") > 0);
        assert_eq!(hint("4k3/8/2p5/4p3/4P3/2N5/8/4K3 w"), 0);
    }

    #[test]
    fn scores_approach_the_limit_and_stay_inside_it() {
        for bonus in [900, -900, 1_000_000] {
            let mut score = 0;
            (0..1000).for_each(|_| apply_gravity(&mut score, bonus));
            assert!((LIMIT - 20..=LIMIT).contains(&(i32::from(score) * bonus.signum())));
        }
    }
}
