//! What the programs need from the operating system: files, signals and the log.
//!
//! Every file that a user names for writing goes through [`Destination`], which keeps four rules:
//!
//! 1. A file is written over only if its content shows it to be of the kind that is being written.
//! 2. Its old content stays whole until the new is: a replacement is atomic, and a failed addition is taken back.
//! 3. It has one writer at a time.
//! 4. What the new content does not make again is kept under another name.

mod contents;
mod destination;
mod files;
mod lock;
mod logging;
pub(crate) mod openings;
mod signals;

pub(crate) use contents::{is_binary, starts_as_pgn};
pub(crate) use destination::Destination;
pub(crate) use files::open_regular_file;
pub(crate) use logging::{log_to_file, start_logging};
pub(crate) use signals::{on_any_signal, on_signal};
