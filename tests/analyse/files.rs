//! The input and output files, and what must never happen to them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
#[cfg(unix)]
use std::process::Command;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::support::*;

#[test]
fn a_run_that_cannot_start_says_why_and_spares_an_older_report() {
    let (folder, older) = (folder_with(GAMES), report("--depth 1", "1. e4 *"));
    for (name, content) in [
        ("old", older.as_str()),
        ("empty", "\n"),
        ("prose", "No games here.\n"),
        ("bad", "1. e5 *"),
        ("packed", "7z\u{3}\u{4}\0"),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    for (arguments, cause) in [
        ("absent", "cannot read absent"),
        (".", "cannot read ."),
        ("empty", "no game or position"),
        ("packed", "not text"),
        ("prose", "no game or position"),
        ("bad --format html", "not a legal move"),
        ("in absent", "cannot read absent"),
        ("in --player Nobody", "no game has a player"),
        ("in --syzygy nowhere", "error: "),
    ] {
        let message = failed(analyse(folder.path(), &format!("{arguments} --output old")).output().unwrap());
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(folder.path().join("old")).unwrap(), older.as_bytes());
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
    fs::hard_link(&input, folder.join("hard")).unwrap();
    fs::write(folder.join("other"), GAMES).unwrap();
    attempts.extend(
        ["in --depth 1", "in --output hard", "other in --force --output in"]
            .map(|flags| analyse(folder, flags)),
    );
    attempts[2].stdout(File::options().read(true).append(true).open(&input).unwrap());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&input, folder.join("soft")).unwrap();
        attempts.push(analyse(folder, "in --output soft"));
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

/// A run that has finished `GAMES`, and waits for more.
fn run_half_way(folder: &Path) -> (Child, impl BufRead + use<>) {
    let mut command = analyse(folder, "- --depth 2 --format pgn --output out.pgn");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Errors keep their place in the order, so this one shows that the games before it are done.
    write!(child.stdin.as_mut().unwrap(), "{GAMES}\n1. e5 *\n\n1. e4 e5 2.").unwrap();
    let (mut errors, mut first) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    errors.read_line(&mut first).unwrap();
    assert!(first.starts_with("error: game 4, "), "{first}");
    (child, errors)
}

#[test]
fn a_killed_run_keeps_the_games_that_it_finished_and_the_report_before_it() {
    let (folder, finished) = (folder_with(""), report("--depth 2 --format pgn", GAMES));
    for name in ["out.pgn", "out.partial.pgn", "out.partial-2.pgn"] {
        let (mut child, _errors) = run_half_way(folder.path());
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!([name, "out.pgn"].map(|name| read(folder.path(), name)), [finished.as_str(); 2]);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_says_where_its_games_are() {
    let (folder, older) = (folder_with(""), report("--depth 1 --format pgn", SHORT_GAME));
    fs::write(folder.path().join("out.pgn"), &older).unwrap();
    let (mut child, errors) = run_half_way(folder.path());
    let _open_input = child.stdin.take();
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(read(folder.path(), "out.pgn"), older);
    // Under `nohup` the signal has no farewell.
    if child.wait().unwrap().code().is_some() {
        assert!(std::io::read_to_string(errors).unwrap().contains("finished is in \"out.partial.pgn\""));
        assert_eq!(names(folder.path()), "in out.partial.pgn out.pgn");
    }
}

#[cfg(unix)]
#[test]
fn a_size_limit_costs_neither_the_older_report_nor_a_finished_game() {
    let (folder, older) = (folder_with(SHORT_GAME.repeat(40)), report("--depth 1", GAMES));
    fs::write(folder.path().join("out"), &older).unwrap();
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" analyse in --depth 1 --format pgn -o out";
    let run =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_tessera")]).current_dir(&folder).output();
    assert!(failed(run.unwrap()).contains("finished is in \"out.partial\""));
    let (partial, one) = (read(folder.path(), "out.partial"), report("--depth 1 --format pgn", SHORT_GAME));
    assert!(read(folder.path(), "out") == older && partial == one.repeat((partial.len() / one.len()).max(1)));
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

const FORMATS: [&str; 5] = ["text", "pgn", "jsonl", "html", "puzzles"];
/// Its blunder makes an exercise.
const SHORT_GAME: &str = "[White \"Ann\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Nc3 *\n\n";

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn without_seal(report: &str) -> &str {
    let seal =
        ["\nChecksum of this report: ", "\n<!-- Checksum of this report: "].map(|start| report.rfind(start));
    &report[..seal[0].or(seal[1]).unwrap_or(report.len())]
}

fn names(folder: &Path) -> String {
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names.join(" ".as_ref()).into_string().unwrap()
}

#[test]
fn what_analyse_did_not_write_is_replaced_only_by_force() {
    let folder = folder_with("1. d4 *");
    let folder = folder.path();
    let ours = |format| report(&format!("--depth 1 --format {format}"), SHORT_GAME);
    let theirs = [
        GAMES.to_owned(),
        SAMPLES.to_owned(),
        SUITE.to_owned(),
        "[Event \"Rated game\"]\n\n1. e4 { [%eval 0.2] } 1... e5 { [%eval 0.3] } *\n\n\n".to_owned(),
        "Game 1: I lost on time.\n".to_owned(),
        "{\"fen\":\"8/8/8/8/8/8/8/8 w\",\"score\":1}\n".to_owned(),
        ours("jsonl").replacen("}\n", ",\"note\":\"my idea\"}\n", 1),
        "<!DOCTYPE html>\n<title>My club</title>\n".to_owned(),
        ours("pgn").replacen(" 2. Bc4", " {my idea} 2. Bc4", 1).replacen("\n2. Bc4", " {my idea} 2. Bc4", 1),
    ];
    for content in theirs.into_iter().chain(FORMATS.map(|format| ours(format) + SHORT_GAME)) {
        fs::write(folder.join("out"), &content).unwrap();
        for format in ["text", "pgn"] {
            let message = failed(analyse(folder, &format!("--format {format} -o out in")).output().unwrap());
            assert!(message.contains("add --force"), "{message}");
            assert_eq!(read(folder, "out"), content);
        }
        succeeded(analyse(folder, "in --depth 1 -o out --force").output().unwrap());
        assert!(read(folder, "out").starts_with("Game 1: White") && names(folder) == "in out");
    }
}

#[test]
fn a_report_is_replaced_by_a_deeper_one_in_each_format() {
    for (input, format) in
        [SHORT_GAME, SUITE].into_iter().flat_map(|input| FORMATS.map(|format| (input, format)))
    {
        let folder = folder_with(input);
        for depth in [3, 4] {
            let run = analyse(folder.path(), &format!("in --depth {depth} --format {format} -o out"))
                .output()
                .unwrap();
            assert!(run.status.success(), "{format}: {run:?}");
        }
        let direct = run(&format!("--depth 4 --format {format}"), input).stdout;
        assert!(
            without_seal(&read(folder.path(), "out")).as_bytes() == direct
                && names(folder.path()) == "in out",
            "{format}"
        );
    }
}

#[test]
fn a_report_with_notes_is_kept_and_one_that_was_only_saved_again_is_not() {
    for format in ["text", "html"] {
        let folder = folder_with(SHORT_GAME);
        let folder = folder.path();
        let rerun = || analyse(folder, &format!("in --depth 1 --format {format} -o out")).output().unwrap();
        succeeded(rerun());
        let written = read(folder, "out");
        fs::write(folder.join("out"), format!("\u{feff}{}\r\n", written.replace('\n', " \r\n"))).unwrap();
        succeeded(rerun());
        assert_eq!(names(folder), "in out");

        let (start, end) = written.trim_end().rsplit_once('\n').unwrap();
        for noted in [format!("{written}Learn this line.\n"), format!("{start}  Why not Qxf7?\n{end}\n")] {
            fs::write(folder.join("out"), &noted).unwrap();
            assert!(String::from_utf8(rerun().stderr).unwrap().contains("kept as \"out.old\""));
            assert_eq!([read(folder, "out"), read(folder, "out.old")], [written.as_str(), &noted]);
            fs::remove_file(folder.join("out.old")).unwrap();
        }
    }
}

#[test]
fn annotated_games_that_a_run_does_not_make_again_are_kept() {
    let (folder, annotated) = (folder_with(SHORT_GAME), report("--depth 1 --format pgn", GAMES));
    let folder = folder.path();
    fs::write(folder.join("out.pgn"), &annotated).unwrap();
    assert!(failed(analyse(folder, "in -o out.pgn").output().unwrap()).contains("it holds games"));

    let output = analyse(folder, "in --depth 1 --format pgn -o out.pgn").output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("out.old.pgn"),
        "{output:?}"
    );
    assert_eq!(read(folder, "out.old.pgn"), annotated);

    // A collection that has grown loses nothing.
    fs::write(folder.join("in"), format!("1. d4 *\n\n{SHORT_GAME}")).unwrap();
    succeeded(analyse(folder, "in --depth 2 --format pgn -o out.pgn").output().unwrap());
    assert_eq!(names(folder), "in out.old.pgn out.pgn");
}

#[test]
fn swapped_names_leave_the_games_alone() {
    for format in FORMATS {
        let folder = folder_with(SHORT_GAME);
        fs::write(folder.path().join("report"), report(&format!("--depth 2 --format {format}"), SHORT_GAME))
            .unwrap();
        failed(
            analyse(folder.path(), &format!("report --depth 1 --format {format} --output in"))
                .output()
                .unwrap(),
        );
        assert_eq!(read(folder.path(), "in"), SHORT_GAME, "{format}");
    }
}

#[test]
fn a_result_replaces_a_longer_file_and_a_failure_makes_none() {
    let folder = folder_with("1. e4 *");
    fs::write(folder.path().join("old"), report("--depth 1 --format jsonl", GAMES)).unwrap();
    succeeded(analyse(folder.path(), "in --depth 1 --output old").output().unwrap());
    assert_eq!(without_seal(&read(folder.path(), "old")), report("--depth 1", "1. e4 *"));
    failed(analyse(folder.path(), "in --player Nobody --output new").output().unwrap());
    assert!(!folder.path().join("new").exists());
}

#[test]
fn the_outputs_name_gets_a_hint_and_chooses_nothing() {
    let folder = folder_with("1. e4 *");
    let output = analyse(folder.path(), "in --depth 1 --output page.HTML").output().unwrap();
    assert!(output.status.success() && String::from_utf8(output.stderr).unwrap().contains("--format html"));
    assert!(fs::read_to_string(folder.path().join("page.HTML")).unwrap().starts_with("Game 1: "));
    succeeded(analyse(folder.path(), "in --depth 1 --output page.html --format html").output().unwrap());
}

#[test]
fn several_files_are_read_in_turn_and_named() {
    let folder = folder_with("1. e4 *");
    fs::write(folder.path().join("empty"), "").unwrap();
    fs::write(folder.path().join("second"), "1. d5 *\n\n1. d4 *").unwrap();
    let output = analyse(folder.path(), "in empty second --depth 1 --format jsonl").output().unwrap();
    let found = objects(&output.stdout);
    assert_eq!(column(&found, "file"), json!(["in", "in", "second", "second"]));
    assert_eq!(column(&found, "game"), json!([1, 1, 2, 2]));
    let errors = failed(output);
    assert!(
        errors.contains("cannot read empty: ") && errors.contains("error: second: game 1, line 1: "),
        "{errors}"
    );
}
