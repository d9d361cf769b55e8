//! `trainer dice`: fitting the Dice Chess network to its own games, and playing matches.

mod arena;
mod backprop;
mod bots;
mod checkpoint;
mod contestant;
mod fit;
mod model;
mod outputs;
mod self_play;
mod tally;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Fit the network to its own games, and write it
    Fit(fit::Arguments),
    /// Play pairs of games with the same dice and swapped colours
    Match(arena::Arguments),
}

pub(super) fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Fit(arguments) => fit::run(arguments),
        Command::Match(arguments) => arena::run(arguments),
    }
}
