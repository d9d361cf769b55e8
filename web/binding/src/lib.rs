//! The library as a WebAssembly module. Requests and answers are JSON, whose types are in `web/package/src/types`.
//!
//! The two `serve` functions may be suspended in [`host::pause`]. So they take no arguments, and fetch their input.

#![cfg(target_family = "wasm")]

mod chess;
mod dice;
mod host;
mod pgn;
mod request;
mod review;
mod search;
mod uci;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use request::{Answer, Engines};

#[cfg(not(target_feature = "simd128"))]
compile_error!("this crate needs the flags in .cargo/config.toml; `make npm` builds it");

thread_local! {
    static ENGINES: RefCell<Option<Engines>> = const { RefCell::new(None) };
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::fail(&panic.to_string())));
}

/// Answers a question about the rules, which takes no time.
#[wasm_bindgen(js_name = askRules)]
pub fn ask_rules(request: &str) -> String {
    wrap(request::ask_rules(request))
}

/// Answers the host's next request to the engine.
#[wasm_bindgen(js_name = serveRequest)]
pub fn serve_request() {
    if let Some(request) = host::receive() {
        host::answer(&wrap(ENGINES.with_borrow_mut(|engines| request::ask_engine(engines, &request))));
    }
}

fn wrap(answer: Answer) -> String {
    match answer {
        Ok(json) => format!(r#"{{"result":{json}}}"#),
        Err(error) => serde_json::json!({ "error": error.to_string() }).to_string(),
    }
}
