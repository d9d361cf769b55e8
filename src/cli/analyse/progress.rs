//! The progress bar, which shows only on a terminal.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::input::Input;

const COUNTER: &str = "{spinner} {human_pos} positions in {elapsed}";
const BAR: &str = "{wide_bar} {human_pos}/{human_len} positions, {eta} left";

/// Starts as a counter. It becomes a bar once `second_reading` has counted the positions.
pub(super) fn start(second_reading: Option<Input>) -> ProgressBar {
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style(COUNTER)).with_finish(ProgressFinish::AndClear);
    if bar.is_hidden() {
        return bar;
    }
    bar.enable_steady_tick(Duration::from_millis(200));
    if let Some(input) = second_reading {
        let bar = bar.downgrade();
        // If no thread can be had, the counter will do.
        let _ = std::thread::Builder::new().spawn(move || {
            let mut total = 0;
            input.read(|item| {
                total += item.subject.map_or(0, |subject| subject.position_count() as u64);
                ControlFlow::Continue(())
            });
            if let Some(bar) = bar.upgrade() {
                bar.set_length(total);
                bar.set_style(style(BAR));
            }
        });
    }
    bar
}
