//! Fitting the network to the results of its own games, by temporal differences.
//!
//! A roll that takes the king is never played. Its exact chance goes into the result and the dice are thrown
//! again, which removes most of the luck and lets each game teach more.

use std::collections::VecDeque;

use bytemuck::Zeroable;

use crate::chess::{Color, Piece, PieceKind, Square};
use crate::dice::Position;
use crate::dice::evaluate::Evaluator;
use crate::dice::features::{Features, placement};
use crate::dice::network::{LINEAR_UNIT, Network, UNITS, add_scaled, squash};
use crate::dice::player::evaluated_turns;
use crate::dice::roll::Dice;
use crate::engine::cpu::{Cpu, Lanes};
use crate::lab::adamw::{AdamW, Moments};

/// The lead that each piece gives before any fitting.
const MATERIAL: [f32; 6] = [0.04, 0.12, 0.12, 0.15, 0.25, 0.0];
/// A game ends when its chance of having lasted so long falls below this.
const LEAST_SURVIVAL: f32 = 0.1;
const EVALUATED_TURNS: usize = 12;
/// The share of turns drawn at random from those evaluated, for variety.
const EXPLORATION: f32 = 0.05;
/// The weight of the rest of the game, against the next position's evaluation, in each target.
const LAMBDA: f32 = 0.6;

const POSITIONS_PER_ROUND: usize = 25_000;
/// Each round learns from this many positions, drawn from the latest `REMEMBERED_GAMES`.
const LESSONS_PER_ROUND: usize = 150_000;
const REMEMBERED_GAMES: usize = 50_000;
const BATCH: usize = 256;
const WEIGHT_DECAY: f32 = 0.02;
/// Large, so that the weights of rarely seen inputs take small steps.
const EPSILON: f32 = 0.03;
/// The learning rate falls to this share of its first value.
const FINAL_RATE_SHARE: f32 = 0.03;

/// How to fit the network.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct FitPlan {
    /// Rounds of play and learning, of 25,000 new positions each
    #[arg(long, default_value_t = 100)]
    rounds: u32,
    /// The learning rate of the first round
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// Start from the built-in weights, and not from material alone
    #[arg(long)]
    resume: bool,
    /// Seeds the dice and the first weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Returns the bytes of a weights file. `progress` is told each round's number and root mean square error.
pub fn fit(plan: FitPlan, mut progress: impl FnMut(u32, f32)) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(plan.seed);
    let mut evaluator =
        Evaluator::new(if plan.resume { Network::fitted() } else { material_only(&mut random) });
    let mut learner = Learner::new();
    let mut games = VecDeque::new();
    for round in 0..plan.rounds {
        let mut played = 0;
        while played < POSITIONS_PER_ROUND {
            let game = play_itself(&evaluator, &mut random);
            played += game.len();
            games.push_front(game);
        }
        games.truncate(REMEMBERED_GAMES);
        let rate = plan.rate * (1.0 - (1.0 - FINAL_RATE_SHARE) * round as f32 / plan.rounds as f32);
        let error = evaluator.cpu.run(
            #[inline(always)]
            || {
                let mut lessons = Vec::new();
                while lessons.len() < LESSONS_PER_ROUND {
                    add_lessons(&evaluator, &games[random.usize(..games.len())], &mut lessons);
                }
                random.shuffle(&mut lessons);
                learner.learn(&mut evaluator.network, &lessons, rate)
            },
        );
        progress(round + 1, error);
    }
    evaluator.network.weights_mut().iter().flat_map(|weight| weight.to_le_bytes()).collect()
}

/// Counts material. The rectified units start with random inputs and no say.
fn material_only(random: &mut fastrand::Rng) -> Box<Network> {
    let mut network = Box::new(Network::zeroed());
    for row in &mut network.measures {
        row.fill_with(|| 0.3 * (random.f32() - 0.5));
        row[LINEAR_UNIT] = 0.0;
    }
    for (kind, square) in PieceKind::ALL.into_iter().flat_map(|kind| Square::all().map(move |at| (kind, at)))
    {
        for (color, sign) in [(Color::White, 1.0), (Color::Black, -1.0)] {
            network.placements[placement(Piece::new(color, kind), square)][LINEAR_UNIT] =
                sign * MATERIAL[kind.index()];
        }
    }
    network.output[LINEAR_UNIT] = 1.0;
    network
}

