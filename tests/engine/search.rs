//! What searches find, and how they report it.

use std::fs::File;
use std::io;
use std::process::Command;

use flate2::read::GzDecoder;

use crate::support::*;

const MIDDLEGAME: &str = "position fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

/// Positions with their mate in moves, negative when the mover is mated.
const MATES: [(&str, i64); 6] = [
    ("6k1/5ppp/8/8/8/8/8/R3K3 w", 1),
    ("7k/8/6K1/8/8/8/8/R7 w - - 99 1", 1),
    ("kbK5/pp6/1P6/8/8/8/8/R7 w", 2),
    ("7k/8/6K1/8/8/8/8/R7 b", -1),
    ("1r4k1/5Npp/8/3Q4/8/8/8/6K1 w", 3),
    ("1r4k1/6pp/7N/3Q4/8/8/8/6K1 b", -2),
];

/// Replays every reported line: it must be legal, and an exact mate must end in checkmate on time.
pub fn check_lines(position: &str, search: &Search) {
    let mut referee = Engine::tessera();
    for line in search.scored_lines() {
        let end = referee.search(&format!("{position} moves {}\ngo depth 1", variation(line)));
        assert_eq!(errors(&end.0), [""; 0], "{line}");
        if field(line, "score") == "mate" && !line.contains("bound") {
            let moves: i64 = field(line, "mate").parse().unwrap();
            assert_eq!(
                variation(line).split(' ').count() as i64,
                2 * moves.abs() - i64::from(moves > 0),
                "{line}"
            );
            assert_eq!(end.0[0], "info depth 0 score mate 0", "{line}");
        }
    }
    assert_eq!(field(search.last(), "pv"), search.best_move());
}

/// Plays one engine against another until the game is over or `max_plies` have passed. Returns the loser's index.
pub fn play_out(mut players: [(&mut Engine, &str); 2], fen: &str, max_plies: usize) -> Option<usize> {
    let mut position = format!("position fen {fen} moves");
    for ply in 0..=max_plies {
        let (engine, limit) = &mut players[ply % 2];
        let search = engine.search(&format!("{position}\ngo {limit}"));
        if search.best_move() == "0000" {
            return search.0[0].contains("mate 0").then_some(ply % 2);
        }
        position.extend([" ", search.best_move()]);
    }
    None
}

#[test]
fn short_mates_are_found_at_their_true_length_with_whole_lines() {
    for options in ["MultiPV value 1", "MultiPV value 3", "Threads value 3"] {
        let mut engine = Engine::tessera();
        engine.send(format!("setoption name {options}"));
        for (fen, moves) in MATES {
            for limit in ["nodes 100000", "mate 3"] {
                let search = engine.search(&format!("ucinewgame\nposition fen {fen}\ngo {limit}"));
                assert_eq!(search.number("mate"), moves, "{fen} {limit}");
                check_lines(&format!("position fen {fen}"), &search);
            }
        }
    }
}

#[test]
fn a_short_mate_is_proven_before_a_long_iteration_can_use_up_the_nodes() {
    let mut engine = Engine::tessera();
    for nodes in (80_000..200_000).step_by(20_000) {
        for (fen, moves) in MATES {
            let search = engine.search(&format!("ucinewgame\nposition fen {fen}\ngo nodes {nodes}"));
            assert_eq!(search.number("mate"), moves, "{fen} {nodes}");
            assert!(search.number("nodes") < 1000, "{search:#?}");
        }
    }
}

/// A change of the search or the network moves the count by a few, so the floor leaves room for that.
#[test]
#[ignore = "needs ../shared"]
fn a_short_search_solves_a_sixth_of_the_mate_problems() {
    let (mut engine, problems) =
        (Engine::tessera(), std::fs::read_to_string(shared("mates/mates.epd")).unwrap());
    engine.send("setoption name Hash value 2");
    let is_solved = |problem: &&str| {
        let (fen, _) = problem.split_once(" bm ").unwrap();
        let search = engine.search(&format!("ucinewgame\nposition fen {fen}\ngo nodes 20000"));
        field(search.last(), "score") == "mate"
    };
    let solved = problems.lines().take(300).filter(is_solved).count();
    assert!(solved >= 50, "{solved}");
}

#[test]
fn limits_that_are_never_reached_do_not_change_a_shallow_search() {
    let mut engine = Engine::tessera();
    for (fen, _) in MATES {
        let [alone, with_nodes, with_time] = ["", "nodes 1000000", "movetime 100000"].map(|limit| {
            let search = engine.search(&format!("ucinewgame\nposition fen {fen}\ngo depth 2 {limit}"));
            (search.number("nodes"), variation(search.last()).to_owned())
        });
        assert_eq!([&with_nodes, &with_time], [&alone; 2], "{fen}");
    }
}

