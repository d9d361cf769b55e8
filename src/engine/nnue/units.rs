//! Quantisation: the integers that stand for 1.0, and the limits that keep sums of them from overflowing.

use crate::engine::cpu::ACTIVATION_MAX;

/// The output weight that stands for 1.0.
pub(crate) const OUTPUT_UNIT: i32 = 100;
/// The largest output weight whose product with an activation fits 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / ACTIVATION_MAX;
/// The group sum that stands for 1.0: a squared activation times an output weight.
pub(super) const GROUP_UNIT: i32 = (ACTIVATION_MAX as i32).pow(2) * OUTPUT_UNIT;
/// The motif weight that stands for 1.0.
pub(crate) const MOTIF_UNIT: i32 = 1024;
/// No weight of the head is larger, so each fits 16 bits once it is quantised.
pub(crate) const HEAD_LIMIT: f32 = 4.0;
/// The score that an output of 1.0 stands for.
pub(crate) const SCORE_UNIT: i32 = 400;
