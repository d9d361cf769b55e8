//! What the programs need from the operating system: files and the log.

mod files;
mod logging;
pub(crate) mod openings;

pub(crate) use files::{open_regular_file, replace_file};
pub(crate) use logging::{log_to_file, start_logging};
