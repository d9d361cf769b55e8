//! What setting an option has to say.

use std::fmt::Display;
use std::path::Path;

use crate::chess::notation::quote_path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Info(String),
    Error(String),
}

pub(super) type Notices = Vec<Notice>;

/// Words the failure of an action on a file.
pub(super) fn failure<Cause: Display>(action: &str, path: &str) -> impl Fn(Cause) -> String {
    let start = format!("cannot {action} {}", quote_path(path));
    move |cause| format!("{start}: {cause}")
}

/// The empty string names no file.
pub(super) fn named(path: &str) -> Option<&Path> {
    (!path.is_empty()).then_some(Path::new(path))
}
