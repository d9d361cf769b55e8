//! Dice Chess through the real binaries and the library.

mod support;

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};

use tessera::dice::{Dice, PlayError, Player, Position, Progress};
use tessera::{Color, Level, Limits};

const KING_HUNT: &str = "position fen 8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN";

/// The lines printed for a script that starts by choosing Dice Chess.
fn answers(commands: &[&str]) -> Vec<String> {
    let mut engine = Command::new(env!("CARGO_BIN_EXE_tessera"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let script = format!("setoption name UCI_Variant value dicechess\n{}\n", commands.join("\n"));
    engine.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

fn last(commands: &[&str]) -> String {
    answers(commands).pop().unwrap()
}

#[test]
fn the_variant_is_advertised_and_changing_it_resets_the_position() {
    let option = "option name UCI_Variant type combo default chess var chess var dicechess";
    assert!(answers(&["uci"]).iter().any(|line| line == option));
    assert!(last(&[KING_HUNT, "setoption name UCI_Variant value DiceChess", "d"]).ends_with("PPN"));
    assert!(last(&[KING_HUNT, "setoption name UCI_Variant value atomic", "d"]).ends_with("PPN"));
    let chess = "setoption name UCI_Variant value chess";
    assert_eq!(
        last(&[KING_HUNT, chess, "d"]),
        "Fen: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    );
    assert_eq!(last(&[chess, "turns"]), "info string error: turns needs UCI_Variant dicechess");
    assert_eq!(last(&[chess, "position fen k7/8/1K6/8/8/8/8/7R w", "go depth 3"]), "bestmove h1h8");
}

#[test]
fn a_move_list_holds_rolls_and_turns() {
    assert_eq!(
        last(&["position startpos moves PNB e2e4,g1f3,f1c4 rqk", "d"]),
        "Fen: rnbqkbnr/pppppppp/8/8/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq e3 2 1 rqk"
    );
}

#[test]
fn turns_are_listed_and_counted() {
    let listed = answers(&["position startpos moves PNB", "turns"]);
    assert_eq!((listed.len(), &*listed[340]), (341, "Turns: 340 Distinct: 124"));
    assert_eq!(answers(&["position startpos moves QQK", "turns"]), ["0000", "Turns: 1 Distinct: 1"]);
    assert_eq!(answers(&["turns"]), ["Turns: 0 Distinct: 0"]);
}

#[test]
fn every_kind_of_limit_ends_in_a_legal_turn_after_a_scored_line() {
    let position = "position startpos moves PNB e2e4,g1f3,f1c4 pnq";
    let legal = answers(&[position, "turns"]);
    for go in [
        "go movetime 10",
        "go nodes 1",
        "go depth 2",
        "go mate 1",
        "go btime 300 binc 10",
        "go wtime 100",
        "go infinite\nstop",
        "go ponder movetime 10\nponderhit",
        "setoption name Hash value 2\nucinewgame\ngo nodes 3000",
    ] {
        let lines = answers(&[position, go]);
        let [.., scored, best] = &lines[..] else { panic!("{go}: {lines:?}") };
        let turn = best.strip_prefix("bestmove ").unwrap();
        assert!(legal.iter().any(|listed| listed == turn), "{go}: {turn}");
        assert!(scored.contains(" score cp ") && scored.ends_with(&format!(" pv {turn}")), "{go}: {scored}");
    }
}

#[test]
fn a_king_capture_is_a_mate_and_a_forced_pass_is_no_error() {
    let capture = answers(&["setoption name UCI_ShowWDL value true", KING_HUNT, "go movetime 1000"]);
    assert!(capture[0].contains("score mate 1 wdl 1000 0 0"), "{capture:?}");
    assert_eq!(capture[1], "bestmove b3c5");
    let pass = answers(&["position startpos moves QQK", "go depth 1"]);
    assert!(pass[0].starts_with("info depth 1 ") && pass[1] == "bestmove 0000", "{pass:?}");
}

#[test]
fn multipv_gives_distinct_turns_best_first() {
    for (position, lines) in
        [("position startpos moves N", 3), (KING_HUNT, 3), ("position startpos moves QQK", 1)]
    {
        let printed = answers(&["setoption name MultiPV value 3", position, "go depth 2"]);
        let (best, last) = printed[printed.len() - lines - 1..].split_last().unwrap();
        let turns: Vec<&str> = last.iter().map(|line| line.rsplit(' ').next().unwrap()).collect();
        assert!(
            last.iter().zip(1..).all(|(line, number)| line.contains(&format!(" multipv {number} "))),
            "{last:?}"
        );
        assert_eq!(
            (turns.iter().collect::<HashSet<_>>().len(), &best["bestmove ".len()..]),
            (lines, turns[0])
        );
    }
}

#[test]
fn a_weak_level_varies_with_its_seed_but_takes_the_king_and_analyses_fully() {
    let weak = "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 600";
    let turn = |seed| {
        last(&[
            weak,
            &format!("setoption name Seed value {seed}"),
            "position startpos moves PNB",
            "go movetime 1000",
        ])
    };
    assert_eq!(turn(1), turn(1));
    assert!((1..=6).map(turn).collect::<HashSet<_>>().len() >= 3);
    assert_eq!(last(&[weak, KING_HUNT, "go movetime 1000"]), "bestmove b3c5");
    let analysis = answers(&[
        weak,
        "setoption name UCI_AnalyseMode value true",
        "position startpos moves N",
        "go depth 2",
    ]);
    assert!(analysis[analysis.len() - 2].starts_with("info depth 2 "), "{analysis:?}");
}

#[test]
fn a_long_search_shows_that_it_is_alive() {
    let mut engine = support::Engine::tessera();
    engine.send("setoption name UCI_Variant value dicechess\nposition startpos moves PNB\ngo infinite");
    engine.read_until("info nodes ");
    assert_ne!(engine.search("stop").best_move(), "0000");
}

#[test]
fn the_evaluation_is_for_the_side_to_move() {
    let centipawns = |side| -> i32 {
        let line = last(&[&format!("position fen 4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR {side} - -"), "eval"]);
        line.split(' ').nth(1).unwrap().parse().unwrap()
    };
    assert!(centipawns("w") > 0 && centipawns("b") < 0);
}

#[test]
fn bad_input_gets_one_error_and_never_a_move() {
    for (position, cause) in [
        ("position fen 8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPNN", "dice must be 1 to 3 letters"),
        (&format!("{KING_HUNT} moves c2c4,b3d4"), "move 1, 'c2c4,b3d4', is illegal: the turn spends 2"),
        ("position startpos moves e2e4", "no dice"),
    ] {
        let lines = answers(&[KING_HUNT, position, "go depth 1"]);
        let [refusal, no_position, best] = &lines[..] else { panic!("{lines:?}") };
        assert!(refusal.starts_with("info string error: ") && refusal.contains(cause), "{refusal}");
        assert!(no_position.contains("error: there is no position") && best == "bestmove 0000");
    }
    for (position, go, cause) in [
        ("position startpos", "go depth 1", "no dice have been rolled"),
        (&format!("{KING_HUNT} moves b3c5"), "go depth 1", "the game is over: Black's king has been taken"),
        (KING_HUNT, "go searchmoves b3c5 depth 1", "searchmoves is for chess only"),
    ] {
        assert_eq!(answers(&[position, go]), [&format!("info string error: {cause}"), "bestmove 0000"]);
    }
    assert_eq!(answers(&["setoption name Save Hash"]), ["info string error: hash files are for chess only"]);
}

#[test]
fn the_example_dialogue_runs_without_an_error() {
    let lines = answers(&[include_str!("../uci-scripts/dice-chess.uci")]);
    assert!(lines.iter().all(|line| !line.contains("error")), "{lines:?}");
    assert_eq!(lines.last().unwrap(), "bestmove h7h8b,h8g7");
}

#[test]
#[ignore = "needs Python"]
fn the_documented_client_plays_a_whole_game() {
    let client = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/dice_client.py");
    let python = if cfg!(windows) { "python" } else { "python3" };
    let output = Command::new(python).args([client, env!("CARGO_BIN_EXE_tessera"), "1"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    let mut lines = printed.lines();
    let result = lines.next_back().unwrap();
    let end = lines.fold(Position::start(), |position, line| {
        let [_, dice, turn] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let rolled = position.roll(dice.parse().unwrap()).unwrap();
        rolled.play(rolled.parse_turn(turn).unwrap()).unwrap()
    });
    assert_eq!(
        end.ending().unwrap().winner(),
        Some(if result == "1-0" { Color::White } else { Color::Black })
    );
}

#[test]
fn a_library_search_is_stopped_by_its_callback_and_a_level_repeats_its_turn() {
    let (rolled, mut player) = (Position::start().roll(Dice::seeded(3, 0)).unwrap(), Player::new());
    let stopped = player.search_with(&rolled, &Limits::default(), |progress| match progress {
        Progress::Tick => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    assert!(rolled.play(stopped.unwrap().turn()).is_ok());

    let rolled = Position::start().roll("PNB".parse().unwrap()).unwrap();
    let turn = |seed| player.play(&rolled, Level::MIN, seed).unwrap();
    assert_eq!(turn(0), turn(0));
    assert!((0..6).map(turn).collect::<HashSet<_>>().len() >= 3);
    assert_eq!(player.play(&Position::start(), Level::MAX, 1), Err(PlayError::NoDice));
}

#[test]
fn winning_chances_are_for_the_side_to_move_and_exact_after_the_game() {
    let chance = |dfen| Player::new().winning_chance(&Position::from_dfen(dfen).unwrap());
    assert!(chance("4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w - -") > 0.8);
    assert!(chance("4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR b - -") < 0.2);
    let finished = ["8/8/8/8/8/8/8/K7 b - -", "8/8/8/8/8/8/8/K7 w - -", "k7/8/8/8/8/8/8/KQ6 w - - 100 80"];
    assert_eq!(finished.map(chance), [0.0, 1.0, 0.5]);
}

#[cfg(feature = "trainer")]
mod trainer {
    use std::path::Path;
    use std::process::Command;

    /// All that `trainer dice` printed, as an error if it failed.
    fn run(folder: &Path, arguments: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
        let words = arguments.split(' ').map(|word| word.replace("TESSERA", env!("CARGO_BIN_EXE_tessera")));
        let output = command.current_dir(folder).arg("dice").args(words).output().unwrap();
        let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        if output.status.success() { Ok(text) } else { Err(text) }
    }

    #[test]
    fn a_paused_fit_ends_as_a_whole_one_does_and_its_network_plays() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, read) = (folder.path(), |name| std::fs::read(folder.path().join(name)).unwrap());
        let fit = |files: &str| run(folder, &format!("fit --rounds 3 --games 12 {files}"));
        assert!(fit("-o whole").unwrap().contains("round 3 of 3: "));
        fit("-o parts --checkpoint saved --pause-after 1").unwrap();
        let paused = read("parts");
        assert!(fit("-o parts --checkpoint saved").unwrap().contains("resuming after round 1"));
        assert!(read("parts") == read("whole") && read("parts") != paused);

        assert!(fit("-o saved").unwrap_err().contains("not a Dice Chess network"));
        assert!(fit("-o new --checkpoint whole").unwrap_err().contains("not a Dice Chess checkpoint"));
        assert!(fit("-o parts --seed 2").unwrap().contains("is now in"));
        assert!(run(folder, "match depth=1,network=whole greedy --games 4").unwrap().contains("less luck"));
        assert!(run(folder, "match depth=1,network=saved greedy").unwrap_err().contains("cannot read saved"));
    }

    #[test]
    fn a_program_plays_as_this_build_does() {
        let result =
            run(Path::new("."), "match depth=1,program=TESSERA depth=1 --games 4 --calibration").unwrap();
        assert!(
            result.starts_with("+2 =0 -2, score 50.0% +- 0.0") && result.contains("\nshown "),
            "{result}"
        );
    }
}
