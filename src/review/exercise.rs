//! Making an exercise of a position: finding every good move, and how the best one goes on.

use super::analyst::Analyst;
use super::effort::Effort;
use super::evaluation::Evaluation;
use super::mates;
use super::standing::Standing;
use super::verdict::Mark;
use crate::chess::{Game, Move, Position};
use crate::engine::Score;

/// With more good moves than this, there is nothing to find.
pub(crate) const MAX_ANSWERS: usize = 5;
/// In winning chances. The least bad of bad moves is no satisfying answer.
const MIN_CHANCES: f64 = -0.8;
/// A solution goes on only with a move that is this far ahead of the rest.
const MIN_GAP: f64 = 0.35;
/// The most moves that the solver is asked for, but for a short mate at the end.
const MAX_SOLUTION_MOVES: usize = 5;
/// The cost of each search for another first move, and of each for a later move, beside the review's own.
const ANSWER_EFFORT: f64 = 0.25;
const SEQUEL_EFFORT: f64 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// Every move that is accepted, best first.
    pub answers: Vec<Choice>,
    pub standing: Standing,
    /// Only moves that mate so soon are accepted.
    pub mate: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub mv: Move,
    /// The reply, and every move that is accepted after it.
    pub sequel: Option<(Move, Vec<Choice>)>,
}

/// Why a position makes no exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unfit {
    ManyGoodMoves,
    Lost,
    /// A deeper search finds that the move played was good.
    Unconfirmed,
}

/// `found` is the position's search at `effort`, and `mistake` the move that was played there.
pub(super) fn solve(
    analyst: &mut Analyst,
    game: &Game,
    found: &Evaluation,
    mistake: Option<Move>,
    effort: Effort,
) -> Result<Solution, Unfit> {
    let (side, legal) = (found.position.side_to_move(), found.position.generate_moves());
    let solution = match short_mate(found) {
        Some(moves) => Solution {
            answers: mating_choices(&found.position, moves, found.best_move()),
            standing: Standing::Mate { winner: side, moves },
            mate: Some(moves),
        },
        None => Solution {
            answers: good_choices(analyst, game, found, mistake, effort)?,
            standing: found.standing(false),
            mate: None,
        },
    };
    if solution.answers.iter().any(|answer| Some(answer.mv) == mistake) {
        return Err(Unfit::Unconfirmed);
    }
    if solution.answers.len() == legal.len() { Err(Unfit::ManyGoodMoves) } else { Ok(solution) }
}

/// The length of the mate that an exercise here would ask for.
pub(super) fn short_mate(found: &Evaluation) -> Option<u32> {
    matches!(found.score(), Score::Mate(1..)).then(|| mates::shortest(&found.position))?
}

fn mating_choices(position: &Position, moves: u32, preferred: Option<Move>) -> Vec<Choice> {
    let choice = |mv| {
        let after = position.after(mv);
        let sequel = mates::best_defence(&after)
            .map(|(reply, moves)| (reply, mating_choices(&after.after(reply), moves, None)));
        Choice { mv, sequel }
    };
    let mut choices: Vec<_> = mates::forcing(position, moves).map(choice).collect();
    choices.sort_by_key(|choice| Some(choice.mv) != preferred);
    choices
}

/// Takes out the best of the remaining moves, until a review would mark that.
fn good_choices(
    analyst: &mut Analyst,
    game: &Game,
    found: &Evaluation,
    mistake: Option<Move>,
    effort: Effort,
) -> Result<Vec<Choice>, Unfit> {
    let best = found.best_move().filter(|_| chances(found) >= MIN_CHANCES).ok_or(Unfit::Lost)?;
    let (mut good, mut rest) = (vec![best], found.position.generate_moves());
    loop {
        rest.retain(|mv| !good.contains(mv) && Some(*mv) != mistake);
        let next = (!rest.is_empty()).then(|| analyst.search_among(game, &rest, effort.times(ANSWER_EFFORT)));
        let next = next.filter(|next| Mark::of(chances(found) - chances(next)).is_none());
        let Some(mv) = next.and_then(|next| next.best_move()) else { break };
        if good.len() == MAX_ANSWERS {
            return Err(Unfit::ManyGoodMoves);
        }
        good.push(mv);
    }
    if let [mv] = good[..] {
        let sequel =
            sequel(analyst, game.clone(), found, effort.times(SEQUEL_EFFORT), MAX_SOLUTION_MOVES - 1);
        return Ok(vec![Choice { mv, sequel }]);
    }
    Ok(good.into_iter().map(|mv| Choice { mv, sequel: None }).collect())
}

/// What follows the best move of `found`, for as long as the play is forcing and the solver has one good move.
fn sequel(
    analyst: &mut Analyst,
    mut game: Game,
    found: &Evaluation,
    effort: Effort,
    moves_left: usize,
) -> Option<(Move, Vec<Choice>)> {
    let &[mv, reply, expected] = found.principal_variation().first_chunk()?;
    game.push(mv);
    game.push(reply);
    let is_forcing = expected.is_noisy() || game.position().after(expected).in_check();
    if moves_left == 0 || !is_forcing || game.ending().is_some() {
        return None;
    }
    let next = analyst.search(&game, effort);
    if let Some(moves) = short_mate(&next) {
        return Some((reply, mating_choices(&next.position, moves, next.best_move())));
    }
    let mut rest = next.position.generate_moves();
    rest.retain(|mv| *mv != expected);
    let stands_alone = next.best_move() == Some(expected)
        && !rest.is_empty()
        && chances(&next) - chances(&analyst.search_among(&game, &rest, effort)) >= MIN_GAP;
    let choice = || Choice { mv: expected, sequel: sequel(analyst, game, &next, effort, moves_left - 1) };
    stands_alone.then(choice).map(|choice| (reply, vec![choice]))
}

/// For the side to move.
fn chances(found: &Evaluation) -> f64 {
    found.standing(false).chances(found.position.side_to_move())
}
