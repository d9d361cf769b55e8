//! `trainer levels`, through the real binary.

#![cfg(feature = "trainer")]

mod support;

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

#[test]
fn a_fit_learns_the_habits_of_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let [games, model] =
        ["games.pgn", "model.bin"].map(|name| folder.path().join(name).display().to_string());
    // These players do nothing but walk their kings, after some pawn moves that tell the games apart.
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
    std::fs::write(&games, (0..256).map(game).collect::<String>() + "1. e4 *\n").unwrap();

    let report = run_levels(&["fit", &games, "--output", &model, "--positions", "10"]).unwrap();
    assert!(report.contains("1100: care") && report.contains("as before"), "{report}");
    let matched = |more: &[&str]| {
        let arguments = [&["measure", &games, "--elo", "1500", "--positions", "10"], more].concat();
        figure(&run_levels(&arguments).unwrap(), "1500", 3).0
    };
    assert!(matched(&["--model", &model]) > 80.0 && matched(&[]) < 40.0);

    for (arguments, cause) in [
        (&["fit", &model, "--output", &games][..], "is not a model of the levels, so it is not replaced"),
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
