//! What the engine found in one position.

use super::effort::Effort;
use super::standing::Standing;
use crate::chess::{Ending, Game, Move, Position};
use crate::engine::Engine;
use crate::engine::score::Score;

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
    /// For the side to move.
    pub score: Score,
    pub depth: u32,
    pub moves: Vec<Move>,
}

impl Evaluation {
    /// A score of this many centipawns comes from the tablebases.
    pub(super) const PROVEN_WIN: i32 = 19_000;

    pub(super) fn search(engine: &mut Engine, game: &Game, effort: Effort) -> Self {
        let outcome = engine.search(game, &effort.limits.lines(effort.lines));
        let lines = outcome.lines.into_iter().map(|line| Candidate {
            score: line.score,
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

    /// For the side to move.
    pub(super) fn score(&self) -> Score {
        match self.lines.first() {
            Some(best) => best.score,
            None if self.ending == Some(Ending::Checkmate) => Score::Mate(0),
            None => Score::Centipawns(0),
        }
    }

    /// A search plays on past a draw that could be claimed. If the game `stops_here`, it was.
    pub(super) fn standing(&self, stops_here: bool) -> Standing {
        let is_drawn = stops_here && self.ending.is_some_and(|ending| ending != Ending::Checkmate);
        if is_drawn {
            Standing::Centipawns(0)
        } else {
            Standing::new(self.score(), self.position.side_to_move())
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
