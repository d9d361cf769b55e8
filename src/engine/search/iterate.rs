//! Iterative deepening: the root is searched to depth 1, then 2, and so on until a limit is reached.
//!
//! The early iterations are not wasted. They fill the TT and the histories, which order the moves of the
//! next one, and there is always a finished result to play when time runs out.

use std::cmp::Reverse;

use super::aspiration::Aspiration;
use super::mate::MateSolver;
use super::outcome::{Bound, Line, Outcome, Progress};
use super::resume::Bookmark;
use super::task::Task;
use super::tree::{RootMoves, Tree};
use super::tt::TranspositionTable;
use crate::engine::score::{self, MAX_PLY, Value};

/// A search for a mate that has no other limit gives up this many plies past the mate's length.
const MATE_SEARCH_SLACK: u64 = 16;

pub(super) struct IterativeDeepening<'a> {
    task: &'a Task,
    tt: &'a TranspositionTable,
    tree: Tree<'a>,
    root_moves: RootMoves,
    mate_solver: MateSolver<'a>,
    bookmark: Bookmark,
    /// The best lines that need no search up to their depth: one from a saved hash, or proven mates.
    known: Vec<Line>,
    /// The result of the last whole iteration, best first.
    lines: Vec<Line>,
}

impl<'a> IterativeDeepening<'a> {
    fn deepen(&mut self) {
        let last_depth = self.last_depth();
        for depth in self.first_depth().min(last_depth)..=last_depth {
            self.search_iteration(depth);
            if self.tree.monitor.is_aborted() || depth == last_depth || self.has_searched_enough() {
                break;
            }
            self.report(depth);
        }
    }

    /// MultiPV: each line is a search of the root moves that the lines before it have left.
    fn search_iteration(&mut self, depth: i32) {
        self.tree.start_iteration(depth);
        self.try_short_mate();
        let line_count = self.task.multi_pv.min(self.root_moves.len());
        for index in 0..line_count {
            match self.known.get(index).filter(|known| known.depth >= depth as u32) {
                Some(known) if MateSolver::is_shortest_mate(known) => {
                    self.root_moves.promote(index, known, depth)
                }
                Some(saved) => {
                    self.root_moves.promote(index, saved, self.last_depth().min(saved.depth as i32))
                }
                None => self.search_line(index, depth),
            }
            if self.tree.monitor.is_aborted() {
                return self.salvage(index, depth);
            }
            // A deeper search has found no move better than the saved one.
            if let Some(saved) = self.known.first().filter(|saved| saved.depth >= depth as u32) {
                self.root_moves[index].cap_estimate(saved.score);
            }
            self.root_moves.sort(..=index);
        }
        self.mate_solver.search_long_mate(&mut self.tree.monitor, self.tt, depth, self.root_moves[0].score);
        if let Some(mate) = self.mate_solver.long_mate_above(self.root_moves[0].score, depth as u32) {
            self.root_moves.promote(0, &mate, depth);
        }
        self.lines =
            self.root_moves[..line_count].iter().filter_map(|root_move| root_move.line.clone()).collect();
        self.bookmark.advance(self.task, &self.lines[0]);
    }

    /// Searches line `index` in ever wider aspiration windows, until its score is exact.
    fn search_line(&mut self, index: usize, depth: i32) {
        let expected = self.root_moves[index].expected_score;
        self.tree.start_line();
        let mut aspiration = Aspiration::new(expected, depth, self.tree.monitor.thread());
        loop {
            let score = self.tree.search_root(&mut self.root_moves, index, aspiration.query());
            if self.tree.monitor.is_aborted() {
                return;
            }
            match aspiration.take(score) {
                Bound::Exact => return self.root_moves[index].expect(score),
                bound => self.report_bound(score, bound, depth),
            }
        }
    }

    pub fn new(
        task: &'a Task,
        tt: &'a TranspositionTable,
        tree: Tree<'a>,
        mate_solver: MateSolver<'a>,
    ) -> Self {
        let bookmark = Bookmark::find(task, tt);
        let known = bookmark.line_to_resume(task).into_iter().collect();
        Self {
            task,
            tt,
            tree,
            root_moves: RootMoves::new(task),
            mate_solver,
            bookmark,
            known,
            lines: Vec::new(),
        }
    }

    pub fn run(mut self) -> Outcome {
        if !self.root_moves.is_empty() {
            self.deepen();
            if self.tree.monitor.is_main_thread() {
                self.bookmark.leave(self.task, self.tt);
            }
        }
        self.outcome()
    }

