//! Limited strength and books, through the real binary.

mod support;

use std::collections::HashMap;

use support::{Engine, field, fixture, starting_with, with_arguments};

const MIDDLE_GAME: &str = "position fen r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w - - 0 8";

fn level(elo: u32, seed: u32) -> Engine {
    let mut engine = Engine::tessera();
    engine.send(format!("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}"));
    engine.send(format!("setoption name Seed value {seed}"));
    engine
}

/// The moves of a game from `start`, and whether it ended in checkmate.
fn play(players: &mut [(&mut Engine, &str)], start: &str, max_plies: usize) -> (Vec<String>, bool) {
    let mut moves: Vec<String> = Vec::new();
    while moves.len() <= max_plies {
        let (engine, limit) = &mut players[moves.len() % players.len()];
        let search = engine.search(&format!("position {start} moves {}\ngo {limit}", moves.join(" ")));
        if search.best_move() == "0000" {
            return (moves, search.0[0].contains("mate 0"));
        }
        assert_eq!(field(search.last(), "pv"), search.best_move());
        moves.push(search.best_move().to_owned());
    }
    (moves, false)
}

fn own_game(engine: &mut Engine, limit: &str) -> Vec<String> {
    engine.send("ucinewgame");
    play(&mut [(engine, limit)], "startpos", 30).0
}

#[test]
fn first_moves_vary_and_are_those_that_people_play() {
    for elo in [600, 1500, 2800] {
        let (mut engine, mut counts) = (level(elo, 0), HashMap::<String, u32>::new());
        for seed in 1..=40 {
            let search = engine.search(&format!("setoption name Seed value {seed}\ngo movetime 30"));
            *counts.entry(search.best_move().to_owned()).or_default() += 1;
        }
        let usual: u32 = ["e2e4", "d2d4", "c2c4", "g1f3"].iter().filter_map(|&mv| counts.get(mv)).sum();
        assert!(counts.len() >= 3 && usual >= 27, "{elo}: {counts:?}");
    }
}

#[test]
fn a_seed_repeats_a_game_and_without_one_games_differ() {
    let game = own_game(&mut level(1200, 7), "movetime 1000");
    let mut busy = level(1200, 7);
    busy.send("setoption name Threads value 2\nsetoption name Hash value 1");
    assert_eq!(own_game(&mut busy, "wtime 600000 btime 600000"), game);
    assert_eq!(own_game(&mut busy, "depth 20"), game);
    assert_ne!(own_game(&mut level(1200, 8), "movetime 1000"), game);
    let mut fresh = level(1200, 0);
    assert_ne!(own_game(&mut fresh, "movetime 1000"), own_game(&mut fresh, "movetime 1000"));
}

#[test]
fn a_short_time_cuts_the_search_at_the_same_node_every_time() {
    let [one, other] = [(); 2].map(|()| level(2800, 1).search(&format!("{MIDDLE_GAME}\ngo movetime 30")));
    assert_eq!((one.number("nodes"), one.best_move()), (other.number("nodes"), other.best_move()));
    assert!(one.number("nodes") <= 5000);
}

#[test]
fn neither_a_loaded_hash_nor_an_analysis_strengthens_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let name_file = format!("setoption name HashFile value {}", folder.path().join("saved.hash").display());
    let mut analyst = Engine::tessera();
    analyst.search(&format!("{name_file}\n{MIDDLE_GAME}\ngo depth 11"));
    analyst.tell("setoption name Save Hash");
    let mut loaded = Engine::tessera();
    assert!(loaded.tell(&format!("{name_file}\nsetoption name Load Hash"))[0].contains("loaded"));

    for engine in [&mut analyst, &mut loaded] {
        engine.send("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 600");
        for seed in 1..=5 {
            let go = format!("setoption name Seed value {seed}\n{MIDDLE_GAME}\ngo movetime 1000");
            let [played, fresh] = [engine.search(&go), level(600, 0).search(&go)];
            assert_eq!(played.best_move(), fresh.best_move());
            assert_eq!(
                ["cp", "nodes"].map(|name| played.number(name)),
                ["cp", "nodes"].map(|name| fresh.number(name))
            );
        }
    }
    // The loaded analysis is still there.
    assert!(
        loaded.search("setoption name UCI_LimitStrength value false\ngo nodes 2000").number("depth") >= 11
    );
}

#[test]
fn analysis_is_not_weakened() {
    for options in ["UCI_AnalyseMode value true", "MultiPV value 2"] {
        let go = format!("setoption name {options}\n{MIDDLE_GAME}\ngo depth 7");
        let [limited, full] = [level(600, 0).search(&go), Engine::tessera().search(&go)];
        assert_eq!((limited.number("nodes"), limited.best_move()), (full.number("nodes"), full.best_move()));
    }
    let mut engine = level(600, 0);
    engine.send("go infinite");
    engine.read_until("info depth 9 ");
    assert!(engine.search("stop").number("depth") >= 9);
    assert_eq!(engine.search("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo mate 2").best_move(), "a1a6");
}

#[test]
fn the_shown_score_holds_no_noise() {
    let mut scores = HashMap::<String, i64>::new();
    let mut engine = level(600, 0);
    for seed in 1..=30 {
        let search =
            engine.search(&format!("setoption name Seed value {seed}\n{MIDDLE_GAME}\ngo movetime 1000"));
        assert_eq!(
            *scores.entry(search.best_move().to_owned()).or_insert(search.number("cp")),
            search.number("cp")
        );
    }
    assert!(scores.len() >= 3, "{scores:?}");
}

