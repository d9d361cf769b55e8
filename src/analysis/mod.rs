//! Going over games and positions.
