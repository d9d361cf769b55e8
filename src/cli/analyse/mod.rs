//! `tessera analyse`.

use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_: &Arguments) -> ExitCode {
    eprintln!("error: not built yet");
    ExitCode::FAILURE
}
