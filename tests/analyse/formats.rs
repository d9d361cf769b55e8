//! What each format says.

use serde_json::json;

use crate::support::*;

const MISSED_MATES: &str =
    "[White \"Side A\"] [FEN \"6k1/5ppp/8/8/8/8/1Q3PPP/4R1K1 w - - 0 1\"] 1. h3 Kh8 2. g3 h6 *";

#[test]
fn text_shows_the_graph_the_accuracy_and_the_blunder() {
    let text = report("--depth 4", GAMES);
    for expected in [
        "Game 1: Côté \"A\" {1} - Side B, 1-0",
        "┼────────\n",
        "Black: accuracy ",
        "3... Nf6??      blunder, ",
        " to #1\n                  better: 3... ",
        ": 4. Qxf7#\n",
        "\nC20 King's Pawn Game: Wayward Queen Attack\n",
        "gives stalemate",
        "Game 3: White - Black, 1/2-1/2",
    ] {
        assert!(text.contains(expected), "{expected} in\n{text}");
    }
}

#[test]
fn a_suite_is_scored() {
    let text = report("--depth 6", SUITE);
    assert!(
        text.ends_with(
            "  checkmate\n\nMissed:\n  Line 2 (cannot be solved): chose Ra8#; am Ra8#\n\nSolved 3 of 4\n"
        ),
        "{text}"
    );
    assert!(text.contains("1. Ra8#\n  missed: am Ra8#"), "{text}");
    let records = records("--depth 6", SUITE);
    assert_eq!(column(&records, "solved"), json!([true, false, true, true, null]));
    assert_eq!((&records[0]["id"], &records[3]["score"]), (&json!("back rank"), &json!({ "mate": 2 })));
    assert!(
        report("--depth 6 --format pgn", SUITE)
            .contains("{ [%eval #1] bm Ra8#; id \"back rank\"; } 1. Ra8# *")
    );
}

#[test]
fn json_has_an_object_for_each_position() {
    let records = records("--depth 3", GAMES);
    assert_eq!(column(&records, "game"), json!([1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3]));
    assert_eq!(column(&records[8..], "ply"), json!([0, 1, 2, 3, 4, 0, 1]));
    assert_eq!(column(&records[8..], "played"), json!(["c1g1", "c8b8", "0000", "c8b8", null, "c7c8q", null]));
    assert_eq!(records[0]["depth"], 3);
    assert_eq!((&records[6]["score"], &records[6]["pv"]), (&json!({ "mate": 1 }), &json!(["h5f7"])));
    let judgement = |ply: usize| ["san", "verdict", "reason"].map(|field| records[ply][field].clone());
    assert_eq!(judgement(5)[..2], ["Nf6", "blunder"]);
    assert!(records[5]["reason"].is_string() && records[5]["priority"].as_f64().unwrap() > 0.3);
    assert_eq!(
        (judgement(6), &records[6]["loss"]),
        ([json!("Qxf7#"), json!(null), json!(null)], &json!(0.0))
    );
    let lead = records[5]["score"]["cp"].as_f64().unwrap();
    let loss = 2.0 / (1.0 + (-0.003_682_08 * 1.5 * lead).exp());
    assert!((records[5]["loss"].as_f64().unwrap() - loss).abs() < 1e-4, "{}", records[5]);
    let mated = json!({
        "fen": "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4",
        "score": { "mate": 0 }, "best": null, "pv": [], "depth": 0, "nodes": 0,
        "game": 1, "ply": 7, "played": null, "san": null, "loss": null, "verdict": null, "reason": null,
        "themes": [], "missed_themes": [], "priority": null, "engine_only": null, "praise": null,
        "clock": null, "seconds": null, "pace": null,
        "opening": "King's Pawn Game: Wayward Queen Attack", "eco": "C20", "white": "Côté \"A\" {1}", "black": "Side B",
    });
    assert_eq!((&records[7], &records[14]["score"]), (&mated, &json!({ "cp": 0 })));
}

#[test]
fn annotating_again_replaces_the_notes() {
    let once = report("--depth 4 --format pgn", GAMES);
    let flowing = once.replace('\n', " ");
    for kept in [
        "[White \"Côté \\\"A\\\" {1}\"]",
        "{ Before the moves. }",
        "[%clk 0:05:00]",
        "( 3. Bb5+ c6 ) 3... g6 $10 )",
    ] {
        assert!(flowing.contains(kept), "{kept} in\n{once}");
    }
    assert!(flowing.contains("Nf6 $4 { [%eval #1] [%tessera $4] } { Blunder. "), "{once}");
    assert!(
        [" was best. Nf6 ", ". [%tessera words ", "[ECO \"C20\"]"].iter().all(|part| flowing.contains(part))
    );
    assert_eq!(once.matches("[%eval ").count(), 12);
    assert_eq!(report("--depth 4 --format pgn", &once), once);
    assert_eq!(report("--depth 1 --format pgn", &once), report("--depth 1 --format pgn", GAMES));
}

#[test]
fn terminal_escapes_never_get_out() {
    let name = "\u{1b}[31m\u{9b}0m\u{7}";
    for input in [
        format!("[White \"{name}\"] e4 {{{name}}} *\n\n{name}"),
        format!("7k/8/8/8/8/8/8/K7 w - - id \"{name}\";\n{name}"),
    ] {
        for format in ["text", "pgn", "jsonl", "html"] {
            let output = run(&format!("--depth 1 --format {format}"), &input);
            assert!(!output.stdout.is_empty() && !output.stderr.is_empty());
            let both = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!both.contains(|letter: char| letter.is_control() && letter != '\n'), "{both:?}");
        }
    }
}

