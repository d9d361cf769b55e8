use std::io::{self, BufReader, Read};

use super::error::{MAX_GAME_BYTES, MAX_LINE_PLIES, MAX_NESTING, MAX_TAGS};
use super::*;
use crate::chess::notation::{Dialect, fen};
use crate::testing::{game, random_positions};

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    Reader::new(text.as_ref()).map(|game| game.map_err(|error| error.to_string())).collect()
}

fn written(game: &Record) -> Vec<u8> {
    let mut out = Vec::new();
    write_game(game, &mut out);
    out
}

/// Each game written back on one line, or its error.
fn summary(text: impl AsRef<[u8]>) -> Vec<String> {
    let one_line =
        |game| String::from_utf8_lossy(&written(&game)).split_whitespace().collect::<Vec<_>>().join(" ");
    read(text).into_iter().map(|game| game.map_or_else(|error| error, one_line)).collect()
}

#[test]
fn spellings_of_one_game_read_alike() {
    for text in [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 1/2-1/2",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 1/2",
        "1. e4\r\n1. ... e5\r\n\r\n2. Ng1-f3 2...Nc6\r3 Bc4 Bc5 4.\tO-O\n½–½\n\u{1a}",
        "\u{feff}% escape\n1.\u{a0}e4, 1…e5, 2.♘f3 ♞c6 3.♗c4 {} ♝c5 () 4.O–O 0.5-0.5",
        "1. E4 E5 2. NF3 nc6 3. bc4 BC5 4. o-o 1/2-1/2",
    ] {
        assert_eq!(summary(text), ["1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2"], "{text}");
    }
}

