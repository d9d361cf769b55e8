//! The order of commands, end to end. The schedule's own tests cover each rule.

use crate::support::*;

/// The depth that each search of a piped script reached.
fn depths(script: &str) -> Vec<u32> {
    let output = pipe(script);
    let answered = output.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
    answered.map(|pair| field(&pair[0], "depth").parse().unwrap()).collect()
}

#[test]
fn piped_searches_each_run_in_full() {
    assert_eq!(depths("go depth 9\nposition startpos moves e2e4\ngo depth 8"), [9, 8]);
}

#[test]
fn stop_ends_earlier_searches_only() {
    assert!(matches!(depths("go depth 99\ngo depth 99\nstop\ngo depth 8")[..], [..99, 1, 8]));
}

#[test]
fn a_later_go_or_the_end_of_input_ends_an_unbounded_search() {
    assert!(matches!(depths("go infinite\ngo depth 8\ngo ponder movetime 5\ngo")[..], [_, 8, _, _]));
}

#[test]
fn quit_answers_one_search_but_lets_perft_finish() {
    assert_eq!(depths("go depth 99\ngo depth 99\nquit").len(), 1);
    assert_eq!(pipe("go perft 4\nquit").last().unwrap(), "Nodes searched: 197281");
}

#[test]
fn a_stopped_batch_job_gives_an_error_and_no_total() {
    for job in ["go perft 12", "bench 99", "genfens 999999999 seed 1 book None"] {
        let output = pipe(format!("{job}\nstop"));
        assert_one_error(&output, "stopped");
        assert!(output.iter().all(|line| line.starts_with("info string")));
    }
}

#[test]
fn an_unbounded_search_holds_back_even_an_answer_that_is_ready() {
    for (position, go, release) in [
        ("startpos", "ponder depth 1", "ponderhit"),
        ("startpos", "infinite depth 1", "stop"),
        ("fen 7k/5Q2/6K1/8/8/8/8/8 b", "infinite", "stop"),
        ("nonsense", "ponder movetime 1", "ponderhit"),
    ] {
        let mut engine = Engine::tessera();
        engine.send(format!("position {position}\ngo {go}"));
        engine.read_until("info");
        std::thread::sleep(std::time::Duration::from_millis(50));
        assert_eq!(starting_with(&engine.tell(""), "bestmove"), [""; 0], "{position} {go}");
        engine.search(release);
    }
}

#[test]
fn the_clock_of_a_ponder_search_starts_at_ponderhit() {
    let mut engine = Engine::tessera();
    engine.send("go ponder movetime 1");
    engine.read_until("info depth 11");
    assert!(engine.search("ponderhit").number("depth") >= 11);
}

#[test]
fn a_forced_move_is_played_at_ponderhit_however_much_time_is_left() {
    let mut engine = Engine::tessera();
    engine.send("position startpos moves e2e4 f7f5 d1h5\ngo ponder wtime 99999999 btime 99999999");
    // A timed search may leave deeper iterations unreported.
    engine.read_until("info depth 12 seldepth");
    assert_eq!(engine.search("ponderhit").best_move(), "g7g6");
}

#[test]
fn options_wait_for_the_search_to_end() {
    let mut engine = Engine::tessera();
    engine.send("go infinite\nsetoption name MultiPV value 2\nsetoption name Hash value 1\nsetoption name Threads value 2");
    assert!(engine.read_until("info depth 8").iter().all(|line| field(line, "multipv") == "1"));
    engine.search("stop");
    assert!(engine.search("go depth 3").0.iter().any(|line| line.contains("multipv 2")));
}

#[test]
fn a_search_that_waits_for_stop_repeats_its_last_lines() {
    for go in ["go infinite", "go ponder movetime 5"] {
        let mut engine = Engine::tessera();
        engine.send(format!("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w\n{go} depth 2 searchmoves e1e2"));
        let [last, repeated] = [(); 2].map(|()| engine.read_until("info depth 2 ").pop().unwrap());
        assert_eq!(last, repeated);
        assert_eq!(engine.search("stop").0.len(), 1);
    }
}
