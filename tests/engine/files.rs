//! The options that name files: networks, books, the saved hash and the log.

use std::collections::BTreeSet;
use std::fs;

use crate::support::*;

fn set(engine: &mut Engine, name: &str, value: impl AsRef<std::path::Path>) -> Vec<String> {
    engine.tell(&format!("setoption name {name} value {}", value.as_ref().display()))
}

#[test]
fn a_version_1_network_still_gives_its_scores_and_a_bad_one_changes_nothing() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    let embedded = engine.tell("position startpos moves e2e4 d7d5 e4d5 g8f6 d1h5 f6h5\neval");
    assert!(set(&mut engine, "EvalFile", fixture("network-v1.nnue"))[0].contains("width 64"));
    let loaded = engine.tell("eval");
    assert!(field(&loaded[0], "Evaluation:").parse::<i32>().unwrap() < -200, "{loaded:?}");

    let cut = folder.path().join("cut net");
    fs::write(&cut, &fs::read(fixture("network-v1.nnue")).unwrap()[..9000]).unwrap();
    assert_one_error(&set(&mut engine, "EvalFile", &cut), "cut short");
    assert_one_error(&set(&mut engine, "EvalFile", folder.path()), "not a regular file");
    assert_eq!(engine.tell("eval"), loaded);
    assert_eq!(engine.search("go depth 5").number("depth"), 5);
    assert_eq!(engine.tell("setoption name EvalFile value <empty>\neval"), embedded);
}

/// `book.bin` was made from `book.pgn` by `polyglot make-book -min-game 1`.
#[test]
fn a_polyglot_book_is_followed_through_castling_en_passant_and_promotion() {
    let mut engine = Engine::tessera();
    set(&mut engine, "BookFile", fixture("book.bin"));
    assert_eq!(engine.search("go depth 3").number("depth"), 3);
    set(&mut engine, "OwnBook", "true");
    let first_moves: BTreeSet<String> =
        (0..60).map(|_| engine.search("go depth 9").best_move().to_owned()).collect();
    assert_eq!(Vec::from_iter(first_moves), ["d2d4", "e2e4"]);

    for line in [
        "e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 d6c7 e7e6 c7b8n f8e7 g1f3 e8g8 f1e2 a8b8 e1g1",
        "d2d4 d7d5 b1c3 b8c6 c1f4 c8f5 d1d2 d8d7 e1c1 e8c8 h2h3 h7h5 a2a3 h5h4 g2g4 h4g3 e2e3 g3g2 f1d3 g2h1q",
    ] {
        let moves: Vec<&str> = line.split(' ').collect();
        for ply in 1..moves.len() {
            let search =
                engine.search(&format!("position startpos moves {}\ngo depth 9", moves[..ply].join(" ")));
            assert_eq!((search.best_move(), search.number("depth")), (moves[ply], 1));
        }
    }
    assert_eq!(engine.search("position startpos\ngo depth 3 searchmoves a2a3").number("depth"), 3);
    assert_one_error(&set(&mut engine, "BookFile", fixture("book.pgn")), "damaged or not a Polyglot book");
    assert_eq!(engine.search("go depth 9").number("depth"), 1);
}

fn engine_with_book() -> Engine {
    let mut engine = Engine::tessera();
    set(&mut engine, "BookFile", fixture("book.bin"));
    set(&mut engine, "OwnBook", "true");
    engine
}

#[test]
fn an_analysis_never_uses_the_book() {
    for (name, on, off) in [("UCI_AnalyseMode", "true", "false"), ("MultiPV", "2", "1")] {
        let mut engine = engine_with_book();
        set(&mut engine, name, on);
        assert_eq!(engine.search("go depth 4").number("depth"), 4, "{name}");
        set(&mut engine, name, off);
        assert_eq!(engine.search("go depth 4").number("depth"), 1, "{name}");
    }
}

#[test]
fn a_seed_fixes_the_book_moves() {
    let moves_by_seed = || -> Vec<String> {
        let mut engine = engine_with_book();
        let first_move = |seed| {
            engine.search(&format!("setoption name Seed value {seed}\ngo depth 9")).best_move().to_owned()
        };
        (1..=30).map(first_move).collect()
    };
    let moves = moves_by_seed();
    assert_eq!(moves, moves_by_seed());
    assert_eq!(BTreeSet::from_iter(moves).len(), 2);
}

