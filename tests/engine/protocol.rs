//! Lines, errors, positions and options.

use std::process::{Command, Stdio};

use crate::support::*;

fn fen_after(lines: &str) -> String {
    let output = pipe(format!("{lines}\nd"));
    assert_eq!(errors(&output), [""; 0]);
    starting_with(&output, "Fen: ")[0]["Fen: ".len()..].to_owned()
}

#[test]
fn uci_lists_the_options_that_clients_need() {
    let output = pipe("uci\nquit");
    assert_eq!(output[0], concat!("id name tessera ", env!("CARGO_PKG_VERSION")));
    assert_eq!(output.last().unwrap(), "uciok");
    for option in [
        "Hash type spin default 16 min 1 max 1048576",
        "Threads type spin default 1 min 1 max 1024",
        "Move Overhead type spin default 10 min 0 max 5000",
        "MultiPV type spin default 1 min 1 max 256",
        "UCI_Elo type spin default 1500 min 600 max 2800",
        "Human Pace type check default false",
        "UCI_ShowWDL type check default false",
        "Syzygy50MoveRule type check default true",
        "SyzygyPath type string default <empty>",
        "UCI_AnalyseMode type check default false",
        "SyzygyProbeDepth type spin default 1 min 1 max 100",
        "Seed type spin default 0 min 0 max 2147483647",
        "Clear Hash type button",
    ] {
        assert!(output.contains(&format!("option name {option}")), "{option}");
    }
    assert_eq!(output.iter().any(|line| line.contains("futility")), cfg!(feature = "tune"));
}

#[test]
fn untidy_lines_read_like_clean_ones() {
    assert_eq!(
        pipe(
            "\u{feff}isready\r\n\r\n \t \r\n\tposition  startpos\tmoves e2e4 \r\ndebug on\nregister later\nd"
        ),
        pipe("isready\nposition startpos moves e2e4\nd")
    );
}

#[test]
fn each_bad_line_gets_one_error_that_names_the_cause() {
    let mut engine = Engine::tessera();
    for (line, cause) in [
        ("xboard", "unknown command 'xboard'"),
        ("joho isready", "unknown command 'joho'"),
        ("\u{1b}[2J\u{e9}", r"'\u{1b}[2J\u{e9}'"),
        ("setoption", "setoption takes"),
        ("setoption name Nonsense value 1", "unknown option 'Nonsense'"),
        ("setoption name hash value big", "Hash takes a whole number"),
        ("setoption name MultiPV value 99999999999999999999999", "becomes 256"),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name EvalFile value caf\u{fffd}.nnue", "not sent as UTF-8"),
        ("setoption name SyzygyPath value /no/such/folder", "/no/such/folder"),
        ("go perft x", "perft takes a depth"),
        ("genfens many", "whole number"),
        ("position", "startpos or fen"),
        ("position startpos e2e4", "only moves"),
        ("position startpos moves e2e4 e7e5 e4e5", "move 3, 'e4e5'"),
        ("position startpos moves e4", "write e2e4"),
        ("position startpos moves e2e4 Nf6", "move 2, 'Nf6', is not in UCI notation: write g8f6"),
        ("position startpos moves E2-E4", "write e2e4"),
        ("position fen 8/8/8/8/8/8/8/8 w", "exactly one king"),
    ] {
        let output = engine.tell(line);
        assert_one_error(&output, cause);
        assert_eq!(output.len(), 1);
    }
}

#[test]
fn a_refused_position_leaves_none_until_the_next_good_one() {
    let output = pipe(
        "position startpos moves e2e5\nucinewgame\nd\neval\ngo perft 1\ngo depth 1\nposition startpos\ngo depth 1",
    );
    assert_eq!(errors(&output).len(), 5);
    assert_eq!(output[5], "bestmove 0000");
    assert_ne!(output.last().unwrap(), "bestmove 0000");
}

#[test]
fn an_overlong_line_is_dropped_whole_and_counts_as_refused() {
    let padding = " ".repeat(1 << 20);
    let output =
        pipe(format!("uci{padding}isready\ngo depth 1{padding}\nposition startpos{padding}\ngo depth 1"));
    let error = "info string error: the line is longer than 1 MiB";
    assert_eq!(output[..4], [error, error, "bestmove 0000", error]);
    assert_eq!(output[5..], ["bestmove 0000"]);
}

