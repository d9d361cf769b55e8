//! `trainer dice fit`: rounds of self-play and learning.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::backprop::{GROUP, Gradient};
use super::checkpoint::Checkpoint;
use super::model::{Scaling, Weights};
use super::outputs::Outputs;
use super::self_play::{add_lessons, play_game, squared_errors};
use crate::dice::evaluate::Evaluator;
use crate::dice::network::Network;
use crate::engine::cpu::{Cpu, Vector, VectorJob};
use crate::lab::adamw::AdamW;

/// At most so many games give the scaling of the measures.
const SAMPLE_GAMES: u16 = 200;
/// For each game that a round plays, it forgets this share of an old one.
const FORGOTTEN: f32 = 0.3;
/// And it learns from so many, drawn from all that it remembers.
const LEARNED: usize = 48;
/// About 300 MB of them.
const MOST_GAMES: usize = 1_000_000;

const GAMES_PER_BATCH: usize = 20;
const WEIGHT_DECAY: f32 = 0.05;
/// The weights of rarely seen inputs take small steps. With much more, the decay outweighs the steps and units die.
const EPSILON: f32 = 0.001;
/// The learning rate falls to nothing over this last share of the rounds.
const COOLING: f32 = 0.5;
/// The average takes in the weights after so many steps, with this share.
const AVERAGE_EVERY: u64 = 32;
const AVERAGE_SHARE: f32 = 0.04;

#[derive(clap::Args)]
pub(in crate::lab) struct Arguments {
    /// The network to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// A file that keeps the games and the optimiser. If it exists, the fit goes on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Rounds of play and learning, counting those in the checkpoint
    #[arg(long, default_value = "480")]
    rounds: NonZeroU64,
    /// The built-in network plays the games of this many rounds, and the new one plays the rest
    #[arg(long, value_name = "ROUNDS", default_value_t = 130)]
    warm_up: u64,
    /// Games in each round
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.0006)]
    rate: f32,
    /// Seeds the dice and the first weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stop after this many more rounds
    #[arg(long, value_name = "ROUNDS", requires = "checkpoint")]
    pause_after: Option<u64>,
    /// Seconds between reports, each of which saves the network and the checkpoint
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    report_every: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { output, checkpoint, rate, .. } = arguments;
    ensure!(*rate > 0.0 && *rate <= 1.0, "--rate must be above 0 and at most 1");
    let (mut outputs, mut state) = (Outputs::claim(output, checkpoint.as_deref())?, start(arguments));
    outputs.resume(&mut state)?;
    Cpu::detect().with_vectors(Fit { arguments, outputs, state, gradient: Gradient::new() })
}

/// Random weights, and a scaling from the built-in network's games.
fn start(arguments: &Arguments) -> Checkpoint {
    let mut random = fastrand::Rng::with_seed(arguments.seed);
    let weights = Weights::random(&mut random);
    let evaluator = Evaluator::new(Network::fitted());
    let mut lessons = Vec::new();
    for _ in 0..SAMPLE_GAMES.min(arguments.games) {
        add_lessons(&play_game(&evaluator, &mut random), &mut lessons);
    }
    Checkpoint::new(weights, Scaling::of(&Vec::from_iter(lessons.into_iter().map(|lesson| lesson.features))))
}

struct Fit<'a> {
    arguments: &'a Arguments,
    outputs: Outputs,
    state: Checkpoint,
    gradient: Gradient,
}

/// Squared errors, and the number of positions that they are over.
#[derive(Default)]
struct Errors {
    squares: f64,
    positions: usize,
}

impl Errors {
    fn add(&mut self, squares: f32, positions: usize) {
        self.squares += f64::from(squares);
        self.positions += positions;
    }

    /// The root mean square, in points of winning chance.
    fn percent(&self) -> f64 {
        100.0 * (self.squares / self.positions as f64).sqrt()
    }
}

impl VectorJob for Fit<'_> {
    type Output = Result<()>;

    fn run<V: Vector>(mut self) -> Result<()> {
        let Arguments { rounds, pause_after, report_every, seed, .. } = *self.arguments;
        let (started, first_round) = (Instant::now(), self.state.counters.rounds);
        let last_round = first_round.saturating_add(pause_after.unwrap_or(u64::MAX)).min(rounds.get());
        if first_round >= last_round {
            return self.outputs.save(&self.state);
        }
        let (mut reported, mut new, mut known) = (started, Errors::default(), Errors::default());
        for round in first_round + 1..=last_round {
            // A round's dice depend on its number alone, so a resumed fit ends with the same weights.
            let mut random = fastrand::Rng::with_seed(seed ^ (round << 32)).fork();
            self.play(&mut random, &mut new);
            let left = 1.0 - (round - 1) as f32 / rounds.get() as f32;
            self.learn::<V>(self.arguments.rate * (left / COOLING).min(1.0), &mut random, &mut known);
            self.state.counters.rounds = round;
            if round == last_round || reported.elapsed().as_secs() >= report_every {
                self.outputs.save(&self.state)?;
                let seconds =
                    started.elapsed().as_secs().saturating_mul(rounds.get() - round) / (round - first_round);
                eprintln!(
                    "round {round} of {rounds}: {} new positions, error {:.2} against a turn of search and {:.2} in learning, {} left",
                    new.positions,
                    new.percent(),
                    known.percent(),
                    humantime::format_duration(Duration::from_secs(seconds)),
                );
                (reported, new, known) = (Instant::now(), Errors::default(), Errors::default());
            }
        }
        Ok(())
    }
}

impl Fit<'_> {
    /// Plays a round's games, and forgets some of the oldest, whose targets come from a weaker network.
    fn play(&mut self, random: &mut fastrand::Rng, errors: &mut Errors) {
        let is_warming_up = self.state.counters.rounds < self.arguments.warm_up;
        let network = if is_warming_up { Network::fitted() } else { self.state.network().into() };
        let (evaluator, count) = (Evaluator::new(network), usize::from(self.arguments.games));
        let games = &mut self.state.games;
        let surplus = (games.len() + count).saturating_sub(MOST_GAMES);
        games.drain(..surplus.max((FORGOTTEN * count as f32) as usize).min(games.len()));
        for _ in 0..count {
            let game = play_game(&evaluator, random);
            errors.add(squared_errors(&game), game.len());
            games.push_back(game);
        }
    }

    fn learn<V: Vector>(&mut self, rate: f32, random: &mut fastrand::Rng, errors: &mut Errors) {
        let Checkpoint { games, counters, scaling, weights, average, moments } = &mut self.state;
        let mut lessons = Vec::new();
        for _ in 0..(LEARNED * usize::from(self.arguments.games)).div_ceil(GAMES_PER_BATCH) {
            lessons.clear();
            V::run(
                #[inline(always)]
                || {
                    for _ in 0..GAMES_PER_BATCH {
                        add_lessons(&games[random.usize(..games.len())], &mut lessons);
                    }
                },
            );
            counters.steps += 1;
            let adamw = AdamW::new(counters.steps, rate, WEIGHT_DECAY, EPSILON);
            V::run(
                #[inline(always)]
                || {
                    for group in lessons.chunks(GROUP) {
                        errors.add(self.gradient.add::<V>(weights, scaling, group), group.len());
                    }
                    self.gradient.apply::<V>(weights, moments, adamw);
                    if counters.steps.is_multiple_of(AVERAGE_EVERY) {
                        for (mean, row) in average.rows_mut().iter_mut().zip(weights.rows()) {
                            ((V::load(row) - V::load(mean)) * V::splat(AVERAGE_SHARE)).add_to(mean);
                        }
                    }
                },
            );
        }
    }
}
