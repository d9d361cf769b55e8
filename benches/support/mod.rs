//! Timing tessera beside a peer engine.

#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../../tests/support/mod.rs"]
pub mod uci;

use std::path::PathBuf;
use std::process::Command;

use uci::Engine;

/// tessera, then the engine that `PEER` names (Debian's Stockfish by default) if it is there.
pub fn contenders() -> Vec<Engine> {
    let peer = PathBuf::from(std::env::var_os("PEER").unwrap_or("/usr/games/stockfish".into()));
    let mut engines = vec![Engine::tessera()];
    if peer.is_file() {
        engines.push(Engine::spawn(&mut Command::new(peer)));
    } else {
        println!("no peer at {}: set PEER to compare", peer.display());
    }
    engines
}

/// Runs every case on each engine in turn, so that a change in load hits all alike. A run gives nodes and seconds.
pub fn speeds<Case>(
    engines: &mut [Engine],
    cases: &[Case],
    run: impl Fn(&mut Engine, &Case) -> (f64, f64),
) -> Vec<f64> {
    let mut totals = vec![(0.0, 0.0); engines.len()];
    for case in cases {
        for (engine, total) in engines.iter_mut().zip(&mut totals) {
            let (nodes, seconds) = run(engine, case);
            *total = (total.0 + nodes, total.1 + seconds);
        }
    }
    totals.into_iter().map(|(nodes, seconds)| nodes / seconds).collect()
}

pub fn report(title: &str, speeds: &[f64]) {
    let comparison =
        speeds.get(1).map(|peer| format!(", peer {:.2}, ratio {:.2}", peer / 1e6, speeds[0] / peer));
    println!("{title}: {:.2} million nodes a second{}", speeds[0] / 1e6, comparison.unwrap_or_default());
}
