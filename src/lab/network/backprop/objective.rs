//! What training minimises: the squared error between the sigmoids of output and label.
//!
//! Siblings share most of their error. That part does not change which move looks best, and fitting it
//! closely is mostly memorising, so the part that they do not share gets extra weight.

use std::fmt;
use std::num::NonZeroU16;

use super::plan::Sample;
use crate::lab::network::data::record::{CENTIPAWN_UNIT, MAX_SIBLINGS};

#[derive(Clone, Copy, clap::Args)]
pub(in crate::lab::network) struct Objective {
    /// The centipawns that the loss's sigmoid divides by; fewer put more weight on close positions
    #[arg(long, value_name = "CENTIPAWNS", default_value = "160")]
    pub spread: NonZeroU16,
    /// Extra weight for the error that a position does not share with its siblings
    #[arg(long, value_name = "WEIGHT", default_value_t = 3)]
    pub contrast: u8,
}

/// Sums of squared errors.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::lab::network) struct Loss {
    pub whole: f64,
    pub among_siblings: f64,
    pub samples: u64,
}

impl Objective {
    /// What the sigmoid multiplies an output by.
    #[inline(always)]
    pub fn steepness(self) -> f32 {
        CENTIPAWN_UNIT / f32::from(self.spread.get())
    }

    /// Replaces the outputs for one record by the objective's gradient by them, and adds to `loss`.
    #[inline(always)]
    pub(super) fn differentiate(self, siblings: &[Sample], outputs: &mut [f32], loss: &mut Loss) {
        let steepness = self.steepness();
        let sigmoid = |value: f32| 1.0 / (1.0 + (-steepness * value).exp());
        let mut errors = [0.0; MAX_SIBLINGS];
        for ((sample, output), error) in siblings.iter().zip(&mut *outputs).zip(&mut errors) {
            let predicted = sigmoid(*output);
            *error = predicted - sigmoid(sample.target);
            *output = 2.0 * predicted * (1.0 - predicted) * steepness;
        }
        let shared = errors.iter().sum::<f32>() / siblings.len() as f32;
        for (gradient, error) in outputs.iter_mut().zip(errors) {
            *gradient *= error + f32::from(self.contrast) * (error - shared);
            let [whole, among_siblings] = [error, error - shared].map(|part| f64::from(part * part));
            *loss = *loss + Loss { whole, among_siblings, samples: 1 };
        }
    }
}

impl std::ops::Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            whole: self.whole + other.whole,
            among_siblings: self.among_siblings + other.among_siblings,
            samples: self.samples + other.samples,
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.samples == 0 {
            return out.write_str("none");
        }
        let [whole, among_siblings] = [self.whole, self.among_siblings].map(|sum| sum / self.samples as f64);
        write!(out, "{whole:.6} ({among_siblings:.6} among siblings)")
    }
}
