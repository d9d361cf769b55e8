//! What a search answers, as callers read it.

use super::score::{Chances, Score, Value};
use super::search::{self, Bound, Statistics};
use crate::chess::Move;

/// The result of a search.
///
/// ```
/// use tessera::{Config, Engine, Game, Limits};
///
/// let game = Game::default();
/// let analysis = Engine::new(Config::default())?.search(&game, &Limits::depth(6).lines(3));
/// assert_eq!(analysis.lines.len(), 3);
/// for line in &analysis.lines {
///     println!("{} {}", game.position().san(line.moves[0])?, line.score);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. Empty only if there was no move to choose from.
    pub lines: Vec<Line>,
    /// The effort spent.
    pub statistics: Statistics,
}

impl Analysis {
    /// The move to play; `None` if there was none to choose from.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The best move's score, for the side to move; `None` if there was no move to choose from.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|best| best.score)
    }

    pub(super) fn new(search::Outcome { lines, statistics }: search::Outcome) -> Self {
        Self { lines: lines.into_iter().map(Line::new).collect(), statistics }
    }
}

/// A principal variation: the moves that both sides are expected to play, with their score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Never empty. The first is the move to play, and each is legal after those before it.
    pub moves: Vec<Move>,
    /// For the side that plays the first move.
    pub score: Score,
    /// Whether the score is exact. A search that is cut short may know only a bound.
    pub bound: Bound,
    /// In plies.
    pub depth: u32,
    /// The length of the longest line that was looked at.
    pub selective_depth: u32,
    pub(crate) value: Value,
}

impl Line {
    /// The chances of each result, in a game between engines.
    pub fn chances(&self) -> Chances {
        Chances::new(self.value)
    }

    fn new(search::Line { score, bound, depth, selective_depth, moves }: search::Line) -> Self {
        Self { moves, score: Score::new(score), bound, depth, selective_depth, value: score }
    }
}

/// What a search tells the callback of [`Engine::search_with`](super::Engine::search_with).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The best lines so far, after each depth.
    Lines(Analysis),
    /// In a long search, the move whose turn it is to be searched.
    #[non_exhaustive]
    CurrentMove {
        /// The depth being searched.
        depth: u32,
        /// The move.
        current: Move,
        /// Its place in the order of the moves, from 1.
        number: usize,
    },
    /// In a long search, the effort so far, about once a second.
    Heartbeat(Statistics),
    /// No news, but a chance to stop. It comes every few milliseconds.
    Tick,
}

impl Progress {
    pub(super) fn new(progress: search::Progress) -> Self {
        match progress {
            search::Progress::Lines(outcome) => Self::Lines(Analysis::new(outcome)),
            search::Progress::CurrentMove { depth, current, number } => {
                Self::CurrentMove { depth, current, number }
            }
            search::Progress::Heartbeat(statistics) => Self::Heartbeat(statistics),
            search::Progress::Tick => Self::Tick,
        }
    }
}
