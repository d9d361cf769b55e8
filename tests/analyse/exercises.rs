//! `--format puzzles`.

use crate::support::*;

/// The exercises on one line, and what was said on standard error.
fn exercises(input: &str) -> [String; 2] {
    let output = run("--nodes 5000 --format puzzles", input);
    assert!(output.status.success(), "{output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap().replace('\n', " "))
}

#[test]
fn an_exercise_has_its_position_its_solution_and_its_source() {
    let [found, remark] = exercises("[Black \"Side B\"] 1. d4 Nf6 2. Bg5 c6 3. e3 a6 *");
    for part in [
        "[FEN \"rnbqkb1r/pp1ppppp/2p2n2/6B1/3P4/4P3/PPP2PPP/RN1QKBNR b KQkq - 0 3\"]",
        "[Source \"White - Side B, game 1, move 3\"]",
        "Black to move. } 3... Qa5+ 4. ",
        "Qxg5 { The game went 3... a6??. It misses ",
    ] {
        assert!(found.contains(part), "{part} in {found}");
    }
    let made = found.matches("[FEN ").count();
    assert!(made == 2 && remark.is_empty() || remark.starts_with("note: 1 of 2 "), "{remark}");
}

#[test]
fn every_good_move_is_accepted() {
    // Either knight takes the queen.
    let [found, _] = exercises("[FEN \"r3k3/ppp2ppp/8/3q4/8/2N1N3/PPP2PPP/4K2R w - - 0 1\"] 1. h3 *");
    assert!(
        found.contains("1. Ncxd5 ") && found.contains("1. Nexd5 ") && found.matches("( 1.").count() == 1,
        "{found}"
    );
}

#[test]
fn a_short_mate_is_asked_for_and_each_way_to_give_it_is_accepted() {
    let [found, _] = exercises("[FEN \"6k1/5ppp/8/8/8/8/1Q3PPP/4R1K1 w - - 0 1\"] 1. h3 *");
    assert!(
        ["White to move and mate in 1.", "1. Qb8#", "1. Re8#"].iter().all(|part| found.contains(part)),
        "{found}"
    );

    let [found, _] = exercises("k7/8/2K5/8/8/8/8/6RR w - - bm Kb6");
    assert!(
        ["and mate in 2.", "2. Rg8#", "2. Rh8#", "1. Kc7"].iter().all(|part| found.contains(part)),
        "{found}"
    );
}

#[test]
fn positions_that_make_no_exercise_are_counted() {
    let [found, remark] =
        exercises("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n4k3/8/8/8/8/8/8/R3K2R b - -");
    assert!(
        found.is_empty() && remark.contains("1 with more than 5 good moves") && remark.contains("1 lost"),
        "{remark}"
    );
}

#[test]
fn a_chess960_exercise_has_the_variant_that_most_programs_read() {
    let [found, _] = exercises("6k1/5ppp/8/8/8/8/8/1RK5 w B - bm Rb8");
    assert!(found.contains("[Variant \"fischerandom\"]"), "{found}");
}
