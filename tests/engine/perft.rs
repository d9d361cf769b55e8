//! `go perft` against published counts.

use crate::support::*;

const MAX_LEAVES: u64 = 20_000_000;

#[test]
fn perft_lists_each_move_then_the_total() {
    assert_eq!(
        pipe("position fen k7/8/8/8/8/8/1q6/K7 w\ngo perft 2\ngo perft 0"),
        ["a1b2: 3", "", "Nodes searched: 3", "", "Nodes searched: 1"]
    );
}

fn check_suite(name: &str, chess960: bool) {
    let (mut engine, mut checked) = (Engine::tessera(), 0);
    engine.send(format!("setoption name UCI_Chess960 value {chess960}"));
    for line in std::fs::read_to_string(shared(name)).unwrap().lines() {
        let (fen, counts) = line.split_once(";D").unwrap();
        for (depth, leaves) in counts.split(";D").map(|count| count.trim().split_once(' ').unwrap()) {
            if leaves.parse::<u64>().unwrap() <= MAX_LEAVES {
                engine.send(format!("position fen {fen}\ngo perft {depth}"));
                assert_eq!(
                    engine.read_until("Nodes").pop().unwrap(),
                    format!("Nodes searched: {leaves}"),
                    "{fen} at depth {depth}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 2000);
}

#[test]
#[ignore = "needs ../shared"]
fn standard_counts_agree() {
    check_suite("perft/standard.epd", false);
}

#[test]
#[ignore = "needs ../shared"]
fn chess960_counts_agree() {
    check_suite("perft/chess960.epd", true);
}
