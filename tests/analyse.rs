//! `tessera analyse`, run as a user runs it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const GAMES: &str = include_str!("fixtures/analyse/games.pgn");
const SUITE: &str = include_str!("fixtures/analyse/suite.epd");

fn analyse(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tessera"));
    command.current_dir(folder).arg("analyse").args(arguments.split(' '));
    command
}

/// A scratch folder with `input` in the file `in`.
fn folder_with(input: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    folder
}

fn run(flags: &str, input: impl AsRef<[u8]>) -> Output {
    analyse(folder_with(input).path(), &format!("in {flags}")).output().unwrap()
}

fn succeeded(output: Output) -> Vec<u8> {
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    output.stdout
}

fn failed(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn report(flags: &str, input: impl AsRef<[u8]>) -> String {
    String::from_utf8(succeeded(run(flags, input))).unwrap()
}

fn objects(lines: &[u8]) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

fn records(flags: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    objects(&succeeded(run(&format!("{flags} --format jsonl"), input)))
}

fn column(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}

#[test]
fn text_shows_the_graph_the_accuracy_and_the_blunder() {
    let text = report("--depth 4", GAMES);
    for expected in [
        "Game 1: Côté \"A\" {1} - Side B, 1-0",
        "┼────────\n",
        "Black: accuracy ",
        "3... Nf6??      blunder, ",
        " to #1\n                  better: 3... ",
        "Game 3: White - Black, 1/2-1/2",
    ] {
        assert!(text.contains(expected), "{expected} in\n{text}");
    }
}

#[test]
fn a_suite_is_scored() {
    let text = report("--depth 6", SUITE);
    assert!(text.ends_with("  checkmate\n\nSolved 3 of 4\n"), "{text}");
    assert!(text.contains("1. Ra8#\n  missed: am Ra8#"), "{text}");
    let records = records("--depth 6", SUITE);
    assert_eq!(column(&records, "solved"), json!([true, false, true, true, null]));
    assert_eq!((&records[0]["id"], &records[3]["score"]), (&json!("back rank"), &json!({ "mate": 2 })));
    assert!(
        report("--depth 6 --format pgn", SUITE)
            .contains("{ [%eval #1] bm Ra8#; id \"back rank\"; } 1. Ra8# *")
    );
}

#[test]
fn json_has_an_object_for_each_position() {
    let records = records("--depth 3", GAMES);
    assert_eq!(column(&records, "game"), json!([1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3]));
    assert_eq!(column(&records[8..], "ply"), json!([0, 1, 2, 3, 4, 0, 1]));
    assert_eq!(column(&records[8..], "played"), json!(["c1g1", "c8b8", "0000", "c8b8", null, "c7c8q", null]));
    assert_eq!(records[0]["depth"], 3);
    assert_eq!((&records[6]["score"], &records[6]["pv"]), (&json!({ "mate": 1 }), &json!(["h5f7"])));
    let mated = json!({
        "fen": "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4",
        "score": { "mate": 0 }, "best": null, "pv": [], "depth": 0, "nodes": 0,
        "game": 1, "ply": 7, "played": null,
    });
    assert_eq!((&records[7], &records[14]["score"]), (&mated, &json!({ "cp": 0 })));
}

#[test]
fn multipv_gives_distinct_lines_best_first() {
    let record = records("--depth 3 --multipv 3", SUITE).remove(0);
    let lines = record["lines"].as_array().unwrap();
    assert_eq!((lines.len(), &lines[0]["pv"], &lines[0]["score"]), (3, &record["pv"], &record["score"]));
    assert!(lines[1]["best"] != lines[0]["best"] && lines[2]["best"] != lines[1]["best"]);
}

#[test]
fn the_node_limit_is_200_000_unless_another_limit_is_given() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for (flags, nodes) in [("--jobs 1", 200_000), ("--nodes 3000 --movetime 600000 --depth 99", 3000)] {
        let searched = records(flags, start)[0]["nodes"].as_u64().unwrap();
        assert!(searched.abs_diff(nodes) <= nodes / 50, "{flags}: {searched}");
    }
    assert!(records("--movetime 1", start)[0]["best"].is_string());
}

