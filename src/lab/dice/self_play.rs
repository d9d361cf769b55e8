//! The network's games against itself, and what they teach, with the luck taken out.
//!
//! Every position is answered for all its rolls, so its target has no luck in it. A roll that takes the king counts
//! with its exact chance, and the game goes on with one of the others.

use bytemuck::{Pod, Zeroable};

use super::backprop::Lesson;
use crate::chess::Move;
use crate::dice::evaluate::{Evaluator, points};
use crate::dice::expectimax::replies;
use crate::dice::network::{Features, squash};
use crate::dice::roll::{Dice, Roll};
use crate::dice::{Position, Turn};

/// For variety, these shares of the turns are drawn from those evaluated, and from all.
const SECOND_THOUGHTS: f32 = 0.2;
const WHIMS: f32 = 0.02;
/// A game ends when its chance of having lasted so long falls below a level drawn from this range.
const LEAST_SURVIVAL: (f32, f32) = (0.05, 0.7);
/// The λ of TD(λ): how much of the next position's surprise goes into a target. More adds too much noise.
const LAMBDA: f32 = 0.5;

/// A turn's moves as bits, with 0 for none. The fourth only fills out a `Ply`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredTurn([u16; 4]);

impl StoredTurn {
    fn new(turn: Turn) -> Self {
        let mut stored = Self::zeroed();
        stored.0.iter_mut().zip(turn.moves()).for_each(|(bits, step)| *bits = step.bits());
        stored
    }

    #[inline(always)]
    fn made_in(self, position: &Position) -> Position {
        let turn = self.0.into_iter().filter_map(Move::from_bits).fold(Turn::PASS, Turn::then);
        position.with_dice(Dice::ALL).after_turn(turn)
    }
}

/// What happened in one position of a game. The position itself follows from the turns before.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ply {
    /// The mover's points, given that its roll does not take the king, by the network that played.
    judged: f32,
    /// The same after the best turn of each roll.
    searched: f32,
    played: StoredTurn,
}

pub(super) fn play_game(evaluator: &Evaluator, random: &mut fastrand::Rng) -> Vec<Ply> {
    let (mut position, mut survival, mut game) = (Position::start(), 1.0, Vec::new());
    let least_survival = LEAST_SURVIVAL.0 + (LEAST_SURVIVAL.1 - LEAST_SURVIVAL.0) * random.f32();
    while survival > least_survival && !position.may_be_drawn_within(1) {
        let (judgement, mut replies) = (evaluator.judge(&position), replies(evaluator, &position));
        survival *= 1.0 - judgement.winning.chance();
        let total: i32 = replies.iter().map(|(roll, _)| roll.weight).sum();
        if total == 0 {
            break;
        }
        let mut conceded = 0.0;
        for (roll, turns) in &mut replies {
            let value = |&turn: &Turn| evaluator.value(&StoredTurn::new(turn).made_in(&position));
            let (least, best) = turns.iter().map(value).zip(0..).min().expect("there is a turn");
            turns.swap(0, best);
            conceded += f64::from(roll.weight) * points(least);
        }
        let (roll, turns) = draw_by_weight(&replies, random.i32(0..total));
        let played = StoredTurn::new(match random.f32() {
            ..WHIMS => any_turn(&position.with_dice(roll.dice), random),
            ..SECOND_THOUGHTS => turns[random.usize(..turns.len())],
            _ => turns[0],
        });
        game.push(Ply {
            judged: squash(judgement.lead),
            searched: 1.0 - conceded as f32 / total as f32,
            played,
        });
        position = played.made_in(&position);
    }
    game.shrink_to_fit();
    game
}

/// `lot` is below the sum of the weights.
fn draw_by_weight(replies: &[(Roll, Vec<Turn>)], mut lot: i32) -> &(Roll, Vec<Turn>) {
    let is_drawn = |(roll, _): &&(Roll, Vec<Turn>)| {
        lot -= roll.weight;
        lot < 0
    };
    replies.iter().find(is_drawn).expect("the lot falls on a roll")
}

fn any_turn(rolled: &Position, random: &mut fastrand::Rng) -> Turn {
    let turns = rolled.legal_turns();
    turns[random.usize(..turns.len())]
}

/// The sum of the squared errors that the network made in a game, against a turn of search.
pub(super) fn squared_errors(game: &[Ply]) -> f32 {
    game.iter().map(|ply| (ply.searched - ply.judged).powi(2)).sum()
}

#[inline(always)]
pub(super) fn add_lessons(game: &[Ply], lessons: &mut Vec<Lesson>) {
    static START: std::sync::LazyLock<Position> = std::sync::LazyLock::new(Position::start);
    let (first, mut position) = (lessons.len(), *START);
    for ply in game {
        let features = Features::of(&position);
        lessons.push(Lesson { weight: 1.0 - features.winning.chance(), features, target: ply.searched });
        position = ply.played.made_in(&position);
    }
    // By how much the next position turned out better for its mover than it was judged to be.
    let mut surprise = 0.0;
    for (lesson, ply) in lessons[first..].iter_mut().zip(game).rev() {
        lesson.target -= LAMBDA * surprise;
        surprise = lesson.weight * (lesson.target - ply.judged);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::network::Network;

    fn games(count: usize) -> Vec<Vec<Ply>> {
        let (evaluator, mut random) = (Evaluator::new(Network::fitted()), fastrand::Rng::with_seed(1));
        (0..count).map(|_| play_game(&evaluator, &mut random)).collect()
    }

    #[test]
    fn each_roll_is_drawn_as_often_as_it_is_thrown() {
        let replies = replies(&Evaluator::new(Network::fitted()), &Position::start());
        let total = replies.iter().map(|(roll, _)| roll.weight).sum();
        for (roll, _) in &replies {
            let draws = (0..total).filter(|&lot| draw_by_weight(&replies, lot).0.dice == roll.dice);
            assert_eq!(draws.count(), roll.weight as usize);
        }
    }

    #[test]
    fn a_good_surprise_for_one_side_lowers_the_target_of_the_other() {
        let (mut game, mut lessons) = (games(1).concat()[..2].to_vec(), Vec::new());
        (game[0].searched, game[1].judged, game[1].searched) = (0.5, 0.4, 0.6);
        add_lessons(&game, &mut lessons);
        assert_eq!(lessons[1].target, 0.6);
        assert!((lessons[0].target - (0.5 - LAMBDA * lessons[1].weight * 0.2)).abs() < 1e-6);
    }

    #[test]
    fn the_built_in_network_agrees_with_its_own_games() {
        let plies = games(12).concat();
        let error = (squared_errors(&plies) / plies.len() as f32).sqrt();
        assert!(error < 0.03, "{error}");
    }
}
