//! `--cache`.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::support::*;

const LATER_GAME: &str = "\n1. d4 Nf6 2. Bg5 c6 3. e3 a6 *\n";

fn cached(folder: &Path, flags: &str) -> String {
    String::from_utf8(succeeded(analyse(folder, &format!("in --cache kept {flags}")).output().unwrap()))
        .unwrap()
}

/// Each search that is made adds a line.
fn searches(folder: &Path) -> usize {
    fs::read_to_string(folder.join("kept")).unwrap().lines().count() - 1
}

#[test]
fn only_what_is_new_is_searched_and_the_output_is_the_same() {
    let folder = folder_with(GAMES);
    let (folder, longer) = (folder.path(), GAMES.to_owned() + LATER_GAME);
    assert_eq!(cached(folder, "--nodes 12000 --format html"), report("--nodes 12000 --format html", GAMES));
    let first = searches(folder);
    for format in ["text", "pgn", "jsonl", "html"] {
        let flags = format!("--nodes 12000 --format {format}");
        assert_eq!((cached(folder, &flags), searches(folder)), (report(&flags, GAMES), first), "{format}");
    }

    fs::write(folder.join("in"), &longer).unwrap();
    assert_eq!(cached(folder, "--nodes 12000"), report("--nodes 12000", &longer));
    let alone = folder_with(LATER_GAME);
    cached(alone.path(), "--nodes 12000");
    assert_eq!(searches(folder) - first, searches(alone.path()) - 1, "all but the first position");
}

#[test]
fn another_limit_or_table_is_no_hit() {
    let folder = folder_with(SUITE);
    for (runs, flags) in
        (1..).zip(["--depth 3", "--depth 4", "--nodes 3", "--depth 3 --multipv 2", "--depth 3 --hash 2"])
    {
        assert_eq!(cached(folder.path(), flags), report(flags, SUITE));
        assert_eq!(searches(folder.path()), 5 * runs, "{flags}");
    }
}

#[test]
fn a_timed_review_is_repeated_exactly() {
    let folder = folder_with(LATER_GAME);
    let first = cached(folder.path(), "--movetime 3 --format jsonl");
    assert_eq!(cached(folder.path(), "--movetime 3 --format jsonl"), first);
}

#[test]
fn a_kill_and_other_processes_do_not_spoil_it() {
    let (games, flags) = (GAMES.to_owned() + LATER_GAME, "--nodes 12000 --format jsonl");
    let (folder, expected) = (folder_with(&games), report(flags, &games));
    let start = || {
        analyse(folder.path(), &format!("in --cache kept {flags}")).stdout(Stdio::piped()).spawn().unwrap()
    };
    let [mut killed, one, other] = [start(), start(), start()];
    std::io::Read::read_exact(killed.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    killed.kill().unwrap();
    killed.wait().unwrap();
    for survivor in [one, other] {
        assert_eq!(succeeded(survivor.wait_with_output().unwrap()), expected.as_bytes());
    }
    let before = searches(folder.path());
    assert_eq!((cached(folder.path(), flags), searches(folder.path())), (expected, before));
}

#[test]
fn no_other_file_is_taken_for_it() {
    let folder = folder_with(GAMES);
    fs::write(folder.path().join("other"), SUITE).unwrap();
    fs::write(folder.path().join("newer"), "tessera search cache 12\n").unwrap();
    for (flags, cause) in [
        ("--cache other", "it holds something else"),
        ("--cache newer", "a later release"),
        ("--cache ./in", "it is the input or the output"),
        ("--cache out --output out", "it is the input or the output"),
        ("--cache .", "not a regular file"),
    ] {
        assert!(
            failed(analyse(folder.path(), &format!("in {flags}")).output().unwrap()).contains(cause),
            "{flags}"
        );
    }
    assert_eq!(
        ["in", "other"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap()),
        [GAMES, SUITE]
    );
}
