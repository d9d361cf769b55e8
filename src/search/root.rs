//! The root node, whose moves keep their scores and lines from one iteration to the next.

use std::cmp::Reverse;

use super::moves::{Best, Tried};
use super::node::{Node, Query};
use super::picker::{Picker, Situation};
use super::state::Search;
use super::{Bound, Line, Task};
use crate::chess::Move;
use crate::score::{INFINITE, Score};

pub(super) struct RootMove {
    pub legal: Move,
    /// The tablebases' rank, which comes before any score.
    pub rank: i32,
    /// From the latest search; `-INFINITE` if it did not beat another move there.
    pub score: Score,
    /// The latest score and line that it has had.
    pub line: Option<Line>,
    pub nodes: u64,
}

impl RootMove {
    pub fn list(task: &Task) -> Vec<Self> {
        let rank = |legal| {
            task.verdicts.iter().find(|verdict| verdict.legal == legal).map_or(0, |verdict| verdict.rank)
        };
        let new = |&legal| Self { legal, rank: rank(legal), score: -INFINITE, line: None, nodes: 0 };
        let mut moves: Vec<Self> = task.root_moves.iter().map(new).collect();
        sort(&mut moves);
        moves
    }
}

/// Best first. Moves without a score keep their order.
pub(super) fn sort(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse((root_move.rank, root_move.score)));
}

impl Search<'_> {
    /// Finds the best of the root moves from `first` on, and puts it at `first`.
    pub fn search_root(&mut self, first: usize, query: Query) -> Score {
        let (position, leader) = (self.task.game.position(), &self.root_moves[first]);
        let (rank, favourite) = (leader.rank, leader.line.is_some().then_some(leader.legal));
        self.root_moves[first..].iter_mut().for_each(|root_move| root_move.score = -INFINITE);
        let mut node = Node { is_root: true, ..Node::new(position, query, true, self.recall(position)) };
        self.assess(&mut node);
        node.prepare_for_moves();

        let situation = Situation { position, threats: &node.threats.clone(), context: self.context_at(0) };
        let mut picker = Picker::all(favourite.or(node.recalled.best_move), None);
        let mut best = Best { score: -INFINITE, bound: Bound::Upper, choice: None, is_guess: false };
        let (mut number, mut tried) = (0, Tried::new());
        while best.bound != Bound::Lower
            && let Some(legal) = picker.next(&situation, &self.experience.history)
        {
            let is_it = |root_move: &RootMove| root_move.legal == legal && root_move.rank == rank;
            let Some(index) = self.root_moves[first..].iter().position(is_it) else { continue };
            number += 1;
            self.announce_move(legal, first + number as usize);

            let (candidate, nodes_before) = (self.candidate(&node, legal, number), self.nodes);
            let score = self.search_move::<true>(&node, &candidate, 0, best.score);
            self.root_moves[first + index].nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            best.score = best.score.max(score);
            if score > node.alpha {
                (best.choice, best.bound) =
                    (Some(legal), if score >= node.beta { Bound::Lower } else { Bound::Exact });
                self.record(first + index, score, best.bound);
                node.alpha = score;
            } else if !tried.is_full() {
                tried.push(legal);
            }
        }

        sort(&mut self.root_moves[first..]);
        if !self.aborted {
            self.learn(&node, &best, &tried);
            if first == 0 && self.has_every_root_move() {
                self.remember(&node, best.choice, best.score, best.bound);
            }
        }
        best.score
    }

    fn record(&mut self, index: usize, score: Score, bound: Bound) {
        let root_move = &mut self.root_moves[index];
        root_move.score = score;
        self.variations.extend(0, root_move.legal);
        let (depth, selective_depth) = (self.root_depth as u32, self.selective_depth as u32);
        root_move.line =
            Some(Line { score, bound, depth, selective_depth, moves: self.variations.at(0).to_vec() });
    }
}