#[test]
fn jobs_change_neither_results_nor_order() {
    for (limit, input) in
        [("--depth 3", GAMES.repeat(9)), ("--nodes 6000", GAMES.into()), ("--nodes 500", SUITE.repeat(9))]
    {
        let [one, five] = [1, 5].map(|jobs| records(&format!("{limit} --jobs {jobs}"), &input));
        assert_eq!(one, five);
        if limit == "--depth 3" {
            assert_eq!(
                column(&one[..15], "nodes"),
                column(&one[120..], "nodes"),
                "a game owes nothing to earlier ones"
            );
        }
    }
}

#[test]
fn annotating_again_replaces_the_notes() {
    let once = report("--depth 4 --format pgn", GAMES);
    let flowing = once.replace('\n', " ");
    for kept in [
        "[White \"Côté \\\"A\\\" {1}\"]",
        "{ Before the moves. }",
        "[%clk 0:05:00]",
        "( 3. Bb5+ c6 ) 3... g6 $10 )",
    ] {
        assert!(flowing.contains(kept), "{kept} in\n{once}");
    }
    assert!(flowing.contains("Nf6 $4 { [%eval #1] [%tessera $4] } ( 3... "), "{once}");
    assert_eq!(once.matches("[%eval ").count(), 12);
    assert_eq!(report("--depth 4 --format pgn", &once), once);
    assert_eq!(report("--depth 1 --format pgn", &once), report("--depth 1 --format pgn", GAMES));
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for clean in [GAMES, SUITE] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let packed = clean.replace("\n\n", "\n").trim_end().to_owned();
        let expected = report("--depth 1 --format pgn", clean);
        for saved in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into(), packed.into()]
        {
            assert_eq!(report("--depth 1 --format pgn", saved), expected);
        }
    }
}

#[test]
fn latin_1_names_come_back_byte_for_byte() {
    let game = b"[White \"C\xf4t\xe9\"]\n\n1. e4 *";
    assert!(succeeded(run("--depth 1 --format pgn", game)).starts_with(&game[..16]));
    assert!(report("--depth 1", game).starts_with("Game 1: C\u{fffd}t\u{fffd} - Black"));
}

#[test]
fn terminal_escapes_never_get_out() {
    let name = "\u{1b}[31m\u{9b}0m\u{7}";
    for input in [
        format!("[White \"{name}\"] e4 {{{name}}} *\n\n{name}"),
        format!("7k/8/8/8/8/8/8/K7 w - - id \"{name}\";\n{name}"),
    ] {
        for format in ["text", "pgn", "jsonl"] {
            let output = run(&format!("--depth 1 --format {format}"), &input);
            assert!(!output.stdout.is_empty() && !output.stderr.is_empty());
            let both = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!both.contains(|letter: char| letter.is_control() && letter != '\n'), "{both:?}");
        }
    }
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_analysed() {
    let output = run("--depth 1 --format jsonl", "1. e4 *\n\n1. e4\nKe7 *\n\n1. d4 *");
    assert_eq!(column(&objects(&output.stdout), "game"), json!([1, 1, 3, 3]));
    assert_eq!(failed(output), "error: game 2, line 4: 'Ke7' is not a legal move for Black\n");
}

#[test]
fn a_run_that_cannot_start_says_why_and_spares_an_older_report() {
    let folder = folder_with(GAMES);
    for (name, content) in [("old", "report"), ("empty", "\n"), ("zip", "PK\u{3}\u{4}\0")] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    for (arguments, cause) in [
        ("absent", "cannot read absent"),
        (".", "cannot read ."),
        ("empty", "no game or position"),
        ("zip", "not text"),
        ("in --syzygy nowhere", "error: "),
    ] {
        let message = failed(analyse(folder.path(), &format!("{arguments} --output old")).output().unwrap());
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"report");
    }
    for flags in ["--depth 0", "--nodes -1", "--jobs 0", "--multipv 257", "--hash 0", "--format xml"] {
        assert_eq!(run(flags, GAMES).status.code(), Some(2), "{flags}");
    }
}

