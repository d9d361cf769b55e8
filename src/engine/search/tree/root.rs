//! The root's move loop. It prunes nothing, and keeps the line of each move that beats alpha.

use super::node::{Best, FailedMoves, Node, Query};
use super::root_moves::{RootMove, RootMoves};
use super::state::Tree;
use crate::engine::score::{INFINITE, Value};
use crate::engine::search::ordering::MovePicker;
use crate::engine::search::outcome::{Bound, Line};

impl Tree<'_> {
    /// Finds the best of the root moves from `first` on, and puts it at `first`.
    pub fn search_root(&mut self, root_moves: &mut RootMoves, first: usize, query: Query) -> Value {
        let (position, first_move) = (self.task.game.position(), &root_moves[first]);
        let (tablebase_rank, last_best) =
            (first_move.tablebase_rank, first_move.line.is_some().then_some(first_move.mv));
        for root_move in &mut root_moves[first..] {
            root_move.score = -INFINITE;
        }
        let mut root =
            Node { is_root: true, ..Node::new(position, query, true, self.tt.probe_at(position, 0)) };
        self.evaluate_node(&mut root);
        root.prepare_for_moves(self.cpu);

        let context = self.picker_context(&root);
        let mut picker = MovePicker::new(last_best.or(root.tt.best_move), None);
        let mut node = Node { ..root };
        let (mut best, mut failed, mut number) = (Best::NONE, FailedMoves::new(), 0);
        while best.bound != Bound::Lower
            && let Some(mv) = picker.next(&context, self.histories.moves)
        {
            let is_it =
                |root_move: &&mut RootMove| root_move.mv == mv && root_move.tablebase_rank == tablebase_rank;
            let Some(root_move) = root_moves[first..].iter_mut().find(is_it) else { continue };
            number += 1;
            self.monitor.announce_move(self.stack.root_depth, mv, first + number as usize);

            let (candidate, nodes_before) =
                (self.candidate(&root, &picker, mv, number), self.monitor.nodes());
            let score = self.search_move::<true>(&node, &candidate, 0, best.score);
            root_move.nodes += self.monitor.nodes() - nodes_before;
            if self.monitor.is_aborted() {
                break;
            }
            if best.record(&node, mv, score, &mut failed) {
                self.keep_line(root_move, score, best.bound);
                node.alpha = score;
                if number > 1 && first == 0 {
                    self.monitor.count_best_move_change();
                }
            }
        }

        root_moves.sort(first..);
        if !self.monitor.is_aborted() {
            self.histories.update_moves(&mut self.stack, &node, &best, &failed);
            if first == 0 && self.task.has_every_root_move() {
                self.histories.update_correction(&self.stack, &node, &best);
                self.store(&node, best.mv, best.score, best.bound);
            }
        }
        best.score
    }

    fn keep_line(&mut self, root_move: &mut RootMove, score: Value, bound: Bound) {
        self.pv.update(0, root_move.mv);
        let (depth, selective_depth) = (self.stack.root_depth as u32, self.pv.selective_depth as u32);
        root_move.score = score;
        root_move.line =
            Some(Line { score, bound, depth, selective_depth, moves: self.pv.root_line().to_vec() });
    }
}
