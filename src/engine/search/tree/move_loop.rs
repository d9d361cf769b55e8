//! The move loop: each move is pruned, or searched with its extension or reduction.

use super::move_pruning::{self, Verdict};
use super::node::{Best, Candidate, FailedMoves, Node, Query};
use super::singular::Singularity;
use super::state::Tree;
use super::{lmr, node_pruning, promise};
use crate::chess::{Move, Position};
use crate::engine::score::{self, INFINITE, Value, WIN};
use crate::engine::search::ordering::{ButterflyIndex, MovePicker, PickerContext, PieceTo};
use crate::engine::search::params;

impl Tree<'_> {
    /// None if there is no move to search.
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
        failed: &mut FailedMoves,
    ) -> Option<Best> {
        let context = self.picker_context(node);
        let mut picker = MovePicker::new(node.tt.best_move, self.stack.frame(0).killer);
        let may_prune = node_pruning::has_non_pawn_material(node.position);
        let mut node = Node { ..*node };
        let mut best = Best::NONE;
        let mut number = 0;

        while let Some(mv) = picker.next(&context, self.histories.moves) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            self.prefetch_child(node.position, mv);
            let candidate = self.candidate(&node, &picker, mv, number);
            if may_prune && best.score > -WIN {
                match move_pruning::judge(&node, &candidate) {
                    Verdict::Search => {}
                    Verdict::Prune => continue,
                    verdict @ (Verdict::PruneQuiets | Verdict::Futile(_)) => {
                        if let Verdict::Futile(ceiling) = verdict {
                            best.score = best.score.max(ceiling);
                        }
                        if !node.seeks_mate() {
                            picker.skip_quiets();
                        }
                        continue;
                    }
                }
            }

            let mut extension = 0;
            if Some(mv) == node.tt.best_move && node.excluded.is_none() {
                match self.test_singularity(&node, mv) {
                    Singularity::Extend(plies) => {
                        // A node that hangs on one move so clearly is critical, so its other moves get a ply too.
                        let is_critical = plies >= 2 && node.depth < params::critical_node_depth();
                        node.depth += i32::from(is_critical);
                        extension = plies - i32::from(is_critical);
                    }
                    Singularity::MultiCut(score) => return Some(Best { score, is_multi_cut: true, ..best }),
                }
            }

            let score = self.search_move::<PV>(&node, &candidate, extension, best.score);
            if self.monitor.is_aborted() {
                return Some(Best { score, ..best });
            }
            if best.record(&node, mv, score, failed) {
                if PV {
                    self.pv.update(self.stack.ply(), mv);
                }
                if score >= node.beta {
                    // A cutoff that hangs on one move does not show that refutations come easily here.
                    self.stack.frame_mut(0).cutoffs += u32::from(PV || extension < 1);
                    break;
                }
                node.alpha = score;
                // With one good move found, the rest are less likely to matter.
                node.depth -= i32::from((3..14).contains(&node.depth) && !score::is_decisive(score));
            }
        }
        (number > 0).then_some(best)
    }

    #[inline(always)]
    pub(super) fn picker_context<'node>(&self, node: &'node Node) -> PickerContext<'node> {
        PickerContext {
            cpu: self.cpu,
            position: node.position,
            threats: &node.threats,
            earlier_moves: self.stack.earlier_moves(0),
        }
    }

    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, picker: &MovePicker, mv: Move, number: i32) -> Candidate {
        let (position, threats, history) = (node.position, node.threats.all, &*self.histories.moves);
        let (history, promise) = if mv.is_noisy() {
            (history.noisy(position, threats, mv), 0)
        } else {
            let piece_to = PieceTo::new(position.moved_piece(mv), mv.to());
            let butterfly = ButterflyIndex::new(position, threats, mv);
            (history.quiet(butterfly, piece_to, self.stack.earlier_moves(0)), promise::of_quiet(node, mv))
        };
        Candidate {
            mv,
            number,
            history,
            promise,
            is_killer: Some(mv) == self.stack.frame(0).killer,
            is_good_noisy: picker.was_good_noisy(),
        }
    }

    /// Principal variation search (PVS). The first move is assumed to be best, so the others get only a null
    /// window, to show that they are worse. One that beats alpha there must be searched again in an open one.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
        best_score: Value,
    ) -> Value {
        let mv = candidate.mv;
        let butterfly = (!mv.is_noisy()).then_some(ButterflyIndex::new(node.position, node.threats.all, mv));
        self.stack.frame_mut(0).moves_before = candidate.number - 1;
        let mut child = *node.position;
        self.make_move(node.position, &mut child, mv, butterfly);
        if PV {
            self.pv.clear(self.stack.ply());
        }
        let mut depth = node.depth - 1 + extension;
        let mut score = INFINITE;
        if candidate.number > 1 && node.depth >= 2 {
            score = self.search_reduced(node, candidate, &child, &mut depth, best_score);
        } else if candidate.number > 1 || !PV {
            let depth =
                depth - lmr::first_move_reduction(node, candidate, &child, self.stack.frame(0).cutoffs);
            score = -self.search::<false>(&child, Query::null_window(-node.alpha, depth, !node.cut_node));
        }
        if PV && score > node.alpha {
            // The PV is not left to quiescence search where the TT has a deeper line to follow.
            if Some(mv) == node.tt.best_move && node.tt.depth > 1 && self.stack.may_extend() {
                depth = depth.max(1);
            }
            // A stand pat would replace a proven mate, which a shallow iteration could not find again.
            if depth <= 0 && self.tt.probe_at(&child, self.stack.ply()).proof().is_some() {
                depth = 1;
            }
            score = -self.search::<true>(&child, Query::open_window(-node.beta, -node.alpha, depth));
        }
        self.unmake_move();
        score
    }

    /// The LMR search of a move that has been made, and its re-search if it beats alpha. That goes a ply
    /// deeper if the move looks far better than the best so far, and a ply less if it is hardly better.
    #[inline(always)]
    fn search_reduced(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        depth: &mut i32,
        best_score: Value,
    ) -> Value {
        let reduction = lmr::reduction(node, candidate, child.in_check(), self.stack.frame(0).cutoffs)
            + lmr::for_preview(node, &self.preview(child))
            + lmr::jitter(self.monitor.thread(), self.monitor.nodes());
        let reduced = (*depth - reduction / lmr::PLY).min(*depth + i32::from(self.stack.may_extend())).max(1);
        self.stack.frame_mut(-1).reduction = *depth - reduced;
        let mut score = -self.search::<false>(child, Query::null_window(-node.alpha, reduced, true));
        self.stack.frame_mut(-1).reduction = 0;

        if score > node.alpha && reduced < *depth {
            *depth += i32::from(score > best_score + params::deeper_margin() + 2 * *depth);
            *depth -= i32::from(score < best_score + params::shallower_margin() && self.stack.ply() > 1);
            if reduced < *depth {
                score = -self.search::<false>(child, Query::null_window(-node.alpha, *depth, !node.cut_node));
                if score > node.alpha && !self.monitor.is_aborted() {
                    self.histories.reward_re_search(&self.stack);
                }
            }
        }
        score
    }
}
