//! `trainer levels`, through the real binary.

#![cfg(feature = "trainer")]

mod support;

use std::fs;
use std::process::Command;

use support::{fixture, shared};

fn trainer(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
    command.arg("levels").args(arguments);
    command
}

fn run_levels(arguments: &[&str]) -> Result<String, String> {
    let output = trainer(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// A figure and its error, from a column of the row for `elo`.
fn figure(table: &str, elo: &str, column: usize) -> (f64, f64) {
    let row = table.lines().find(|row| row.starts_with(&format!("| {elo} "))).unwrap();
    let (figure, error) = row.split('|').nth(column).unwrap().split_once("+-").unwrap();
    let number = |text: &str| text.trim_matches([' ', '%']).parse().unwrap();
    (number(figure), number(error))
}

/// Games whose players do nothing but walk their kings, after some pawn moves that tell the games apart.
fn king_walks() -> String {
    let game = |number: usize| {
        let pawns = [("a", "b"), ("b", "a"), ("c", "h"), ("h", "c")].iter().enumerate().map(
            |(place, (white, black))| {
                format!(
                    "{white}{} {black}{} ",
                    3 + (number >> place & 1),
                    6 - (number >> (place + 4) & 1) * usize::from(place > 1)
                )
            },
        );
        let walk = "e3 e6 Ke2 Ke7 Kd3 Kd6 Kc2 Kc7 Kb2 Kb7";
        format!("[WhiteElo \"1500\"]\n[BlackElo \"1500\"]\n\n{}{walk} *\n\n", pawns.collect::<String>())
    };
    (0..256).map(game).collect()
}

#[test]
fn a_fit_learns_the_habits_of_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let [games, model] =
        ["games.pgn", "model.bin"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&games, king_walks() + "1. e4 *\n").unwrap();

    let report = run_levels(&["fit", &games, "--output", &model, "--positions", "10"]).unwrap();
    assert!(report.contains("1100: care") && report.contains("as before"), "{report}");
    let matched = |more: &[&str]| {
        let arguments = [&["measure", &games, "--elo", "1500", "--positions", "10"], more].concat();
        figure(&run_levels(&arguments).unwrap(), "1500", 3).0
    };
    assert!(matched(&["--model", &model]) > 80.0 && matched(&[]) < 40.0);

    for (arguments, cause) in [
        (&["fit", &model, "--output", &games][..], "is not a model of the levels"),
        (&["fit", &fixture("book.pgn"), "--output", &model], "no game has both a WhiteElo and a BlackElo"),
        (&["fit", &games, "--max-games", "5", "--output", &model], "a fit needs 100 rated games"),
        (&["measure", &games, "--model", &games], "it is not a tessera model"),
        (&["measure", &games, "--elo", "2800"], "no held-out game has a player rated near 2800"),
    ] {
        let error = run_levels(arguments).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_fit_that_cannot_finish_says_why_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let [games, model] =
        ["games.pgn", "model.bin"].map(|name| folder.path().join(name).display().to_string());
    let arguments = ["fit", &games, "--output", &model];
    let check = |message: &str, cause| {
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{message}");
    };
    for moves in ["", "1. e4 e5"] {
        fs::write(&games, format!("[WhiteElo \"1500\"]\n[BlackElo \"1500\"]\n\n{moves} 1-0\n\n").repeat(200))
            .unwrap();
        check(&run_levels(&arguments).unwrap_err(), "rated games of more than five moves, and there are 0");
    }

    fs::write(&games, king_walks().repeat(200)).unwrap();
    #[cfg(target_os = "linux")]
    {
        use std::io::{BufRead, Read};

        // A fit leaves signals alone if it starts with one ignored, as a shell's background job does.
        let mut fit = Command::new("env");
        fit.args(["--default-signal", env!("CARGO_BIN_EXE_trainer"), "levels"]).args(arguments);
        let mut fit = fit.stderr(std::process::Stdio::piped()).spawn().unwrap();
        let (mut errors, mut message) = (std::io::BufReader::new(fit.stderr.take().unwrap()), String::new());
        // The count of games shows that the work has begun.
        errors.read_line(&mut message).unwrap();
        Command::new("sh").args(["-c", &format!("kill -TERM {}", fit.id())]).status().unwrap();
        errors.read_to_string(&mut message).unwrap();
        assert_eq!(fit.wait().unwrap().code(), Some(130));
        check(&message, "interrupted");

        let limited = ["-c", "ulimit -v 250000; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_trainer"), "levels"];
        let output = Command::new("sh").args(limited).args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        check(&String::from_utf8(output.stderr).unwrap(), "not enough memory");
    }
}

#[test]
fn a_pace_is_fitted_to_the_clocks_of_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl").display().to_string();
    // Each move takes a fiftieth of the time in hand, which counts a second more than the clock.
    let game = |seconds: u32| {
        let clocks: Vec<f64> =
            (0..16).map(|ply| f64::from(seconds + 1) * 0.98_f64.powi(ply / 2) - 1.0).collect();
        let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O f6 d4 exd4 Nxd4 c5 Nb3 Qxd1";
        format!(
            r#"{{"moves":"{moves}","time_control":"{seconds}+0","clocks":{clocks:?},"ratings":[2000,2000]}}"#
        )
    };
    fs::write(&path, (1..=40).map(|minutes| game(60 * minutes) + "\r\n").collect::<String>()).unwrap();
    let report = run_levels(&["pace", &path]).unwrap();
    assert!(
        report.contains("from 560 moves") && report.contains("people: [2.0, 2.0, 2.0, 2.0, 2.0]"),
        "{report}"
    );
    let exponent: f64 = report.split(", ").nth(1).unwrap().parse().unwrap();
    assert!((exponent - 1.0).abs() < 0.03, "{report}");

    fs::write(&path, game(60).replace("Nb3", "Nb9")).unwrap();
    assert!(run_levels(&["pace", &path]).unwrap_err().contains("game 1"));
}

#[test]
#[ignore = "needs ../shared/human"]
fn the_levels_play_the_moves_of_people() {
    let [one, other] = ["human/rated-1.pgn", "human/rated-2.pgn"].map(shared);
    let table = run_levels(&["measure", &one, &other, "--positions", "600"]).unwrap();
    for elo in ["1100", "1500", "1900"] {
        let ((matched, matched_error), (ratio, ratio_error)) =
            (figure(&table, elo, 3), figure(&table, elo, 5));
        // So small a sample can only show that a target is clearly missed.
        assert!(matched + matched_error >= 38.0, "{table}");
        assert!(ratio + ratio_error >= 0.8 && ratio - ratio_error <= 1.25, "{table}");
    }
}
