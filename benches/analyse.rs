//! Timing of analyse.

fn main() {}