#[test]
fn the_output_is_never_the_input() {
    let folder = folder_with(GAMES);
    let (folder, input) = (folder.path(), folder.path().join("in"));
    let mut attempts = vec![analyse(folder, "in --output ./in"), analyse(folder, "- --output in")];
    attempts[1].stdin(File::open(&input).unwrap());
    #[cfg(unix)]
    {
        fs::hard_link(&input, folder.join("hard")).unwrap();
        std::os::unix::fs::symlink(&input, folder.join("soft")).unwrap();
        attempts.extend(
            ["in --depth 1", "in --output hard", "in --output soft"].map(|flags| analyse(folder, flags)),
        );
        attempts[2].stdout(File::options().append(true).open(&input).unwrap());
    }
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(GAMES.as_bytes()).unwrap();
    drop(writer);
    attempts.push(analyse(folder, "- --output in"));
    attempts.last_mut().unwrap().stdin(reader);

    for mut attempt in attempts {
        assert!(failed(attempt.output().unwrap()).starts_with("error: cannot write to "), "{attempt:?}");
        assert_eq!(fs::read_to_string(&input).unwrap(), GAMES);
    }
}

#[test]
fn a_killed_run_keeps_the_games_that_it_finished() {
    let folder = folder_with("");
    let mut command = analyse(folder.path(), "- --depth 2 --format pgn --output out");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Errors keep their place in the order, so this one shows that the games before it are done.
    write!(child.stdin.as_mut().unwrap(), "{GAMES}\n1. e5 *\n\n1. e4 e5 2.").unwrap();
    let error = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(error.starts_with("error: game 4, "), "{error}");
    assert_eq!(
        fs::read_to_string(folder.path().join("out")).unwrap(),
        report("--depth 2 --format pgn", GAMES)
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (folder, (reader, writer)) = (folder_with(GAMES), std::io::pipe().unwrap());
    drop(reader);
    assert!(succeeded(analyse(folder.path(), "in --depth 1").stdout(writer).output().unwrap()).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    assert!(failed(run("--depth 1 --output /dev/full", GAMES)).contains("cannot write to /dev/full"));
}

#[test]
#[ignore = "needs ../shared"]
fn files_from_other_programs_are_read_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/games");
    for (name, games, positions) in [
        ("chessbase-empty-line", 1, 135),
        ("cutechess-fischerrandom", 4, 400),
        ("kasparov-deep-blue-1997", 6, 525),
        ("utf8-bom", 2, 2),
    ] {
        let original = fs::read(folder.join(name).with_extension("pgn")).unwrap();
        let found = records("--depth 1", &original);
        assert_eq!((found.len(), &found[found.len() - 1]["game"]), (positions, &json!(games)), "{name}");
        let annotated = report("--depth 1 --format pgn", &original);
        assert_eq!(records("--depth 1", annotated), found, "{name}");
    }
}

#[cfg(feature = "syzygy")]
#[test]
#[ignore = "needs ../shared"]
fn tablebases_decide_what_a_shallow_search_cannot() {
    let folder = folder_with("8/8/8/4k3/8/8/8/KBN5 w - -\n8/8/8/4k3/8/8/8/KNN5 w - -");
    let mut command = analyse(folder.path(), "in --depth 2 --jobs 2 --format jsonl --syzygy");
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/syzygy"));
    let found = objects(&succeeded(command.output().unwrap()));
    assert!(found[0]["score"]["cp"].as_i64().unwrap() > 19_000, "{found:?}");
    assert_eq!(found[1]["score"], json!({ "cp": 0 }));
}
