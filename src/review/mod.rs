//! Analysing files of games and positions: reading them, searching in parallel, judging and reporting.

mod accuracy;
mod batch;
#[cfg(any(test, feature = "unstable"))]
pub(crate) mod check;
mod effort;
mod entry;
mod evaluation;
#[allow(dead_code)]
mod explain;
mod header;
mod input;
mod judged;
mod notes;
mod openings;
mod phase;
mod puzzle;
mod reason;
mod report;
mod standing;
mod suite;
mod totals;
mod verdict;
mod workers;

pub(crate) use batch::Batch;
pub(crate) use effort::Effort;
pub(crate) use input::{Input, Items, Problem, games_of, read_all};
pub(crate) use notes::remove_analysis;
pub(crate) use report::{Format, Report};
pub(crate) use workers::Workers;

#[cfg(test)]
mod fixtures;
