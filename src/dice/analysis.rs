//! What a search answers, as callers read it.

use super::evaluate::points;
use super::level::Candidate;
use super::{Position, Turn};
use crate::engine::score::{self, Chances};
use crate::engine::{Score, Statistics};

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first, and never empty. They lead to different positions.
    pub lines: Vec<Line>,
    /// In turns, this one included.
    pub depth: u32,
    /// The effort spent. A node is one evaluation.
    pub statistics: Statistics,
}

impl Analysis {
    /// The turn to play.
    pub fn turn(&self) -> Turn {
        self.lines.first().map_or(Turn::PASS, |best| best.turn)
    }
}

/// A turn, and what it is worth to the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The turn.
    pub turn: Turn,
    /// The chance of winning after it, from 0 to 1. A draw counts as a half.
    pub winning_chance: f64,
    /// The same on chess's scale. A turn that takes the king is a mate in 1.
    pub score: Score,
    pub(crate) value: score::Value,
    pub(crate) chances: Chances,
}

impl Line {
    pub(super) fn new(position: &Position, Candidate { turn, value }: Candidate) -> Self {
        let (after, winning_chance) = (position.after_turn(turn), points(value));
        let win = (1000.0 * winning_chance).round() as u32;
        // Draws are too rare to estimate, so one is shown only when the turn makes it.
        let chances = match after.is_drawn() {
            true => Chances { win: 0, draw: 1000, loss: 0 },
            false => Chances { win, draw: 0, loss: 1000 - win },
        };
        let value = if after.loser().is_some() {
            score::mate_in(1)
        } else {
            score::from_expected_points(winning_chance)
        };
        Self { turn, winning_chance, score: Score::new(value), value, chances }
    }
}

/// What a search tells the callback of [`Player::search_with`](super::Player::search_with).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// The best turns so far, after each depth but the last.
    Lines(Analysis),
    /// In a long search, the effort so far, about once a second.
    Heartbeat(Statistics),
    /// No news, but a chance to stop. It comes every few milliseconds.
    Tick,
}
