//! Dice Chess: the time of each basic operation.

use std::hint::black_box;
use std::time::{Duration, Instant};

use tessera::unstable::dice::Sample;

const POSITIONS: [(&str, &str); 3] = [
    ("start, PNB", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PNB"),
    ("start, PPP", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP"),
    ("Kiwipete, PNB", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1 PNB"),
];

type Operation = fn(&Sample) -> usize;

const OPERATIONS: [(&str, Operation); 5] = [
    ("first micro-moves", Sample::first_moves),
    ("all turns", Sample::turns),
    ("king-capture rolls", Sample::winning_rolls),
    ("evaluation", Sample::evaluate),
    ("search to depth 2", Sample::search),
];

const BATCHES: usize = 9;
const LEAST_BATCH_TIME: Duration = Duration::from_millis(1);

fn main() {
    for (operation_name, operation) in OPERATIONS {
        for (position_name, dfen) in POSITIONS {
            let sample = Sample::new(dfen);
            let micros = median_time(|| operation(&sample)) * 1e6;
            println!(
                "{operation_name:<20}{position_name:<15}{micros:>10.2} us   result {}",
                operation(&sample)
            );
        }
    }
}

/// Seconds per call, in the median batch. Short batches keep other processes out of most of them.
fn median_time(call: impl Fn() -> usize) -> f64 {
    let time = |calls: u32| {
        let started = Instant::now();
        (0..calls).for_each(|_| _ = black_box(call()));
        started.elapsed()
    };
    let mut calls = 1;
    while time(calls) < LEAST_BATCH_TIME {
        calls *= 2;
    }
    let mut times: Vec<Duration> = (0..BATCHES).map(|_| time(calls)).collect();
    times.sort();
    times[BATCHES / 2].as_secs_f64() / f64::from(calls)
}
