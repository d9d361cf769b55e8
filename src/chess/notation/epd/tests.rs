use super::error::MAX_LINE_BYTES;
use super::*;
use crate::chess::notation::{Dialect, fen, san};
use crate::testing::{legal_move, mangle, random_positions};

const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R w K -";

fn read(text: &str) -> Vec<Result<Record, String>> {
    Reader::new(text.as_bytes()).map(|record| record.map_err(|error| error.to_string())).collect()
}

#[test]
fn operations_are_read_in_any_case_and_spacing() {
    let line = format!(r#"{ROOK} 3 9  BM O-O, Rh8+! ;am	h1h2;c0 "bm e4; \" ; am"; id "a; \"b\""; dm 7"#);
    let record = read(&line).remove(0).unwrap();
    let [castle, check, lift] = ["e1g1", "h1h8", "h1h2"].map(|text| legal_move(&record.position, text));
    assert_eq!((record.best_moves, record.moves_to_avoid), (vec![castle, check], vec![lift]));
    assert_eq!((record.id.as_deref(), record.mate), (Some("a; \"b\""), Some(7)));
    assert_eq!(record.position.fullmove_number(), 9);
    assert_eq!(read(&format!("{ROOK} bm #-4;")).remove(0).unwrap().mate, Some(-4));
}

#[test]
fn a_word_processors_punctuation_is_understood() {
    let record = read("4k3/8/8/8/8/8/8/4K2R w – – id “a; b”; bm Rh8+").remove(0).unwrap();
    assert_eq!((record.id.as_deref(), record.best_moves.len()), (Some("a; b"), 1));
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_read() {
    let long = "x".repeat(MAX_LINE_BYTES + 9);
    let text = format!("# title\r\n\r\n{ROOK} bm Qh5;\n{long}\n8/8 w\n{ROOK} dm x\n{ROOK}\r\u{feff}{ROOK}");
    let seen: Vec<_> = read(&text).into_iter().map(|record| record.map(|record| record.line)).collect();
    let errors = [
        "line 3: 'Qh5' is not a legal move for White",
        "line 4: the line is longer than the limit of 64 KiB",
        "line 5: the FEN has 2 ranks, not 8",
        "line 6: 'x' is not a number of moves to mate",
    ];
    assert_eq!(seen[..4], errors.map(|error| Err(error.to_owned())));
    assert_eq!(seen[4..], [Ok(7), Ok(8)]);
}

#[test]
fn chess960_rights_are_told_from_stale_ones() {
    for (text, rights, dialect) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", 4, Dialect::Standard),
        ("1rk3r1/8/8/8/8/8/8/1RK3R1 w KQkq -", 4, Dialect::Chess960),
        ("1rk3r1/8/8/8/8/8/8/1RK3R1 w Gb -", 2, Dialect::Chess960),
        ("r3k2r/8/8/8/8/8/8/R4RK1 w KQkq -", 2, Dialect::Standard),
    ] {
        let (position, read_as) = parse_either_dialect(text).unwrap();
        assert_eq!((position.castling_rooks().count(), read_as), (rights, dialect), "{text}");
    }
}

#[test]
fn damaged_lines_give_an_error_or_legal_moves() {
    let mut random = fastrand::Rng::with_seed(5);
    for position in random_positions(5).take(5000) {
        let Some(mv) = random.choice(position.generate_moves()) else { continue };
        let (fields, best) = (fen::write(&position, Dialect::Standard), san::write(&position, mv));
        let line = format!("{fields} bm {best}; id \"x\";");
        assert_eq!(read(&line).remove(0).unwrap().best_moves, [mv]);
        for record in read(&mangle(&line, &mut random)).into_iter().flatten() {
            assert!(record.best_moves.iter().all(|&best| record.position.is_legal(best)));
        }
    }
}

#[test]
fn the_lines_of_old_suites_read_like_clean_ones() {
    let board = "4k3/8/8/8/8/8/8/4K2R";
    let clean = read(&format!("{board} w - - bm Rh8+ Rh7; id \"x\";")).remove(0).unwrap();
    for line in [
        "BOARD w - - - bm Rh8+ Rh7; id x",
        "BOARD w - - - - ; bm Rh8 + Rh7 ! ; id x",
        "BOARD w - bm Rh8+ or Rh7; id 'x'",
        "BOARD w bm Rh8+/Rh7 id \"x\"",
        "BOARD/ w -- -bm 1. Rh8+ 1.Rh7; id x;\0",
        "12. BOARD w - - 0 1 bm Rh8ch, Rh1–h7 (also good); id x",
        "12) BOARD W - - 0 0; bm: ♖h8+ Rh7; id x",
        "Fen: BOARD w - - 0 1 bm Rh8+ Rh7; id x",
        "\"BOARD w - - 0 1\" bm Rh8+ Rh7; id x",
    ] {
        let record = read(&line.replace("BOARD", board)).remove(0).unwrap();
        assert_eq!(Record { operations: clean.operations.clone(), ..record }, clean, "{line}");
    }
}

#[test]
fn semicolons_may_be_left_out() {
    let position = "4k3/8/8/8/8/8/2P5/4K2R w - -";
    let operations = ["bm Rh8+ c4", "am c3", "ID x", "acd 5", "dm 9", "hmvc 3", "c1 \"no id here\""];
    let clean = read(&format!("{position} {}", operations.join("; "))).remove(0).unwrap();
    assert_eq!((clean.best_moves.len(), clean.id.as_deref(), clean.mate), (2, Some("x"), Some(9)));
    let (mut random, mut operations) =
        (fastrand::Rng::with_seed(2), operations.map(|text| text.replace("acd 5", "fmvn 1 acd 5")));
    for _ in 0..200 {
        random.shuffle(&mut operations);
        let line = format!("{position} {}", operations.join(" "));
        let record = read(&line).remove(0).unwrap();
        assert_eq!(Record { operations: clean.operations.clone(), ..record }, clean, "{line}");
    }
    assert_eq!(read(&format!("{position} id I am lost")).remove(0).unwrap().id.unwrap(), "I am lost");
}

#[test]
fn zeros_and_lone_carriage_returns_end_lines_in_a_file_of_any_size() {
    for end in ["\0", "\0\r\n", "\r"] {
        assert_eq!(read(&format!("{ROOK}{end}").repeat(3000)).into_iter().map(Result::unwrap).count(), 3000);
    }
}

#[test]
fn counters_come_from_their_opcodes() {
    let position = read(&format!("{ROOK} hmvc 98; fmvn 120;")).remove(0).unwrap().position;
    assert_eq!((position.halfmove_clock(), position.fullmove_number()), (98, 120));
    assert_eq!(
        read(&format!("{ROOK} hmvc x;")),
        [Err("line 1: the FEN has a bad half-move clock: 'x'".into())]
    );
}

#[test]
fn other_games_positions_are_refused() {
    for (rest, cause) in [("0 1 NBK", "Dice Chess"), ("0 1 pp", "Dice Chess"), ("0 1 +0+0", "sixth field")] {
        assert!(read(&format!("{ROOK} {rest}")).remove(0).unwrap_err().contains(cause), "{rest}");
    }
}

#[test]
fn points_are_read_in_both_forms() {
    for (operations, points) in [
        ("c0 \"Rh8+=10, O-O=3\";", &[("h1h8", 10), ("e1g1", 3)][..]),
        ("c0 \"a title\"; c8 \"10 3\"; c9 \"h1h8 e1g1\";", &[("h1h8", 10), ("e1g1", 3)]),
        ("c0 \"depth=10, time=3\";", &[]),
        ("c8 \"10 3\"; c9 \"h1h8\";", &[]),
    ] {
        let record = read(&format!("{ROOK} {operations}")).remove(0).unwrap();
        let expected: Vec<_> =
            points.iter().map(|&(mv, worth)| (legal_move(&record.position, mv), worth)).collect();
        assert_eq!(record.points, expected, "{operations}");
    }
}
