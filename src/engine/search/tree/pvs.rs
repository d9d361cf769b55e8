//! One node of the principal variation search (PVS), as a list of steps.

use super::node::{FailedMoves, Node, Query};
use super::state::Tree;
use crate::chess::{Move, Position};
use crate::engine::score::{self, DRAW, MAX_PLY, Value, WIN};
use crate::engine::search::outcome::Bound;
use crate::engine::search::params;
use crate::engine::search::tt::Entry;
use crate::engine::syzygy::Wdl;

/// A tablebase result is stored as if it had been searched this much deeper.
const TABLEBASE_DEPTH_BONUS: i32 = 6;

impl Tree<'_> {
    /// Fail-soft alpha-beta: a score outside the window is a bound. A `PV` node has an open window and keeps
    /// its line; every other node has a null window.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, position: &Position, query: Query) -> Value {
        if query.depth <= 0 && !position.in_check() {
            return self.quiescence::<PV>(position, query.alpha, query.beta);
        }
        // Captured whole, the query would be written in parts and read in one, which stalls the processor.
        let Query { alpha, beta, depth, cut_node, excluded } = query;
        self.cpu.run(
            #[inline(always)]
            move || self.search_node::<PV>(position, Query { alpha, beta, depth, cut_node, excluded }),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, position: &Position, mut query: Query) -> Value {
        // 1. Draws and mate distance pruning.
        if let Some(score) = self.enter_node::<PV>(position, &mut query.alpha, &mut query.beta) {
            return score;
        }

        // 2. What is known already: the TT and the tablebases.
        let mut node = Node::new(position, query, PV, self.tt.probe_at(position, self.stack.ply()));
        if node.excluded.is_none() {
            if !PV && let Some(score) = tt_cutoff(&node) {
                self.histories.reward_tt_cutoff(&self.stack, &node, score);
                return score;
            }
            if let Some(score) = self.probe_tablebases(&mut node) {
                return score;
            }
        }

        // 3. The static eval, and the pruning that rests on it.
        self.evaluate_node(&mut node);
        if node.excluded.is_none() {
            node.apply_hindsight(self.stack.frame(-1).reduction);
            node.internal_iterative_reduction();
        }
        if !PV && let Some(score) = self.prune_node(&node) {
            return score;
        }
        node.prepare_for_moves(self.cpu);
        if !PV && let Some(score) = self.probcut(&node) {
            return score;
        }

        // 4. The moves.
        let failed = &mut FailedMoves::new();
        let Some(best) = self.search_moves::<PV>(&node, failed) else {
            return self.score_without_moves(&node);
        };
        if self.monitor.is_aborted() || best.is_multi_cut {
            return best.score;
        }

        // 5. What later nodes can learn from this one.
        self.histories.update_moves(&mut self.stack, &node, &best, failed);
        node.tt.tt_pv |= self.inherits_tt_pv(&node, best.bound);
        let score = blend_fail_high(&node, best.score).clamp(node.proven_range.0, node.proven_range.1);
        if node.excluded.is_none() {
            self.histories.update_correction(&self.stack, &node, &best);
            self.store(&node, best.mv, score, best.bound);
        }
        score
    }

    /// Ends a node that needs no search, or narrows its window to the scores that are possible.
    #[inline(always)]
    pub(super) fn enter_node<const PV: bool>(
        &mut self,
        position: &Position,
        alpha: &mut Value,
        beta: &mut Value,
    ) -> Option<Value> {
        let ply = self.stack.ply();
        if PV {
            self.pv.clear(ply);
            self.pv.selective_depth = self.pv.selective_depth.max(ply);
        }
        if self.monitor.must_abort() || self.stack.is_draw(position) || ply >= MAX_PLY - 1 {
            return Some(DRAW);
        }
        if *alpha < DRAW && self.stack.has_upcoming_repetition(position) {
            *alpha = DRAW;
        }
        // Mate distance pruning. No score here can beat mating at the next move or be worse than being mated
        // now, so once a shorter mate is known the node is pointless. On the PV the window stays one wider,
        // so that even those mates get an exact score and a whole line.
        *alpha = (*alpha).max(score::mated_in(ply) - i32::from(PV));
        *beta = (*beta).min(score::mate_in(ply + 1) + i32::from(PV));
        (*alpha >= *beta).then_some(*alpha)
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, best_move: Option<Move>, score: Value, bound: Bound) {
        let (result, raw_eval) = (Some((score, bound)), node.raw_eval);
        let entry = Entry { best_move, result, raw_eval, depth: node.depth, tt_pv: node.tt.tt_pv };
        self.tt.store_at(node.position, self.stack.ply(), entry);
    }

    #[inline(always)]
    fn probe_tablebases(&mut self, node: &mut Node) -> Option<Value> {
        let prober = self.task.prober.as_ref()?;
        if !prober.is_worth_probing(node.position, node.depth) {
            return None;
        }
        let wdl = prober.probe(node.position)?;
        self.monitor.count_tablebase_hit();
        let win = score::tablebase_win_in(self.stack.ply());
        let (score, bound) = match wdl {
            Wdl::Win => (win, Bound::Lower),
            Wdl::Draw => (DRAW, Bound::Exact),
            Wdl::Loss => (-win, Bound::Upper),
        };
        // A win or a loss inside the window is searched on, as there may be a mate.
        match bound {
            Bound::Lower if score < node.beta => node.proven_range.0 = score,
            Bound::Upper if score > node.alpha => node.proven_range.1 = score,
            _ => {
                node.depth += TABLEBASE_DEPTH_BONUS;
                self.store(node, None, score, bound);
                return Some(score);
            }
        }
        None
    }

    /// A node that fails low below a former PV node has been reached by a good move, so it is likely to matter too.
    #[inline(always)]
    fn inherits_tt_pv(&self, node: &Node, bound: Bound) -> bool {
        bound == Bound::Upper && node.depth >= params::tt_pv_inheritance_depth() && self.stack.frame(-1).tt_pv
    }

    fn score_without_moves(&self, node: &Node) -> Value {
        match node.excluded {
            Some(_) => node.alpha,
            None if node.position.in_check() => score::mated_in(self.stack.ply()),
            None => DRAW,
        }
    }
}

