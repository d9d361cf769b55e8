//! What the engine found in one position.

use super::explain::Outlook;
use super::standing::Standing;
use crate::chess::{Ending, Move, Position};
use crate::engine::Score;

#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    pub position: Position,
    pub ending: Option<Ending>,
    /// Best first. Empty if there is no legal move.
    pub lines: Vec<Candidate>,
    pub nodes: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// For the side to move.
    pub score: Score,
    pub depth: u32,
    pub moves: Vec<Move>,
}

impl Evaluation {
    /// A score of this many centipawns comes from the tablebases.
    pub const PROVEN_WIN: i32 = 19_000;

    /// For the side to move.
    pub fn score(&self) -> Score {
        match self.lines.first() {
            Some(best) => best.score,
            None if self.ending == Some(Ending::Checkmate) => Score::Mate(0),
            None => Score::Centipawns(0),
        }
    }

    /// A search plays on past a draw that could be claimed. If the game `stops_here`, it was.
    pub fn standing(&self, stops_here: bool) -> Standing {
        let is_drawn = stops_here && self.ending.is_some_and(|ending| ending != Ending::Checkmate);
        if is_drawn {
            Standing::Centipawns(0)
        } else {
            Standing::new(self.score(), self.position.side_to_move())
        }
    }

    /// As an explanation takes it. If the game `stops_here` by rule, no line follows.
    pub(super) fn outlook(&self, stops_here: bool) -> Outlook {
        if stops_here && self.ending.is_some_and(|ending| ending != Ending::Checkmate) {
            return Outlook { score: Score::Centipawns(0), moves: Vec::new() };
        }
        Outlook { score: self.score(), moves: self.principal_variation().to_vec() }
    }

    pub fn principal_variation(&self) -> &[Move] {
        self.lines.first().map_or(&[], |best| &best.moves)
    }

    pub fn best_move(&self) -> Option<Move> {
        self.principal_variation().first().copied()
    }

    pub fn depth(&self) -> u32 {
        self.lines.first().map_or(0, |best| best.depth)
    }
}
