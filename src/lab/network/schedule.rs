//! The learning-rate schedule: a short warm-up, a steady stretch if one is asked for, then a linear decay.
//!
//! A steady rate suits a run whose length is not known. It can go on for ever, and a copy of it can decay at any time.

use anyhow::{Result, ensure};

const WARM_UP_SHARE: f64 = 0.01;
/// A few hundred steps, by when the optimiser knows the usual size of each gradient.
const MAX_WARM_UP_SAMPLES: f64 = 8e6;
const FINAL_RATE_SHARE: f64 = 0.005;
/// The share of the decay after which the rate is still high enough for the other weights to make up for the rounding.
const OUTPUTS_FROZEN_FROM: f64 = 0.85;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Schedule {
    /// Positions to train on, in millions, counting repeats
    #[arg(long, value_name = "MILLIONS")]
    pub samples: f64,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
    /// Hold the highest rate for this many of the --samples, and let it fall only over the rest
    #[arg(long, value_name = "MILLIONS", default_value_t = 0.0)]
    pub hold: f64,
    /// The share of each weight that a step takes away, as a multiple of the rate
    #[arg(long, value_name = "DECAY", default_value_t = 0.06)]
    pub weight_decay: f32,
}

impl Schedule {
    pub fn check(self) -> Result<()> {
        ensure!(self.samples > 0.0 && self.rate > 0.0, "--samples and --rate must be above 0");
        ensure!((0.0..self.samples).contains(&self.hold), "--hold must be at least 0, and below --samples");
        ensure!((0.0..=1.0).contains(&self.weight_decay), "--weight-decay must be from 0 to 1");
        Ok(())
    }

    /// From 0 to 1, or a little more after the last batch.
    pub fn progress(self, samples_seen: u64) -> f64 {
        samples_seen as f64 / (self.samples * 1e6)
    }

    pub fn samples_left(self, samples_seen: u64) -> f64 {
        (self.samples * 1e6 - samples_seen as f64).max(0.0)
    }

    /// Output weights are small integers in the engine, and rounding them after training would add 1% to the loss.
    pub fn freezes_outputs(self, samples_seen: u64) -> bool {
        self.decayed(samples_seen) >= OUTPUTS_FROZEN_FROM
    }

    pub fn rate(self, samples_seen: u64) -> f32 {
        let warm_up_samples = (WARM_UP_SHARE * self.samples * 1e6).min(MAX_WARM_UP_SAMPLES);
        let warm_up = (samples_seen as f64 / warm_up_samples).clamp(0.01, 1.0);
        self.rate * (warm_up * (1.0 - self.decayed(samples_seen)).max(FINAL_RATE_SHARE)) as f32
    }

    /// How much of the decay is over.
    fn decayed(self, samples_seen: u64) -> f64 {
        ((samples_seen as f64 / 1e6 - self.hold) / (self.samples - self.hold)).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_a_steady_run_decays_from_the_rate_that_it_had() {
        let steady = Schedule { samples: 30_000.0, rate: 0.5, hold: 27_000.0, weight_decay: 0.0 };
        let copy = Schedule { samples: 300.0, hold: 200.0, ..steady };
        let rates =
            |schedule: Schedule| [4, 200, 250, 290].map(|millions| schedule.rate(millions * 1_000_000));
        assert_eq!(rates(steady), [0.25, 0.5, 0.5, 0.5]);
        assert_eq!(rates(copy)[1..], [0.5, 0.25, 0.05]);
        assert_eq!([280, 290].map(|millions| copy.freezes_outputs(millions * 1_000_000)), [false, true]);
        assert!(steady.check().is_ok() && Schedule { hold: 300.0, ..copy }.check().is_err());
    }
}