/// The positions of one game, each before its roll.
fn play_itself(evaluator: &Evaluator, random: &mut fastrand::Rng) -> Vec<Position> {
    let (mut state, mut survival) = (Position::start(), 1.0);
    let mut game = Vec::new();
    loop {
        game.push(state);
        let winning = state.winning_rolls();
        survival *= 1.0 - winning.chance();
        if survival < LEAST_SURVIVAL || state.may_be_drawn_within(1) {
            game.shrink_to_fit();
            return game;
        }
        let mut rolls = std::iter::repeat_with(|| Dice::thrown(random));
        let rolled =
            state.with_dice(rolls.find(|&roll| !winning.covers(roll)).expect("some roll does not win"));
        let candidates = evaluated_turns(evaluator, &rolled, EVALUATED_TURNS);
        let pick = if random.f32() < EXPLORATION { random.usize(..candidates.len()) } else { 0 };
        state = rolled.after_turn(candidates[pick].turn);
    }
}

struct Lesson {
    features: Features,
    /// The mover's points, given that this roll does not take the king.
    target: f32,
}

/// Works back through a game, blending its result with the network's present opinions.
#[inline(always)]
fn add_lessons(Evaluator { network, cpu, .. }: &Evaluator, game: &[Position], lessons: &mut Vec<Lesson>) {
    let mut later: Option<f32> = None;
    for state in game.iter().rev() {
        let features = Features::of(state);
        let (chance, estimate) =
            (features.king_chance, squash(network.lead(&network.hidden(*cpu, &features))));
        let target = later.map(|points| 1.0 - points);
        let blend = target.map_or(estimate, |target| LAMBDA * target + (1.0 - LAMBDA) * estimate);
        later = Some(chance + (1.0 - chance) * blend);
        lessons.extend(target.map(|target| Lesson { features, target }));
    }
}

/// Backpropagation, and the state of its optimiser.
struct Learner {
    cpu: Cpu,
    gradient: Box<Network>,
    /// One for each row of the network.
    moments: Vec<Moments>,
    steps: u64,
}

impl Learner {
    fn new() -> Self {
        let mut gradient = Box::new(Network::zeroed());
        let moments = vec![Moments::zeroed(); rows(&mut gradient).len()];
        Self { cpu: Cpu::detect(), gradient, moments, steps: 0 }
    }

    /// One pass over the lessons. Returns the root mean square error.
    #[inline(always)]
    fn learn(&mut self, network: &mut Network, lessons: &[Lesson], rate: f32) -> f32 {
        let mut squares = 0.0;
        for batch in lessons.chunks(BATCH) {
            for lesson in batch {
                squares += self.add_gradient(network, lesson).powi(2);
            }
            self.step(network, rate);
        }
        (squares / lessons.len() as f32).sqrt()
    }

    /// Returns the error.
    #[inline(always)]
    fn add_gradient(&mut self, network: &Network, Lesson { features, target }: &Lesson) -> f32 {
        let hidden = network.hidden(self.cpu, features);
        let lead = network.lead(&hidden);
        let error = squash(lead) - target;
        // The slope of `squash`, flattened so that lopsided positions still teach.
        let slope = error / (1.0 + lead * lead);
        let mut slopes = [0.0; UNITS];
        for unit in 0..UNITS {
            slopes[unit] =
                if hidden[unit] == 0.0 && unit != LINEAR_UNIT { 0.0 } else { slope * network.output[unit] };
        }
        add_scaled(&mut self.gradient.output, &hidden, slope);
        add_scaled(&mut self.gradient.biases, &slopes, 1.0);
        for &placement in &features.placements {
            add_scaled(&mut self.gradient.placements[usize::from(placement)], &slopes, 1.0);
        }
        for (row, &measure) in self.gradient.measures.iter_mut().zip(&features.measures) {
            add_scaled(row, &slopes, measure);
        }
        error
    }

    #[inline(always)]
    fn step(&mut self, network: &mut Network, rate: f32) {
        self.steps += 1;
        let adamw = AdamW::new(self.steps, rate, WEIGHT_DECAY, EPSILON);
        let gradients = rows(&mut self.gradient).iter_mut().zip(&mut self.moments);
        for (row, (gradient, moments)) in rows(network).iter_mut().zip(gradients) {
            *row = adamw.moved(row, gradient, moments);
        }
    }
}

fn rows(network: &mut Network) -> &mut [Lanes] {
    bytemuck::cast_slice_mut(network.weights_mut())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learning_lowers_the_error() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut evaluator = Evaluator::new(material_only(&mut random));
        let mut lessons = Vec::new();
        for _ in 0..20 {
            add_lessons(&evaluator, &play_itself(&evaluator, &mut random), &mut lessons);
        }
        let mut learner = Learner::new();
        let errors: Vec<f32> =
            (0..40).map(|_| learner.learn(&mut evaluator.network, &lessons, 0.002)).collect();
        assert!(errors[39] < 0.7 * errors[0], "{errors:?}");
    }
}
