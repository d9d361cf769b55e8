//! What the module needs of JavaScript, which is in `web/package/src/module/host.ts`.

#![allow(unsafe_code)]

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// Short enough for a prompt `stop`, and long enough for the pauses to cost nothing.
const PAUSE_INTERVAL: Duration = Duration::from_millis(15);

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    /// The next request or line that has arrived.
    pub fn receive() -> Option<String>;
    /// A line, or the progress of a request.
    pub fn send(text: &str);
    pub fn answer(reply: &str);
    /// The bytes that came with the request.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file() -> Vec<u8>;
    #[wasm_bindgen(js_name = isAborted)]
    fn is_aborted() -> bool;
    /// Throws.
    pub fn fail(message: &str);
}

// A bare import, since a suspension cannot pass through wasm-bindgen's JavaScript.
#[link(wasm_import_module = "#host")]
unsafe extern "C" {
    /// Lets the worker take in its messages, and then goes on as if nothing had happened.
    pub safe fn pause();
}

pub fn send_progress(progress: impl Serialize) {
    send(&serde_json::json!({ "progress": progress }).to_string());
}

/// Spaces out the pauses of one piece of work.
pub struct Pauses {
    last: Instant,
}

impl Pauses {
    pub fn new() -> Self {
        Self { last: Instant::now() }
    }

    pub fn take_if_due(&mut self) {
        if self.last.elapsed() >= PAUSE_INTERVAL {
            pause();
            self.last = Instant::now();
        }
    }

    /// `Break` once the caller has aborted the request.
    pub fn check(&mut self) -> ControlFlow<()> {
        self.take_if_due();
        if is_aborted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
