//! `tessera pack`, `unpack` and `show`, run as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const START_HEX: &str = "9ebaace97777777700000000000000000000000000000000111111113e5446e3";
const SHOGI_GAMES: &str = include_str!("fixtures/boards/games.sfen");

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tessera"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let mut child = spawn(&arguments.split(' ').collect::<Vec<_>>());
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // A refusal closes the pipe early.
        scope.spawn(move || pipe.write_all(input).ok());
        child.wait_with_output().unwrap()
    })
}

fn bytes(arguments: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let output = run(arguments, input);
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
    output.stdout
}

fn text(arguments: &str, input: impl AsRef<[u8]>) -> String {
    String::from_utf8(bytes(arguments, input)).unwrap()
}

/// What was written before the refusal, and the message.
fn refusal(arguments: &str, input: impl AsRef<[u8]>) -> (Vec<u8>, String) {
    let output = run(arguments, input);
    assert_eq!(output.status.code(), Some(1));
    (output.stdout, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_format_round_trips_raw_and_in_hexadecimal() {
    let epd = "4k3/8/8/8/8/8/8/RR2K3 w B - bm Ra8+; id \"x\";\nrk5r/8/8/8/8/8/8/RK5R b HAha - 3 9\n";
    for (format, size, input, expected) in [
        (
            "board",
            32,
            "KKKKKKKK/8/8/8/8/8/8/p7\n8/8/8/8/8/8/8/8 b - - 0 1",
            "KKKKKKKK/8/8/8/8/8/8/p7\n8/8/8/8/8/8/8/8\n",
        ),
        ("position", 32, epd, "4k3/8/8/8/8/8/8/RR2K3 w B -\nrk5r/8/8/8/8/8/8/RK5R b KQkq -\n"),
        ("shogi", 60, SHOGI_GAMES, SHOGI_GAMES),
    ] {
        let raw = bytes(&format!("pack {format}"), input);
        let lines: String = raw.chunks(size).map(|record| hex::encode(record) + "\n").collect();
        assert_eq!(text(&format!("pack {format} --hex"), input), lines);
        assert!(text(&format!("unpack {format}"), raw).lines().eq(expected.lines()));
        assert!(text(&format!("unpack {format} --hex"), lines).lines().eq(expected.lines()));
    }
}

#[test]
fn a_file_can_be_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my positions.epd");
    let run = || spawn(&["pack", "position", "--hex", path.to_str().unwrap()]).wait_with_output().unwrap();
    let missing = run();
    assert_eq!(missing.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("my positions.epd"));
    std::fs::write(&path, START).unwrap();
    assert_eq!(run().stdout, format!("{START_HEX}\n").as_bytes());
}

#[test]
fn untidy_files_give_the_same_result_as_clean_ones() {
    let (fens, hex) = (format!("{START}\n{START}\n"), format!("{START_HEX}\n{START_HEX}\n"));
    let untidy = |line: &str| format!("\u{feff}{line}  \r\n\r\n \t\r\n\t {}", line.replace(' ', "  \t"));
    assert_eq!(text("pack position --hex", untidy(START)), hex);
    assert_eq!(text("unpack position --hex", untidy(&START_HEX.to_uppercase())), fens);
    assert_eq!(text("unpack position --hex", hex.replace("00", " 00 ")), fens);

    let plain = text("pack position --hex", "4k3/8/8/8/8/8/8/R3K3 w - -");
    assert_eq!(text("pack position --hex", "4k3/8/8/8/8/8/8/R3K3\u{a0}w\u{202f}– —\u{a0}"), plain);
    assert_eq!(text("pack position --hex", b"4k3/8/8/8/8/8/8/R3K3\xa0w \x96 \x96"), plain);

    let utf16: Vec<u8> = untidy(START).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(text("pack position --hex", utf16), hex);
    let latin1 = [START.as_bytes(), b" c0 \"R\xe9ti\";\n"].concat();
    assert_eq!(text("pack position --hex", latin1.repeat(2)), hex);
    assert_eq!(text("pack position", ""), "");
}

#[test]
fn a_bad_line_is_named_and_the_records_before_it_are_written() {
    let sfen = SHOGI_GAMES.lines().next().unwrap();
    for (arguments, good, bad, cause) in [
        ("pack board", START, "8/8/8".to_owned(), "the FEN has 3 ranks, not 8"),
        ("pack board", START, "8/8/8/8/8/8/8/8 white".to_owned(), "the FEN has a bad side to move: 'white'"),
        ("pack position", START, "8/8/8/8/8/8/8/8 w".to_owned(), "illegal position: White must have exactly"),
        ("pack position", START, format!("{START} 0 1 {START}"), "a second FEN follows the first"),
        ("pack position", START, format!("{START} id x;\r{START}"), "it ends in a bare CR"),
        ("pack shogi", sfen, "9/9/9/9/9/9/9/9/9 b K 1".to_owned(), "a king is in hand"),
        (
            "unpack position --hex",
            START_HEX,
            START_HEX[1..].to_owned(),
            "it has 63 hexadecimal digits, not 64",
        ),
        ("unpack position --hex", START_HEX, format!("0x{START_HEX}"), "'x' is not a hexadecimal digit"),
        ("unpack board --hex", &"0".repeat(64), START_HEX.to_owned(), "a1 holds code 14"),
    ] {
        let (written, message) = refusal(arguments, format!("{good}\n\n{bad}\n{good}\n"));
        assert_eq!(written, bytes(arguments, good));
        assert!(message.starts_with(&format!("error: line 3: {cause}")), "{message}");
    }
}

#[test]
fn a_bad_or_cut_off_record_is_named_and_the_lines_before_it_are_written() {
    let good = hex::decode(START_HEX).unwrap();
    for (rest, cause) in [
        (&good[..31], "it is cut off after 31 of 32 bytes"),
        (&[0; 32], "illegal position: White must have exactly one king"),
    ] {
        let expected = (format!("{START}\n").into_bytes(), format!("error: record 2: {cause}\n"));
        assert_eq!(refusal("unpack position", [&good, rest].concat()), expected);
    }
    assert!(refusal("unpack position", START_HEX).1.contains("add --hex"));
}

#[test]
fn an_endless_line_is_refused() {
    let mut child = spawn(&["pack", "board"]);
    let mut pipe = child.stdin.take().unwrap();
    let blocks = (0..10_000).take_while(|_| pipe.write_all(&[b'8'; 4096]).is_ok()).count();
    drop(pipe);
    assert!(blocks < 10_000);
    assert_eq!(child.wait_with_output().unwrap().stderr, b"error: line 1: it is longer than 65536 bytes\n");
}

#[test]
fn each_answer_comes_at_once_and_a_closed_pipe_ends_the_command_quietly() {
    let mut child = spawn(&["pack", "position", "--hex"]);
    let (mut pipe, line) = (child.stdin.take().unwrap(), format!("{START}\n"));
    pipe.write_all(line.as_bytes()).unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), START_HEX);

    while pipe.write_all(line.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn raw_records_are_not_written_to_a_terminal() {
    // Opening this device makes a new pseudo-terminal.
    let terminal = || std::fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
    let run = |arguments: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_tessera")).args(arguments).stdout(terminal()).output().unwrap()
    };
    let refused = run(&["pack", "board"]);
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("not written to a terminal"));
    assert!(run(&["pack", "board", "--hex"]).status.success());
}