#[test]
fn a_game_may_be_as_long_as_the_line_allows() {
    let mut engine = Engine::tessera();
    let search = engine
        .search(&format!("position startpos moves {}\ngo depth 4", "g1f3 g8f6 f3g1 f6g8 ".repeat(20_000)));
    assert_ne!(search.best_move(), "0000");
}

#[test]
fn castling_is_read_in_both_spellings_and_written_in_the_chosen_one() {
    let (start, chess960) =
        ("position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "setoption name UCI_Chess960 value true");
    assert_eq!(fen_after(&format!("{start} moves e1g1 e8a8")), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    assert_eq!(fen_after(&format!("{start}\n{chess960}")), "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1");
    let mut engine = Engine::tessera();
    assert_eq!(engine.search(&format!("{start}\ngo depth 1 searchmoves e1h1")).best_move(), "e1g1");
    assert_eq!(engine.search(&format!("{chess960}\ngo depth 1 searchmoves e1g1")).best_move(), "e1h1");
}

#[test]
fn a_promotion_letter_may_be_a_capital() {
    assert_eq!(fen_after("position fen 7k/P7/8/8/8/8/8/K7 w moves a7a8N"), "N6k/8/8/8/8/8/8/K7 b - - 0 1");
}

#[test]
fn eval_is_for_the_mover() {
    let output =
        pipe("position fen 4k3/pp6/8/8/8/8/PP6/Q3K3 w\neval\nposition fen 4k3/pp6/8/8/8/8/PP6/Q3K3 b\neval");
    let scores: Vec<i32> = output.iter().map(|line| field(line, "Evaluation:").parse().unwrap()).collect();
    assert!(scores[0] > 300 && scores[1] < -300, "{scores:?}");
}

#[test]
fn eval_names_the_end_of_a_game() {
    let output =
        pipe("position startpos moves f2f3 e7e5 g2g4 d8h4\neval\nposition fen 7k/5Q2/6K1/8/8/8/8/8 b\neval");
    assert_eq!(output, ["Evaluation: checkmate", "Evaluation: 0 cp (stalemate)"]);
}

#[test]
fn help_lists_the_commands() {
    let output = pipe("help");
    assert_eq!(errors(&output), [""; 0]);
    for word in ["uci", "setoption", "position", "go", "stop", "d", "eval", "bench", "quit"] {
        assert!(output.iter().any(|line| field(line, "string").trim_end_matches(':') == word), "{word}");
    }
}

#[test]
fn a_bad_word_does_not_cost_an_infinite_search() {
    let mut engine = Engine::tessera();
    engine.send("go infinite foo searchmoves d2d4 e4");
    let start = engine.read_until("info depth 2");
    assert!(matches!(errors(&start)[..], [word, mv] if word.contains("'foo'") && mv.ends_with("write e2e4")));
    assert_eq!(engine.search("stop").best_move(), "d2d4");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Command::new(TESSERA).arg("genfens 3 seed 1 book None").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: cannot write the output: "));
}

#[test]
fn arguments_are_commands_that_each_run_to_their_end() {
    let output = with_arguments(&[
        "position startpos",
        "moves",
        "e2e4",
        "go",
        "depth",
        "6",
        "go infinite",
        "quit",
        "d",
    ]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert!(text.contains("info depth 6 ") && text.matches("bestmove").count() == 2 && !text.contains("Fen"));
    assert_eq!(with_arguments(&["nonsense"]).status.code(), Some(1));
    assert!(with_arguments(&["--help"]).status.success());
}

#[test]
fn a_closed_stdout_ends_the_engine_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Command::new(TESSERA).arg("go depth 200").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_start_leave_the_old_ones_playing() {
    let mut engine =
        Engine::spawn(Command::new("sh").args(["-c", "ulimit -v 2097152 && exec \"$0\"", TESSERA]));
    assert_one_error(&engine.tell("setoption name Threads value 1024"), "cannot start 1024 threads");
    assert_one_error(&engine.tell("setoption name Hash value 4096"), "not enough memory");
    assert_eq!(engine.search("go depth 5").number("depth"), 5);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_would_be_granted_but_does_not_fit_is_refused() {
    let report = std::fs::read_to_string("/proc/meminfo").unwrap();
    let mib = |name| {
        report.split_once(name).unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap() >> 10
    };
    let whole_machine = mib("MemTotal:") + mib("SwapTotal:");
    assert_one_error(
        &Engine::tessera().tell(&format!("setoption name Hash value {whole_machine}")),
        "not enough memory",
    );
}
