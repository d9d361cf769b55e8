//! The value of a position before its roll.

use std::cell::Cell;

use super::Position;
use super::features::Features;
use super::network::{Network, squash};
use crate::engine::cpu::Cpu;

/// The points that the side to move can expect, from 0 to `WIN`.
pub(super) type Value = i32;

pub(super) const WIN: Value = 1 << 20;
pub(super) const DRAW: Value = WIN / 2;

pub(super) struct Evaluator {
    pub network: Box<Network>,
    pub cpu: Cpu,
    calls: Cell<u64>,
}

impl Evaluator {
    pub fn new(network: Box<Network>) -> Self {
        Self { network, cpu: Cpu::detect(), calls: Cell::new(0) }
    }

    /// How many positions have been evaluated.
    pub fn calls(&self) -> u64 {
        self.calls.get()
    }

    /// The exact chance of taking the king now, and the network's estimate for the other rolls.
    /// Both kings must stand.
    pub fn value(&self, state: &Position) -> Value {
        self.calls.set(self.calls.get() + 1);
        if state.may_be_drawn_within(0) {
            return DRAW;
        }
        let points = self.cpu.run(
            #[inline(always)]
            || {
                let features = Features::of(state);
                let otherwise = squash(self.network.lead(&self.network.hidden(self.cpu, &features)));
                features.king_chance + (1.0 - features.king_chance) * otherwise
            },
        );
        (points * WIN as f32) as Value
    }
}

pub(super) fn points(value: Value) -> f64 {
    f64::from(value) / f64::from(WIN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::testing::{random_states, state};

    fn value(dfen: &str) -> Value {
        Evaluator::new(Network::fitted()).value(&state(dfen))
    }

    #[test]
    fn a_queen_more_is_better_and_a_spent_clock_is_a_draw() {
        let even = value(&Position::start().to_string());
        assert!(value("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1") > even);
        assert!(value("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1") < even);
        assert_eq!(value("4k3/8/8/8/8/8/8/Q3K3 w - - 100 60"), DRAW);
    }

    #[test]
    fn reflections_and_processors_agree() {
        let evaluator = Evaluator::new(Network::fitted());
        let portable = Evaluator { cpu: Cpu::available()[0], ..Evaluator::new(Network::fitted()) };
        for state in random_states(10).take(500) {
            let value = evaluator.value(&state);
            assert_eq!(portable.value(&state), value);
            // The pieces are summed in another order, which rounds differently.
            assert!((evaluator.value(&state.canonical()) - value).abs() < 16, "{state}");
            assert!(points(value) + 1e-5 >= state.winning_rolls().chance().into() && value <= WIN);
        }
    }
}
