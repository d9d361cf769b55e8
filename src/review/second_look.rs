//! Searching a position again when the searches beside it cast doubt on it.

use super::analyst::Analyst;
use super::effort::Effort;
use super::evaluation::{Candidate, Evaluation};
use super::mates;
use super::standing::Standing;
use super::verdict::{self, MAX_PLAIN_MATE, Mark};
use crate::chess::{Ending, Game, Move};
use crate::engine::Score;

/// With a smaller lead left, a move has surely given its mate away.
const MIN_MATING_LEAD: i32 = 400;
/// However quick the review, no mark rests on less of a search for a mate than this.
const MIN_MATING_NODES: u64 = 20_000;
/// The cost of searching the other moves, beside the review's own.
const ALTERNATIVES_EFFORT: f64 = 0.5;

pub(super) enum Doubt {
    /// The move that led here seems to have given up a mate, but may only have put it off.
    LostMate,
    /// The engine's own choice turned out badly. This is its line as the next search sees it.
    FailedChoice(Candidate),
    /// The move played mates, and the engine chose another.
    OtherMate(Move),
}

impl Doubt {
    /// About the position at `ply`. `found` has the first searches, up to the one after it.
    pub fn about(found: &[Evaluation], ply: usize, played: Option<Move>, ends_game: bool) -> Option<Self> {
        let (here, side) = (&found[ply], found[ply].position.side_to_move());
        let standing = here.standing(false);
        let had_mate = |earlier: &Evaluation| {
            let is_marked =
                |moves| moves <= MAX_PLAIN_MATE || Mark::of(1.0 - standing.chances(!side)).is_some();
            earlier.standing(false).mate_for(!side).is_some_and(is_marked)
        };
        if found[..ply].last().is_some_and(had_mate)
            && standing.mate_for(!side).is_none()
            && standing.lead(!side) >= MIN_MATING_LEAD
        {
            return Some(Self::LostMate);
        }
        let (played, next) = (played?, found.get(ply + 1)?);
        if here.best_move() != Some(played) {
            return (next.ending == Some(Ending::Checkmate)).then_some(Self::OtherMate(played));
        }
        let outcome = next.standing(ends_game);
        // A mate is proven, whether or not the next search finds it again.
        let falls = Mark::of(standing.chances(side) - outcome.chances(side)).is_some()
            && (standing.mate_for(side).is_none() || outcome.lead(side) < MIN_MATING_LEAD);
        (falls && !verdict::only_the_clock_ran(here, next, outcome)).then(|| {
            let moves = [&[played], &next.outlook(ends_game).moves[..]].concat();
            Self::FailedChoice(Candidate { score: outcome.before_move_of(side), depth: 0, moves })
        })
    }

    /// The position's evaluation once the doubt is settled. It keeps the depth and nodes of the first.
    pub fn settle(
        &self,
        analyst: &mut Analyst,
        game: &Game,
        first: &Evaluation,
        effort: Effort,
    ) -> Evaluation {
        let mut lines = match self {
            Self::LostMate => {
                let Some(line) = slower_mate(analyst, game, effort) else { return first.clone() };
                vec![line]
            }
            Self::FailedChoice(line) => {
                let (mut others, mut lines) = (first.position.generate_moves(), vec![line.clone()]);
                others.retain(|mv| *mv != line.moves[0]);
                if !others.is_empty() {
                    let effort = effort.times(ALTERNATIVES_EFFORT).with_lines(effort.lines);
                    lines.extend(analyst.search_among(game, &others, effort).lines);
                }
                lines
            }
            &Self::OtherMate(mv) => {
                let others = first.lines.iter().filter(|line| line.moves[0] != mv).cloned();
                [Candidate { score: Score::Mate(1), depth: 0, moves: vec![mv] }]
                    .into_iter()
                    .chain(others)
                    .collect()
            }
        };
        let side = first.position.side_to_move();
        lines.sort_by_key(|line| -Standing::new(line.score, side).rank(side));
        lines.truncate(effort.lines);
        lines.iter_mut().for_each(|line| line.depth = first.depth());
        Evaluation { lines, ..*first }
    }
}

/// The line in which the side to move is mated, if one can be found.
fn slower_mate(analyst: &mut Analyst, game: &Game, effort: Effort) -> Option<Candidate> {
    if let Some(moves) = mates::losing_line(*game.position()) {
        return Some(Candidate { score: Score::Mate(-(moves.len() as i32 / 2)), depth: 0, moves });
    }
    // The engine proves long mates only for the side to move, so it searches from before the last move.
    let (mut earlier, effort) = (game.clone(), effort.with_lines(1).at_least(MIN_MATING_NODES));
    let last = earlier.undo()?;
    let Candidate { score, moves, .. } = analyst.search_among(&earlier, &[last], effort).lines.pop()?;
    let (Score::Mate(length @ 2..), [_, _, ..]) = (score, &moves[..]) else { return None };
    Some(Candidate { score: Score::Mate(1 - length), depth: 0, moves: moves[1..].to_vec() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::{evaluation, moves, with_analyst};
    use crate::testing::position;

    /// The settled evaluation at `ply` of a game of one move, whose first searches gave these scores and lines.
    fn settled(fen: &str, played: &str, ply: usize, found: [(Score, &str); 2]) -> (Score, String) {
        let mut games = [0, 1].map(|_| Game::new(position(fen)));
        let played = moves(&position(fen), played)[0];
        games[1].push(played);
        let found = [0, 1].map(|ply| evaluation(&games[ply], found[ply].0, found[ply].1));
        let doubt = Doubt::about(&found, ply, (ply == 0).then_some(played), true).unwrap();
        let effort = Effort::DEFAULT.times(0.05);
        let settled = with_analyst(|analyst| doubt.settle(analyst, &games[ply], &found[ply], effort));
        (settled.score(), crate::chess::notation::san::write(&settled.position, settled.best_move().unwrap()))
    }

    #[test]
    fn a_choice_that_the_next_search_refutes_gives_way_to_a_better_move() {
        let fen = "3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";
        let found = [(Score::Centipawns(0), "Rd4"), (Score::Centipawns(700), "Rxd4")];
        assert_eq!(settled(fen, "Rd4", 0, found), (Score::Mate(1), "Rxd8#".into()));
    }

    #[test]
    fn a_position_that_was_lost_already_gets_the_later_score() {
        let found = [(Score::Centipawns(0), "Kb1"), (Score::Mate(1), "Rh1#")];
        assert_eq!(
            settled("7r/8/8/8/8/1k6/8/K7 w - - 0 1", "Kb1", 0, found),
            (Score::Mate(-1), "Kb1".into())
        );
    }

    #[test]
    fn a_slower_mate_is_found_where_the_first_search_missed_it() {
        let found = [(Score::Mate(1), "Ra8#"), (Score::Centipawns(-900), "Kg8")];
        assert_eq!(settled("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "Ra2", 1, found).0, Score::Mate(-1));
    }

    #[test]
    fn the_mate_that_was_played_is_the_best_move() {
        let found = [(Score::Mate(1), "Qb8#"), (Score::Mate(0), "")];
        assert_eq!(settled("6k1/5ppp/8/8/8/8/1Q3PPP/4R1K1 w - - 0 1", "Re8#", 0, found).1, "Re8#");
    }
}
