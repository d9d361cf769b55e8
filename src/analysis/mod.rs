//! Analysing files of games and positions: reading them, searching in parallel, judging and reporting.

mod batch;
#[cfg(any(test, feature = "unstable"))]
pub(crate) mod check;
mod effort;
mod evaluation;
mod input;
mod judge;
mod notes;
mod report;
mod standing;

pub(crate) use batch::Batch;
pub(crate) use effort::Effort;
pub(crate) use input::{Entries, Entry, entries};
pub(crate) use report::{Format, Report};

#[cfg(test)]
mod fixtures;