#[test]
fn a_missed_mate_is_marked_though_the_game_stays_won() {
    let text = report("--depth 4", MISSED_MATES);
    assert_eq!(text.matches("misses mate in 1").count(), 2, "{text}");
}

#[test]
fn a_slower_mate_has_no_mark_and_any_mate_is_best() {
    let slower = records("--nodes 100000", "[FEN \"6Q1/8/p7/P2p4/4k3/8/1P4PP/3R2K1 w - - 0 1\"] Qf8");
    assert!(slower[0]["verdict"].is_null() && slower[1]["score"]["mate"].is_i64(), "{slower:?}");
    for (mate, best) in [("Qb8#", "b2b8"), ("Re8#", "e1e8")] {
        let game = format!("[FEN \"6k1/5ppp/8/8/8/8/1Q3PPP/4R1K1 w - - 0 1\"] {mate}");
        assert_eq!(records("--depth 3", game)[0]["best"], best);
    }
}

#[test]
fn a_draw_by_fifty_moves_is_no_blunder_where_it_could_not_be_avoided() {
    let game = "[FEN \"8/8/4k3/8/8/8/8/KBN5 w - - 88 100\"] Kb2 Kd5 Kc3 Ke5 Kd3 Kd5 Ke3 Ke5 Be4 Kd6 Kd4 Ke6";
    assert!(records("--nodes 3000", game).iter().all(|record| record["verdict"].is_null()));
}

#[test]
fn points_are_added_up() {
    let suite = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8; c0 \"Ra8#=10, Ra7=2\";\n\
                 6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra7; c8 \"10 3\"; c9 \"a1a7 a1a8\";";
    assert!(report("--depth 3", suite).ends_with("\nPoints: 13 of 20\nSolved 1 of 2\n"));
    assert_eq!(column(&records("--depth 3", suite), "points"), json!([10, 3]));
}

#[test]
fn the_sample_positions_are_solved() {
    assert!(
        report("--nodes 20000", include_str!("../../samples/positions.epd")).ends_with("Solved 5 of 5\n")
    );
}

#[test]
fn a_page_needs_nothing_else_and_keeps_names_as_text() {
    let page = report("--depth 1 --format html", "[White \"</script><b>\"] e4 {<!-- </SCRIPT>} *");
    let data = page.strip_prefix(&include_str!("../../web/report.html").replace('\r', "")).unwrap();
    assert_eq!(data.matches('<').count(), 6);
    let [summary, detail] =
        [0, 1].map(|line| data.lines().nth(line).unwrap().split(['>', '<']).nth(2).unwrap());
    let summary: tessera::review::Summary = serde_json::from_str(summary).unwrap();
    let packed = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, detail).unwrap();
    let detail: tessera::review::Detail =
        serde_json::from_reader(flate2::read::GzDecoder::new(&packed[..])).unwrap();
    assert_eq!(
        [&summary.sides[0].name, &detail.moves[0].comment].map(|text| text.as_deref().unwrap()),
        ["</script><b>", "<!-- </SCRIPT>"]
    );
}

#[test]
fn a_page_holds_the_librarys_review_and_no_folder() {
    let (folder, game) = (folder_with("1. d4 Nf6 2. Bg5 c6 3. e3 a6 *"), "1. d4 Nf6 2. Bg5 c6 3. e3 a6 *");
    let mut command = analyse(folder.path(), "--nodes 8000 --format html in");
    let page = String::from_utf8(succeeded(command.arg(folder.path().join("in")).output().unwrap())).unwrap();
    assert!(!page.contains(folder.path().file_name().unwrap().to_str().unwrap()));

    let settings = tessera::review::Settings::new(tessera::Limits::nodes(8000));
    let mut engine = tessera::Engine::new(settings.config()).unwrap();
    let mut summary =
        tessera::review::Review::new(game.parse::<tessera::pgn::Record>().unwrap(), &mut engine, &settings)
            .summary;
    summary.place += " of in";
    assert_eq!(page.matches(&serde_json::to_string(&summary).unwrap()).count(), 2);
}

#[test]
fn the_time_of_each_move_is_shown() {
    let game = "[TimeControl \"600+5\"] 1. f3 {[%clk 0:10:00]} e5 {[%emt 0:00:30]} 2. g4 {[%clk 0:10:03]} *";
    let found = records("--depth 4", game);
    assert_eq!(
        [column(&found, "seconds"), column(&found, "pace")],
        [json!([0.0, 30.0, 2.0, null]), json!(["haste", null, "haste", null])]
    );
    assert!(report("--depth 4", game).contains(" to #-1, 2 s, in haste\n"));
}

#[test]
fn the_notes_of_release_2_are_replaced_with_or_without_their_commands() {
    let (old, flags) =
        (include_str!("../fixtures/analyse/annotated-release-2.pgn"), "--depth 4 --format pgn");
    let fresh = report(flags, GAMES);
    assert_eq!(report(flags, old), fresh);
    let stripped = |text: &str| {
        let mut parts = text.split("[%");
        parts.next().into_iter().chain(parts.map(|part| part.split_once(']').unwrap().1)).collect::<String>()
    };
    // Stripped, an annotator's mark that equals ours passes for ours, so the commands may differ.
    let words = |text: &str| {
        stripped(&report(flags, stripped(text))).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(words(&fresh), words(GAMES));
    assert_eq!(
        report(flags, stripped(old)).matches(" was best.").count(),
        fresh.matches(" was best.").count()
    );
}
