//! Backpropagation through the Dice Chess network, and the optimiser's step.

use bytemuck::{Zeroable, cast_mut, cast_slice, cast_slice_mut, zeroed_box};

use super::model::{GREATEST_WEIGHT, Row, Scaling, Weights};
use crate::dice::network::{CEILING, Features, MEASURES, ONE, RUNS, UNITS, squash};
use crate::engine::cpu::{LANES, Lanes, Vector};
use crate::lab::adamw::{AdamW, Moments};

/// Lessons go through the layers this many at a time, which fits the processor's nearest cache.
pub(super) const GROUP: usize = 32;
/// A product of matrices keeps this many rows in registers.
const TILE: usize = 4;
const TOP: f32 = CEILING as f32 / ONE as f32;

const _: () = assert!(MEASURES.is_multiple_of(TILE));

pub(super) struct Lesson {
    pub features: Features,
    /// The mover's points, given that its roll does not take the king.
    pub target: f32,
    pub weight: f32,
}

/// The gradient of a batch, as it is summed.
pub(super) struct Gradient(Box<Weights>);

impl Gradient {
    pub fn new() -> Self {
        Self(zeroed_box())
    }

    /// Adds the gradient of up to a `GROUP` of lessons, and returns the weighted sum of their squared errors.
    #[inline(always)]
    pub fn add<V: Vector>(&mut self, weights: &Weights, scaling: &Scaling, lessons: &[Lesson]) -> f32 {
        let (gradient, zero) = (&mut *self.0, V::splat(0.0));
        let mut inputs = [[0.0; MEASURES]; GROUP];
        let mut first = [Row::zeroed(); GROUP];
        for ((Lesson { features, .. }, inputs), first) in lessons.iter().zip(&mut inputs).zip(&mut first) {
            for (at, input) in inputs.iter_mut().enumerate() {
                *input = (f32::from(features.measures[at]) - scaling.means[at]) * scaling.factors[at];
            }
            let mut sums = load::<V>(&weights.first_biases);
            for &placement in features.placements.as_flattened() {
                for (sum, lanes) in sums.iter_mut().zip(&weights.placements[usize::from(placement)]) {
                    *sum = *sum + V::load(lanes);
                }
            }
            for (lanes, sum) in first.iter_mut().zip(sums) {
                *lanes = sum.lanes();
            }
        }
        add_product::<V, RUNS>(&mut first, |lesson, input| inputs[lesson][input], &weights.measures);
        for lanes in first.as_flattened_mut() {
            *lanes = V::load(lanes).clip(0.0, TOP).lanes();
        }
        let units: &[[f32; UNITS]] = cast_slice(&first);
        let mut second = [[weights.second_biases]; GROUP];
        add_product::<V, 1>(&mut second, |lesson, unit| units[lesson][unit], cast_slice(&weights.second));

        let mut squares = 0.0;
        let mut second_slopes = [[Lanes::zeroed()]; GROUP];
        for ((lesson, [sums]), [slopes]) in lessons.iter().zip(&second).zip(&mut second_slopes) {
            let second = V::load(sums).clip(0.0, TOP);
            let lead = (second * V::load(&weights.output)).sum();
            let error = squash(lead) - lesson.target;
            squares += lesson.weight * error * error;
            // The slope of `squash`, flattened so that lopsided positions still teach.
            let slope = V::splat(lesson.weight * error / (1.0 + lead * lead));
            (slope * second).add_to(&mut gradient.output);
            let through =
                (slope * V::load(&weights.output)).where_less(zero, second).where_less(second, V::splat(TOP));
            through.add_to(&mut gradient.second_biases);
            *slopes = through.lanes();
        }
        add_product::<V, 1>(
            cast_slice_mut(&mut gradient.second),
            |unit, lesson| units[lesson][unit],
            &second_slopes,
        );

        let mut transposed = [Row::zeroed(); LANES];
        for (output, row) in transposed.iter_mut().enumerate() {
            for (weight, lanes) in cast_mut::<Row, [f32; UNITS]>(row).iter_mut().zip(&weights.second) {
                *weight = lanes.0[output];
            }
        }
        let mut slopes = [Row::zeroed(); GROUP];
        add_product::<V, RUNS>(&mut slopes, |lesson, output| second_slopes[lesson][0].0[output], &transposed);
        for ((lesson, slopes), first) in lessons.iter().zip(&mut slopes).zip(&first) {
            let mut through = load::<V>(slopes);
            for run in 0..RUNS {
                let first = V::load(&first[run]);
                through[run] = through[run].where_less(zero, first).where_less(first, V::splat(TOP));
                through[run].add_to(&mut gradient.first_biases[run]);
                slopes[run] = through[run].lanes();
            }
            for &placement in lesson.features.placements.as_flattened() {
                for (slope, sum) in through.iter().zip(&mut gradient.placements[usize::from(placement)]) {
                    slope.add_to(sum);
                }
            }
        }
        add_product::<V, RUNS>(&mut gradient.measures, |input, lesson| inputs[lesson][input], &slopes);
        squares
    }

