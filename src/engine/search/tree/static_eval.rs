//! A node's static eval, and what is read from its rise and fall along the path.

use super::node::{Node, Preview};
use super::state::Tree;
use crate::chess::Position;
use crate::engine::score::{MAX_ESTIMATE, Value};
use crate::engine::search::eval::{self, evaluate_in_search};
use crate::engine::search::params;
use crate::engine::search::tt::Entry;

impl Tree<'_> {
    /// Fills in the node's evals. A side in check has none: its position cannot be judged as it stands.
    #[inline(always)]
    pub(super) fn evaluate_node(&mut self, node: &mut Node) {
        let position = node.position;
        self.stack.clear_frames_below();
        self.stack.frame_mut(0).static_eval = None;
        self.stack.frame_mut(0).tt_pv = node.tt.tt_pv;
        if position.in_check() {
            return;
        }

        let raw_eval = self.raw_eval(position, &node.tt);
        let (eval, correction) = self.correct(position, raw_eval);
        node.raw_eval = Some(raw_eval);
        node.static_eval = Some(eval);
        node.tt_adjusted_eval = Some(if node.excluded.is_none() { node.tt.adjust(eval) } else { eval });
        node.correction = correction;
        let last_turns = self.stack.frame(-2).static_eval.or(self.stack.frame(-4).static_eval);
        node.improving = last_turns.is_none_or(|earlier| eval > earlier);
        self.stack.frame_mut(0).static_eval = Some(eval);

        let parent = *self.stack.frame(-1);
        node.opponent_worsening = parent.static_eval.map(|before| before + eval);
        // A quiet move that raised its side's static eval is worth trying earlier next time.
        if let (Some(butterfly), Some(worsening), None) =
            (parent.butterfly, node.opponent_worsening, node.excluded)
        {
            let gain = (-worsening).clamp(-150, 100) + params::eval_gain_offset();
            self.histories.moves.update_butterfly(butterfly, params::eval_gain_bonus() * gain);
        }
    }

    /// A look at a child that is about to be searched. It costs little, since the child then finds the
    /// network's work cached in the TT.
    #[inline(always)]
    pub(super) fn preview(&mut self, child: &Position) -> Preview {
        let tt = self.tt.probe_at(child, self.stack.ply());
        if child.in_check() {
            return Preview { tt, static_eval: None };
        }
        let raw_eval = self.raw_eval(child, &tt);
        Preview { tt, static_eval: Some(self.correct(child, raw_eval).0) }
    }

    /// A new eval is cached in the TT at once, since the node may be pruned before it stores anything.
    #[inline(always)]
    fn raw_eval(&mut self, position: &Position, tt: &Entry) -> Value {
        if let Some(cached) = tt.raw_eval {
            return cached;
        }
        let raw_eval = evaluate_in_search(self.evaluator, position);
        if tt.result.is_none() {
            let entry = Entry { raw_eval: Some(raw_eval), depth: -1, tt_pv: tt.tt_pv, ..Entry::default() };
            self.tt.store_at(position, 0, entry);
        }
        raw_eval
    }

    /// The static eval, and the part of it that correction history added.
    #[inline(always)]
    pub(super) fn correct(&self, position: &Position, raw_eval: Value) -> (Value, Value) {
        let (plies_needed, correction) = if eval::is_basic_win(raw_eval, position) {
            (eval::least_plies_to_mate(position), 0)
        } else if eval::is_near_stalemate(position) {
            // What searches have found in similar positions says nothing of a stalemate.
            (0, 0)
        } else {
            (0, self.histories.correction.correction(position, self.stack.earlier_moves(0)))
        };
        let eval = eval::scale_by_halfmove_clock(raw_eval, position, plies_needed) + correction;
        (eval.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), correction)
    }
}
