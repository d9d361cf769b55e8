//! The command line: subcommands, or else the UCI engine.

mod analyse;
mod boards;

use std::process::ExitCode;

use clap::Parser;

/// A UCI chess engine. With no arguments it reads UCI commands from standard input.
#[derive(Parser)]
#[command(name = "tessera", version)]
enum Subcommand {
    /// Analyse the games or positions in a PGN, EPD or FEN file
    Analyse(analyse::Arguments),
    /// Turn lines of FEN or SFEN into packed records
    Pack(boards::ConvertArguments),
    /// Turn packed records into lines of FEN or SFEN
    Unpack(boards::ConvertArguments),
    /// Draw a position
    Show(boards::ShowArguments),
}

/// Runs the `tessera` program on the process's arguments.
pub fn run() -> ExitCode {
    match Subcommand::parse() {
        Subcommand::Analyse(arguments) => analyse::run(&arguments),
        Subcommand::Pack(arguments) => boards::pack(&arguments),
        Subcommand::Unpack(arguments) => boards::unpack(&arguments),
        Subcommand::Show(arguments) => boards::show(&arguments),
    }
}
