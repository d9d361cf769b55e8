//! A very fast, weak player: one ply and a capture search.

use fastrand::Rng;

use crate::chess::{Move, MoveList, NOISY, PieceKind, Position};
use crate::nnue::{Evaluator, SCORE_UNIT};
use crate::train::record::CENTIPAWN_UNIT;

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
    pub fn choose(&mut self, position: &Position, random: &mut Rng) -> (Move, i32) {
        self.evaluator.iter_mut().for_each(|evaluator| evaluator.reset(position));
        let noise = NOISE + (self.lead - COMFORTABLE_LEAD).max(0);
        let mut moves = position.legal_moves();
        moves.sort_by_key(
            |&legal| if legal.is_noisy() { 0 } else { 1 + (*self.rest(position, legal)).min(1) },
        );

        let (mut best, mut bar) = ((moves[0], -UNBOUNDED), -UNBOUNDED);
        for legal in moves {
            if !legal.is_noisy() && *self.rest(position, legal) > 0 && best.1 > self.lead - DISAPPOINTMENT {
                *self.rest(position, legal) -= 1;
            } else if bar == -UNBOUNDED || position.exchange_reaches(legal, 0) {
                let luck = random.i32(0..noise);
                let score = self.score_move(position, legal, bar - luck, UNBOUNDED, 0);
                if score + luck > bar {
                    (best, bar) = ((legal, score), score + luck);
                }
                let shortfall = if legal.is_noisy() { 0 } else { self.lead - score };
                *self.rest(position, legal) = (shortfall / SHORTFALL_PER_REST).clamp(0, LONGEST_REST);
            }
        }
        self.lead = -best.1;
        best
    }

    fn rest(&mut self, position: &Position, legal: Move) -> &mut i32 {
        &mut self.rests[position.mover(legal).index()][legal.to().index()]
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
