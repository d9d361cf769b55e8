//! The command line: subcommands, or else the UCI engine.

mod analyse;
mod boards;
mod generate;
mod play;
mod task;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::{os, uci};
#[cfg(feature = "unstable")]
pub(crate) use analyse::check_reports;

const UCI_HELP: &str = "\
With no arguments, tessera reads UCI commands from standard input. They may be arguments too:
  tessera bench
  tessera \"position startpos moves e2e4\" \"go depth 12\"";

const LEVELS_HAVE_MOVED: &str = "\
error: `levels` is a command of the trainer, with the same arguments. In tessera's source folder, type:
  cargo run --release --features trainer --bin trainer -- levels --help";

/// A UCI chess engine
#[derive(Parser)]
#[command(name = "tessera", version, after_help = UCI_HELP)]
enum Subcommand {
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Analyse the games or positions in PGN, EPD or FEN files
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Turn lines of FEN or SFEN into packed records
    Pack(boards::ConvertArguments),
    /// Turn packed records into lines of FEN or SFEN
    Unpack(boards::ConvertArguments),
    /// Draw a position
    Show(boards::ShowArguments),
    /// Print a script that completes these commands in a shell
    Completions(generate::CompletionsArguments),
    /// Print the manual page
    Manual(generate::ManualArguments),
    /// Print the search parameters as input for SPSA
    #[cfg(feature = "tune")]
    Spsa,
}

/// Runs the `tessera` program on the process's arguments.
pub fn run() -> ExitCode {
    os::start_logging();
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    if arguments.first().is_some_and(|first| first == "levels") {
        task::tell(LEVELS_HAVE_MOVED);
        return ExitCode::FAILURE;
    }
    if !arguments.first().is_some_and(|first| is_for_clap(first)) {
        return uci::run(&arguments);
    }
    match Subcommand::parse() {
        Subcommand::Play(arguments) => play::run(&arguments),
        Subcommand::Analyse(arguments) => analyse::run(&arguments),
        Subcommand::Pack(arguments) => boards::pack(&arguments),
        Subcommand::Unpack(arguments) => boards::unpack(&arguments),
        Subcommand::Show(arguments) => boards::show(&arguments),
        Subcommand::Completions(arguments) => generate::completions(&arguments, Subcommand::command()),
        Subcommand::Manual(arguments) => generate::manual(&arguments, Subcommand::command()),
        #[cfg(feature = "tune")]
        Subcommand::Spsa => print_spsa_input(),
    }
}

fn is_for_clap(first_argument: &str) -> bool {
    first_argument.starts_with('-')
        || first_argument == "help"
        || Subcommand::command().find_subcommand(first_argument).is_some()
}

/// One row for each parameter, in OpenBench's form: name, type, value, min, max, c_end, r_end.
#[cfg(feature = "tune")]
fn print_spsa_input() -> ExitCode {
    for tunable in crate::engine::TUNABLES {
        let (least, most) = (tunable.range.start(), tunable.range.end());
        println!("{}, int, {}, {least}, {most}, {}, 0.002", tunable.name, tunable.default, tunable.step);
    }
    ExitCode::SUCCESS
}
