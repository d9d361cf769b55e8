//! The Universal Chess Interface, for a program that carries the lines itself.
//!
//! [`Server`] is the protocol code of the `tessera` binary, without its stdin, its stdout and its search thread.

mod backend;
mod command;
mod dice;
#[cfg(feature = "cli")]
mod files;
mod genfens;
mod go;
#[cfg(feature = "cli")]
mod input;
mod job;
mod notice;
mod options;
mod output;
mod pace;
mod position;
mod schedule;
mod server;
mod session;
mod setoption;
#[cfg(feature = "cli")]
mod stdio;

pub use server::{Server, Status};
#[cfg(feature = "cli")]
pub(crate) use stdio::run;

/// Parses a line and, if it is a `position`, sets it up: for fuzzing.
#[cfg(feature = "unstable")]
pub(crate) fn rehearse(line: impl AsRef<[u8]>) {
    use command::{Job, Step};
    use options::Variant;
    match command::parse(&input::decode(line.as_ref())) {
        Some(schedule::Order::Step(Step::Position(words))) => {
            for variant in [Variant::Chess, Variant::DiceChess] {
                _ = position::GameState::parse(&words, variant, crate::chess::notation::Dialect::Standard);
            }
        }
        Some(schedule::Order::Job(Job::Go(go), _)) => _ = go.limits(crate::chess::Color::White),
        _ => {}
    }
}
