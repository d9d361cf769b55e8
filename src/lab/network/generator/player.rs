//! A very fast, weak player: one ply and a capture search.

use fastrand::Rng;

use crate::chess::{Move, MoveList, NOISY, PieceKind, Position};
use crate::engine::nnue::{Evaluator, SCORE_UNIT};
use crate::lab::network::data::record::CENTIPAWN_UNIT;

/// Centipawns of noise on each move, so that games differ.
const NOISE: i32 = 16;
/// Each centipawn of a lead beyond this adds one of noise, so that games stay close.
const COMFORTABLE_LEAD: i32 = 70;
const UNBOUNDED: i32 = 100_000;
const MAX_CAPTURE_PLIES: usize = 4;
/// A quiet move sits out a turn for each this many centipawns by which it fell short, which halves the work.
const SHORTFALL_PER_REST: i32 = 25;
const LONGEST_REST: i32 = 3;
/// If the other moves fall this far below the expected score, the resting ones are tried after all.
const DISAPPOINTMENT: i32 = 40;

pub(super) struct Player {
    /// Without one, the player counts material.
    evaluator: Option<Evaluator>,
    /// The turns that each piece's move to each square has yet to sit out.
    rests: [[i32; 64]; 12],
    /// The last move's score, for the side that is now to move.
    lead: i32,
}

impl Player {
    pub fn new(evaluator: Option<Evaluator>) -> Self {
        Self { evaluator, rests: [[0; 64]; 12], lead: 0 }
    }

    pub fn start_game(&mut self) {
        (self.rests, self.lead) = ([[0; 64]; 12], 0);
    }

    /// A good move, and the mover's lead in centipawns. There must be a legal move.
    #[inline(always)]
    pub fn choose(&mut self, position: &Position, random: &mut Rng) -> (Move, i32) {
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.reset(position);
        }
        let noise = NOISE + (self.lead - COMFORTABLE_LEAD).max(0);
        let mut moves = position.generate_moves();
        moves.sort_by_key(|&mv| if mv.is_noisy() { 0 } else { 1 + (*self.rest(position, mv)).min(1) });

        let (mut best, mut threshold) = ((moves[0], -UNBOUNDED), -UNBOUNDED);
        for mv in moves {
            if !mv.is_noisy() && *self.rest(position, mv) > 0 && best.1 > self.lead - DISAPPOINTMENT {
                *self.rest(position, mv) -= 1;
            } else if threshold == -UNBOUNDED || position.see(mv, 0) {
                let luck = random.i32(0..noise);
                let score = self.score_move(position, mv, threshold - luck, UNBOUNDED, 0);
                if score + luck > threshold {
                    (best, threshold) = ((mv, score), score + luck);
                }
                let shortfall = if mv.is_noisy() { 0 } else { self.lead - score };
                *self.rest(position, mv) = (shortfall / SHORTFALL_PER_REST).clamp(0, LONGEST_REST);
            }
        }
        self.lead = -best.1;
        best
    }

    /// The centipawns after each move, for the side that is then to move.
    pub fn static_scores(&mut self, parent: &Position, moves: impl Iterator<Item = Move>) -> Vec<i32> {
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.reset(parent);
        }
        moves.map(|mv| -self.score_move(parent, mv, -UNBOUNDED, UNBOUNDED, MAX_CAPTURE_PLIES)).collect()
    }

    fn rest(&mut self, position: &Position, mv: Move) -> &mut i32 {
        &mut self.rests[position.moved_piece(mv).index()][mv.to().index()]
    }

    fn score_move(&mut self, position: &Position, mv: Move, alpha: i32, beta: i32, ply: usize) -> i32 {
        let changes = position.changes(mv);
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.push(&changes);
        }
        let mut child = *position;
        child.make(mv, &changes);
        let score = -self.quiesce(&child, -beta, -alpha, ply + 1);
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.pop();
        }
        score
    }

    fn quiesce(&mut self, position: &Position, alpha: i32, beta: i32, ply: usize) -> i32 {
        let mut best = match &mut self.evaluator {
            Some(evaluator) => evaluator.evaluate(position) * CENTIPAWN_UNIT as i32 / SCORE_UNIT,
            None => material(position),
        };
        if best >= beta || ply > MAX_CAPTURE_PLIES {
            return best;
        }
        let mut captures = MoveList::new();
        position.for_each_move::<NOISY>(|mv| captures.push(mv));
        captures.sort_by_key(|&mv| -position.immediate_gain(mv));
        for mv in captures {
            if best < beta && position.see(mv, 1) {
                best = best.max(self.score_move(position, mv, alpha.max(best), beta, ply));
            }
        }
        best
    }
}

fn material(position: &Position) -> i32 {
    let (board, us) = (position.board(), position.side_to_move());
    let lead = |kind| board.pieces(us, kind).count() as i32 - board.pieces(!us, kind).count() as i32;
    PieceKind::ALL.into_iter().map(|kind| lead(kind) * kind.see_value()).sum()
}
