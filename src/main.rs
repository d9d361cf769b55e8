//! The engine and its subcommands.

fn main() -> std::process::ExitCode {
    tessera::run()
}
