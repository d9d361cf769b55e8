//! The learning-rate schedule: a short warm-up, then a linear decay.

const WARM_UP_SHARE: f32 = 0.01;
const FINAL_RATE_SHARE: f32 = 0.005;
/// The rate is still high enough here for the other weights to make up for the rounding.
const OUTPUTS_FROZEN_FROM: f64 = 0.85;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Schedule {
    /// Positions to train on, in millions, counting repeats
    #[arg(long, value_name = "MILLIONS")]
    pub samples: f64,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
}

impl Schedule {
    /// From 0 to 1, or a little more after the last batch.
    pub fn progress(self, samples_seen: u64) -> f64 {
        samples_seen as f64 / (self.samples * 1e6)
    }

    pub fn samples_left(self, samples_seen: u64) -> f64 {
        (self.samples * 1e6 - samples_seen as f64).max(0.0)
    }

    /// Output weights are small integers in the engine, and rounding them after training would add 1% to the loss.
    pub fn freezes_outputs(self, samples_seen: u64) -> bool {
        self.progress(samples_seen) >= OUTPUTS_FROZEN_FROM
    }

    pub fn rate(self, samples_seen: u64) -> f32 {
        let progress = self.progress(samples_seen) as f32;
        let warm_up = (progress / WARM_UP_SHARE).clamp(0.01, 1.0);
        self.rate * warm_up * (1.0 - progress).max(FINAL_RATE_SHARE)
    }
}
