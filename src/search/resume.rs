//! Taking up a saved analysis at the depth where it ended.

use super::node::{Node, Query};
use super::state::Search;
use super::{Bound, Line};
use crate::score;

impl Search<'_> {
    /// Whether the search's result is that of the position, and so belongs in the table.
    pub fn has_every_root_move(&self) -> bool {
        self.root_moves.len() == self.task.game.position().count_legal_moves() as usize
    }

    /// Stores the search's last whole result, which an aborted iteration may have overwritten.
    pub fn leave_bookmark(&self, best: &Line) {
        let (position, query) = (self.task.game.position(), Query::window(0, 0, best.depth as i32));
        if self.has_every_root_move() && best.bound == Bound::Exact && self.root_depth > 1 {
            self.remember(
                &Node::new(position, query, true, self.recall(position)),
                Some(best.moves[0]),
                best.score,
                Bound::Exact,
            );
        }
    }

    /// The root's exact result in a table that has just been loaded, with the line that the table's moves make.
    pub fn find_bookmark(&self) -> Option<Line> {
        let is_plain = self.task.lines == 1 && self.has_every_root_move() && self.task.verdicts.is_empty();
        let mut position = *self.task.game.position();
        let root = self.recall(&position);
        let (true, Some((score, Bound::Exact))) = (self.task.resumes && is_plain, root.result) else {
            return None;
        };
        let moves = std::iter::from_fn(|| {
            let stored = self.recall(&position).best_move.filter(|&stored| position.is_legal(stored))?;
            position = position.play(stored);
            Some(stored)
        });
        let moves: Vec<_> = moves.take(score::plies_to_mate(score).unwrap_or(root.depth as usize)).collect();
        let (depth, selective_depth) = (root.depth as u32, moves.len() as u32);
        (depth > 0 && !moves.is_empty()).then_some(Line {
            score,
            bound: Bound::Exact,
            depth,
            selective_depth,
            moves,
        })
    }
}
