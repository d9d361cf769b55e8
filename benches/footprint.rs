//! How soon the engine answers, and how much memory it takes.

mod support;

use std::time::{Duration, Instant};

use support::uci::Engine;

fn main() {
    report("uciok after launch", || {
        let (started, mut engine) = (Instant::now(), Engine::tessera());
        engine.send("uci");
        engine.read_until("uciok");
        started.elapsed()
    });
    for threads in [1, 8] {
        let mut engine = Engine::tessera();
        engine.tell(&format!("setoption name Threads value {threads}"));
        report(&format!("bestmove after stop, Threads {threads}"), || {
            engine.tell("go infinite");
            std::thread::sleep(Duration::from_millis(30));
            let started = Instant::now();
            engine.search("stop");
            started.elapsed()
        });
    }
    for (hash, threads) in [(16, 1), (1, 1), (256, 2), (64, 16)] {
        let mut engine = Engine::tessera();
        engine.search(&format!(
            "setoption name Hash value {hash}\nsetoption name Threads value {threads}\ngo movetime 1000"
        ));
        let peak = peak_mib(&engine).map_or("unknown on this system".to_owned(), |mib| format!("{mib} MiB"));
        println!(
            "peak resident memory, Hash {hash}, Threads {threads}: {peak} (limit {})",
            hash + 56 + 8 * threads
        );
    }
}

fn report(title: &str, measure: impl FnMut() -> Duration) {
    let mut times: Vec<Duration> = std::iter::repeat_with(measure).take(21).collect();
    times.sort();
    println!(
        "{title}: median {:.1?}, worst of {} {:.1?}",
        times[times.len() / 2],
        times.len(),
        times[times.len() - 1]
    );
}

fn peak_mib(engine: &Engine) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.process.id())).ok()?;
    let kib: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib.div_ceil(1024))
}
