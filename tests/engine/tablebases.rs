//! Syzygy tables.

use std::fs;
use std::path::Path;

use crate::search::play_out;
use crate::support::*;

const SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

fn copy_tables(folder: &Path, files: &[&str]) {
    fs::create_dir_all(folder).unwrap();
    for file in files {
        fs::copy(shared(&format!("syzygy/{file}")), folder.join(file)).unwrap();
    }
}

fn use_folder(engine: &mut Engine, folder: &Path) -> Vec<String> {
    engine.tell(&format!("setoption name SyzygyPath value {}", folder.display()))
}

fn engine_with_tables() -> Engine {
    let mut engine = Engine::tessera();
    let output =
        engine.tell(&format!("setoption name SyzygyPath value {SEPARATOR}{}{SEPARATOR}", shared("syzygy")));
    assert_eq!(output, ["info string found 35 WDL and 35 DTZ tables, of up to 4 pieces"]);
    engine
}

#[test]
fn a_bad_table_gives_an_error_and_the_engine_plays_on() {
    let mut engine = Engine::tessera();
    let wdl_magic = [0x71, 0xe8, 0x23, 0x5d];
    for (bytes, cause) in
        [(vec![], "cut off"), (wdl_magic.repeat(30), "cut off"), (vec![b'x'; 80], "not a Syzygy table")]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("KQvK.rtbw"), bytes).unwrap();
        assert_one_error(
            &engine.tell(&format!("setoption name SyzygyPath value {}", folder.path().display())),
            cause,
        );
        assert_eq!(engine.search("position fen 7k/8/8/8/8/8/r7/KQ6 w\ngo depth 5").number("tbhits"), 0);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_search_sees_a_capture_into_the_tables_until_they_are_unloaded() {
    let (mut engine, go) = (
        engine_with_tables(),
        "ucinewgame\nposition fen 1r2k3/8/8/8/3p4/8/8/3QK3 w\ngo depth 2 searchmoves d1d4",
    );
    assert_eq!(engine.search(go).number("cp"), 19_999);
    assert_one_error(&engine.tell("setoption name SyzygyPath value /no/such/folder"), "/no/such/folder");
    assert!(engine.search(go).number("tbhits") > 0);
    assert_eq!(engine.search(&format!("setoption name SyzygyProbeLimit value 3\n{go}")).number("tbhits"), 0);
    engine.tell("setoption name SyzygyProbeLimit value 7\nsetoption name SyzygyPath value <empty>");
    assert_eq!(engine.search(go).number("tbhits"), 0);
}

#[test]
#[ignore = "needs ../shared"]
fn the_fifty_move_rule_counts_unless_it_is_switched_off() {
    let (mut engine, go) = (engine_with_tables(), "position fen 8/8/8/4k3/8/8/8/KBN5 w - - 80 1\ngo depth 3");
    assert_eq!(engine.search(go).number("cp"), 0);
    assert_eq!(
        engine.search(&format!("setoption name Syzygy50MoveRule value false\n{go}")).number("cp"),
        20_000
    );
}

