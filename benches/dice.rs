//! Timing of dice.

fn main() {}
