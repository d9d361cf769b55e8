//! Dice Chess: matches, fitting, and the operations that are timed or fuzzed.

pub use crate::dice::lab::*;
