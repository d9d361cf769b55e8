//! A very fast, weak player: one ply and a capture search.

use fastrand::Rng;

use crate::chess::{Move, MoveList, NOISY, PieceKind, Position};

/// Centipawns of noise on each move, so that games differ.
const NOISE: i32 = 20;
const UNBOUNDED: i32 = 100_000;
const MAX_CAPTURE_PLIES: usize = 6;

pub(super) struct Player;

impl Player {
    /// A good move, and the mover's lead in centipawns. There must be a legal move.
    pub fn choose(&mut self, position: &Position, random: &mut Rng) -> (Move, i32) {
        let moves = position.legal_moves();
        let mut best = (moves[0], -UNBOUNDED);
        for legal in moves {
            let noise = random.i32(0..NOISE);
            let score = noise - self.settle(&position.play(legal), -UNBOUNDED, noise - best.1, 1);
            if score > best.1 {
                best = (legal, score);
            }
        }
        best
    }

    fn settle(&mut self, position: &Position, alpha: i32, beta: i32, ply: usize) -> i32 {
        let mut best = material(position);
        if best >= beta || ply > MAX_CAPTURE_PLIES {
            return best;
        }
        let mut captures = MoveList::new();
        position.for_each_move::<NOISY>(|legal| captures.push(legal));
        captures.sort_by_key(|&legal| -position.immediate_gain(legal));
        for legal in captures {
            if best < beta && position.exchange_reaches(legal, 0) {
                best = best.max(-self.settle(&position.play(legal), -beta, -alpha.max(best), ply + 1));
            }
        }
        best
    }
}

fn material(position: &Position) -> i32 {
    let (board, us) = (position.board(), position.side_to_move());
    let lead = |kind| board.pieces(us, kind).count() as i32 - board.pieces(!us, kind).count() as i32;
    PieceKind::ALL.into_iter().map(|kind| lead(kind) * kind.exchange_value()).sum()
}