#[test]
fn a_path_in_latin_1_names_the_same_file_as_in_utf_8() {
    let (mut engine, parent) = (Engine::tessera(), tempfile::tempdir().unwrap());
    let folder = parent.path().join("José");
    fs::create_dir(&folder).unwrap();
    fs::copy(fixture("book.bin"), folder.join("book.bin")).unwrap();
    for (name, file) in [("Debug Log File", "log"), ("BookFile", "book.bin")] {
        let line = format!("setoption name {name} value {}", folder.join(file).display());
        engine.send(line.chars().map(|letter| u8::try_from(letter).unwrap()).collect::<Vec<_>>());
        assert_eq!(errors(&engine.tell("")), [""; 0]);
    }
    assert!(fs::read_to_string(folder.join("log")).unwrap().contains("entries"));
}

#[test]
fn a_saved_hash_lets_another_process_resume_an_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let (path, analysis) = (
        folder.path().join("my analysis.hash"),
        "ucinewgame\nposition startpos moves d2d4 g8f6\ngo depth 17",
    );
    let mut first = Engine::tessera();
    assert_one_error(&first.tell("setoption name Save Hash"), "set HashFile first");
    set(&mut first, "Hash", "24");
    set(&mut first, "HashFile", &path);
    let afresh = first.search(analysis).number("nodes");
    first.search("go depth 2");
    assert!(first.tell("setoption name Save Hash")[0].starts_with("info string saved"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    let mut second = Engine::tessera();
    set(&mut second, "HashFile", &path);
    assert!(second.tell("setoption name Load Hash")[0].ends_with("a Hash of 24 MiB"));
    let mut damaged = fs::read(&path).unwrap();
    damaged[999] ^= 1;
    fs::write(&path, damaged).unwrap();
    assert_one_error(&second.tell("setoption name Load Hash"), "checksum");
    let resumed = second.search(analysis).number("nodes");
    assert!(resumed * 10 < afresh, "{resumed} nodes against {afresh}");

    set(&mut second, "Hash", "24");
    assert_eq!(second.search(analysis).number("nodes"), afresh);
}

#[test]
fn saving_replaces_only_a_hash_file_and_never_with_an_empty_table() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    let path = folder.path().join("file");
    set(&mut engine, "HashFile", &path);
    engine.search("go depth 6");
    for foreign in ["1. e4 e5 *\n", "*"] {
        fs::write(&path, foreign).unwrap();
        assert_one_error(&engine.tell("setoption name Save Hash"), "not a hash file");
        assert_eq!(fs::read_to_string(&path).unwrap(), foreign);
    }
    fs::write(&path, "").unwrap();
    assert_eq!(errors(&engine.tell("setoption name Save Hash\nsetoption name Save Hash")), [""; 0]);

    let saved = fs::read(&path).unwrap();
    engine.search("setoption name Load Hash\ngo depth 1");
    assert_one_error(&engine.tell("ucinewgame\nsetoption name Save Hash"), "the table is empty");
    assert_eq!(fs::read(&path).unwrap(), saved);
}

