//! The root's moves, which keep their scores and lines from one iteration to the next.

use std::cmp::Reverse;
use std::ops::{Deref, DerefMut};
use std::slice::SliceIndex;

use crate::chess::Move;
use crate::engine::score::{self, INFINITE, MAX_ESTIMATE, Value};
use crate::engine::search::outcome::{Bound, Line};
use crate::engine::search::task::Task;

pub(in crate::engine::search) struct RootMove {
    pub mv: Move,
    /// How the tablebases rank it, which comes before any score.
    pub tablebase_rank: i32,
    /// From the latest search; `-INFINITE` if it did not beat another move there.
    pub score: Value,
    /// The latest score and line that it has had.
    pub line: Option<Line>,
    /// A running mean of its exact scores. They swing between odd and even depths, so it is the better guess.
    pub expected_score: Option<Value>,
    pub nodes: u64,
}

impl RootMove {
    /// Takes in an exact score.
    pub fn expect(&mut self, score: Value) {
        let is_comparable = |&old: &Value| !score::is_decisive(old) && !score::is_decisive(score);
        self.expected_score =
            Some(self.expected_score.filter(is_comparable).map_or(score, |old| (old + 2 * score) / 3));
    }

    /// Lowers its score to `ceiling`, unless either is a proof.
    pub fn cap_estimate(&mut self, ceiling: Value) {
        if let Some(line) =
            self.line.as_mut().filter(|line| !score::is_decisive(line.score) && !score::is_decisive(ceiling))
        {
            line.score = line.score.min(ceiling);
            self.score = line.score;
        }
    }
}

pub(in crate::engine::search) struct RootMoves(Vec<RootMove>);

impl RootMoves {
    pub fn new(task: &Task) -> Self {
        let rank = |mv| {
            task.tablebase_results.iter().find(|verdict| verdict.mv == mv).map_or(0, |verdict| verdict.rank)
        };
        let new = |&mv| RootMove {
            mv,
            tablebase_rank: rank(mv),
            score: -INFINITE,
            line: None,
            expected_score: None,
            nodes: 0,
        };
        let mut moves = Self(task.root_moves.iter().map(new).collect());
        moves.sort(..);
        moves
    }

    /// Best first. Moves without a score keep their order.
    pub fn sort(&mut self, range: impl SliceIndex<[RootMove], Output = [RootMove]>) {
        self.0[range].sort_by_key(|root_move| Reverse((root_move.tablebase_rank, root_move.score)));
    }

    /// The moves that give away no result by the tablebases.
    pub fn best_ranked(&self) -> Vec<Move> {
        let is_best = |root_move: &&RootMove| root_move.tablebase_rank == self[0].tablebase_rank;
        self.iter().filter(is_best).map(|root_move| root_move.mv).collect()
    }

    /// Makes `line` the one at `index` in the iteration at `depth`.
    pub fn promote(&mut self, index: usize, line: &Line, depth: i32) {
        let rest = &mut self[index..];
        let place = rest.iter().position(|root_move| root_move.mv == line.moves[0]).unwrap_or_default();
        rest[..=place].rotate_right(1);
        rest[0].score = line.score;
        rest[0].expect(line.score);
        rest[0].line = Some(Line { depth: depth as u32, ..line.clone() });
    }

    /// `count` lines from a first iteration that finished only `searched`. The rest get the static eval.
    pub fn improvise_lines(&self, count: usize, searched: usize, static_eval: Value) -> Vec<Line> {
        let mut lines: Vec<Line> =
            self[..searched].iter().filter_map(|root_move| root_move.line.clone()).collect();
        let score = lines.last().map_or(static_eval, |last| last.score.min(static_eval)).max(-MAX_ESTIMATE);
        for root_move in self.iter().take(count).skip(searched) {
            lines.push(Line {
                score,
                bound: Bound::Exact,
                depth: 1,
                selective_depth: 1,
                moves: vec![root_move.mv],
            });
        }
        lines
    }
}

impl Deref for RootMoves {
    type Target = [RootMove];

    fn deref(&self) -> &[RootMove] {
        &self.0
    }
}

impl DerefMut for RootMoves {
    fn deref_mut(&mut self) -> &mut [RootMove] {
        &mut self.0
    }
}
