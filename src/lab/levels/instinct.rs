//! Fitting the instinct: softmax cross-entropy over the legal moves, by stochastic gradient descent with AdaGrad.

use super::Progress;
use super::games::{self, Part, RatedGame};
use crate::chess::Move;
use crate::engine::cpu::Cpu;
use crate::engine::levels::features::{Inputs, Scene, View};
use crate::engine::levels::instinct::{Instinct, UNITS, Units, add_scaled, rectified, total};
use crate::engine::levels::math::softmax;
use crate::engine::memory::OutOfMemory;

const EPOCHS: usize = 3;
/// It holds for the first half of the fit, and then falls to 0.
const LEARNING_RATE: f32 = 0.04;
/// Each row starts as if it had seen this much squared gradient, so that rare inputs move little.
const PRIOR_SQUARES: f32 = 0.1;
const INITIAL_WEIGHT: f32 = 0.05;
const INITIAL_OUTPUT: f32 = 0.3;
/// To save time, a smaller error is rounded at random to this or to nothing. Always dropping it would bias the fit.
const SMALL_ERROR: f32 = 0.03;
/// One position in so many hides the moves before it, as a bare FEN does.
const BARE_POSITION_ODDS: u32 = 20;

struct Example {
    scene: Scene,
    rating: u32,
    played: Move,
}

struct Trainer {
    instinct: Instinct,
    /// AdaGrad's sum of mean squared gradients: one for each row.
    squares: Vec<f32>,
    output_squares: f32,
    random: fastrand::Rng,
}

pub(super) fn fit(games: &[RatedGame], progress: Progress) -> Result<Instinct, OutOfMemory> {
    let mut examples: Vec<Example> = Vec::new();
    examples.try_reserve_exact(games::count_moves(games, Part::Instinct)).map_err(|_| OutOfMemory)?;
    games::check_headroom()?;
    examples.extend(games::decisions(games, Part::Instinct).map(|decision| Example {
        scene: Scene::of(&decision.game),
        rating: decision.rating,
        played: decision.played,
    }));
    let mut random = fastrand::Rng::with_seed(1);
    let (mut trainer, cpu) = (Trainer::new(&mut random), Cpu::detect());
    let steps = EPOCHS * examples.len();
    for epoch in 0..EPOCHS {
        random.shuffle(&mut examples);
        for (step, &Example { mut scene, rating, played }) in (epoch * examples.len()..).zip(&examples) {
            let done = step as f64 / steps as f64;
            if step.is_multiple_of(4096) {
                progress("fitting the instinct", done);
            }
            if random.u32(..BARE_POSITION_ODDS) == 0 {
                (scene.last, scene.own_last) = (None, None);
            }
            let rate = LEARNING_RATE * (2.0 - 2.0 * done as f32).min(1.0);
            cpu.run(
                #[inline(always)]
                || trainer.learn(&Example { scene, rating, played }, rate),
            );
        }
    }
    Ok(trainer.instinct)
}

impl Trainer {
    fn new(random: &mut fastrand::Rng) -> Self {
        let mut noise = |_| (2.0 * random.f32() - 1.0) * INITIAL_WEIGHT;
        let rows: Vec<Units> = (0..Inputs::count()).map(|_| std::array::from_fn(&mut noise)).collect();
        let output = std::array::from_fn(|unit| if unit % 2 == 0 { INITIAL_OUTPUT } else { -INITIAL_OUTPUT });
        Self {
            squares: vec![PRIOR_SQUARES; rows.len()],
            output_squares: PRIOR_SQUARES,
            instinct: Instinct { rows, output },
            random: random.fork(),
        }
    }

    #[inline(always)]
    fn learn(&mut self, example: &Example, rate: f32) {
        let (view, moves) =
            (View::new(&example.scene, example.rating), example.scene.position.generate_moves());
        let shared = self.instinct.accumulate([0.0; UNITS], &view.shared);
        let (mut passes, mut logits) = (Vec::with_capacity(moves.len()), Vec::with_capacity(moves.len()));
        for &mv in &moves {
            let inputs = view.move_inputs(mv);
            let sums = self.instinct.accumulate(shared, &inputs);
            logits.push(f64::from(self.instinct.logit(&sums)));
            passes.push((mv, inputs, sums));
        }

        let (mut shared_gradient, mut output_gradient) = ([0.0; UNITS], [0.0; UNITS]);
        for ((mv, inputs, sums), probability) in passes.iter().zip(softmax(logits)) {
            let mut error = probability as f32 - f32::from(*mv == example.played);
            if error.abs() < SMALL_ERROR {
                if self.random.f32() * SMALL_ERROR >= error.abs() {
                    continue;
                }
                error = SMALL_ERROR.copysign(error);
            }
            let mut gradient = [0.0; UNITS];
            for unit in 0..UNITS {
                gradient[unit] = if sums[unit] > 0.0 { error * self.instinct.output[unit] } else { 0.0 };
                output_gradient[unit] += error * rectified(sums[unit]);
            }
            add_scaled(&mut shared_gradient, &gradient, 1.0);
            self.descend(inputs, &gradient, rate);
        }
        self.descend(&view.shared, &shared_gradient, rate);
        self.output_squares += mean_square(&output_gradient);
        add_scaled(&mut self.instinct.output, &output_gradient, -rate / self.output_squares.sqrt());
    }

    #[inline(always)]
    fn descend(&mut self, inputs: &Inputs, gradient: &Units, rate: f32) {
        let square = mean_square(gradient);
        for &input in &inputs.active {
            let squares = &mut self.squares[usize::from(input)];
            *squares += square;
            add_scaled(&mut self.instinct.rows[usize::from(input)], gradient, -rate / squares.sqrt());
        }
    }
}

#[inline(always)]
fn mean_square(gradient: &Units) -> f32 {
    let mut squares = *gradient;
    for square in &mut squares {
        *square *= *square;
    }
    total(&squares) / UNITS as f32
}
