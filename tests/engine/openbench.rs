//! `bench` and `genfens`, as OpenBench calls them.

use std::fs;

use crate::support::*;

fn genfens(words: &str) -> Vec<String> {
    let output = with_arguments(&[&format!("genfens {words}"), "quit"]);
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| line.replace("info string genfens ", ""))
        .collect()
}

#[test]
fn the_bench_count_ignores_the_options_and_what_came_before() {
    let count = |script: &str| {
        let last = pipe(format!("{script}\nbench 4")).pop().unwrap();
        let [nodes, "nodes", _, "nps"] = last.split(' ').collect::<Vec<_>>()[..] else { panic!("{last}") };
        nodes.parse::<u64>().unwrap()
    };
    assert_eq!(
        count(
            "setoption name Threads value 2\nsetoption name MultiPV value 2\nsetoption name Hash value 1\ngo depth 5"
        ),
        count("")
    );
}

#[test]
fn genfens_gives_the_same_playable_openings_for_the_same_seed() {
    let fens = genfens("12 seed 18446744073709551615 book None some extra=words");
    assert_eq!(fens.len(), 12);
    assert_eq!(genfens("12 seed 18446744073709551615 book None"), fens);
    assert_ne!(genfens("12 seed 2 book None"), fens);
    let mut engine = Engine::tessera();
    for fen in fens {
        assert_eq!(fen.split(' ').count(), 6);
        assert_ne!(engine.search(&format!("position fen {fen}\ngo depth 1")).best_move(), "0000");
    }
}

#[test]
fn genfens_starts_from_an_epd_or_pgn_book() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.epd");
    let move_numbers = |book: &str| -> Vec<u32> {
        genfens(&format!("5 seed 1 book {book}"))
            .iter()
            .map(|fen| fen.rsplit(' ').next().unwrap().parse().unwrap())
            .collect()
    };
    fs::write(&path, "\u{feff}4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 50 id \"x\";\r\n\r\n").unwrap();
    assert!(move_numbers(path.to_str().unwrap()).iter().all(|number| (51..=53).contains(number)));
    assert!(move_numbers(&fixture("book.pgn")).iter().all(|&number| number > 8));
    fs::write(&path, "\n4k3/8 w\n").unwrap();
    assert_one_error(&genfens(&format!("5 seed 1 book {}", path.display())), "line 2");
}
