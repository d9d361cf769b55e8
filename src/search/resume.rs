//! Taking up a saved analysis at the depth where it ended.
//!
//! The bookmark is the root's deepest exact result. Shallow and aborted iterations overwrite the root's
//! table entry, so each search puts the bookmark back when it ends.

use super::node::{Node, Query};
use super::state::Search;
use super::{Bound, Line};
use crate::score;

impl Search<'_> {
    /// Whether the search's result is that of the position, and so belongs in the table.
    pub fn has_every_root_move(&self) -> bool {
        self.root_moves.len() == self.task.game.position().count_legal_moves() as usize
    }

    /// The root's exact result in the table, with the line that the table's moves make.
    pub fn find_bookmark(&self) -> Option<Line> {
        let mut position = *self.task.game.position();
        let root = self.recall(&position);
        let (score, Bound::Exact) = root.result? else { return None };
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

    /// A key leaves out the game's history, so a bookmark is not trusted where a draw by rule is near.
    pub fn may_resume(&self, bookmark: &Line) -> bool {
        let task = self.task;
        let is_plain = task.lines == 1 && self.has_every_root_move() && task.verdicts.is_empty();
        let last_clock = usize::from(task.game.position().halfmove_clock()) + bookmark.moves.len();
        task.resumes && is_plain && last_clock < 100 && task.game.repeated_keys().is_empty()
    }

    pub fn advance_bookmark(&mut self, best: &Line) {
        if self.has_every_root_move() && self.bookmark.as_ref().is_none_or(|old| best.depth >= old.depth) {
            self.bookmark = Some(best.clone());
        }
    }

    pub fn leave_bookmark(&self) {
        let (position, Some(line)) = (self.task.game.position(), &self.bookmark) else { return };
        let node = Node::new(position, Query::window(0, 0, line.depth as i32), true, self.recall(position));
        self.remember(&node, Some(line.moves[0]), line.score, Bound::Exact);
    }
}
