//! Files as programs and people write them.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::*;

#[test]
fn encodings_and_line_ends_change_nothing() {
    for clean in [GAMES, SUITE] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let packed = clean.replace("\n\n", "\n").trim_end().to_owned();
        let expected = report("--depth 1 --format pgn", clean);
        assert_eq!(report("--depth 1 --format pgn", packed), expected);
        for saved in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows.clone().into()] {
            assert_eq!(report("--depth 1 --format pgn", saved), format!("\u{feff}{expected}"));
        }
    }
}

#[test]
fn latin_1_names_come_back_byte_for_byte() {
    let game = b"[White \"C\xf4t\xe9\"]\n\n1. e4 *";
    assert!(succeeded(run("--depth 1 --format pgn", game)).starts_with(&game[..15]));
    assert!(report("--depth 1", game).starts_with("Game 1: Côté - Black"));
    assert_eq!(records("--depth 1", game)[0]["white"], "Côté");
}

#[test]
fn a_file_of_annotated_games_has_one_encoding() {
    let game = |name: &[u8]| [b"[White \"", name, b"\"]\n\n1. d4 Nf6 2. c4 g6 3. Nc3 d5 *\n\n"].concat();
    let (latin, cyrillic) = (game(b"C\xf4t\xe9"), game(b"\xc1\xee\xf2\xe2\xe8\xed\xed\xe8\xea"));
    for (input, expected) in [
        ([latin.clone(), game("Réti".as_bytes())], [&b"C\xf4t\xe9"[..], b"R\xe9ti", b"Gr\xfcnfeld"]),
        ([game(b"Side A"), latin], ["Side A", "Côté", "Grünfeld"].map(str::as_bytes)),
        ([cyrillic, game(b"Side A")], [b"\xc1\xee\xf2", b"Side A", b"Grunfeld"]),
    ] {
        let output = succeeded(run("--depth 1 --format pgn", input.concat())).escape_ascii().to_string();
        assert_eq!(
            expected.map(|part| output.matches(&part.escape_ascii().to_string()).count()),
            [1, 1, 2],
            "{output}"
        );
    }
}

#[test]
fn an_illegal_move_is_reported_and_all_before_and_after_it_is_analysed() {
    let output = run("--depth 1 --format jsonl", "1. e4 *\n\n1. e4\nKe7 *\n\n1. d4 *");
    assert_eq!(column(&objects(&output.stdout), "game"), json!([1, 1, 2, 2, 3, 3]));
    assert_eq!(failed(output), "error: game 2, line 4: 'Ke7' is not a legal move for Black\n");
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

#[test]
fn a_bad_variation_is_a_warning_and_its_text_is_kept() {
    let output =
        run("--depth 1 --format pgn", "Part one\n-----\n\n[Round \"1\"] 1. d4 d5 (1... Ke7 2. c4) 2. c4 *");
    let [notes, warning] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && warning.starts_with("warning: game 1, line 4: 'Ke7'"), "{warning}");
    assert!(notes.contains("(1... Ke7 2. c4) }") && notes.replace('\n', " ").contains("2. c4 {"), "{notes}");
}

#[test]
fn other_languages_need_their_letters_and_the_message_says_so() {
    let (french, english) =
        ("1. e4 e5 2. Cf3 Cc6 3. Fb5 De7 4. Rf1 Tb8 *", "1. e4 e5 2. Nf3 Nc6 3. Bb5 Qe7 4. Kf1 Rb8 *");
    assert_eq!(records("--depth 1 --piece-letters RDTFC", french), records("--depth 1", english));
    for (input, advice) in [
        (french, "--piece-letters"),
        ("1. e4 e5 2. Sf3", "--piece-letters"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - bm Ta7;", "--piece-letters"),
        ("1. P-K4 P-K4", "descriptive"),
    ] {
        assert!(failed(run("--depth 1", input)).contains(advice), "{input}");
    }
    assert_eq!(run("--piece-letters KD", french).status.code(), Some(2));
}

#[test]
fn the_counters_of_epd_count() {
    let record = records("--depth 4", "8/8/8/3k4/8/8/8/1Q2K3 w - - hmvc 98; fmvn 120;").remove(0);
    assert_eq!(record["fen"], "8/8/8/3k4/8/8/8/1Q2K3 w - - 98 120");
    assert!(record["score"]["cp"].as_i64().unwrap().abs() < 5, "{record}");
}
