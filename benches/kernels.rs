//! Search speed with this processor's best kernels, beside the level that `PEER_CPU` names: AVX2 by default.

mod support;

use std::process::Command;

use support::uci::{Engine, TESSERA};

/// Short searches in turn, so that a change in load hits both alike.
const ROUNDS: usize = 5;

fn main() {
    let level = std::env::var("PEER_CPU").unwrap_or("avx2".into());
    let mut engines = [Engine::tessera(), Engine::spawn(Command::new(TESSERA).env("TESSERA_CPU", &level))];
    let positions = include_str!("../src/engine/bench.epd").lines().collect::<Vec<_>>().repeat(ROUNDS);
    let speeds = support::speeds(&mut engines, &positions, |engine, fen| {
        engine.tell(&format!("ucinewgame\nposition fen {fen}"));
        let search = engine.search("go nodes 200000");
        (search.number("nodes") as f64, search.number("time") as f64 / 1000.0)
    });
    support::report(&format!("beside {level}"), &speeds);
}
