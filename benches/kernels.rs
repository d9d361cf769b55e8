//! Search speed with this processor's best kernels, beside the level that `PEER_CPU` names: AVX2 by default.
//! With `NETWORK` naming a file, also that network's speed at that level, beside the embedded one's.

mod support;

use std::process::Command;

use support::uci::{Engine, TESSERA, errors};

/// Short searches in turn, so that a change in load hits both alike.
const ROUNDS: usize = 5;

fn main() {
    let level = std::env::var("PEER_CPU").unwrap_or("avx2".into());
    let at_level = || Engine::spawn(Command::new(TESSERA).env("TESSERA_CPU", &level));
    compare(&format!("beside {level}"), [Engine::tessera(), at_level()]);
    if let Ok(network) = std::env::var("NETWORK") {
        let mut engine = at_level();
        let answer = engine.tell(&format!("setoption name EvalFile value {network}"));
        assert!(errors(&answer).is_empty(), "{answer:?}");
        compare(&format!("{network}, beside the embedded network"), [engine, at_level()]);
    }
}

fn compare(title: &str, mut engines: [Engine; 2]) {
    let positions = include_str!("../src/engine/bench.epd").lines().collect::<Vec<_>>().repeat(ROUNDS);
    let speeds = support::speeds(&mut engines, &positions, |engine, fen| {
        engine.tell(&format!("ucinewgame\nposition fen {fen}"));
        let search = engine.search("go nodes 200000");
        (search.number("nodes") as f64, search.number("time") as f64 / 1000.0)
    });
    support::report(title, &speeds);
}
