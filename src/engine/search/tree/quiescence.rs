//! Quiescence search. A static eval is wrong while a capture is pending, so beyond the horizon captures are
//! played out until the position is quiet. Quiet threats stay unseen, except that a check is answered.

use super::state::Tree;
use crate::chess::{Move, Position};
use crate::engine::score::{self, Value, WIN};
use crate::engine::search::eval::evaluate_in_search;
use crate::engine::search::ordering::{MovePicker, PickerContext, Threats, checks_directly};
use crate::engine::search::outcome::Bound;
use crate::engine::search::params;
use crate::engine::search::tt::Entry;

/// Later captures are tried only if they take back, promote or give check.
const MAX_FREE_CAPTURES: u32 = 3;
/// A greater gap is to a score that no capture explains, such as a mate.
const MAX_SHORTFALL: Value = 600;

impl Tree<'_> {
    #[inline(always)]
    pub(super) fn quiescence<const PV: bool>(
        &mut self,
        position: &Position,
        alpha: Value,
        beta: Value,
    ) -> Value {
        self.cpu.run(
            #[inline(always)]
            move || self.quiescence_node::<PV>(position, alpha, beta),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PV: bool>(
        &mut self,
        position: &Position,
        mut alpha: Value,
        mut beta: Value,
    ) -> Value {
        if let Some(score) = self.enter_node::<PV>(position, &mut alpha, &mut beta) {
            return score;
        }
        let tt = self.tt.probe_at(position, self.stack.ply());
        // A proven result is a better answer than a stand pat, even where its distance leaves the question open.
        if !PV
            && let Some((score, bound)) = tt.result
            && (bound.settles(score, beta) || tt.proof().is_some())
        {
            return score;
        }

        // Stand pat. Nobody is obliged to capture, so the static eval is a lower bound on the score, and may
        // fail high by itself. That is wrong in zugzwang, which is ignored here. A side in check cannot stand
        // pat: it must find an evasion.
        let raw_eval = match tt.raw_eval {
            _ if position.in_check() => None,
            None => Some(evaluate_in_search(self.evaluator, position)),
            cached => cached,
        };
        let stand_pat = raw_eval.map(
            #[inline(always)]
            |raw_eval| tt.adjust(self.correct(position, raw_eval).0),
        );
        let (score, best_move) = match stand_pat {
            Some(score) if score >= beta && tt.result.is_some() => return blend_fail_high(score, beta),
            Some(score) if score >= beta => (score, None),
            _ => self.search_captures::<PV>(position, tt.best_move, stand_pat, alpha, beta),
        };
        let (score, bound) =
            if score >= beta { (blend_fail_high(score, beta), Bound::Lower) } else { (score, Bound::Upper) };
        if !self.monitor.is_aborted() {
            let entry =
                Entry { best_move, result: Some((score, bound)), raw_eval, depth: 0, tt_pv: tt.tt_pv };
            self.tt.store_at(position, self.stack.ply(), entry);
        }
        score
    }

    #[inline(always)]
    fn search_captures<const PV: bool>(
        &mut self,
        position: &Position,
        tt_move: Option<Move>,
        stand_pat: Option<Value>,
        alpha: Value,
        beta: Value,
    ) -> (Value, Option<Move>) {
        let (mut best, mut best_move) = (stand_pat.unwrap_or(score::mated_in(self.stack.ply())), None);
        let threats = &Threats::against_side_to_move(self.cpu, position);
        let context =
            PickerContext { cpu: self.cpu, position, threats, earlier_moves: self.stack.earlier_moves(0) };
        let is_usable = |&mv: &Move| (mv.is_noisy() || stand_pat.is_none()) && position.is_legal(mv);
        let mut picker = MovePicker::new(tt_move.filter(is_usable), None);
        if let Some(stand_pat) = stand_pat {
            // The further below alpha, the more a capture has to win.
            let shortfall = (alpha - stand_pat).clamp(0, MAX_SHORTFALL);
            picker.only_noisy(
                params::quiescence_see_per_shortfall() * shortfall / 64 - params::quiescence_see_margin(),
            );
        }
        let recapture_square = self.stack.frame(-1).played.map(Move::to);
        self.stack.frame_mut(0).static_eval = None;
        let mut tried = 0;

        while let Some(mv) = picker.next(&context, self.histories.moves) {
            tried += 1;
            self.prefetch_child(position, mv);
            if let Some(stand_pat) = stand_pat
                && Some(mv.to()) != recapture_square
                && mv.promotion().is_none()
                && !checks_directly(position, mv)
            {
                // Futility (delta) pruning: the capture cannot reach alpha even with a margin on top.
                let futility_base = stand_pat + params::quiescence_futility();
                let with_victim =
                    futility_base + params::quiescence_victim_weight() * position.immediate_gain(mv) / 16;
                if tried > MAX_FREE_CAPTURES {
                    continue;
                } else if with_victim <= alpha {
                    best = best.max(with_victim);
                    continue;
                } else if futility_base <= alpha && !threats.see(position, mv, 1) {
                    best = best.max(futility_base);
                    continue;
                }
            } else if stand_pat.is_none() && best > -WIN && !threats.see(position, mv, 0) {
                continue;
            }

            let mut child = *position;
            self.make_move(position, &mut child, mv, None);
            let score = -self.quiescence::<PV>(&child, -beta, -alpha.max(best));
            self.unmake_move();
            if score > best && score > alpha {
                best_move = Some(mv);
                if PV {
                    self.pv.update(self.stack.ply(), mv);
                }
            }
            best = best.max(score);
            if best >= beta || self.monitor.is_aborted() {
                break;
            } else if best > -WIN {
                // One evasion shows that this is no mate, and quiet ones are too many to try.
                picker.skip_quiets();
            }
        }
        (best, best_move)
    }
}

/// Fail-high blending. So shallow a search overrates its lead as often as not, so only half of it is passed
/// up the tree. A proven score is left alone, since a blend of it would mean nothing.
#[inline(always)]
fn blend_fail_high(score: Value, beta: Value) -> Value {
    if score::is_decisive(score) || score::is_decisive(beta) { score } else { (score + beta + 1) >> 1 }
}