#[test]
fn every_line_of_a_lost_position_has_its_own_shortest_mate() {
    let position = format!("position fen {}", MATES[5].0);
    let search =
        Engine::tessera().search(&format!("setoption name MultiPV value 3\n{position}\ngo nodes 100000"));
    let last: Vec<_> =
        search.scored_lines().rev().take(2).map(|line| (field(line, "mate"), variation(line))).collect();
    assert_eq!(last, [("-1", "g8f8 d5f7"), ("-2", "g8h8 d5g8 b8g8 h6f7")]);
}

#[test]
fn a_long_series_of_checks_is_found_early_and_played_to_the_end() {
    // Edward Lasker against Thomas, London 1912.
    let fen = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11";
    let (mut attacker, mut defender) = (Engine::tessera(), Engine::tessera());
    let search = attacker.search(&format!("position fen {fen}\ngo nodes 20000"));
    assert_eq!(search.best_move(), "h5h7");
    assert!(search.number("mate") >= 7);
    check_lines(&format!("position fen {fen}"), &search);
    let plies = 2 * search.number("mate") as usize;
    assert_eq!(
        play_out([(&mut attacker, "nodes 2000"), (&mut defender, "nodes 20000")], fen, plies),
        Some(1)
    );
}

#[test]
fn a_mate_once_found_is_kept_by_a_shallow_search_of_the_next_move() {
    let fens = ["8/8/8/3k4/8/8/8/KQ6 w", "8/8/3k4/8/3K4/8/8/R7 w"];
    for (fen, nodes) in [400_000, 450_000, 500_000].into_iter().flat_map(|nodes| fens.map(|fen| (fen, nodes)))
    {
        let mut engine = Engine::tessera();
        let first = engine.search(&format!("position fen {fen}\ngo nodes {nodes}"));
        let moves: Vec<&str> = variation(first.last()).split(' ').take(2).collect();
        let next = engine.search(&format!("position fen {fen} moves {}\ngo depth 3", moves.join(" ")));
        assert!((1..first.number("mate")).contains(&next.number("mate")), "{}", next.last());
        assert_eq!(variation(next.last()).split(' ').count() as i64, 2 * next.number("mate") - 1);
    }
}

#[test]
fn bishop_and_knight_mate_in_time_from_the_wrong_corner() {
    for fen in ["8/8/k7/2K5/5B2/8/5N2/8 w", "k7/8/2K5/8/8/8/8/1NB5 w", "8/8/8/8/8/2K5/8/k3NB2 w"] {
        let (mut attacker, mut defender) = (Engine::tessera(), Engine::tessera());
        let players = [(&mut attacker, "nodes 50000"), (&mut defender, "nodes 5000")];
        assert_eq!(play_out(players, fen, 100), Some(1), "{fen}");
    }
}

#[test]
fn an_earlier_repetition_does_not_hide_a_short_mate() {
    let search = Engine::tessera()
        .search("position fen kbK5/pp6/1P6/8/8/8/8/R7 w moves a1a2 b8h2 a2a1 h2b8\ngo nodes 100000");
    assert_eq!((search.best_move(), search.number("mate")), ("a1a6", 2));
}

#[test]
fn a_proven_mate_is_not_repeated_at_every_depth() {
    let search = Engine::tessera().search("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo depth 245");
    assert!(search.number("mate") == 2 && search.0.len() < 40, "{search:#?}");
    assert!(search.number("depth") < 40, "{search:#?}");
}

#[test]
fn quick_iterations_of_a_timed_search_do_not_flood_the_gui() {
    for limit in ["wtime 9000000", "movetime 9000000"] {
        let search = Engine::tessera()
            .search(&format!("position fen 8/8/8/4k3/8/8/8/KNN5 w - - 95 100\ngo {limit} depth 245"));
        assert_eq!(search.number("depth"), 245);
        assert!(search.0.len() as i64 <= 15 + search.number("nodes") / 20_000, "{search:#?}");
    }
}

#[test]
fn a_win_that_comes_too_late_for_the_fifty_move_rule_is_soon_seen_to_be_a_draw() {
    let search =
        Engine::tessera().search("position fen 8/8/3k4/8/8/3K4/8/7R w - - 90 90\ngo depth 16 nodes 3000000");
    assert_eq!((search.number("depth"), search.number("cp")), (16, 0));
}

