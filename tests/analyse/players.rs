//! `--player`.

use serde_json::json;

use crate::support::*;

const CLUB: &[u8] =
    b"[White \"M\xfcller,A.\"][Black \"Side B\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n\
    [White \"Side B\"][Black \"Side C\"] 1. d4 d5 1/2-1/2\n\n\
    [White \"Side C\"][Black \"a m\xc3\x9cller\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n\
    [White \"handle\"][Black \"Side C\"] 1. e4 c5 1/2-1/2";

/// The games, wins, draws and losses of the row that ends in `name`.
fn results(text: &str, name: &str) -> String {
    let row = text
        .lines()
        .find(|line| line.ends_with(&format!("  {name}")))
        .unwrap_or_else(|| panic!("{name} in\n{text}"));
    row.split_whitespace().take(4).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_players_games_are_picked_out_and_added_up() {
    let flags = "--depth 4 --player Müller,A --player HANDLE";
    let text = report(flags, CLUB);
    for (name, expected) in [
        ("All", "3 1 1 1"),
        ("As White", "2 1 1 0"),
        ("As Black", "1 0 0 1"),
        ("Opening", "3 1 1 1"),
        ("Bishop's Opening, as Black", "1 0 0 1"),
        ("Sicilian Defense, as White", "1 0 1 0"),
    ] {
        assert_eq!(results(&text, name), expected, "{name}");
    }
    let first = text.split_once("Worst moments to work on first").unwrap().1.lines().nth(1).unwrap();
    assert!(first.starts_with("  3... Nf6??") && first.ends_with(" (game 3, against Side C)"), "{first}");
    assert!(text.contains("   1  Allowing mate\n") && !text.contains("Game 2"), "{text}");
    assert_eq!(results(&text, "1. e4"), "2 1 1 0");
    assert_eq!(records(flags, CLUB).last().unwrap()["game"], json!(4));
}

#[test]
fn a_name_that_matches_nobody_lists_those_there_are_with_the_closest_first() {
    let message = failed(run("--player Müller", CLUB));
    let names: Vec<_> = message.lines().skip(1).map(str::trim).collect();
    assert_eq!(
        names,
        ["Müller,A. (1)", "a mÜller (1)", "Side C (3)", "Side B (2)", "handle (1)"],
        "{message}"
    );
}

#[test]
fn a_misspelt_name_is_reported_beside_one_that_matches() {
    let output = run("--depth 1 --player handle --player Muler", CLUB);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && message.starts_with("warning: no game has a player named 'Muler';"),
        "{message}"
    );
}

#[test]
fn two_players_who_met_each_get_their_totals() {
    let text = report("--depth 4 --player handle --player C,Side", CLUB);
    let totals: Vec<_> = text.split("Totals for ").skip(1).map(|part| results(part, "All")).collect();
    assert_eq!(totals, ["1 0 1 0", "3 1 2 0"]);
}

#[test]
fn a_mistake_that_was_made_twice_is_listed_with_the_better_move() {
    let game =
        |day| format!("[Black \"B\"][Date \"2024.0{day}.01\"] 1. e4 e5 2. Nf3 Qg5 {{[%emt 0:00:09]}} *\n\n");
    let text = report("--depth 6 --player B", game(1) + &game(2));
    let repeated = text.split_once("more than once\n").unwrap().1;
    assert!(repeated.starts_with("  2 times; 2... N") && repeated.contains("2... Qg5?? (game 2, "), "{text}");
    assert!(
        text.contains("   2  With time: 100% of 2 moves") && results(&text, "2024-02") == "1 0 0 0",
        "{text}"
    );
}
