//! Search speed on one thread and on two, beside a peer.

mod support;

fn main() {
    let positions: Vec<&str> = include_str!("../src/engine/bench.epd").lines().collect();
    let mut engines = support::contenders();
    let [one, two] = [1, 2].map(|threads| {
        support::speeds(&mut engines, &positions, |engine, fen| {
            engine.tell(&format!("setoption name Threads value {threads}\nucinewgame\nposition fen {fen}"));
            let search = engine.search("go movetime 300");
            (search.number("nodes") as f64, search.number("time") as f64 / 1000.0)
        })
    });
    support::report("one thread", &one);
    support::report("two threads", &two);
    for ((name, one), two) in ["tessera", "peer"].iter().zip(one).zip(two) {
        println!("{name}: two threads search {:.2} times as fast as one", two / one);
    }
}