#[test]
fn a_mate_that_the_fifty_move_rule_forbids_is_no_lead_even_beyond_the_horizon() {
    let mut engine = Engine::tessera();
    let mut lead = |fen: &str, clock: u32| {
        let search = engine.search(&format!("ucinewgame\nposition fen {fen} - - {clock} 90\ngo depth 10"));
        search.number("cp")
    };
    for (fen, late) in
        [("8/8/8/3k4/8/8/1K6/1BN5 w", 66), ("8/8/8/4k3/8/8/8/KBB5 w", 80), ("r6k/8/8/8/3K4/8/8/8 b", 84)]
    {
        assert!((0..100).contains(&lead(fen, late)), "{fen}");
        assert!(lead(fen, 10) > 500, "{fen}");
    }
}

#[test]
fn a_desperado_draws_unless_the_king_can_escape_its_checks() {
    let mut engine = Engine::tessera();
    let mut lead =
        |fen: &str| engine.search(&format!("ucinewgame\nposition fen {fen}\ngo nodes 600000")).number("cp");
    for fen in ["k2K4/P5R1/8/4r3/8/6P1/8/8 b", "8/8/k7/8/8/6q1/8/1R5K w", "K7/2q5/8/3k4/1R6/8/8/8 w"] {
        assert!(lead(fen).abs() < 50, "{fen}");
    }
    // With a pawn move to spare, there is no stalemate.
    assert!(lead("8/8/k7/8/8/6q1/P7/1R5K w") < -300);
}

#[test]
fn a_lead_of_a_rook_or_a_queen_reads_as_pawns() {
    for fen in ["8/5pk1/8/8/8/8/R4PK1/8 w", "8/8/8/3k4/8/8/8/R3K3 w", "6k1/pp3ppp/8/8/8/8/PP3PPP/4Q1K1 b"] {
        let search = Engine::tessera().search(&format!("position fen {fen}\ngo depth 6"));
        assert!((400..1100).contains(&search.number("cp").abs()), "{}", search.last());
    }
}

#[test]
fn a_loaded_line_leads_at_once_while_the_others_catch_up() {
    let folder = tempfile::tempdir().unwrap();
    let name_file = format!("setoption name HashFile value {}", folder.path().join("deep.hash").display());
    let mut analyst = Engine::tessera();
    let saved = analyst.search(&format!("{name_file}\n{MIDDLEGAME}\ngo depth 11"));
    analyst.tell("setoption name Save Hash");

    let load = format!("{name_file}\nsetoption name Load Hash\nsetoption name MultiPV value 3\n{MIDDLEGAME}");
    for limit in ["nodes 1", "nodes 3000"] {
        let search = Engine::tessera().search(&format!("{load}\ngo {limit}"));
        let first = search.scored_lines().next().unwrap();
        assert_eq!(
            ["depth", "cp", "pv"].map(|name| field(first, name)),
            ["depth", "cp", "pv"].map(|name| field(saved.last(), name))
        );
        assert_eq!((search.number("depth"), search.best_move()), (11, saved.best_move()));
    }
    let further = Engine::tessera().search(&format!("{load}\ngo depth 12"));
    let depths: Vec<&str> = further.scored_lines().map(|line| field(line, "depth")).collect();
    assert!(depths.starts_with(&["11", "1", "1"]) && depths.ends_with(&["12"; 3]), "{depths:?}");
}

#[test]
fn dead_draws_score_as_draws() {
    let mut engine = Engine::tessera();
    for (name, fen) in [
        ("the wrong bishop", "8/2k5/8/P7/P7/2K5/8/2B5 w"),
        ("a corner fortress", "6k1/7p/7P/8/4K3/8/3B4/8 w"),
        ("a pawn wall", "4k3/8/8/1p1p1p1p/pP1P1P1P/P7/8/2B1K3 w"),
        ("bishops of one colour", "8/7p/7k/8/8/3K4/8/1B1B4 w"),
    ] {
        let search = engine.search(&format!("ucinewgame\nposition fen {fen}\ngo nodes 100000"));
        assert!(search.number("cp").abs() < 100, "{name}: {}", search.last());
    }
}

#[test]
fn a_mate_search_gives_up_at_its_depth() {
    assert_eq!(
        Engine::tessera().search("position fen 4k3/4p3/8/8/8/8/4P3/4K3 w\ngo mate 1").number("depth"),
        18
    );
}

#[test]
fn the_tightest_limits_still_give_a_scored_legal_move() {
    let crowded = "position fen k7/8/nrbqqbrn/qqqq1qqq/QQQ1QQQQ/NRBQQBRN/8/7K w";
    let richest = "position fen R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w";
    let mut engine = Engine::tessera();
    for (position, lines) in [(MIDDLEGAME, 1), (crowded, 1), (crowded, 5), (richest, 256)] {
        for limit in ["nodes 1", "movetime 0", "wtime -5", "btime 100", "wtime 1 movestogo 1"] {
            let search =
                engine.search(&format!("setoption name MultiPV value {lines}\n{position}\ngo {limit}"));
            check_lines(position, &search);
        }
    }
}

