//! All fitting: the network, the levels and Dice Chess. The engine itself uses none of it.

pub(crate) mod adamw;
mod dice;
mod levels;
mod network;

pub use network::run;
