//! The order of quiet moves: their history, and what they check, attack and escape.

#[cfg(target_arch = "x86_64")]
mod wide;

use super::history::{ButterflyIndex, EarlierMoves, MoveHistory, PieceTo};
use super::scored_moves::ScoredMoves;
use super::threats::{Threats, attacking_squares, checking_squares};
use crate::chess::{Bitboard, Move, Piece, Position, QUIET};
use crate::cpu::Cpu;
use crate::search::params;

/// A check that loses more than this is ordered like any other move.
const SAFE_CHECK_LOSS: i32 = 50;
/// For taking each kind of piece out of a cheaper one's reach; as much is lost for putting it there.
const ESCAPE_BONUS: [i32; 6] = [0, 8000, 8000, 12_000, 18_000, 0];

pub(super) struct QuietScores<'a> {
    position: &'a Position,
    threats: &'a Threats,
    history: &'a MoveHistory,
    earlier_moves: EarlierMoves,
    /// For each kind of piece: where it gives check, attacks safely, and is in a cheaper piece's reach.
    checking: [Bitboard; 6],
    attacking: [Bitboard; 6],
    unsafe_squares: [Bitboard; 6],
}

impl<'a> QuietScores<'a> {
    #[inline(always)]
    pub fn new(
        position: &'a Position,
        threats: &'a Threats,
        history: &'a MoveHistory,
        earlier_moves: EarlierMoves,
    ) -> Self {
        let attacking = attacking_squares(position).map(|squares| squares & !threats.all);
        let (checking, unsafe_squares) = (checking_squares(position), threats.by_cheaper());
        Self { position, threats, history, earlier_moves, checking, attacking, unsafe_squares }
    }

    /// Replaces `moves` with the quiet ones.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn generate(&self, cpu: Cpu, moves: &mut ScoredMoves) {
        #[cfg(target_arch = "x86_64")]
        if let Some(wide) = cpu.wide() {
            return wide.run(
                #[inline(always)]
                || wide::generate(wide, self, moves),
            );
        }
        moves.generate::<QUIET>(
            self.position,
            self.threats.all,
            #[inline(always)]
            |piece, quiet| self.score(piece, quiet),
        );
    }

    #[inline(always)]
    fn score(&self, piece: Piece, quiet: Move) -> i32 {
        let kind = piece.kind().index();
        let in_danger = |square| i32::from(self.unsafe_squares[kind].contains(square));
        let checks_safely = self.checking[kind].contains(quiet.to()) && self.is_safe_check(quiet);
        let butterfly = ButterflyIndex::new(self.position, self.threats.all, quiet);
        let piece_to = PieceTo::new(piece, quiet.to());
        self.history.quiet(butterfly, piece_to, self.earlier_moves)
            + self.history.hint(self.position, piece_to, self.earlier_moves)
            + params::check_bonus() * i32::from(checks_safely)
            + params::attack_bonus() * i32::from(self.attacking[kind].contains(quiet.to()))
            + ESCAPE_BONUS[kind] * (in_danger(quiet.from()) - in_danger(quiet.to()))
    }

    #[inline(always)]
    fn is_safe_check(&self, check: Move) -> bool {
        self.threats.see(self.position, check, -SAFE_CHECK_LOSS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Square;
    use crate::sys::Buffer;
    use crate::testing::{position, random_positions};

    #[test]
    fn every_level_gives_the_same_order() {
        let (mut history, mut random) =
            (Buffer::<MoveHistory>::zeroed(1).unwrap(), fastrand::Rng::with_seed(1));
        let earlier_moves =
            [9, 20, 41, 63].map(|square| PieceTo::new(Piece::WhiteRook, Square::from_index(square)));
        let richest = position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w");
        for position in random_positions(1).take(5000).chain([richest]) {
            let threats = Threats::against_side_to_move(&position);
            position.for_each_move::<QUIET>(|quiet| {
                let piece_to = PieceTo::new(position.moved_piece(quiet), quiet.to());
                history[0].update_butterfly(
                    ButterflyIndex::new(&position, threats.all, quiet),
                    random.i32(-9000..9000),
                );
                history[0].update_pawn_history(&position, piece_to, random.i32(-9000..9000));
                for earlier in earlier_moves {
                    history[0].update_continuations(piece_to, [earlier; _], random.i32(-3000..3000));
                }
            });
            let order = |cpu| {
                let mut moves = ScoredMoves::new();
                QuietScores::new(&position, &threats, &history[0], earlier_moves).generate(cpu, &mut moves);
                std::iter::from_fn(|| moves.take_best(cpu)).collect()
            };
            let orders: Vec<Vec<Move>> = Cpu::available().into_iter().map(order).collect();
            assert!(orders.iter().all(|order| *order == orders[0]), "{position:?}");
        }
    }
}
