//! `tessera pack`, `unpack` and `show`.

mod convert;
mod show;
mod stream;

use std::io;
use std::process::ExitCode;

use crate::chess::notation::text::inert;

pub(super) use convert::{ConvertArguments, pack, unpack};
pub(super) use show::{ShowArguments, show, shows_colour};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("cannot write the output: {0}")]
    Write(io::Error),
}

fn exit_status(result: Result<(), Failure>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            // Unlike `eprintln!`, this does not panic if standard error is closed too.
            _ = io::Write::write_all(&mut io::stderr(), &inert(format!("error: {failure}\n").as_bytes()));
            ExitCode::FAILURE
        }
    }
}
