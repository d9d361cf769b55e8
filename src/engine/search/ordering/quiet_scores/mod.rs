//! The order of quiet moves: their history, and what they check, attack and escape.

mod scalar;
mod tactics;
#[cfg(target_arch = "x86_64")]
mod wide;

use super::history::{ButterflyIndex, EarlierMoves, MoveHistory};
use super::scored_moves::ScoredMoves;
use super::threats::Threats;
use crate::chess::{Bitboard, Move, MoveKind, Piece, PieceKind, Position, Square};
use crate::engine::cpu::Cpu;
use crate::engine::search::params;
use tactics::Tactics;

/// A check that loses more than this is ordered like any other move.
const SAFE_CHECK_LOSS: i32 = 50;
/// What is at stake when each kind of piece stands on an unsafe square, in thousandths of a knight.
const STAKES: [i32; 6] = [320, 1000, 1000, 1400, 2000, 0];
/// What any move of each kind of piece starts with, in history.
const HEAD_STARTS: [i32; 6] = [2400, 0, 0, 0, -1400, -2400];

pub(super) struct QuietScores<'a> {
    position: &'a Position,
    threats: &'a Threats,
    history: &'a MoveHistory,
    earlier_moves: EarlierMoves,
    tactics: Tactics,
}

impl<'a> QuietScores<'a> {
    #[inline(always)]
    pub fn new(
        position: &'a Position,
        threats: &'a Threats,
        history: &'a MoveHistory,
        earlier_moves: EarlierMoves,
    ) -> Self {
        // The rows arrive in the cache while the tactics and the moves are worked out.
        for kind in PieceKind::ALL {
            history.piece_rows(position, Piece::new(position.side_to_move(), kind), earlier_moves).prefetch();
        }
        Self { position, threats, history, earlier_moves, tactics: Tactics::new(position, threats) }
    }

    /// Replaces `moves` with the quiet ones.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn generate(&self, cpu: Cpu, moves: &mut ScoredMoves) {
        #[cfg(target_arch = "x86_64")]
        if let Some(wide) = cpu.wide() {
            return wide::generate(wide, self, moves);
        }
        scalar::generate(self, moves);
    }

    #[inline(always)]
    fn add_pawn_moves(&self, targets: Bitboard, step: i8, kind: MoveKind, moves: &mut ScoredMoves) {
        let pawn = Piece::new(self.position.side_to_move(), PieceKind::Pawn);
        let rows = self.history.piece_rows(self.position, pawn, self.earlier_moves);
        for to in targets {
            let quiet = Move::new(to.offset(-step), to, kind);
            let butterfly = ButterflyIndex::new(self.position, self.threats.all, quiet);
            let history = self.history.butterfly(butterfly) + rows.sum(to);
            moves.push(quiet, history + self.tactical_bonus(PieceKind::Pawn, quiet));
        }
    }

    /// All but history. `scalar` and `wide` repeat this sum for a piece's moves, and must agree with it.
    #[inline(always)]
    fn tactical_bonus(&self, kind: PieceKind, quiet: Move) -> i32 {
        let (tactics, to) = (&self.tactics, quiet.to());
        let checks_safely = tactics.checking[kind.index()].contains(to) && self.is_safe_check(quiet);
        self.origin_bonus(kind, quiet.from())
            + params::check_bonus() * i32::from(checks_safely)
            + params::attack_bonus() * i32::from(tactics.attacking[kind.index()].contains(to))
            - danger(kind) * i32::from(tactics.unsafe_targets[kind.index()].contains(to))
    }

    #[inline(always)]
    fn origin_bonus(&self, kind: PieceKind, from: Square) -> i32 {
        let escapes = self.tactics.unsafe_origins[kind.index()].contains(from);
        HEAD_STARTS[kind.index()] + params::escape_weight() * STAKES[kind.index()] * i32::from(escapes)
    }

    #[inline(always)]
    fn safe_checks(&self, piece: Piece, from: Square, targets: Bitboard, kind: MoveKind) -> Bitboard {
        let mut safe_checks = Bitboard::EMPTY;
        for to in self.tactics.checking[piece.kind().index()] & targets {
            if self.is_safe_check(Move::new(from, to, kind)) {
                safe_checks |= to;
            }
        }
        safe_checks
    }

    #[inline(always)]
    fn is_safe_check(&self, check: Move) -> bool {
        self.threats.see(self.position, check, -SAFE_CHECK_LOSS)
    }
}

/// What a move to an unsafe square loses.
#[inline(always)]
fn danger(kind: PieceKind) -> i32 {
    params::danger_weight() * STAKES[kind.index()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::QUIET;
    use crate::engine::memory::Buffer;
    use crate::engine::search::ordering::PieceTo;
    use crate::testing::{position, random_positions};

    #[test]
    fn every_level_gives_the_order_of_scoring_each_move_alone() {
        let (mut history, mut random) =
            (Buffer::<MoveHistory>::zeroed(1).unwrap(), fastrand::Rng::with_seed(1));
        let earlier_moves =
            [9, 20, 41, 63].map(|square| PieceTo::new(Piece::WhiteRook, Square::from_index(square)));
        let richest = position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w");
        for position in random_positions(1).take(5000).chain([richest]) {
            let threats = Threats::against_side_to_move(Cpu::detect(), &position);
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
            let (history, mut moves) = (&history[0], ScoredMoves::new());
            let scores = QuietScores::new(&position, &threats, history, earlier_moves);
            let order = |moves: &mut ScoredMoves| -> Vec<Move> {
                std::iter::from_fn(|| moves.take_best(Cpu::detect())).collect()
            };
            moves.generate::<QUIET>(&position, threats.all, |piece, quiet| {
                history.butterfly(ButterflyIndex::new(&position, threats.all, quiet))
                    + history.piece_rows(&position, piece, earlier_moves).sum(quiet.to())
                    + scores.tactical_bonus(piece.kind(), quiet)
            });
            let expected = order(&mut moves);
            for cpu in Cpu::available() {
                scores.generate(cpu, &mut moves);
                assert_eq!(order(&mut moves), expected, "{cpu:?} in {position:?}");
            }
        }
    }
}