#[test]
fn annotations_are_kept_in_order() {
    for (given, kept) in [
        ("{a} 1.e4!? $14{b}{c} e5+- *", "{ a } 1. e4 $5 $14 { b } { c } 1... e5 $18 *"),
        (
            "1.e4 (1.d4 d5 (1...f5 {x} 1-0) 2.c4) {y} e5",
            "1. e4 ( 1. d4 d5 ( 1... f5 { x } ) 2. c4 ) { y } 1... e5 *",
        ),
        ("1.e4 ($142 1.d4 N) ({only words})", "1. e4 ( 1. d4 $142 $146 ) { only words } *"),
        ("1.e4 {[%clk 0:01:00]} -- 2.Z0 e5*", "1. e4 { [%clk 0:01:00] } 1... -- 2. -- e5 *"),
        ("1.e4 ;plain\ne5 ;a } b\n1-0 {resigns}", "1. e4 { plain } 1... e5 ; a } b { resigns } 1-0"),
        ("1.e4 a6 2.e5 d5 3.exd6 e.p. ±", "1. e4 a6 2. e5 d5 3. exd6 $16 *"),
        ("1.e4 {see\n[Event \"x\"]\n\n1.d4} *", "1. e4 { see [Event \"x\"] 1.d4 } *"),
    ] {
        assert_eq!(summary(given), [kept]);
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_tags_or_results() {
    for (text, games) in [
        ("1.e4 1-0 1.d4 0-1", &["1. e4 1-0", "1. d4 0-1"][..]),
        ("1.e4 e5\n1.d4", &["1. e4 e5 *", "1. d4 *"]),
        ("[A \"1\"][B \"2\"]1.e4 [A \"3\"] 1.d4", &["[A \"1\"] [B \"2\"] 1. e4 *", "[A \"3\"] 1. d4 *"]),
        ("[A \"1\"]\n\n[B \"2\"]\n\n[A \"3\"]", &["[A \"1\"] [B \"2\"] *", "[A \"3\"] *"]),
        ("[result \"0-1\"] 1.e4 (\n1.d4)", &["[Result \"0-1\"] 1. e4 ( 1. d4 ) 0-1"]),
        (" \n; nothing\n", &[]),
    ] {
        assert_eq!(summary(text), games);
    }
}

#[test]
fn comments_after_the_last_game_are_kept() {
    let (mut reader, mut out) = (Reader::new(&b"1.e4 *\n\n{the\nend}"[..]), Vec::new());
    assert_eq!(reader.by_ref().count(), 1);
    write_afterword(&reader.afterword, &mut out);
    assert_eq!(out, b"; the\n; end\n");
}

#[test]
fn tag_values_stay_text() {
    for (given, value, rewritten) in [
        (
            &br#"[ White  "A \"B\" \\ {C}]" ]"#[..],
            &br#"A "B" \ {C}]"#[..],
            &br#"[White "A \"B\" \\ {C}]"]"#[..],
        ),
        (br#"[White "A "B" C"]"#, br#"A "B" C"#, br#"[White "A \"B\" C"]"#),
        (br#"[White "\"] [X \""]"#, br#""] [X ""#, br#"[White "\"] [X \""]"#),
        (br#"[white "C:\games\"]"#, br"C:\games\", br#"[White "C:\games\\"]"#),
        (b"[White \"R\xe9ti\"]", b"R\xe9ti", b"[White \"R\xe9ti\"]"),
        (b"[White \"\x1b[2J\xc2\x9b\"]", b"\x1b[2J\xc2\x9b", b"[White \"<U+001B>[2J<U+009B>\"]"),
    ] {
        let game = read(given).remove(0).unwrap();
        assert_eq!(game.raw_tag("White").unwrap(), value);
        assert_eq!(written(&game), [rewritten, b"\n\n*\n\n"].concat());
    }
}

#[test]
fn tags_set_up_the_start() {
    let shuffled = "[FEN \"1rk3r1/P7/8/8/8/8/8/1RK3R1 w KQkq - 0 7\"]";
    for tags in [format!("{shuffled} [Variant \"Fischer Random\"]"), shuffled.to_owned()] {
        let game = read(format!("{tags} 7.a8(Q) Kd7 8.O-O-O")).remove(0).unwrap();
        assert_eq!(
            fen::write(&game.positions().last().unwrap(), game.dialect),
            "Qr4r1/3k4/8/8/8/8/8/2KR2R1 b - - 2 8"
        );
    }
    assert_eq!(
        summary("[fen \"4k3/8/8/8/8/8/8/4K3  B\"] Kd7"),
        ["[FEN \"4k3/8/8/8/8/8/8/4K3 b - - 0 1\"] 1... Kd7 *"]
    );
}

#[test]
fn a_bad_game_is_named_and_spares_its_neighbours() {
    for (bad, error) in [
        ("1.e4 e5\n2.Ke3 {x} Nf6 1-0", "line 4: 'Ke3' is not a legal move for White"),
        ("1.e4 {open\ne5 1-0", "line 3: the comment that starts here is never closed"),
        ("1.e4 (1.d4\nd5 1-0", "line 3: the variation that starts here is never closed"),
        ("1.e4 f5 2.Qh5+ --", "line 3: a null move is played in check"),
        ("[A \"\"]\n[FEN \"8/8 w\"]\n1.e4", "line 4: the FEN has 2 ranks, not 8"),
        ("[Variant \"Atomic\"] 1.e4", "line 3: the variant 'Atomic' is neither chess nor Chess960"),
        ("[A \"\"][Variant \"\"][Variant \"x\"] 1.e4", "line 3: the game has two different Variant tags"),
    ] {
        for next in ["[Event \"c\"] 1. c4 { z } *", "1. c4 *"] {
            let games = summary(format!("1.d4 *\n\n{bad}\n\n{next}"));
            assert_eq!(games, ["1. d4 *", &format!("game 2, {error}"), next]);
        }
    }
}

/// The one game of `text` written back on one line, and its warnings and error.
fn salvaged(text: &str) -> (String, Vec<String>) {
    let mut reader = Reader::new(text.as_bytes());
    let Reading { game, warnings, error } = reader.next_reading().unwrap();
    assert!(reader.next_reading().is_none(), "{text}");
    let faults = warnings.iter().map(|warning| format!("warning: {}", warning.fault));
    let faults = faults.chain(error.map(|error| format!("error: {}", error.fault))).collect();
    (summary(written(&game.unwrap())).remove(0), faults)
}

#[test]
fn what_programs_and_books_write_is_read_without_complaint() {
    for (given, read) in [
        ("1.e4 e5 (1...f6 2.d4 $16.) 2.Nf3 $256 *", "1. e4 e5 ( 1... f6 2. d4 $16 ) 2. Nf3 { $256 } *"),
        ("1.e4 {a {b} c {d} } e5 {e}} *", "1. e4 { a (b) c (d) } 1... e5 { e } *"),
        ("1.e4 {a { b} e5 {c} *", "1. e4 { a { b } 1... e5 { c } *"),
        (
            "1.e4 [%clk 0:01:00] e5 [1...c5 2.Nf3] (=) *",
            "1. e4 { [%clk 0:01:00] } 1... e5 ( 1... c5 2. Nf3 ) { (=) } *",
        ),
        (
            "1 e4 d5 2 ed Qxd5 3 Ktc3 Qe5ch 4 Be2N+-- Black resigns 1 - 0",
            "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ 4. Be2 $146 $20 { Black resigns } 1-0",
        ),
        (
            "1.e4 e5 (1...c5 1-0 Side A-Side B 1990) ½ - ½",
            "1. e4 e5 ( 1... c5 { Side A-Side B 1990 } ) 1/2-1/2",
        ),
        ("1.e4 e5 <1...c5 2.Nf3> 2.Nf3 -> Nc6 *", "1. e4 e5 ( 1... c5 2. Nf3 ) 2. Nf3 { -> } 2... Nc6 *"),
        ("1.e4 d5 2.Pxd5 Qxd5 3.Nc3TN Qe5† 4.Be2 *", "1. e4 d5 2. exd5 Qxd5 3. Nc3 $146 Qe5+ 4. Be2 *"),
        ("1.e4 (voilà) e5 *", "1. e4 { (voilà) } 1... e5 *"),
        ("1.f3 e5→ 2.g4⁇ Qh4#0-1", "1. f3 e5 $40 2. g4 $4 Qh4# 0-1"),
        ("1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4. O - O =-=", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2"),
        ("The open lines, part 2.\n1. e4 e5", "{ The open lines, part 2. } 1. e4 e5 *"),
        ("The e4 lines, part 2.\n1. e4 e5", "1. e4 e5 *"),
        (
            "[Event “A b”]\n[Round 3]\n[Site \"x\"\n[White \"A\nB\"]];\n[Black \"C]\n\ne4\0\0",
            "[Event \"A b\"] [Round \"3\"] [Site \"x\"] [White \"A B\"] [Black \"C\"] 1. e4 *",
        ),
        (
            "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 0\"] 0. Ra7 Kd8 *",
            "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 0\"] 1. Ra7 Kd8 *",
        ),
    ] {
        let (game, mut faults) = salvaged(given);
        faults.retain(|fault| !fault.contains("']' closes nothing"));
        assert_eq!((game.as_str(), faults), (read, Vec::new()), "{given}");
    }
}

#[test]
fn a_chapter_on_an_empty_board_gets_only_a_warning() {
    let study =
        "[Event \"1\"]\n[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\n\n{ Welcome } *\n\n[Event \"2\"]\n\n1. e4 *";
    let Reading { game, warnings, error } = Reader::new(study.as_bytes()).next_reading().unwrap();
    assert!(game.is_none() && error.is_none());
    assert_eq!(warnings[0].to_string(), "game 1, line 2: the board is empty, so this chapter is left out");
    assert_eq!(summary(study), ["[Event \"2\"] 1. e4 *"]);
}

#[test]
fn a_last_word_that_equals_the_result_tag_is_the_result() {
    let moves = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (result, end, read) in [
        ("0-0", "0-0", "*"),
        ("0-0", "0 - 0 {both left}", "{ both left } *"),
        ("0-0", "4. 0-0 0-0", "4. O-O *"),
        ("0-0", "4. 0-0 0-0 *", "4. O-O O-O *"),
        ("1-0", "4. 0-0", "4. O-O 1-0"),
        ("1/2-0", "1/2-0", "*"),
        ("0-1/2", "0-1/2", "*"),
        ("+/-", "+/-", "*"),
        ("-:+", "-:+", "*"),
    ] {
        let tag = format!("[Result \"{result}\"]");
        let games = summary(format!("{tag} {moves} {end}\n\n{tag}\n\n{result}\n"));
        let ended = if result == "1-0" { result } else { "*" };
        assert_eq!(games, [format!("{tag} {moves} {read}"), format!("{tag} {ended}")]);
    }
}

#[test]
fn text_between_games_is_not_a_game() {
    for heading in [
        "Spring Open\n-----------",
        "1. Round",
        "Group B2: 12 games",
        "*****",
        "=====",
        "[Part two]",
        "(time)",
        "Game1",
        "17 *",
        "B22 Sicilian, 2.c3",
    ] {
        let games =
            read(format!("{heading}\n\n[A \"1\"] 1.e4 1-0\n\n{heading}\n\n[A \"2\"] 1.d4 0-1\n{heading}"));
        assert_eq!(
            games.into_iter().map(|game| game.map(|game| game.number)).collect::<Vec<_>>(),
            [Ok(1), Ok(2)],
            "{heading}"
        );
    }
}

#[test]
fn what_cannot_be_played_is_kept_as_a_comment() {
    for (given, kept, fault) in [
        (
            "1.e4 e5 2.Nf3 (2. Bc4 {x} Bb5 (2...a6)) Nc6",
            "1. e4 e5 2. Nf3 { (2. Bc4 (x) Bb5 (2...a6)) } 2... Nc6 *",
            "warning: 'Bb5' is not a legal move for Black, so its variation is kept as a comment",
        ),
        (
            "1.e4 (1.d4 d5 (1...Ke7) 2.c4) e5",
            "1. e4 ( 1. d4 d5 { (1...Ke7) } 2. c4 ) 1... e5 *",
            "warning: 'Ke7'",
        ),
        ("1.e4 (1...e5 2.Nf3) 1-0", "1. e4 { (1...e5 2.Nf3) } 1-0", "warning: 'e5'"),
        ("(1.d4) 1.e4", "{ (1.d4) } 1. e4 *", "warning: a variation comes before any move"),
        ("1.e4 ) e5", "1. e4 e5 *", "warning: ')' closes nothing"),
        (
            "1.e4 e5 The open game, again 2.Nf3",
            "1. e4 e5 { The open game, again } 2. Nf3 *",
            "warning: 'The' is not a move",
        ),
        (
            "1.e4 e5 2.Ke4 (2.d4) Nf6 1-0",
            "1. e4 e5 { 2.Ke4 (2.d4) Nf6 } 1-0",
            "error: 'Ke4' is not a legal move",
        ),
        ("1.e4 e5 2. Nf Nc", "1. e4 e5 { Nf Nc } *", "error: 'Nf' is not a move"),
        ("1.e4 e5 2. N f3", "1. e4 e5 { N f3 } *", "error: 'N' is not a move"),
        ("1.e4 e5 2.D f3", "1. e4 e5 { 2.D f3 } *", "error: '2.D' is not a move"),
        ("1.e4 e5 (1...c5 2.Nf3 (2.c3", "1. e4 e5 { (1...c5 2.Nf3 (2.c3 } *", "error: the variation"),
        ("1.e4 e5 {open", "1. e4 e5 { (open } *", "error: the comment"),
    ] {
        let (game, faults) = salvaged(given);
        assert!(
            game == kept && matches!(&faults[..], [only] if only.starts_with(fault)),
            "{given}: {game} {faults:?}"
        );
    }
    let (game, faults) = salvaged("1.e4 e5 2.Nf3 Nc 3.Nc6");
    assert_eq!(game, "1. e4 e5 2. Nf3 { Nc } { 3.Nc6 } *");
    assert_eq!(faults[1], "error: move 3 does not follow from the moves before it");
}

#[test]
fn stray_marks_among_the_notes_never_cost_a_move() {
    let marks = [
        "}",
        "$",
        "$999",
        "$3.",
        "...",
        "?!?",
        "<>",
        "\"",
        "&",
        "(see below)",
        "{a {b} c}",
        "(1. Ke9)",
        "[#]",
        "⊕",
        "\u{1b}",
    ];
    let mut random = fastrand::Rng::with_seed(9);
    for game in random_games(9).take(300) {
        let mut text =
            format!("[FEN \"{}\"][Variant \"Chess960\"]\n\n", fen::write(&game.start, game.dialect));
        let played = |game: &Record| game.main_line.plies.iter().map(|ply| ply.played).collect::<Vec<_>>();
        for (position, mv) in game.positions().zip(played(&game)) {
            let mv = mv.map_or("--".to_owned(), |mv| crate::chess::notation::san::write(&position, mv));
            text += &format!("{mv} {} ", random.choice(marks).unwrap());
        }
        assert_eq!(
            read(&text).into_iter().map(|read| read.map(|read| played(&read))).collect::<Vec<_>>(),
            [Ok(played(&game))],
            "{text}"
        );
    }
}

#[test]
fn limits_are_exact() {
    let nested = |depth| format!("1.e4 {}{}", "(e4 ".repeat(depth), ")".repeat(depth));
    let long = |plies| "-- ".repeat(plies);
    let tagged = |tags| format!("[A \"\"]{}", "[B \"\"]".repeat(tags - 1));
    let large = |bytes| format!("e4 {{{}}}", "x".repeat(bytes - 5));
    let makers: [(&dyn Fn(usize) -> String, _); 4] =
        [(&nested, MAX_NESTING), (&long, MAX_LINE_PLIES), (&tagged, MAX_TAGS), (&large, MAX_GAME_BYTES)];
    for (make, limit) in makers {
        let at_limit = read(make(limit)).remove(0).unwrap();
        assert!(!written(&at_limit).is_empty());
        let games = summary(make(limit + 1) + "\n[A \"next\"] *");
        assert!(games[0].contains("the limit of"), "{limit}");
        assert_eq!(games[1..], ["[A \"next\"] *"]);
    }
}

#[test]
fn endless_input_is_refused_without_reading_to_its_end() {
    for (start, filler) in [("1.e4 {", b'x'), ("1.e4 ;", b'x'), ("[A \"", b'x'), ("1.e4 ", b'('), ("", b'x')]
    {
        let endless = BufReader::new(start.as_bytes().chain(io::repeat(filler)));
        assert!(Reader::new(endless).next().unwrap().is_err());
    }
}

#[test]
fn a_failed_read_is_not_taken_for_the_end_of_a_game() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("gone"))
        }
    }
    let games: Vec<_> = final_positions(BufReader::new(b"1.e4 *\n\n1.d4 d5".chain(Broken)))
        .map(|position| position.map_err(|error| error.to_string()))
        .collect();
    let after_e4 = *game(&fen::write(&Position::start(), Dialect::Standard), "e2e4").position();
    assert_eq!(games, [Ok(after_e4), Err("game 2, line 3: cannot read on: gone".to_owned())]);
}

fn random_line(mut position: Position, depth: u32, random: &mut fastrand::Rng) -> Line {
    let comments = ["a", "[%clk 0:00:01] (b", "c } d", "e {\n\n% f", "1-0 ; \"é\""];
    let comment = |random: &mut fastrand::Rng| {
        random.choice(comments).filter(|_| random.u8(..4) == 0).map(|text| Note::Comment(text.into()))
    };
    let mut line = Line { preface: comment(random).into_iter().collect(), plies: Vec::new() };
    for _ in 0..random.usize(1..12) {
        let Some(mv) = random.choice(position.generate_moves()) else { break };
        let played = Some(mv).filter(|_| position.in_check() || random.u8(..20) > 0);
        let mut ply = Ply { played, glyphs: vec![random.u8(..); random.usize(..5) / 3], notes: Vec::new() };
        ply.notes.extend(comment(random));
        if depth > 0 && random.u8(..5) == 0 {
            ply.notes.push(Note::Variation(random_line(position, depth - 1, random)));
        }
        position = ply.play(&position);
        line.plies.push(ply);
    }
    line
}

fn random_games(seed: u64) -> impl Iterator<Item = Record> {
    let mut random = fastrand::Rng::with_seed(seed);
    random_positions(seed).step_by(7).map(move |start| {
        let dialect = Dialect::Chess960;
        let tags = vec![Tag::new("FEN", &fen::write(&start, dialect)), Tag::new("Variant", "Chess960")];
        Record {
            number: 1,
            tags,
            start,
            dialect,
            main_line: random_line(start, 3, &mut random),
            result: "0-1",
        }
    })
}

#[test]
fn random_games_read_back_the_same_however_the_input_is_cut() {
    for game in random_games(6).take(500) {
        let text = written(&game);
        let read: Vec<_> = Reader::new(BufReader::with_capacity(3, &text[..])).map(Result::unwrap).collect();
        assert_eq!(read, [game]);
    }
}

#[test]
fn whatever_survives_damage_is_written_in_a_form_that_is_stable() {
    let mut random = fastrand::Rng::with_seed(7);
    for game in random_games(7).take(3000) {
        let mut text = written(&game);
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            text[at] = *random.choice(b"{}()[]\";$%\\\n\r .1-*!\x1b\xa0\xc2").unwrap();
        }
        let mut reader = Reader::new(&text[..]);
        for survivor in std::iter::from_fn(|| reader.next_reading()).filter_map(|reading| reading.game) {
            let once = written(&survivor);
            let again: Vec<u8> = read(&once).into_iter().flat_map(|game| written(&game.unwrap())).collect();
            assert_eq!(again.escape_ascii().to_string(), once.escape_ascii().to_string());
        }
    }
}

#[test]
fn chess960_needs_its_start() {
    for tags in ["[Variant \"Chess960\"]", "[FEN \"?\"][SetUp \"1\"][Variant \"fischerandom\"]"] {
        let error = "game 1, line 1: the game is Chess960, but has no FEN tag to give its starting position";
        for moves in ["1. d4 d5", "1. Ng3", ""] {
            assert_eq!(summary(format!("{tags}\n{moves} *\n\n1. c4 *")), [error, "1. c4 *"]);
        }
    }
}

#[test]
fn a_fen_tag_that_was_copied_from_elsewhere_is_read_and_mended() {
    for fields in ["w - - 0 1;", "w - - ; ", "w\u{a0}– – 0 1"] {
        let found = summary(format!("[FEN \"4k3/8/8/8/8/8/8/R3K3 {fields}\"] Ra7"));
        assert_eq!(found, ["[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Ra7 *"]);
    }
}

#[test]
fn errors_have_kinds() {
    for (text, kind) in [
        ("1. e5", ErrorKind::Move),
        ("[Rules \"Dice Chess\"] 1. e4", ErrorKind::Start),
        ("1. e4 (", ErrorKind::Syntax),
        ("", ErrorKind::Syntax),
    ] {
        assert_eq!(text.parse::<Record>().unwrap_err().kind(), kind, "{text}");
    }
}

#[test]
fn whatever_a_caller_sets_is_written_so_that_it_reads_back() {
    let start = crate::chess::Game::new(Position::start());
    let mut record = Record::from(&start);
    record.set_tag("White", "a \"b\"\\\n] 1. e4");
    for (name, value) in [("FEN", "x"), ("variant", "Atomic"), ("a b]", "c"), ("", "d"), ("Result", "won")] {
        assert!(!record.set_tag(name, value), "{name}");
    }
    assert!(record.set_tag("result", "0-1"));
    let (e4, mut line) = (Position::start().generate_moves()[0], Line::default());
    line.push(Ply::new(Some(e4))).add_comment("a } b\n1-0 {");
    record.set_main_line(line.clone()).unwrap();
    let read: Record = record.to_string().parse().unwrap();
    assert_eq!((read.tag("White").unwrap().as_str(), read.result()), ("a \"b\"\\ ] 1. e4", "0-1"));
    assert_eq!(read, record);

    line.push(Ply::new(Some(e4)));
    assert_eq!(record.set_main_line(line), Err(BadLine));
}
