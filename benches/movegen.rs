//! Move generation: perft, beside a peer.

mod support;

use std::time::Instant;

use support::uci::field;

fn main() {
    let cases = [
        ("startpos", 6),
        ("fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
        ("fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ];
    let speeds = support::speeds(&mut support::contenders(), &cases, |engine, (position, depth)| {
        engine.tell(&format!("position {position}"));
        let started = Instant::now();
        engine.send(format!("go perft {depth}"));
        let total = engine.read_until("Nodes searched").pop().unwrap();
        (field(&total, "searched:").parse().unwrap(), started.elapsed().as_secs_f64())
    });
    support::report("perft", &speeds);
}
