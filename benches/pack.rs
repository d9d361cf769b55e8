//! Timing of pack.

fn main() {}
