//! Iterative deepening, aspiration windows, and the lines that come of them.

use std::cmp::Reverse;

use super::evaluate::evaluate;
use super::node::Query;
use super::pace::Confidence;
use super::state::Search;
use super::{Bound, Line, Outcome, Progress, params, root};
use crate::score::{self, INFINITE, MAX_PLY, Score};

/// Shallower scores swing too much for a narrow window.
const ASPIRATION_DEPTH: i32 = 4;
/// A search for a mate that has no other limit gives up this many plies past the mate's length.
const MATE_SEARCH_SLACK: u64 = 16;
/// Beyond this depth, a search on the clock reports at most once in this many nodes.
const ALWAYS_REPORTED_DEPTH: i32 = 12;
const NODES_PER_REPORT: u64 = 20_000;

impl Search<'_> {
    pub fn iterate(&mut self) -> Outcome {
        let lines = if self.root_moves.is_empty() { Vec::new() } else { self.deepen() };
        if self.thread == 0 {
            self.leave_bookmark();
        }
        self.outcome(&lines)
    }

    fn deepen(&mut self) -> Vec<Line> {
        let wanted = self.task.lines.min(self.root_moves.len());
        let (mut lines, mut confidence) = (Vec::<Line>::new(), Confidence::default());
        self.bookmark = self.find_bookmark();
        // A best line that needs no search up to its depth: a saved one, or later a proven mate.
        let mut known = self.bookmark.clone().filter(|saved| self.may_resume(saved));
        let (mut has_tried_proof, mut nodes_at_report) = (false, 0);
        let mut hunt = self.start_hunt();
        self.root_depth = known.as_ref().map_or(0, |saved| (saved.depth as i32).min(self.max_depth()) - 1);
        loop {
            self.root_depth += 1;
            let is_first = lines.is_empty();
            if !has_tried_proof && lines.first().is_some_and(|best| self.is_proof_due(best.score)) {
                has_tried_proof = true;
                // The other lines of a lost position would have to be proven lost too.
                let proof = self.prove_short_mate().filter(|proof| proof.score > 0 || wanted == 1);
                known = proof.map(|proof| Line { depth: MAX_PLY as u32, ..proof });
            }
            for index in 0..wanted {
                match known.as_ref().filter(|known| index == 0 && known.depth >= self.root_depth as u32) {
                    Some(known) => self.adopt(known),
                    None => self.search_line(index),
                }
                if self.aborted {
                    self.salvage(&mut lines, index);
                    let mate = lines.first().and_then(|best| hunt.improve_on(best.score, best.depth));
                    return mate.map_or(lines, |mate| vec![mate]);
                }
                root::sort(&mut self.root_moves[..=index]);
            }
            self.continue_hunt(&mut hunt);
            if let Some(mate) = hunt.improve_on(self.root_moves[0].score, self.root_depth as u32) {
                self.adopt(&mate);
            }
            lines = self.root_moves[..wanted].iter().filter_map(|root_move| root_move.line.clone()).collect();
            self.advance_bookmark(&lines[0]);
            if self.root_depth == self.max_depth() {
                return lines;
            } else if self.thread == 0 {
                if self.has_found_the_mate(&lines[0]) && has_tried_proof
                    || self.has_thought_enough(&mut confidence, &lines[0])
                {
                    return lines;
                }
                if is_first || self.is_worth_reporting(nodes_at_report) {
                    nodes_at_report = self.nodes;
                    let outcome = self.outcome(&lines);
                    (self.report)(Progress::Lines(outcome));
                }
            }
        }
    }

    /// In a mate or a dead draw, hundreds of iterations take no time. Their lines would flood the GUI, on our clock.
    fn is_worth_reporting(&self, nodes_at_report: u64) -> bool {
        let is_hurried = self.task.limits.clock.is_some() && self.root_depth > ALWAYS_REPORTED_DEPTH;
        self.nodes > nodes_at_report + if is_hurried { NODES_PER_REPORT } else { 0 }
    }

    /// Makes `line` this iteration's best.
    fn adopt(&mut self, line: &Line) {
        let place =
            self.root_moves.iter().position(|root_move| root_move.legal == line.moves[0]).unwrap_or_default();
        self.root_moves[..=place].rotate_right(1);
        self.root_moves[0].score = line.score;
        self.root_moves[0].line = Some(Line { depth: self.root_depth as u32, ..line.clone() });
    }

    fn max_depth(&self) -> i32 {
        let limits = &self.task.limits;
        let has_other_limit = limits.nodes.is_some() || self.budget.hard.is_some();
        let for_mate = limits
            .mate
            .filter(|_| !has_other_limit)
            .map(|moves| moves.saturating_mul(2).saturating_add(MATE_SEARCH_SLACK));
        limits.depth.or(for_mate).unwrap_or(u64::MAX).clamp(1, MAX_PLY as u64 - 1) as i32
    }

    fn has_found_the_mate(&self, best: &Line) -> bool {
        score::plies_to_mate(best.score)
            .zip(self.task.limits.mate)
            .is_some_and(|(plies, moves)| plies.div_ceil(2) as u64 <= moves)
    }

    /// Searches near the line's last score, and widens the window until the score falls inside.
    fn search_line(&mut self, index: usize) {
        self.selective_depth = 0;
        let last = self.root_moves[index]
            .line
            .as_ref()
            .map(|line| line.score)
            .filter(|_| self.root_depth >= ASPIRATION_DEPTH);
        let mut margin =
            last.map_or(INFINITE, |last| params::aspiration_window() + last * last / 12_000).min(INFINITE);
        let (mut alpha, mut beta) = last.map_or((-INFINITE, INFINITE), |last| (last - margin, last + margin));
        let mut fail_highs = 0;
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let score = self.search_root(index, Query::window(alpha, beta, self.root_depth - fail_highs));
            if self.aborted {
                return;
            } else if score <= alpha {
                (alpha, beta, fail_highs) = (score - margin, alpha.midpoint(beta), 0);
            } else if score >= beta {
                // A move that fails high is likely to stay best, so less depth will do to score it.
                (beta, fail_highs) =
                    (score + margin, if score::is_decisive(score) { 0 } else { (fail_highs + 1).min(4) });
            } else {
                return;
            }
            margin = (margin + margin / 2).min(INFINITE);
        }
    }

    /// Takes what can be trusted from an iteration that was aborted in line `index`.
    fn salvage(&mut self, lines: &mut Vec<Line>, index: usize) {
        // A loss may be only that of the moves searched so far.
        let is_fresh = |line: &Line| line.depth == self.root_depth as u32 && line.score > -score::WIN;
        if let Some(leader) = self.root_moves[0].line.clone().filter(is_fresh)
            && self.task.lines == 1
        {
            // A bound on the same move says less than its last whole line, unless it is the first news of a win.
            let is_new_win =
                leader.score >= score::WIN && lines.first().is_some_and(|last| last.score < score::WIN);
            if leader.bound == Bound::Exact
                || is_new_win
                || lines.first().is_none_or(|last| last.moves[0] != leader.moves[0])
            {
                *lines = vec![leader];
            }
        } else if lines.is_empty() && self.thread == 0 {
            let (depth, standing) = (1, evaluate(self.evaluator, self.task.game.position()));
            let unsearched = |legal| Line {
                score: standing,
                bound: Bound::Exact,
                depth,
                selective_depth: depth,
                moves: vec![legal],
            };
            let best_known = |(place, root_move): (usize, &root::RootMove)| {
                root_move
                    .line
                    .clone()
                    .filter(|_| place < index)
                    .unwrap_or_else(|| unsearched(root_move.legal))
            };
            *lines = self.root_moves.iter().take(self.task.lines).enumerate().map(best_known).collect();
            let ceiling = lines[index.saturating_sub(1)].score;
            lines[index..]
                .iter_mut()
                .for_each(|line| line.score = line.score.min(ceiling).max(-score::MAX_ESTIMATE));
        }
    }

    fn outcome(&self, lines: &[Line]) -> Outcome {
        self.publish_nodes();
        let shown = |line: &Line| {
            Line { score: self.with_tablebase_result(line), ..line.clone() }.checked(&self.task.game)
        };
        let mut lines: Vec<Line> = lines.iter().map(shown).collect();
        // The tables' ranks may disagree with the mates that the search has found.
        lines.sort_by_key(|line| Reverse(line.score));
        Outcome { lines, statistics: self.task.statistics(self.table) }
    }

    /// Only a mate says more than the tables.
    fn with_tablebase_result(&self, line: &Line) -> Score {
        let verdict = self.task.verdicts.iter().find(|verdict| verdict.legal == line.moves[0]);
        verdict
            .filter(|_| score::plies_to_mate(line.score).is_none())
            .map_or(line.score, |verdict| verdict.score)
    }
}