#[test]
fn a_node_limit_is_exact_and_repeatable_on_every_cpu_level() {
    let untimed = |engine: &mut Engine| {
        let search = engine.search(&format!("ucinewgame\n{MIDDLEGAME}\ngo nodes 30000"));
        assert_eq!(search.number("nodes"), 30_000);
        search
            .scored_lines()
            .map(|line| [field(line, "nodes"), field(line, "cp"), variation(line)].join(" "))
            .collect::<Vec<_>>()
    };
    let mut engine = Engine::tessera();
    let first = untimed(&mut engine);
    assert_eq!(untimed(&mut engine), first);
    // A level that this processor lacks is ignored.
    for level in ["portable", "avx2"] {
        assert_eq!(untimed(&mut Engine::spawn(Command::new(TESSERA).env("TESSERA_CPU", level))), first);
    }
}

#[test]
fn multipv_lines_are_distinct_and_best_first() {
    let search = Engine::tessera()
        .search("setoption name MultiPV value 99\nsetoption name UCI_ShowWDL value true\ngo depth 5");
    let last: Vec<&str> = search.scored_lines().filter(|line| field(line, "depth") == "5").collect();
    assert_eq!(last.iter().map(|line| field(line, "pv")).collect::<std::collections::HashSet<_>>().len(), 20);
    assert!(last.iter().rev().map(|line| field(line, "cp").parse::<i32>().unwrap()).is_sorted());
    for line in last {
        let chances = line.split_once(" wdl ").unwrap().1.split(' ').take(3);
        assert_eq!(chances.map(|chance| chance.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    }
}

#[test]
fn searchmoves_restricts_the_root_and_reports_illegal_entries() {
    let mut engine = Engine::tessera();
    let search = engine.search("go searchmoves a2a3 e2e5 a2a3 depth 4");
    assert_one_error(&search.0, "e2e5");
    assert_eq!(search.best_move(), "a2a3");
    for go in ["go depth 4 searchmoves 0000", "go depth many"] {
        let search = engine.search(go);
        assert_eq!((errors(&search.0).len(), search.best_move()), (1, "0000"));
    }
}

#[test]
fn draws_score_zero_and_end_the_line() {
    let mut engine = Engine::tessera();
    for position in [
        "fen 7k/8/8/8/8/8/8/KB6 w",
        "fen 7k/8/8/8/8/8/8/KQ6 w - - 99 80",
        "fen 1q5k/8/8/8/8/8/8/K7 b - - 0 1 moves h8g8 a1a2 g8h8 a2a1 h8g8 a1a2 g8h8",
    ] {
        assert_eq!(engine.search(&format!("position {position}\ngo depth 8")).number("cp"), 0, "{position}");
    }
    let repeating = engine.search("go depth 8");
    assert_eq!(
        (variation(repeating.last()), repeating.0.last().unwrap().as_str()),
        ("a2a1", "bestmove a2a1")
    );
    assert_eq!(
        engine.search("position fen 7k/5Q2/6K1/8/8/8/8/8 b\ngo depth 3").0,
        ["info depth 0 score cp 0", "bestmove 0000"]
    );
}

#[test]
fn a_search_ends_at_the_greatest_depth() {
    let search = Engine::tessera().search("position fen 7k/8/8/8/8/8/8/KN6 w\ngo depth 9999");
    assert_eq!(search.number("depth"), 245);
}

#[test]
fn a_network_of_each_released_version_gives_the_evaluations_of_its_release() {
    let fens = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b",
        "r1b2rk1/pp3ppp/2n5/8/2B5/5N2/PP3PPP/R2Q1RK1 b",
    ];
    let mut second = tempfile::NamedTempFile::new().unwrap();
    io::copy(&mut GzDecoder::new(File::open(fixture("network-v2.nnue.gz")).unwrap()), &mut second).unwrap();
    for (file, released) in [
        (fixture("network-v1.nnue"), [10, 24, -64, -1105]),
        (second.path().display().to_string(), [248, 28, -79, 204]),
    ] {
        let mut engine = Engine::tessera();
        engine.tell(&format!("setoption name EvalFile value {file}"));
        for (fen, released) in fens.into_iter().zip(released) {
            let answer = engine.tell(&format!("position fen {fen}\neval"));
            let centipawns: i32 = field(answer.last().unwrap(), "Evaluation:").parse().unwrap();
            assert!((centipawns - released).abs() <= 5, "{file} {fen}: {centipawns}");
        }
    }
}

#[test]
fn a_long_search_shows_that_it_is_alive() {
    let mut engine = Engine::tessera();
    engine.send("go infinite");
    engine.read_until("info nodes ");
    assert_ne!(engine.search("stop").best_move(), "0000");
}