    /// Only the best line is saved, so the other lines of MultiPV have to catch up with it.
    fn first_depth(&self) -> i32 {
        self.known.first().filter(|_| self.task.multi_pv == 1).map_or(1, |saved| saved.depth as i32)
    }

    fn last_depth(&self) -> i32 {
        let limits = &self.task.limits;
        let has_other_limit = limits.nodes.is_some() || limits.is_timed();
        let for_mate = limits
            .mate
            .filter(|_| !has_other_limit)
            .map(|moves| moves.saturating_mul(2).saturating_add(MATE_SEARCH_SLACK));
        limits.depth.or(for_mate).unwrap_or(u64::MAX).clamp(1, MAX_PLY as u64 - 1) as i32
    }

    fn try_short_mate(&mut self) {
        let Some(best) = self.lines.first() else { return };
        if self.mate_solver.is_short_search_due(&self.tree.monitor, best.score) {
            let mates =
                self.mate_solver.search_short_mates(&self.tree.monitor, &self.root_moves.best_ranked());
            if !mates.is_empty() {
                self.known = mates;
            }
        }
    }

    fn has_searched_enough(&mut self) -> bool {
        let (best, monitor) = (&self.lines[0], &mut self.tree.monitor);
        let share_of_nodes = self.root_moves[0].nodes as f64 / monitor.nodes().max(1) as f64;
        // No depth can improve on the shortest mate.
        let is_solved = self.known.get(self.lines.len() - 1).is_some_and(MateSolver::is_shortest_mate);
        is_solved
            || monitor.is_main_thread() && self.mate_solver.meets_mate_limit(best)
            || monitor.has_used_its_time(best, share_of_nodes)
    }

    fn report(&mut self, depth: i32) {
        if self.tree.monitor.is_report_due(depth) {
            let outcome = self.outcome();
            self.tree.monitor.report(Progress::Lines(outcome));
        }
    }

    fn report_bound(&mut self, score: Value, bound: Bound, depth: i32) {
        if let Some(best) = &self.root_moves[0].line
            && self.task.multi_pv == 1
            && self.task.tablebase_results.is_empty()
            && self.tree.monitor.is_bound_due()
        {
            let line = Line { score, bound, depth: depth as u32, ..best.clone() }.checked(&self.task.game);
            let statistics = self.tree.monitor.statistics();
            self.tree.monitor.report(Progress::Lines(Outcome { lines: vec![line], statistics }));
        }
    }

    /// Takes what can be trusted from an iteration that was aborted in line `index`.
    fn salvage(&mut self, index: usize, depth: i32) {
        // A loss may be only that of the moves searched so far.
        let is_fresh = |line: &Line| line.depth == depth as u32 && line.score > -score::WIN;
        if let Some(best) = self.root_moves[0].line.clone().filter(is_fresh)
            && self.task.multi_pv == 1
        {
            // A bound on the same move says less than its last whole line, unless it is the first news of a win.
            let is_news = |last: &Line| {
                last.moves[0] != best.moves[0] || best.score >= score::WIN && last.score < score::WIN
            };
            if best.bound == Bound::Exact || self.lines.first().is_none_or(is_news) {
                self.lines = vec![best];
            }
        } else if self.lines.is_empty() && self.tree.monitor.is_main_thread() {
            self.lines = self.root_moves.improvise_lines(self.task.multi_pv, index, self.tree.root_eval());
        }
        if let Some(mate) =
            self.lines.first().and_then(|best| self.mate_solver.long_mate_above(best.score, best.depth))
        {
            self.lines = vec![mate];
        }
    }

    fn outcome(&self) -> Outcome {
        let shown = |line: &Line| {
            Line { score: self.with_tablebase_result(line), ..line.clone() }.checked(&self.task.game)
        };
        let mut lines: Vec<Line> = self.lines.iter().map(shown).collect();
        // The tablebases' ranks may disagree with the mates that the search has found.
        lines.sort_by_key(|line| Reverse(line.score));
        Outcome { lines, statistics: self.tree.monitor.statistics() }
    }

    /// Only a mate says more than the tablebases.
    fn with_tablebase_result(&self, line: &Line) -> Value {
        let verdict = self.task.tablebase_results.iter().find(|verdict| verdict.mv == line.moves[0]);
        verdict
            .filter(|_| score::plies_to_mate(line.score).is_none())
            .and_then(|verdict| verdict.score)
            .unwrap_or(line.score)
    }
}
