//! A very fast, weak player: one ply and a capture search.

use fastrand::Rng;

use crate::chess::{Move, MoveList, NOISY, PieceKind, Position};
use crate::nnue::{Evaluator, SCORE_UNIT};
use crate::train::record::CENTIPAWN_UNIT;

const UNBOUNDED: i32 = 100_000;
const MAX_CAPTURE_PLIES: usize = 4;

pub(super) struct Player {
    /// Without one, the player counts material.
    pub evaluator: Option<Evaluator>,
}

impl Player {
    /// The best move once each has up to `noise` centipawns added, and its score without them. There must be a legal move.
    pub fn choose(&mut self, position: &Position, noise: i32, random: &mut Rng) -> (Move, i32) {
        self.evaluator.iter_mut().for_each(|evaluator| evaluator.reset(position));
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&legal| !legal.is_noisy());
        let (mut best, mut bar) = ((moves[0], 0), -UNBOUNDED);
        for legal in moves {
            if bar == -UNBOUNDED || position.exchange_reaches(legal, 0) {
                let luck = random.i32(0..noise);
                let score = self.score_move(position, legal, bar - luck, UNBOUNDED, 0);
                if score + luck > bar {
                    (best, bar) = ((legal, score), score + luck);
                }
            }
        }
        best
    }

    fn score_move(&mut self, position: &Position, legal: Move, alpha: i32, beta: i32, ply: usize) -> i32 {
        let changes = position.changes(legal);
        self.evaluator.iter_mut().for_each(|evaluator| evaluator.push(&changes));
        let score = -self.settle(&position.play_changes(legal, &changes), -beta, -alpha, ply + 1);
        self.evaluator.iter_mut().for_each(Evaluator::pop);
        score
    }

    fn settle(&mut self, position: &Position, alpha: i32, beta: i32, ply: usize) -> i32 {
        let mut best = match &mut self.evaluator {
            Some(evaluator) => evaluator.evaluate(position) * CENTIPAWN_UNIT as i32 / SCORE_UNIT,
            None => material(position),
        };
        if best >= beta || ply > MAX_CAPTURE_PLIES {
            return best;
        }
        let mut captures = MoveList::new();
        position.for_each_move::<NOISY>(|legal| captures.push(legal));
        captures.sort_by_key(|&legal| -position.immediate_gain(legal));
        for legal in captures {
            if best < beta && position.exchange_reaches(legal, 1) {
                best = best.max(self.score_move(position, legal, alpha.max(best), beta, ply));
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
