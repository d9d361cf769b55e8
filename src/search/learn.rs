//! What a finished node teaches the histories and the corrections.

use super::history::{Landing, QuietIndex};
use super::moves::{Best, Tried};
use super::node::Node;
use super::state::Search;
use super::{Bound, params};
use crate::chess::Move;
use crate::score::{self, Score};

/// A cutoff by more than this counts as one from a ply deeper.
const CLEAR_CUTOFF: Score = 50;

impl Search<'_> {
    #[inline(always)]
    pub fn learn(&mut self, node: &Node, best: &Best, tried: &Tried) {
        match best.choice {
            Some(choice) => self.learn_from_choice(node, choice, best.score, tried),
            None if node.excluded.is_none() => self.credit_previous_move(node, best),
            None => {}
        }
        if let Some(evaluation) = node.evaluation
            && node.excluded.is_none()
            && !score::is_decisive(best.score)
            // The evaluation is not meant to foresee captures.
            && !best.choice.is_some_and(Move::is_noisy)
            && best.bound.settles(best.score, evaluation)
        {
            let context = self.context_at(0);
            self.experience.corrections.learn(node.position, context, best.score - evaluation, node.depth);
        }
        if best.bound == Bound::Lower && best.choice.is_some_and(|choice| !choice.is_noisy()) {
            self.frame_mut().killer = best.choice;
        }
    }

    #[inline(always)]
    fn learn_from_choice(&mut self, node: &Node, choice: Move, score: Score, tried: &Tried) {
        let depth = node.depth + i32::from(score > node.beta + CLEAR_CUTOFF);
        let bonus = (params::bonus_per_depth() * depth - params::bonus_offset()).min(params::bonus_limit());
        // The more moves have failed, the less each is to blame.
        let malus = (params::malus_per_depth() * depth - 80).min(params::malus_limit()) * 32
            / (32 + params::malus_sharing() * tried.len() as i32);
        self.reward(node, choice, bonus);
        // A capture's success says nothing against the quiet moves, but a failed capture is always a failure.
        for &failed in tried {
            if failed.is_noisy() || !choice.is_noisy() {
                self.reward(node, failed, -malus);
            }
        }
        // The opponent's first choice has been refuted.
        let parent = *self.frame_at(-1);
        if parent.quiet_index.is_some() && parent.earlier_moves == 0 && node.excluded.is_none() {
            let context = self.context_at(-1);
            self.experience.history.reward_continuations(
                parent.landing,
                context,
                -malus * params::refuted_malus() / 16,
            );
        }
    }

    #[inline(always)]
    fn reward(&mut self, node: &Node, legal: Move, bonus: i32) {
        let (position, context) = (node.position, self.context_at(0));
        let history = &mut self.experience.history;
        if legal.is_noisy() {
            history.reward_noisy(position, node.threats.all, legal, bonus);
        } else {
            history.reward_quiet(QuietIndex::new(position, node.threats.all, legal), bonus);
            history.reward_continuations(Landing::new(position.mover(legal), legal.to()), context, bonus);
        }
    }

    /// The quiet move that led here was reduced, yet has beaten alpha at full depth too.
    #[inline(always)]
    pub fn credit_underrated_move(&mut self) {
        let (parent, context) = (*self.frame_at(-1), self.context_at(-1));
        if parent.quiet_index.is_some() {
            self.experience.history.reward_continuations(parent.landing, context, params::underrated_bonus());
        }
    }

    /// Nothing beat alpha, so the quiet move that led here was good: the more so if that is a surprise.
    #[inline(always)]
    fn credit_previous_move(&mut self, node: &Node, best: &Best) {
        let parent = *self.frame_at(-1);
        let Some(index) = parent.quiet_index else { return };
        let has_dropped = node.evaluation.is_some_and(|evaluation| best.score < evaluation - 90);
        let surprise = params::surprise_unexpected() * i32::from(node.expects_cutoff || node.is_pv)
            + params::surprise_late() * i32::from(parent.earlier_moves >= 8)
            + params::surprise_drop() * i32::from(has_dropped);
        let bonus =
            surprise * (params::fail_low_bonus_per_depth() * node.depth).min(params::bonus_limit()) / 16;
        let context = self.context_at(-1);
        self.experience.history.reward_quiet(index, bonus);
        self.experience.history.reward_continuations(parent.landing, context, bonus);
    }
}
