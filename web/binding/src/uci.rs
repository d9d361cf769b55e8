//! The binary's protocol code, on the host's lines.

use std::cell::RefCell;
use std::task::Poll;

use tessera::uci::{Server, Status};
use wasm_bindgen::prelude::*;

use crate::host::{self, Pauses};

const IDLE: f64 = f64::INFINITY;
const FINISHED: f64 = -1.0;

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    /// Whether `receive` has given its last line.
    #[wasm_bindgen(js_name = hasInputEnded)]
    fn has_input_ended() -> bool;
}

thread_local! {
    static SERVER: RefCell<Server> = RefCell::new(new_server());
}

fn new_server() -> Server {
    let output = |line: &str| {
        host::send(line);
        Ok(())
    };
    Server::new(output).unwrap_or_else(|cause| panic!("cannot start the engine: {cause}"))
}

/// Carries out the lines that have arrived, and those that arrive meanwhile. Returns the milliseconds after which
/// it should be called even without new lines, or less than zero once the server has finished.
#[wasm_bindgen(js_name = serveUci)]
pub fn serve_uci() -> f64 {
    let mut pauses = Pauses::new();
    let poll = || {
        pauses.take_if_due();
        match host::receive() {
            None if !has_input_ended() => Poll::Pending,
            line => Poll::Ready(line),
        }
    };
    SERVER.with_borrow_mut(|server| {
        std::iter::from_fn(host::receive).for_each(|line| server.receive(&line));
        if has_input_ended() {
            server.end_input();
        }
        match server.run(poll) {
            Status::WakeAfter(delay) => delay.as_secs_f64() * 1000.0,
            Status::Finished => FINISHED,
            _ => IDLE,
        }
    })
}

/// Runs a command line's arguments as the binary does. False if one was refused.
#[wasm_bindgen(js_name = runArguments)]
pub fn run_arguments(arguments: Vec<String>) -> bool {
    SERVER.with_borrow_mut(|server| server.run_arguments(&arguments))
}