/// A TT cutoff: an earlier search of this position went deep enough, and its bound answers the question.
/// PV nodes take none, since they would lose their line.
#[inline(always)]
fn tt_cutoff(node: &Node) -> Option<Value> {
    let (score, bound) = node.tt.result?;
    let fails_high = score >= node.beta;
    let is_proof = if fails_high { score >= WIN } else { score <= -WIN };
    // An unexpected result needs a ply more.
    let is_deep_enough = node.tt.depth >= node.depth + i32::from(fails_high != node.cut_node);
    let is_usable = (is_deep_enough || is_proof) && bound.settles(score, node.beta);
    is_usable.then_some(score)
}

/// Fail-high blending. The first move to beat beta is taken at its word, so its lead is more often too high
/// than too low. The shallower the search, the more of it is taken off.
#[inline(always)]
fn blend_fail_high(node: &Node, score: Value) -> Value {
    if score <= node.beta || score::is_decisive(score) || score::is_decisive(node.beta) {
        return score;
    }
    score - (score - node.beta) / (node.depth + 1)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::chess::Game;
    use crate::engine::cpu::Cpu;
    use crate::engine::limits::{Control, Limits};
    use crate::engine::nnue::Network;
    use crate::engine::score::INFINITE;
    use crate::engine::search::monitor::Monitor;
    use crate::engine::search::time::{LastScore, TimeManager};
    use crate::engine::search::tree::ThreadMemory;
    use crate::engine::search::{Scope, Searcher, SharedCorrectionHistory, Task, TranspositionTable};

    /// Fills the TT with the moves of a game that outlasts the deepest search, and repeats no position.
    fn lay_long_line(tt: &TranspositionTable) {
        let mut random = fastrand::Rng::with_seed(1);
        loop {
            let mut game = Game::new(Position::start());
            let mut played: Vec<Move> = Vec::new();
            tt.clear();
            for ply in 0.. {
                let position = *game.position();
                if ply == MAX_PLY {
                    return;
                } else if game.ending().is_some() || !game.repeated_keys().is_empty() {
                    break;
                }
                // A piece that went back would give an upcoming repetition, and so a cutoff.
                let mut moves = position.generate_moves();
                moves.retain(|mv| played.iter().rev().take(4).all(|earlier| earlier.from() != mv.to()));
                let Some(mv) = random.choice(moves) else { break };
                // A move from a shallow search would cost each node a ply by IIR.
                tt.store_at(
                    &position,
                    0,
                    Entry { best_move: Some(mv), depth: MAX_PLY as i32, ..Entry::default() },
                );
                played.push(mv);
                game.push(mv);
            }
        }
    }

    #[test]
    fn the_deepest_line_fits_half_of_a_threads_stack() {
        let search = || {
            let (tt, limits) = (
                TranspositionTable::new(1 << 20).unwrap(),
                Limits { nodes: Some(5000), ..Limits::default() },
            );
            lay_long_line(&tt);
            let control = Arc::new(Control::new(std::time::Instant::now()));
            let (task, network) = (
                Task::new(Game::new(Position::start()), limits, control, Scope::default()),
                Network::embedded(),
            );
            let (shared, report) = (SharedCorrectionHistory::new().unwrap(), &mut |_| {});
            let mut memory = ThreadMemory::new(Arc::new(network.unwrap()), Cpu::detect(), shared).unwrap();
            let monitor = Monitor::new(&task, &tt, 0, TimeManager::new(&task, &LastScore::default()), report);
            let mut tree = Tree::new(&task, &tt, &mut memory, monitor);
            tree.search::<true>(
                task.game.position(),
                Query::open_window(-INFINITE, INFINITE, MAX_PLY as i32),
            );
            tree.pv.selective_depth
        };
        let thread = std::thread::Builder::new().stack_size(Searcher::STACK_BYTES / 2).spawn(search);
        assert_eq!(thread.unwrap().join().unwrap(), MAX_PLY - 1);
    }
}