#[test]
fn every_level_mates_with_a_queen_or_a_rook_and_never_misses_a_mate_in_one() {
    let mut defender = Engine::tessera();
    for (elo, fen) in [
        (600, "8/8/8/4k3/8/8/8/R3K3 w"),
        (600, "8/8/8/3k4/8/8/8/KQ6 w"),
        (1500, "8/8/3k4/8/8/8/8/K6R w"),
        (2800, "7R/8/8/3k4/8/8/8/7K w"),
    ] {
        let mut attacker = level(elo, 1);
        let players = &mut [(&mut attacker, "movetime 30"), (&mut defender, "nodes 3000")];
        let (moves, is_mate) = play(players, &format!("fen {fen}"), 100);
        assert!(is_mate && moves.len() % 2 == 1, "{elo} {fen} {moves:?}");
        let back_rank = "position fen 6k1/5ppp/8/7q/6P1/8/5P1P/R5K1 w\ngo movetime 30";
        assert_eq!(attacker.search(back_rank).best_move(), "a1a8");
    }
}

#[test]
fn from_2000_up_a_level_wins_the_endings_of_the_textbooks() {
    let mut defender = Engine::tessera();
    for fen in ["7k/8/8/8/8/8/8/KN3B2 w", "8/3k4/8/8/8/3K4/3P4/8 w"] {
        let mut attacker = level(2000, 1);
        let mut players = [(&mut attacker, "depth 99"), (&mut defender, "nodes 3000")];
        let (moves, is_mate) = play(&mut players, &format!("fen {fen}"), 100);
        assert!(is_mate && moves.len() % 2 == 1, "{fen} {moves:?}");
    }
}

/// Of twenty seeds, how many play one of `moves`.
fn count_plays(elo: u32, position: &str, moves: &[&str]) -> usize {
    let mut engine = level(elo, 0);
    let plays = |seed: &u32| {
        let search =
            engine.search(&format!("setoption name Seed value {seed}\nposition fen {position}\ngo depth 99"));
        moves.contains(&search.best_move())
    };
    (1..=20).filter(plays).count()
}

#[test]
fn a_winning_level_seldom_repeats_a_third_time_and_a_losing_one_is_glad_to() {
    let checks = "6k1/ppp5/8/8/5R2/8/PPP5/6K1 w - - 0 40 moves f4g4 g8h7 g4h4 h7g8 h4g4 g8h7 g4h4 h7g8";
    assert!(count_plays(1500, checks, &["h4g4"]) <= 8);
    // The pawn on d5 rules out Qe4+, which a shallow search takes for another perpetual check.
    let checks = "6k1/6p1/8/3p3Q/8/8/qr4PP/7K w - - 0 40";
    assert!(count_plays(1500, &format!("{checks} moves h5e8 g8h7 e8h5 h7g8 h5e8 g8h7"), &["e8h5"]) >= 18);
}

#[test]
fn a_losing_level_fights_on() {
    // A rook that leaves the back rank allows mate in two.
    let off_the_rank = ["c1c2", "c1c3", "c1c4", "c1c5", "c1c6", "c1c7"];
    assert!(count_plays(1900, "3r2k1/5p1p/5bp1/8/qP2Q3/8/5PPP/2R3K1 w - - 2 27", &off_the_rank) <= 6);
}

#[test]
fn a_level_at_a_human_pace_waits_but_obeys_stop_and_a_low_clock() {
    let mut engine = level(1500, 3);
    let at_once = engine.search(&format!("{MIDDLE_GAME}\ngo depth 99"));
    // With years on the clock, it thinks for hours.
    engine.send("setoption name Human Pace value true\ngo wtime 99999999999 btime 99999999999");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(starting_with(&engine.tell(""), "bestmove"), [""; 0]);
    assert_eq!(engine.search("stop").best_move(), at_once.best_move());
    for limit in ["wtime 4000 winc 99999999999", "movetime 50"] {
        assert_eq!(engine.search(&format!("go {limit}")).best_move(), at_once.best_move());
    }
}

#[test]
fn a_level_keeps_to_searchmoves_and_answers_any_limit() {
    let mut engine = level(900, 0);
    for limit in ["nodes 1", "depth 1", "movetime 0", "wtime 1", "btime 100"] {
        for position in ["position startpos", MIDDLE_GAME] {
            let search = engine.search(&format!("{position}\ngo {limit} searchmoves a2a3 h2h4"));
            assert!(["a2a3", "h2h4"].contains(&search.best_move()), "{limit}");
        }
    }
}

#[test]
fn an_analysis_takes_no_move_from_the_book() {
    let depth_with = |option: &str| {
        let mut engine = Engine::tessera();
        engine.tell(&format!(
            "setoption name OwnBook value true\nsetoption name BookFile value {}",
            fixture("book.bin")
        ));
        engine.search(&format!("setoption name {option}\ngo depth 5")).number("depth")
    };
    assert_eq!(depth_with("UCI_AnalyseMode value false"), 1);
    assert_eq!(depth_with("UCI_AnalyseMode value true"), 5);
    assert_eq!(depth_with("MultiPV value 2"), 5);
}

#[test]
fn the_old_command_for_fitting_names_the_new_one() {
    let output = with_arguments(&["levels", "fit", "games.pgn"]);
    assert!(
        !output.status.success()
            && String::from_utf8(output.stderr).unwrap().contains("--bin trainer -- levels")
    );
}
