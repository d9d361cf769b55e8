//! `tessera pack`, `unpack` and `show`.

use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct ConvertArguments {}

#[derive(clap::Args)]
pub(super) struct ShowArguments {}

pub(super) fn pack(_: &ConvertArguments) -> ExitCode {
    show(&ShowArguments {})
}

pub(super) use pack as unpack;

pub(super) fn show(_: &ShowArguments) -> ExitCode {
    eprintln!("error: not built yet");
    ExitCode::FAILURE
}
