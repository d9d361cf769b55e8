//! All fitting: the network, the levels and Dice Chess. The engine itself uses none of it.

pub(crate) mod adamw;
#[cfg(feature = "trainer")]
mod levels;
#[cfg(feature = "trainer")]
mod network;

#[cfg(feature = "trainer")]
pub use network::run;
