//! The history update: what a finished node teaches the move histories and correction history.

use super::node::{Best, Node};
use super::stack::Stack;
use super::state::Histories;
use crate::chess::Move;
use crate::engine::score::{self, Value};
use crate::engine::search::eval::{is_basic_win, is_near_stalemate};
use crate::engine::search::ordering::{ButterflyIndex, PieceTo};
use crate::engine::search::outcome::Bound;
use crate::engine::search::params;

impl Histories<'_> {
    #[inline(always)]
    pub fn update_moves(&mut self, stack: &mut Stack, node: &Node, best: &Best, failed: &[Move]) {
        match best.mv {
            Some(mv) => self.reward_best_move(stack, node, mv, best.score, failed),
            None if node.excluded.is_none() => self.reward_fail_low(stack, node, best),
            None => {}
        }
        if best.bound == Bound::Lower && best.mv.is_some_and(|mv| !mv.is_noisy()) {
            stack.frame_mut(0).killer = best.mv;
        }
    }

    /// Only for a node that had all its moves to choose from.
    #[inline(always)]
    pub fn update_correction(&self, stack: &Stack, node: &Node, best: &Best) {
        // The static eval is not meant to foresee captures, and a bound on its far side says nothing of it.
        if let Some((raw_eval, eval)) = node.raw_eval.zip(node.static_eval)
            && !is_basic_win(raw_eval, node.position)
            && !score::is_decisive(best.score)
            && !best.mv.is_some_and(Move::is_noisy)
            && best.bound.settles(best.score, eval)
            && !is_near_stalemate(node.position)
        {
            self.correction.update(node.position, stack.earlier_moves(0), best.score - eval, node.depth);
        }
    }

    /// The best move gets a bonus, and those tried before it a malus. Both grow with the depth, since a
    /// deeper result is more reliable and more work was at stake.
    #[inline(always)]
    fn reward_best_move(&mut self, stack: &Stack, node: &Node, best: Move, score: Value, failed: &[Move]) {
        let depth = node.depth + i32::from(score > node.beta + params::clear_cutoff_margin());
        let malus = malus(depth);
        self.update_move(stack, node, best, bonus(depth));
        // A capture's success says nothing against the quiet moves, but a failed capture is always a failure.
        for (place, &mv) in (0..).zip(failed) {
            if mv.is_noisy() || !best.is_noisy() {
                // The later a move was tried, the less was expected of it, and the less its failure shows.
                self.update_move(
                    stack,
                    node,
                    mv,
                    -malus * 32 / (32 + params::malus_sharing() * (1 + 2 * place)),
                );
            }
        }
    }

    /// A TT move that fails high again has proved itself again, although nothing was searched.
    #[inline(always)]
    pub fn reward_tt_cutoff(&mut self, stack: &Stack, node: &Node, score: Value) {
        let Some(mv) = node.tt.best_move.filter(|_| score >= node.beta) else { return };
        // The move has not been checked for legality.
        if let Some(piece) = node.position.board().piece_at(mv.from()).filter(|_| !mv.is_noisy()) {
            let bonus = bonus(node.depth) * params::tt_cutoff_bonus() / 16;
            self.moves.update_continuations(PieceTo::new(piece, mv.to()), stack.earlier_moves(0), bonus);
        }
    }

    #[inline(always)]
    fn update_move(&mut self, stack: &Stack, node: &Node, mv: Move, bonus: i32) {
        let position = node.position;
        if mv.is_noisy() {
            self.moves.update_noisy(
                position,
                node.threats.all,
                mv,
                bonus * params::noisy_history_rate() / 16,
            );
        } else {
            let piece_to = PieceTo::new(position.moved_piece(mv), mv.to());
            self.moves.update_butterfly(
                ButterflyIndex::new(position, node.threats.all, mv),
                bonus * params::butterfly_rate() / 16,
            );
            self.moves.update_continuations(piece_to, stack.earlier_moves(0), bonus);
            self.moves.update_pawn_history(position, piece_to, bonus);
        }
    }

    /// The quiet move that has just been made was reduced by LMR, yet beat alpha at full depth too.
    #[inline(always)]
    pub fn reward_re_search(&mut self, stack: &Stack) {
        let parent = stack.frame(-1);
        if parent.butterfly.is_some() {
            self.moves.update_continuations(
                parent.piece_to,
                stack.earlier_moves(-1),
                params::re_search_bonus(),
            );
        }
    }

    /// Nothing beat alpha, so the quiet move that led here was good: the more so if that is a surprise.
    #[inline(always)]
    fn reward_fail_low(&mut self, stack: &Stack, node: &Node, best: &Best) {
        let parent = stack.frame(-1);
        let Some(butterfly) = parent.butterfly else { return };
        let has_dropped =
            node.static_eval.is_some_and(|eval| best.score < eval - params::surprise_drop_margin());
        let surprise = params::surprise_unexpected() * i32::from(node.cut_node || node.is_pv)
            + params::surprise_late() * i32::from(parent.moves_before >= 8)
            + params::surprise_drop() * i32::from(has_dropped);
        let bonus =
            surprise * (params::fail_low_bonus_per_depth() * node.depth).min(params::bonus_limit()) / 16;
        self.moves.update_butterfly(butterfly, bonus * params::fail_low_butterfly_rate() / 16);
        self.moves.update_continuations(parent.piece_to, stack.earlier_moves(-1), bonus);
    }
}

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::bonus_per_depth() * depth).min(params::bonus_limit())
}

#[inline(always)]
fn malus(depth: i32) -> i32 {
    (params::malus_per_depth() * depth - params::malus_offset()).min(params::malus_limit())
}
