//! The bordered text board.