#[test]
fn show_draws_each_style() {
    let unicode = text("show", "");
    assert!(unicode.starts_with("8 ♜ ♞ ♝ ♛ ♚ ♝ ♞ ♜\n7 ♟ ♟ ♟ ♟ ♟ ♟ ♟ ♟\n6 . . . . . . . .\n"));
    assert!(unicode.ends_with("1 ♖ ♘ ♗ ♕ ♔ ♗ ♘ ♖\n  a b c d e f g h\n"));
    assert!(
        text("show --style ascii 1k5r/8/8/8/8/8/8/RK6 b Ah - 0 1", "").starts_with("8 . k . . . . . r\n7")
    );
    assert_eq!(
        text("show --style bordered q7/8/8/8/8/8/8/6NN", ""),
        format!("XXXXXXXXXX\nXq0000000X\n{}X000000NNX\nXXXXXXXXXX\n", "X00000000X\n".repeat(6))
    );
}

#[test]
fn show_refuses_a_bad_fen() {
    assert_eq!(refusal("show 8/8", ""), (Vec::new(), "error: the FEN has 2 ranks, not 8\n".to_owned()));
    assert!(refusal("show 8/8/8/8/8/8/8/8 w", "").1.contains("illegal position"));
}

#[test]
fn a_file_name_cannot_command_the_terminal() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_tessera"))
        .args(["pack", "board", "no\x1b[31m"])
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("no<U+001B>[31m") && !output.status.success(), "{message}");
}
