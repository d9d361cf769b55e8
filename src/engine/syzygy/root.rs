//! Ranking the root moves so that no result is given away, however little the search sees.

use super::edge::Edge;
use super::{Prober, TableResult, Wdl};
use crate::chess::{Ending, Game, Move};
use crate::engine::score::{self, DRAW, Value};

/// While the next capture or pawn move can come by this reading of the clock, the search chooses freely
/// among moves of one result, which makes for natural play. After that, distance decides.
const UNHURRIED_CLOCK: i32 = 60;
/// Beyond any distance.
const FAR: i32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RootVerdict {
    pub mv: Move,
    /// Only a move of the highest rank may be played.
    pub rank: i32,
    /// None if the tables cannot tell, so that the search's score stands.
    pub score: Option<Value>,
}

impl Prober {
    /// For want of distances, ranks by results alone. They keep a win, but only a search can make progress.
    pub fn judge_root_by_results(&self, game: &Game) -> Option<Vec<RootVerdict>> {
        let position = Some(game.position()).filter(|position| self.covers(position))?;
        // Each result below assumes a fresh clock, so it may be a win that comes one ply too late. The root's tells.
        let is_drawn = self
            .tablebases
            .fathom
            .probe(position)
            .is_some_and(|result| self.by_our_rules(result) == Wdl::Draw);
        let verdict = |mv| {
            let after = play(game, mv);
            let rank = match self.by_our_rules(self.tablebases.fathom.probe(after.position())?) {
                _ if self.is_drawn_by_rule(&after) => 0,
                Wdl::Loss if self.can_draw_by_rule(&after) => 0,
                Wdl::Loss => 1,
                Wdl::Draw => 0,
                Wdl::Win => -1,
            };
            // Once the clock runs, only the search can say if a win comes in time.
            let is_clock_fresh = position.halfmove_clock() == 0 || after.position().halfmove_clock() == 0;
            let is_certain = rank == 0 || is_clock_fresh || !self.fifty_move_rule;
            Some(RootVerdict { mv, rank, score: is_certain.then_some(rank * score::tablebase_win_in(0)) })
        };
        let mut verdicts: Vec<RootVerdict> =
            position.generate_moves().into_iter().map(verdict).collect::<Option<_>>()?;
        let best_rank = verdicts.iter().map(|verdict| verdict.rank).max();
        for verdict in verdicts.iter_mut().filter(|verdict| is_drawn && Some(verdict.rank) == best_rank) {
            verdict.score = Some(DRAW);
        }
        Some(verdicts)
    }

    fn is_drawn_by_rule(&self, game: &Game) -> bool {
        let ending = game.ending();
        ending == Some(Ending::Repetition) || self.fifty_move_rule && ending == Some(Ending::FiftyMoves)
    }

    fn can_draw_by_rule(&self, game: &Game) -> bool {
        game.position().generate_moves().into_iter().any(|mv| self.is_drawn_by_rule(&play(game, mv)))
    }

    /// None unless the tables hold the distances of this position.
    pub fn judge_root(&self, game: &Game) -> Option<Vec<RootVerdict>> {
        let position = Some(game.position()).filter(|position| self.covers(position))?;
        let is_going_in_circles = !game.repeated_keys().is_empty();
        let moves = self.tablebases.fathom.probe_moves(position)?;
        let mut edge = Edge::new(&self.tablebases.fathom, position, &moves);
        let verdict = |probed @ (mv, result, distance): (Move, TableResult, u32)| {
            let result = if self.fifty_move_rule { edge.settle(position, probed) } else { result };
            let after = play(game, mv);
            let distance = distance as i32;
            let is_unhurried =
                !is_going_in_circles && i32::from(position.halfmove_clock()) + distance <= UNHURRIED_CLOCK;
            let rank = if is_unhurried { 2 * FAR } else { FAR - distance };
            let win = score::tablebase_win_in(0);
            let (rank, score) = match (after.ending(), result.wdl, self.by_our_rules(result)) {
                (Some(Ending::Checkmate), ..) => (2 * FAR, win),
                (Some(Ending::Repetition), ..) | (_, Wdl::Draw, _) => (0, DRAW),
                // Drawn by the fifty-move rule, but the opponent can still go wrong, or we can.
                (_, Wdl::Win, Wdl::Draw) => (rank / 4, DRAW),
                (_, Wdl::Loss, Wdl::Draw) => (-rank / 4, DRAW),
                (_, Wdl::Win, _) => (rank, win),
                (_, Wdl::Loss, _) => (-rank, -win),
            };
            RootVerdict { mv, rank, score: Some(score) }
        };
        Some(moves.into_iter().map(verdict).collect())
    }
}

fn play(game: &Game, mv: Move) -> Game {
    let mut after = game.clone();
    after.push(mv);
    after
}