    /// Moves the weights against the gradient, and clears it.
    #[inline(always)]
    pub fn apply<V: Vector>(&mut self, weights: &mut Weights, moments: &mut [Moments], adamw: AdamW) {
        for ((row, gradient), moments) in weights.rows_mut().iter_mut().zip(self.0.rows_mut()).zip(moments) {
            *row = adamw.moved::<V>(row, gradient, moments).clip(-GREATEST_WEIGHT, GREATEST_WEIGHT).lanes();
        }
    }
}

#[inline(always)]
fn load<V: Vector>(row: &Row) -> [V; RUNS] {
    let mut vectors = [V::splat(0.0); RUNS];
    for (vector, lanes) in vectors.iter_mut().zip(row) {
        *vector = V::load(lanes);
    }
    vectors
}

/// Adds to `sums` the product of a matrix, given by its row and column, and the matrix `right`.
#[inline(always)]
fn add_product<V: Vector, const WIDTH: usize>(
    sums: &mut [[Lanes; WIDTH]],
    left: impl Fn(usize, usize) -> f32,
    right: &[[Lanes; WIDTH]],
) {
    for run in 0..WIDTH {
        for (tile, sums) in sums.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut products = [V::splat(0.0); TILE];
            for (column, right) in right.iter().enumerate() {
                let right = V::load(&right[run]);
                for (row, product) in products.iter_mut().enumerate() {
                    *product = right.mul_add(V::splat(left(TILE * tile + row, column)), *product);
                }
            }
            for (product, sums) in products.into_iter().zip(sums) {
                product.add_to(&mut sums[run]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::testing::random_states;
    use crate::engine::cpu::Cpu;

    fn example() -> (Box<Weights>, Scaling, Vec<Lesson>) {
        let features = || random_states(1).take(GROUP - 3).map(|state| Features::of(&state));
        let mut random = fastrand::Rng::with_seed(1);
        let mut weights = Weights::random(&mut random);
        cast_slice_mut(&mut weights.placements).fill_with(|| 0.1 * (random.f32() - 0.5));
        let lessons = features().map(|features| Lesson { features, target: random.f32(), weight: 1.0 });
        (weights, Scaling::of(&Vec::from_iter(features())), lessons.collect())
    }

    #[test]
    fn the_rounded_network_agrees_with_the_floats() {
        let (weights, scaling, mut lessons) = example();
        let network = weights.quantise(&scaling);
        for lesson in &mut lessons {
            lesson.target = squash(network.lead(Cpu::detect(), &lesson.features));
        }
        let squares = Gradient::new().add::<Lanes>(&weights, &scaling, &lessons);
        assert!((squares / lessons.len() as f32).sqrt() < 0.001, "{squares}");
    }

    #[test]
    fn each_layer_has_the_slope_of_the_error() {
        let (weights, scaling, lessons) = example();
        let mut gradient = Gradient::new();
        gradient.add::<Lanes>(&weights, &scaling, &lessons);
        let layers: [fn(&mut Weights) -> &mut [f32]; 6] = [
            |weights| cast_slice_mut(&mut weights.placements),
            |weights| cast_slice_mut(&mut weights.measures),
            |weights| cast_slice_mut(&mut weights.first_biases),
            |weights| cast_slice_mut(&mut weights.second),
            |weights| &mut weights.second_biases.0,
            |weights| &mut weights.output.0,
        ];
        for layer in layers {
            let slopes = layer(&mut gradient.0);
            let steepest =
                (0..slopes.len()).max_by(|&a, &b| slopes[a].abs().total_cmp(&slopes[b].abs())).unwrap();
            let [up, down] = [0.002, -0.002].map(|nudge| {
                let mut nudged = weights.clone();
                layer(&mut nudged)[steepest] += nudge;
                Gradient::new().add::<Lanes>(&nudged, &scaling, &lessons)
            });
            // Near a lead of zero, the 2 of the square cancels the half of `squash`.
            let measured = (up - down) / 0.004;
            assert!((measured / slopes[steepest] - 1.0).abs() < 0.15, "{measured} {}", slopes[steepest]);
        }
    }
}
