//! What the engine found in one position.

use super::Effort;
use crate::chess::{Ending, Game, Move, Position};
use crate::engine::Solo;
use crate::score::Shown;

#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    pub(super) position: Position,
    pub(super) ending: Option<Ending>,
    /// Best first. Empty if there is no legal move.
    pub(super) lines: Vec<Candidate>,
    pub(super) nodes: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// For the mover.
    pub score: Shown,
    pub depth: u32,
    pub moves: Vec<Move>,
}

impl Evaluation {
    pub(super) fn search(engine: &mut Solo, game: &Game, effort: Effort) -> Self {
        let outcome = engine.search(game, effort.limits, effort.lines);
        let lines = outcome.lines.into_iter().map(|line| Candidate {
            score: line.score.into(),
            depth: line.depth,
            moves: line.moves,
        });
        Self {
            position: *game.position(),
            ending: game.ending(),
            lines: lines.collect(),
            nodes: outcome.statistics.nodes,
        }
    }

    /// For the mover.
    pub(super) fn score(&self) -> Shown {
        match self.lines.first() {
            Some(best) => best.score,
            None if self.ending == Some(Ending::Checkmate) => Shown::Mate(0),
            None => Shown::Centipawns(0),
        }
    }

    pub(super) fn principal_variation(&self) -> &[Move] {
        self.lines.first().map_or(&[], |best| &best.moves)
    }

    pub(super) fn best_move(&self) -> Option<Move> {
        self.principal_variation().first().copied()
    }

    pub(super) fn depth(&self) -> u32 {
        self.lines.first().map_or(0, |best| best.depth)
    }
}
