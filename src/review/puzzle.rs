//! Finding out whether a position makes an exercise: one move must stand alone.

use super::effort::Effort;
use super::evaluation::Evaluation;
use super::standing::Standing;
use crate::chess::{Game, Move};
use crate::engine::Engine;
use crate::engine::score::Score;

/// In winning chances: any other move would be a blunder, with room for the search to be wrong.
const MIN_GAP: f64 = 0.35;
/// The least bad of bad moves is no satisfying answer.
const MIN_CHANCES: f64 = -0.35;
/// A mate this short stands alone even where other moves win too, if none of them mates.
const MAX_SHORT_MATE: i32 = 3;
/// The most moves that the solver is asked for.
const MAX_SOLUTION_MOVES: usize = 5;

pub(super) struct Solution {
    /// Starts and ends with a move of the solver's. Each of those is the only good one, or mates.
    pub moves: Vec<Move>,
    pub standing: Standing,
}

/// `None` unless a search with `effort` confirms `expected`, and finds nothing near it.
pub(super) fn solve(engine: &mut Engine, mut game: Game, expected: Move, effort: Effort) -> Option<Solution> {
    engine.clear();
    let mut found = Evaluation::search(engine, &game, effort);
    if found.best_move() != Some(expected) || !stands_alone(&found) {
        return None;
    }
    let mut solution = Solution { moves: vec![expected], standing: found.standing(false) };
    while let &[mv, reply, ..] = found.principal_variation()
        && solution.moves.len() < 2 * MAX_SOLUTION_MOVES - 1
    {
        game.push(mv);
        game.push(reply);
        found = Evaluation::search(engine, &game, effort);
        let goes_on = found.score() == Score::Mate(1) || stands_alone(&found);
        let Some(next) = found.best_move().filter(|_| goes_on && game.ending().is_none()) else { break };
        solution.moves.extend([reply, next]);
    }
    Some(solution)
}

fn stands_alone(found: &Evaluation) -> bool {
    let [best, second, ..] = &found.lines[..] else { return false };
    let side = found.position.side_to_move();
    let [best_chances, second_chances] =
        [best, second].map(|line| Standing::new(line.score, side).chances(side));
    match (best.score, second.score) {
        (Score::Mate(1), other) => other != Score::Mate(1),
        (Score::Mate(1..=MAX_SHORT_MATE), Score::Centipawns(_)) => true,
        _ => best_chances >= MIN_CHANCES && best_chances - second_chances >= MIN_GAP,
    }
}
