//! The `trainer` program: labelling positions, and fitting a network to them.

mod average;
mod backprop;
mod checkpoint;
mod data;
mod fit;
mod generator;
#[cfg(feature = "gpu")]
mod gpu;
mod label;
mod model;
mod optimiser;
mod outputs;
mod schedule;
mod stream;
mod teacher;
mod training;

use std::process::ExitCode;

use clap::Parser;

/// Makes training data and networks for tessera.
#[derive(Parser)]
#[command(name = "trainer", version)]
enum Command {
    /// Play cheap games and have a teacher label their positions
    Label(label::Arguments),
    /// Train a network on labelled positions
    Fit(fit::Arguments),
    /// Play, label and train together, storing no data
    Stream(stream::Arguments),
    /// The same on an NVIDIA GPU, for a set time
    #[cfg(feature = "gpu")]
    Gpu(gpu::Arguments),
    /// Average the weights of a network before and after a run
    Average(average::Arguments),
    /// Fit the levels of limited strength to rated games, or measure them
    #[command(subcommand)]
    Levels(super::levels::Command),
    /// Fit the Dice Chess network, or play matches with it
    #[command(subcommand)]
    Dice(super::dice::Command),
}

/// Runs the `trainer` program on the process's arguments.
pub fn run() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Label(arguments) => label::run(&arguments),
        Command::Fit(arguments) => fit::run(&arguments),
        Command::Stream(arguments) => stream::run(&arguments),
        #[cfg(feature = "gpu")]
        Command::Gpu(arguments) => gpu::run(&arguments),
        Command::Average(arguments) => average::run(&arguments),
        Command::Levels(command) => super::levels::run(&command),
        Command::Dice(command) => super::dice::run(&command),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
