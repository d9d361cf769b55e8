//! Passing results and problems on as they come.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::ProgressBar;

use super::output::Output;
use crate::chess::notation::text::inert;
use crate::review::{Batch, Report};

pub(super) struct Printer {
    pub out: Output,
    pub bar: ProgressBar,
    /// Whether the bar must make way for the report.
    pub shares_screen: bool,
    pub errors: u64,
}

impl Printer {
    pub fn print_all(&mut self, batch: Batch, report: &mut dyn Report) -> io::Result<()> {
        for pending in batch {
            if let Some(entry) = &pending.entry {
                let mut found = Vec::new();
                for run in pending.runs() {
                    self.bar.inc(run.len() as u64);
                    found.extend(run);
                    self.print(&report.progress(entry, &found))?;
                }
                self.print(&report.entry(entry, &found))?;
            }
            for problem in &pending.problems {
                self.errors += u64::from(problem.is_error);
                self.bar.suspend(|| complain(problem));
            }
        }
        self.print(&report.finish())
    }

    fn print(&mut self, records: &[u8]) -> io::Result<()> {
        if self.shares_screen && !records.is_empty() {
            // A Windows console refuses bytes that are not UTF-8.
            self.bar.suspend(|| self.out.write(String::from_utf8_lossy(records).as_bytes()))
        } else {
            self.out.write(records)
        }
    }
}

pub(super) fn complain(message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(&inert(format!("{message}\n").as_bytes()));
}
