//! The network's games against itself, and what they teach, with most of the luck taken out.
//!
//! A roll that takes the king is never played: its exact chance counts in its place. Of the other rolls a
//! balanced handful is answered in each position, and the game goes on with one of them.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::backprop::Lesson;
use crate::chess::{Move, PieceKind};
use crate::dice::evaluate::{Evaluator, points};
use crate::dice::network::{Features, squash};
use crate::dice::roll::Dice;
use crate::dice::shortlist::shortlists;
use crate::dice::{Position, Turn};

/// Over these rolls each die shows each face once.
const ROLLS: usize = PieceKind::ALL.len();
const EVALUATED_TURNS: usize = 5;
/// For variety, these shares of the turns are drawn from those evaluated, and from all.
const SECOND_THOUGHTS: f32 = 0.15;
const WHIMS: f32 = 0.02;
/// A game ends when its chance of having lasted so long falls below a level drawn from this range.
const LEAST_SURVIVAL: (f32, f32) = (0.1, 0.7);
/// The λ of TD(λ): how much of the next position's surprise goes into a target.
const LAMBDA: f32 = 0.5;

/// A turn's moves as bits, with 0 for none.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredTurn([u16; 3]);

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
    /// The mover's points, given that its roll does not take the king.
    target: f32,
    /// The best turns of the first `answered` rolls.
    answers: [StoredTurn; ROLLS],
    answered: u16,
    played: StoredTurn,
}

impl Ply {
    /// A position counts by how many of its rolls did not take the king.
    fn weight(&self) -> f32 {
        f32::from(self.answered) / ROLLS as f32
    }
}

/// A game whose targets are yet to be set.
pub(super) fn play_game(evaluator: &Evaluator, random: &mut fastrand::Rng) -> Vec<Ply> {
    let (mut position, mut survival, mut game) = (Position::start(), 1.0, Vec::new());
    let least_survival = LEAST_SURVIVAL.0 + (LEAST_SURVIVAL.1 - LEAST_SURVIVAL.0) * random.f32();
    while survival > least_survival && !position.may_be_drawn_within(1) {
        let winning = position.winning_rolls();
        survival *= 1.0 - winning.chance();
        let rolls: ArrayVec<Dice, ROLLS> =
            balanced_rolls(random).filter(|&dice| !winning.covers(dice)).collect();
        if rolls.is_empty() {
            break;
        }
        let lists = shortlists(evaluator, &position, &rolls, EVALUATED_TURNS);
        let mut ply = Ply { answered: rolls.len() as u16, ..Ply::zeroed() };
        for (answer, turns) in ply.answers.iter_mut().zip(&lists) {
            let turns = turns.iter().map(|&turn| StoredTurn::new(turn));
            *answer =
                turns.min_by_key(|turn| evaluator.value(&turn.made_in(&position))).expect("there is a turn");
        }
        ply.played = match random.f32() {
            ..WHIMS => StoredTurn::new(any_turn(&position.with_dice(rolls[0]), random)),
            ..SECOND_THOUGHTS => StoredTurn::new(lists[0][random.usize(..lists[0].len())]),
            _ => ply.answers[0],
        };
        position = ply.played.made_in(&position);
        game.push(ply);
    }
    game.shrink_to_fit();
    game
}

/// Each is a fair roll, but together they show every face equally often, so their luck mostly cancels.
fn balanced_rolls(random: &mut fastrand::Rng) -> impl Iterator<Item = Dice> + use<> {
    let mut dice = [PieceKind::ALL; 3];
    dice.iter_mut().for_each(|faces| random.shuffle(faces));
    (0..ROLLS).map(move |roll| Dice::new(dice.map(|faces| faces[roll])))
}

fn any_turn(rolled: &Position, random: &mut fastrand::Rng) -> Turn {
    let turns = rolled.legal_turns();
    turns[random.usize(..turns.len())]
}

/// Each ply with its position.
#[inline(always)]
fn replay(game: &[Ply]) -> impl Iterator<Item = (Position, &Ply)> {
    static START: std::sync::LazyLock<Position> = std::sync::LazyLock::new(Position::start);
    game.iter()
        .scan(*START, |position, ply| Some((std::mem::replace(position, ply.played.made_in(position)), ply)))
}

/// Sets a game's targets by the network's present opinions. Returns the sum of its squared errors on them.
pub(super) fn set_targets(evaluator: &Evaluator, game: &mut [Ply]) -> f32 {
    let positions: Vec<Position> = replay(game).map(|(position, _)| position).collect();
    // By how much the next position turned out better for its mover than it was judged to be.
    let (mut surprise, mut squares) = (0.0, 0.0);
    for (ply, position) in game.iter_mut().zip(&positions).rev() {
        let answers = &ply.answers[..ply.answered.into()];
        let conceded: f64 = answers.iter().map(|turn| points(evaluator.value(&turn.made_in(position)))).sum();
        ply.target = 1.0 - conceded as f32 / answers.len() as f32 - LAMBDA * surprise;
        let error = ply.target - squash(evaluator.judge(position).lead);
        surprise = ply.weight() * error;
        squares += ply.weight() * error * error;
    }
    squares
}

#[inline(always)]
pub(super) fn add_lessons(game: &[Ply], lessons: &mut Vec<Lesson>) {
    for (position, ply) in replay(game) {
        lessons.push(Lesson { features: Features::of(&position), target: ply.target, weight: ply.weight() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::network::Network;

    #[test]
    fn balanced_rolls_show_each_face_three_times() {
        let faces: Vec<PieceKind> =
            balanced_rolls(&mut fastrand::Rng::with_seed(1)).flat_map(Dice::faces).collect();
        assert!(PieceKind::ALL.iter().all(|kind| faces.iter().filter(|&face| face == kind).count() == 3));
    }

    #[test]
    fn the_built_in_network_agrees_with_its_own_games() {
        let (evaluator, mut random) = (Evaluator::new(Network::fitted()), fastrand::Rng::with_seed(1));
        let mut games: Vec<Vec<Ply>> = (0..30).map(|_| play_game(&evaluator, &mut random)).collect();
        let squares: f32 = games.iter_mut().map(|game| set_targets(&evaluator, game)).sum();
        assert!((squares / games.concat().len() as f32).sqrt() < 0.06, "{squares}");
    }
}
