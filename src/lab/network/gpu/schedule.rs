//! The schedule of a run on the GPU. Such a machine is hired for a time, so it goes by the clock.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, ensure};

/// The shares of the run over which the rate rises, and over which weights are rounded and frozen.
const WARM_UP: Range<f32> = 0.0..0.01;
const OUTPUTS_ROUNDED: Range<f32> = 0.8..0.92;
const INPUTS_ROUNDED: Range<f32> = 0.985..0.998;
const LEAST_RATE_SHARE: f32 = 0.005;
/// About the gradient of one sample. Every row moves in every step here, and a smaller one would let the few
/// sightings of a rare row drive it far. As it is, such a row decays towards zero, and packs well.
const EPSILON: f32 = 2e-3;

#[derive(Clone, Copy, clap::Args)]
#[group(skip)]
pub(super) struct Schedule {
    /// How long to train; the rate falls in a line over this time
    #[arg(long)]
    minutes: f32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
    /// The share of each weight that a step takes away, as a multiple of the rate
    #[arg(long, value_name = "DECAY", default_value_t = 0.03)]
    weight_decay: f32,
}

/// The settings at one time.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub rate: f32,
    pub weight_decay: f32,
    pub epsilon: f32,
    /// A weight is frozen once it is this near an integer of the engine's. The reach grows slowly to a half, so that
    /// the weights that are still free make up for the rounding.
    pub output_reach: f32,
    pub input_reach: f32,
}

impl Schedule {
    pub fn check(self) -> Result<()> {
        ensure!(self.minutes > 0.0 && self.rate > 0.0, "--minutes and --rate must be above 0");
        ensure!((0.0..=1.0).contains(&self.weight_decay), "--weight-decay must be from 0 to 1");
        Ok(())
    }

    /// From 0 to 1.
    pub fn progress(self, elapsed: Duration) -> f32 {
        (elapsed.as_secs_f32() / 60.0 / self.minutes).min(1.0)
    }

    pub fn stage(self, progress: f32) -> Stage {
        let through = |span: Range<f32>| ((progress - span.start) / (span.end - span.start)).clamp(0.0, 1.0);
        Stage {
            rate: self.rate * (through(WARM_UP) * (1.0 - progress)).max(LEAST_RATE_SHARE),
            weight_decay: self.weight_decay,
            epsilon: EPSILON,
            output_reach: through(OUTPUTS_ROUNDED) / 2.0,
            input_reach: through(INPUTS_ROUNDED) / 2.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_rises_and_falls_and_weights_are_free_until_late() {
        let schedule = Schedule { minutes: 10.0, rate: 0.5, weight_decay: 0.0 };
        let stages =
            [3, 300, 450, 700].map(|seconds| schedule.stage(schedule.progress(Duration::from_secs(seconds))));
        assert_eq!(stages.map(|stage| (stage.rate * 1000.0).round()), [249.0, 250.0, 125.0, 3.0]);
        assert_eq!(stages.map(|stage| stage.output_reach + stage.input_reach), [0.0, 0.0, 0.0, 1.0]);
        assert!(schedule.check().is_ok() && Schedule { minutes: f32::NAN, ..schedule }.check().is_err());
    }
}