#[test]
fn a_save_keeps_an_analysis_that_the_table_lacks() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name);
    let save = |engine: &mut Engine| engine.tell("setoption name Save Hash").concat();
    set(&mut engine, "HashFile", path("a.hash"));
    for go in ["go depth 9", "go depth 12", "position startpos moves e2e4\ngo depth 11"] {
        engine.search(go);
        assert!(save(&mut engine).ends_with("'"), "{go}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{go}");
        engine.tell("setoption name Load Hash");
    }
    let deep = fs::read(path("a.hash")).unwrap();
    for (go, kept) in
        [("go depth 1\nucinewgame\ngo depth 8", "a.old.hash"), ("ucinewgame\ngo depth 1", "a.old-2.hash")]
    {
        engine.send(go);
        go.matches("go depth").for_each(|_| drop(engine.read_until("bestmove")));
        assert!(save(&mut engine).contains("is now in") && path(kept).exists());
    }
    assert_eq!(fs::read(path("a.old.hash")).unwrap(), deep);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_file_whole_under_both_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("a"), folder.path().join("b"));
    fs::copy(fixture("hash-v2.hash"), &path).unwrap();
    fs::hard_link(&path, &link).unwrap();
    let limited = ["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\"", TESSERA];
    let mut engine = Engine::spawn(std::process::Command::new("sh").args(limited));
    set(&mut engine, "HashFile", &path);
    engine.search("go depth 8");
    assert_one_error(&engine.tell("setoption name Save Hash"), "cannot save");
    assert!(
        [path, link].iter().all(|name| fs::read(name).unwrap() == fs::read(fixture("hash-v2.hash")).unwrap())
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_log_is_not_added_to_games_positions_or_binary_files() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    let path = folder.path().join("log");
    for name in ["book.pgn", "analyse/suite.epd", "hash-v2.hash", "book.bin"] {
        fs::copy(fixture(name), &path).unwrap();
        assert_one_error(&set(&mut engine, "Debug Log File", &path), "other than a log");
        assert_eq!(fs::read(&path).unwrap(), fs::read(fixture(name)).unwrap());
    }
    fs::remove_file(&path).unwrap();
    for _ in 0..2 {
        assert!(set(&mut engine, "Debug Log File", &path).is_empty());
        engine.search("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1");
    }
}

#[test]
fn a_loaded_hash_survives_a_new_size() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    let analysis = "ucinewgame\nposition startpos moves e2e4 c7c5\ngo depth 12";
    set(&mut engine, "HashFile", folder.path().join("hash"));
    let afresh = engine.search(analysis).number("nodes");
    engine.tell("setoption name Save Hash");
    for mib in ["3", "17", "64"] {
        engine.tell("setoption name Load Hash");
        assert_eq!(set(&mut engine, "Hash", mib), [""; 0]);
        assert!(engine.search(analysis).number("nodes") * 10 < afresh, "{mib}");
    }
    set(&mut engine, "Hash", "16");
    assert_eq!(engine.search(analysis).number("nodes"), afresh);
}

#[test]
fn a_saved_move_is_not_trusted_when_the_fifty_move_rule_has_come_near() {
    let (mut engine, folder) = (Engine::tessera(), tempfile::tempdir().unwrap());
    let position = "position fen 1r4k1/5pp1/7p/8/8/7P/5PP1/3Q2K1 w - -";
    set(&mut engine, "HashFile", folder.path().join("hash"));
    engine.search(&format!("{position} 0 1\ngo depth 8"));
    engine.tell("setoption name Save Hash\nsetoption name Load Hash");
    let search = engine.search(&format!("{position} 99 80\ngo depth 8"));
    assert!(search.number("nodes") > 0 && ["f2", "g2", "h3"].contains(&&search.best_move()[..2]));
}

/// The fixture holds a search of this mate in two, which a search of one ply cannot see unaided.
#[test]
fn a_hash_file_of_each_version_still_loads_at_an_early_and_a_late_clock() {
    for (file, clock) in
        [("hash-v1.hash", 0), ("hash-v1.hash", 40), ("hash-v2.hash", 0), ("hash-v2.hash", 40)]
    {
        let mut engine = Engine::tessera();
        let analysis = format!("position fen 5k2/8/8/4K3/8/8/8/6R1 w - - {clock} 60\ngo depth 1");
        assert_eq!(field(engine.search(&analysis).last(), "score"), "cp");
        set(&mut engine, "HashFile", fixture(file));
        assert!(engine.tell("setoption name Load Hash")[0].ends_with("a Hash of 1 MiB"));
        assert_eq!(field(engine.search(&analysis).last(), "score"), "mate", "{file} {clock}");
    }
}

#[test]
fn the_log_file_gets_the_dialogue_appended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    fs::write(&path, "earlier\n").unwrap();
    let mut engine = Engine::tessera();
    assert!(set(&mut engine, "Debug Log File", &path).is_empty());
    engine.search("go depth 1");
    let log = fs::read_to_string(&path).unwrap();
    assert!(
        log.starts_with("earlier\n") && log.contains("Z << go depth 1\n") && log.contains("Z >> bestmove"),
        "{log}"
    );
}