#[test]
#[ignore = "needs ../shared"]
fn hard_endings_are_won_at_200_nodes_a_move() {
    let (mut attacker, mut defender) = (engine_with_tables(), engine_with_tables());
    for (fen, max_plies) in [
        ("8/8/8/4k3/8/8/8/KBN5 w", 100),
        ("8/8/8/3rk3/8/8/8/KQ6 w", 140),
        ("8/6P1/7k/8/6K1/8/8/8 w", 60),
        ("8/8/8/8/8/k7/6P1/K7 w", 200),
    ] {
        assert_eq!(
            play_out([(&mut attacker, "nodes 200"), (&mut defender, "nodes 5000")], fen, max_plies),
            Some(1),
            "{fen}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn results_alone_keep_a_win_at_the_root() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    for name in ["KPvK", "KNvK", "KBvK", "KRvK", "KQvK"].map(|material| format!("{material}.rtbw")) {
        fs::copy(shared(&format!("syzygy/{name}")), folder.path().join(name)).unwrap();
    }
    engine.tell(&format!("setoption name SyzygyPath value {}", folder.path().display()));
    let search = engine.search("position fen 8/8/8/3k4/8/8/2KP4/8 w\ngo depth 1");
    assert_eq!((search.best_move(), search.number("cp")), ("c2d3", 20_000));
}

#[test]
#[ignore = "needs ../shared"]
fn lines_are_best_first_where_mates_and_distances_disagree() {
    let search = engine_with_tables().search(
        "setoption name MultiPV value 9\nposition fen 8/8/1r6/1q6/6k1/8/1K6/8 w - - 90 1\ngo depth 20",
    );
    let mates_at = |depth: u32| -> Vec<Option<i32>> {
        let lines = search.scored_lines().filter(|line| field(line, "depth") == depth.to_string());
        lines.map(|line| line.contains(" mate ").then(|| field(line, "mate").parse().unwrap())).collect()
    };
    // A loss with no mate in sight is better than any mate.
    assert!((1..20).map(mates_at).all(|mates| mates.is_sorted()));
    assert_eq!(mates_at(20), [-4, -3, -3, -1, -1, -1].map(Some));
}

#[test]
#[ignore = "needs ../shared"]
fn every_unfinished_download_is_refused_by_name() {
    let (mut engine, mut random) = (Engine::tessera(), fastrand::Rng::with_seed(1));
    let mut files: Vec<_> =
        fs::read_dir(shared("syzygy")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    for file in files {
        let (whole, name) = (fs::read(&file).unwrap(), file.file_name().unwrap().to_str().unwrap());
        let mut zeroed = whole[..random.usize(4..=whole.len() - 16)].to_vec();
        zeroed.resize(whole.len(), 0);
        let blocks = whole.len() / 64;
        let cuts = [random.usize(..blocks), blocks - 1].map(|kept| whole[..64 * kept + 16].to_vec());
        for damaged in cuts.into_iter().chain([zeroed]) {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(name), damaged).unwrap();
            assert_one_error(&use_folder(&mut engine, folder.path()), &format!("file '{name}' in"));
        }
    }
    assert_eq!(engine.search("position fen 8/8/8/4k3/8/8/8/KBN5 w\ngo depth 2").number("tbhits"), 0);
}

#[test]
#[ignore = "needs ../shared"]
fn only_tables_that_can_be_probed_are_counted() {
    let parent = tempfile::tempdir().unwrap();
    let (mut engine, [first, second]) = (Engine::tessera(), ["a", "b"].map(|name| parent.path().join(name)));
    copy_tables(&first, &["KQvK.rtbw", "KRvK.rtbw", "KBNvK.rtbz"]);
    copy_tables(&second, &["KQvK.rtbw", "KQvK.rtbz"]);
    fs::rename(first.join("KRvK.rtbw"), first.join("KvKR.rtbw")).unwrap();
    assert_eq!(
        engine.tell(&format!(
            "setoption name SyzygyPath value {}{SEPARATOR}{}",
            first.display(),
            second.display()
        )),
        [
            "info string error: the tablebase file 'KvKR.rtbw' is not used: its name must be KRvK.rtbw",
            "info string error: DTZ tables are not used without their WDL tables: 1, such as KBNvK.rtbz",
            "info string found 1 WDL and 1 DTZ tables, of up to 3 pieces",
        ]
    );
}

#[test]
#[ignore = "needs ../shared"]
fn tables_are_probed_in_a_folder_of_any_name() {
    let parent = tempfile::tempdir().unwrap();
    let mut engine = Engine::tessera();
    for name in ["José", "Шахматы 将棋"] {
        let folder = parent.path().join(name);
        copy_tables(&folder, &["KRvK.rtbw", "KRvK.rtbz"]);
        assert_eq!(errors(&use_folder(&mut engine, &folder)), [""; 0]);
        assert_eq!(engine.search("position fen 8/8/8/4k3/8/8/8/KR6 w\ngo depth 1").number("cp"), 20_000);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_largest_tables_are_probed_only_from_the_probe_depth() {
    let mut engine = engine_with_tables();
    let mut hits = |depth: u32| {
        let go = "ucinewgame\nposition fen 1r2k3/8/8/8/3p4/8/8/3QK3 w\ngo depth 2 searchmoves d1d4";
        engine.search(&format!("setoption name SyzygyProbeDepth value {depth}\n{go}")).number("tbhits")
    };
    assert!(hits(1) > 0);
    assert_eq!(hits(100), 0);
}

/// A mate in five plies, which the rounded table gives as four.
#[test]
#[ignore = "needs ../shared"]
fn a_rounded_distance_does_not_stretch_the_fifty_move_rule() {
    let mut engine = engine_with_tables();
    let mut score =
        |fen: &str| engine.search(&format!("ucinewgame\nposition fen {fen} 120\ngo depth 1")).number("cp");
    assert_eq!(score("7k/8/6K1/8/6N1/8/8/2B5 w - - 96"), 0);
    assert_eq!(score("7k/8/6K1/8/6N1/8/8/2B5 w - - 95"), 20_000);
}

#[test]
#[ignore = "needs ../shared"]
fn results_alone_do_not_ignore_the_clock_or_repetitions() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    copy_tables(folder.path(), &["KBNvK.rtbw", "KBvK.rtbw", "KNvK.rtbw"]);
    use_folder(&mut engine, folder.path());
    let mut search = |rest: &str, depth: u32| {
        engine
            .search(&format!("ucinewgame\nposition fen 8/8/8/4k3/8/8/8/KBN5 w - - {rest}\ngo depth {depth}"))
    };
    assert_eq!(search("0 1", 1).number("cp"), 20_000);
    assert_eq!(search("98 1", 1).number("cp"), 0);
    assert_eq!(search("94 1", 10).number("cp"), 0);
    assert!(search("50 1", 4).number("cp") < 19_000);
    // Black's step back to e5 brings the first position for the third time.
    let repeating = search("0 1 moves a1a2 e5e6 a2a1 e6e5 a1a2 e5e6 a2a1", 1);
    assert_eq!((repeating.best_move(), repeating.number("cp")), ("e6e5", 0));
}

/// The best move leads to a position that is won with a fresh clock, but by then one ply has passed.
#[test]
#[ignore = "needs ../shared"]
fn without_distances_a_win_that_the_fifty_move_rule_spoils_is_a_draw() {
    let mut engine = Engine::tessera();
    engine.tell(&format!(
        "setoption name SyzygyPath value {}{SEPARATOR}{}",
        shared("syzygy"),
        shared("syzygy-5")
    ));
    let mut lead = |clock: u32, has_rule: bool| {
        let position = format!("position fen 6n1/8/2N5/8/8/2kb4/K7/8 b - - {clock} 80");
        engine
            .search(&format!("setoption name Syzygy50MoveRule value {has_rule}\n{position}\ngo depth 6"))
            .number("cp")
    };
    assert_eq!([lead(0, true), lead(30, true), lead(0, false)], [0, 0, 20_000]);
}
