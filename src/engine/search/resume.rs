//! Taking up a saved analysis at the depth where it ended.

use super::outcome::{Bound, Line};
use super::task::Task;
use super::tt::{Entry, TranspositionTable};
use crate::engine::score;

/// The root's deepest exact result. Shallow and aborted iterations overwrite the root's TT entry, so each
/// search puts the bookmark back when it ends.
pub(super) struct Bookmark(Option<Line>);

impl Bookmark {
    /// The root's exact result in the TT, with the line that the TT moves make.
    pub fn find(task: &Task, tt: &TranspositionTable) -> Self {
        let mut position = *task.game.position();
        let root = tt.probe_at(&position, 0);
        let Some((score, Bound::Exact)) = root.result else { return Self(None) };
        let moves = std::iter::from_fn(|| {
            let tt_move = tt.probe_at(&position, 0).best_move.filter(|&mv| position.is_legal(mv))?;
            position = position.after(tt_move);
            Some(tt_move)
        });
        let moves: Vec<_> = moves.take(score::plies_to_mate(score).unwrap_or(root.depth as usize)).collect();
        let (depth, selective_depth) = (root.depth as u32, moves.len() as u32);
        Self((depth > 0 && !moves.is_empty()).then_some(Line {
            score,
            bound: Bound::Exact,
            depth,
            selective_depth,
            moves,
        }))
    }

    /// A key leaves out the game's history, so a bookmark is not trusted where a draw by rule is near.
    pub fn line_to_resume(&self, task: &Task) -> Option<Line> {
        let is_plain = task.resumes && task.has_every_root_move() && task.tablebase_results.is_empty();
        let line = self.0.as_ref().filter(|_| is_plain)?;
        let last_clock = usize::from(task.game.position().halfmove_clock()) + line.moves.len();
        (last_clock < 100 && task.game.repeated_keys().is_empty()).then(|| line.clone())
    }

    pub fn advance(&mut self, task: &Task, best: &Line) {
        if task.has_every_root_move() && self.0.as_ref().is_none_or(|old| best.depth >= old.depth) {
            self.0 = Some(best.clone());
        }
    }

    pub fn leave(&self, task: &Task, tt: &TranspositionTable) {
        let Some(line) = &self.0 else { return };
        let (best_move, result) = (Some(line.moves[0]), Some((line.score, Bound::Exact)));
        let entry = Entry { best_move, result, raw_eval: None, depth: line.depth as i32, tt_pv: true };
        tt.store_at(task.game.position(), 0, entry);
    }
}
