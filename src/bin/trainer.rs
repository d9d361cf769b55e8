//! Makes training data and networks.

fn main() -> std::process::ExitCode {
    tessera::run_trainer()
}
