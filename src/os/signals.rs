//! Ctrl-C, a closed terminal and `kill`. A process sets one farewell, which runs on a thread of its own.

use super::lock;

/// What shells report for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// For long work. Under `nohup`, or wherever else a signal is ignored, signals stay as they were.
pub(crate) fn on_signal(farewell: impl FnMut() + Send + 'static) {
    // Without a handler only the farewell is lost.
    let _ = ctrlc::try_set_handler(then_exit(farewell));
}

/// For a farewell that must be said, even if the process was started with a signal ignored.
pub(crate) fn on_any_signal(farewell: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(then_exit(farewell))
}

fn then_exit(mut farewell: impl FnMut() + Send) -> impl FnMut() + Send {
    move || {
        farewell();
        lock::exit(INTERRUPTED)
    }
}
