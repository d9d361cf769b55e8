//! The value of a position before its roll.

use std::cell::Cell;
use std::sync::Arc;

use super::Position;
use super::network::{Features, Network, squash};
use super::roll::RollSet;
use crate::engine::cpu::Cpu;

/// The points that the side to move can expect, from 0 to `WIN`.
pub(crate) type Value = i32;

pub(crate) const WIN: Value = 1 << 20;
pub(super) const DRAW: Value = WIN / 2;

/// Rolls with a wasted die lead to the same positions again, so the latest judgements are kept.
const REMEMBERED: usize = 1 << 10;

/// The prospects of the side to move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Judgement {
    /// Exactly the rolls that take the king now.
    pub winning: RollSet,
    /// The network's estimate for the other rolls.
    pub lead: f32,
}

impl Judgement {
    /// From 0 to 1.
    pub fn points(self) -> f32 {
        self.winning.chance() + (1.0 - self.winning.chance()) * squash(self.lead)
    }
}

pub(crate) struct Evaluator {
    network: Arc<Network>,
    pub cpu: Cpu,
    calls: Cell<u64>,
    remembered: Box<[Cell<(u64, Judgement)>]>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self {
            network,
            cpu: Cpu::detect(),
            calls: Cell::new(0),
            remembered: vec![Cell::default(); REMEMBERED].into(),
        }
    }

    /// How many positions have been evaluated.
    pub fn calls(&self) -> u64 {
        self.calls.get()
    }

    /// Both kings must stand.
    pub fn value(&self, state: &Position) -> Value {
        let points = self.judge(state).points();
        if state.may_be_drawn_within(0) { DRAW } else { (points * WIN as f32) as Value }
    }

    /// As `value`, in its parts and with no regard for the counters.
    pub fn judge(&self, state: &Position) -> Judgement {
        self.calls.set(self.calls.get() + 1);
        let slot = &self.remembered[state.key() as usize % REMEMBERED];
        if slot.get().0 != state.key() {
            slot.set((state.key(), self.judge_afresh(state)));
        }
        slot.get().1
    }

    pub fn judge_afresh(&self, state: &Position) -> Judgement {
        self.cpu.specialise(
            #[inline(always)]
            |cpu| {
                let features = Features::of(state);
                Judgement { winning: features.winning, lead: self.network.lead(cpu, &features) }
            },
        )
    }
}

pub(crate) fn points(value: Value) -> f64 {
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
            assert_eq!(evaluator.value(&state.canonical()), value, "{state}");
            assert!(points(value) + 1e-5 >= state.winning_rolls().chance().into() && value <= WIN);
        }
    }
}
