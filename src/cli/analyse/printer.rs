//! Passing results and problems on as they come.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::ProgressBar;

use super::batch::{Batch, Event};
use super::output::Output;
use super::report::Report;
use crate::chess::notation::text::inert;

pub(super) struct Printer {
    pub out: Output,
    pub bar: ProgressBar,
    /// Whether the bar must make way for the report.
    pub shares_screen: bool,
    pub errors: u64,
}

impl Printer {
    pub fn print_all(&mut self, mut batch: Batch, report: &mut dyn Report) -> io::Result<()> {
        let mut positions = 0;
        while let Some(event) = batch.next_event() {
            match event {
                Event::Progress(draft) => {
                    self.bar.set_position(positions + draft.progress().0 as u64);
                    self.print(&report.progress(&draft.study()))?;
                }
                Event::Done(pending) => {
                    if let Some(draft) = &pending.draft {
                        positions += draft.progress().1 as u64;
                        self.bar.set_position(positions);
                        self.print(&report.entry(&draft.study()))?;
                    }
                    self.print(&report.afterword(&pending.item.afterword))?;
                    for problem in &pending.item.problems {
                        self.errors += u64::from(problem.is_error());
                        self.bar.suspend(|| complain(problem));
                    }
                }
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
