//! The lines and scores here are given, so that no test depends on the network.

use super::*;
use crate::chess::Ending;
use crate::chess::notation::san;
use crate::engine::score::Score::{Centipawns as Cp, Mate};
use crate::testing::{position, random_positions};

/// The game after moves in SAN.
fn played_on(game: &Game, line: &str) -> (Game, Vec<Move>) {
    let mut game = game.clone();
    let play = |text| {
        let mv = san::parse(game.position(), text).unwrap_or_else(|_| panic!("{text} in {line}"));
        game.push(mv);
        mv
    };
    let moves = line.split_whitespace().map(play).collect();
    (game, moves)
}

/// `start` is a FEN or an opening.
fn game_from(start: &str) -> Game {
    if start.contains('/') {
        Game::new(position(start))
    } else {
        played_on(&Game::new(Position::start()), start).0
    }
}

fn outlook(game: &Game, score: Score, line: &str) -> Outlook {
    Outlook { score, moves: played_on(game, line).1 }
}

/// `played` is the mistake and its refutation. The scores are those of the side to move before and after it.
fn explained_with(
    start: &str,
    played: &str,
    better: &str,
    [was, is]: [Score; 2],
    search: &mut Search,
) -> Explanation {
    let game = game_from(start);
    let (first, refutation) = played.split_once(' ').unwrap_or((played, ""));
    let (after, moves) = played_on(&game, first);
    let (best, reply) = (outlook(&game, was, better), outlook(&after, is, refutation));
    explain(&Mistake { game: &game, played: moves[0], best: &best, reply: &reply }, search)
}

fn explained(start: &str, played: &str, better: &str, scores: [Score; 2]) -> Explanation {
    explained_with(start, played, better, scores, &mut |_, _| None)
}

fn words(explanation: &Explanation) -> &str {
    explanation.reason.as_ref().map_or("", |reason| &reason.words)
}

fn names(themes: &[Theme]) -> String {
    themes.iter().map(|theme| theme.name()).collect::<Vec<_>>().join(" ")
}

/// The start, the mistake with its refutation, a quiet better move, what follows "allows", and the themes.
#[rustfmt::skip]
const TACTICS: [[&str; 5]; 9] = [
    ["d4 Nf6 Bg5 c6", "e3 Qa5+ Nd2 Qxg5 Ngf3 Qa5", "c3", "Qa5+, forking the king and the bishop on g5, which wins a bishop", "fork"],
    ["e4 d5 exd5 Qxd5 Nc3", "Qc6 Bb5 Nf6 Bxc6+ Nxc6 Nf3", "Qd8", "Bb5, pinning the queen on c6 to the king, which wins the queen for a bishop", "pin"],
    ["8/8/2k5/8/8/2K5/7r/R7 b - - 0 50", "Rh6 Ra6+ Kd5 Rxh6 Ke5", "Rg2", "Ra6+, skewering the king and the rook on h6, which wins a rook", "skewer"],
    ["e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2", "Nf6 Nc6+ Be7 Nxd8 Kxd8 d4", "Qe7", "Nc6+, a discovered check from the queen on e2 that also attacks the queen on d8, which wins the queen for a knight", "discoveredAttack"],
    ["4k3/5ppp/8/8/3q4/3B4/5PPP/3Q2K1 b - - 0 30", "h6 Bb5+ Ke7 Qxd4 g6", "Kf8", "Bb5+, a discovered attack by the queen on the queen on d4, which wins the queen", "discoveredAttack"],
    ["6k1/5ppp/8/1pp5/8/1B6/PPP2PPP/6K1 w - - 0 30", "h3 c4 Bxc4 bxc4 Kf1", "c3", "c4, trapping the bishop on b3, which wins a bishop for a pawn", "trappedPiece"],
    ["6k1/5ppp/5n2/3b2B1/8/7P/5PP1/3R2K1 b - - 0 30", "h5 Bxf6 gxf6 Rxd5 Kg7", "Be6", "Bxf6, removing the knight that defends the bishop on d5, which wins a piece", "capturingDefender"],
    ["3qk3/pp3ppp/8/8/2B5/7P/PP3PP1/3Q2K1 b - - 0 30", "a6 Bxf7+ Kxf7 Qxd8 g6", "Qe7", "Bxf7+, drawing the king away from the queen on d8, which wins the queen and a pawn for a bishop", "deflection"],
    ["8/8/8/P3k3/8/8/6K1/8 b - - 0 60", "Kf4 a6 Ke5 a7 Kd6 a8=Q Kc5", "Kd6", "a6, which promotes a pawn on a8 within three moves", "promotion"],
];

#[test]
fn tactics_are_named_both_when_allowed_and_when_missed() {
    for [start, played, better, idea, themes] in TACTICS {
        let found = explained(start, played, better, [Cp(0), Cp(900)]);
        assert_eq!(
            (words(&found), names(&found.themes).as_str()),
            (format!("allows {idea}").as_str(), themes)
        );
        assert!(found.missed_themes.is_empty());

        // Now the opponent passes the same chance over.
        let (mistake, tactic) = played.split_once(' ').unwrap();
        let game = played_on(&game_from(start), mistake).0;
        let (best, reply) = (outlook(&game, Cp(900), tactic), Outlook { score: Cp(0), moves: Vec::new() });
        let mut moves = game.position().generate_moves().into_iter();
        let played = moves.find(|&mv| !mv.is_noisy() && mv.from() != best.moves[0].from()).unwrap();
        let found = explain(&Mistake { game: &game, played, best: &best, reply: &reply }, &mut |_, _| None);
        assert_eq!(
            (words(&found), names(&found.missed_themes).as_str()),
            (format!("misses {idea}").as_str(), themes)
        );
    }
}

#[test]
fn a_simple_capture_is_told_by_how_it_came_about() {
    for (start, played, better, expected) in [
        ("e4 e5 Nf3 Nc6", "Ng5 Qxg5 d3 Qg6", "Bb5 a6", "hangs the knight on g5 to Qxg5"),
        ("e4 e5 Nf3 Nc6", "Nxe5 Nxe5 d4 Ng6", "Bb5 a6", "loses a knight for a pawn to Nxe5"),
        ("d4 d5 Bf4 e6 Nc3 Bd6", "a3 Bxf4 e3 Bd6", "Bg3 Nf6", "leaves the bishop on f4 hanging to Bxf4"),
        (
            "e4 e5 Nf3 Nc6 Bc4",
            "Na5 Nxe5 Nxc4 Nxc4",
            "Bc5 c3",
            "takes a defender from the pawn on e5, and allows Nxe5",
        ),
        (
            "d4 d5 Bg5 h6 Bh4 Nc6 e3 a6 Nc3 b6 a3",
            "e6 Bxd8 Kxd8 Nf3",
            "Nf6 Nf3",
            "exposes the queen on d8 to Bxd8, which wins the queen for a bishop",
        ),
        ("e4 e5 Nf3 Qg5", "d3 Qg6", "Nxg5 d6", "misses Nxg5, which wins the queen"),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "Nf6 Ba4 Be7", "dxc6 d3", "misses dxc6, which takes back the bishop"),
        ("e4 Nf6 d3 Ng4", "f4 e5", "Qxg4 e6", "misses Qxg4, which wins a free knight"),
    ] {
        assert_eq!(words(&explained(start, played, better, [Cp(100), Cp(400)])), expected);
    }
}

#[test]
fn material_is_not_claimed_unless_it_is_lost_for_good_and_the_score_agrees() {
    for (start, played, better, fall) in [
        // A trade, even where the line stops half way through it.
        ("e4 e5 Nf3 Nc6 Bb5", "a6 Bxc6", "Nf6 d3", 150),
        // The knight is won back by a fork.
        ("e4 e5 Nf3 Nc6 Nc3 Nf6 Bc4", "Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4 Bd6", "Bc5 d3", 150),
        ("e4 e5 Nf3 Nc6", "Ng5 Qxg5 d3 Qg6", "Bb5 a6", 60),
        // The better move loses the pawn too.
        ("e4 e5 Nf3", "a6 Nxe5 d6 Nf3", "h6 Nxe5 d6 Nf3", 150),
    ] {
        let found = explained(start, played, better, [Cp(0), Cp(fall)]);
        let kind = found.reason.as_ref().map(|reason| reason.kind);
        assert!(!matches!(kind, Some(Kind::HangingMaterial | Kind::AllowedTactic)), "{}", words(&found));
    }
}

#[test]
fn a_defended_pawn_falls_to_the_tactic_that_stops_the_recapture() {
    let start = "2r3k1/5ppp/2n5/8/3P4/8/5PPP/3R2K1 w - - 0 30";
    let recaptured = played_on(&game_from(start), "Kh1 Nxd4 Rxd4").0;
    let mut search = |game: &Game, _| {
        (game.position().key() == recaptured.position().key())
            .then(|| outlook(game, Mate(2), "Rc1+ Rd1 Rxd1#"))
    };
    let found = explained_with(start, "Kh1 Nxd4 g3 Ne6", "d5 Ne5", [Cp(-300), Cp(500)], &mut search);
    assert_eq!(words(&found), "allows Nxd4, which wins a pawn, as Rxd4 runs into Rc1+ Rd1 Rxd1#");
}

#[test]
fn mates_and_draws_are_named() {
    #[rustfmt::skip]
    let cases = [
        ("f3 e5", "g4 Qh4#", "e4", [Cp(-70), Mate(1)], "allows mate in 1 with Qh4#", "mate"),
        ("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 30", "Ra7 Rd1#", "g3", [Cp(0), Mate(1)], "allows mate in 1 on the back rank with Rd1#", "mate backRankMate"),
        ("e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2", "Ngf6 Nd6#", "e6", [Cp(0), Mate(1)], "allows mate in 1 with Nd6#, a smothered mate", "mate smotheredMate pin"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 60", "Qf7", "Qf8#", [Mate(1), Cp(0)], "gives stalemate, and misses mate in 1 with Qf8#", ""),
        ("6k1/5p1p/8/8/8/q7/r4PPP/3Q2K1 b - - 0 30", "Qb2 Qd8+ Kg7 Qg5+ Kf8 Qd8+ Kg7", "Qe7 g3", [Cp(700), Cp(0)], "allows perpetual check, starting with Qd8+", "perpetualCheck"),
        ("7k/8/8/8/8/1q6/8/K5R1 b - - 0 60", "Qc2 Rg8+ Kh7 Rg7+", "Qa3+ Kb1", [Cp(700), Cp(0)], "allows Rg8+, as taking the piece is stalemate", "stalemate"),
    ];
    for (start, played, better, scores, expected, themes) in cases {
        let found = explained(start, played, better, scores);
        assert_eq!((words(&found), names(&found.themes).as_str()), (expected, themes));
    }
}

#[test]
fn a_fork_on_the_way_to_mate_is_a_theme_only_if_it_is_safe() {
    for (fen, line, themes) in [
        ("1n4k1/4rppp/8/8/8/8/5PPP/3R2K1 w - - 0 1", "Rd8+ Re8 Rxe8#", "mate backRankMate fork"),
        ("1r4k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1", "Rd8+ Rxd8 Rxd8#", "mate backRankMate"),
    ] {
        let game = game_from(fen);
        let line = Line::new(&game, &outlook(&game, Mate(2), line));
        assert_eq!(names(&Combination::of(&line).themes), themes);
    }
}

#[test]
fn a_motif_is_a_theme_if_the_first_moves_turn_on_it() {
    #[rustfmt::skip]
    let cases = [
        // The discovery pays only when the whole exchange is counted.
        ("5rk1/1b2qppp/p2rpn2/1p2R3/8/P1NB4/1PPQ1PPP/3R2K1 w - - 0 1", Cp(430), "Bxh7+ Kxh7 Qxd6 Qxd6 Rxd6 Rc8 Re1", "discoveredAttack"),
        // The pawn is pinned, so the rook has to take.
        ("6rk/p3b1rp/4p3/3pN2R/8/5Pp1/PPP4R/5K2 w - - 0 1", Mate(2), "Ng6+ Rxg6 Rxh7#", "mate pin deflection"),
        // The fork on the fourth move is an afterthought.
        ("5rk1/2Q3p1/3P4/4Rn1p/q3N2P/P4PP1/6K1/8 b - - 0 1", Cp(340), "Ne3+ Kh2 Qd1 Nf6+ gxf6 Rxe3 Qd2+ Kh3 Qxe3 Qe7", ""),
    ];
    for (fen, score, line, themes) in cases {
        let game = game_from(fen);
        let line = Line::new(&game, &outlook(&game, score, line));
        assert_eq!(names(&Combination::of(&line).themes), themes);
    }
}

#[test]
fn a_mate_that_takes_back_is_not_a_hanging_piece() {
    let game = game_from("r3R1k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1");
    let (after, played) = played_on(&game, "Rxe8");
    let themes = themes_after(game.position(), played[0], &outlook(&after, Mate(1), "Rxe8#"));
    assert_eq!(names(&themes), "mate backRankMate");
}

#[test]
fn a_threat_that_stood_before_the_move_was_ignored() {
    let mut threat = |game: &Game, _| Some(outlook(game, Mate(1), "Qxf7#"));
    let found = explained_with(
        "e4 e5 Bc4 Nc6 Qh5",
        "Nf6 Qxf7#",
        "g6 Qf3 Nf6 Ne2 Bg7 d3 d6 h3 O-O O-O",
        [Cp(0), Mate(1)],
        &mut threat,
    );
    assert_eq!(words(&found), "allows mate in 1 by ignoring the threat of Qxf7#");
}

#[test]
fn positional_reasons_say_what_the_lines_show() {
    #[rustfmt::skip]
    let cases = [
        ("e4 e5", "Ke2 Nf6 d3 d6", "Nf3 Nc6", [30, 140], "gives up castling, and leaves the king on e2"),
        ("e4 e5 Nf3 d6 Bc4 Nf6 d3 Be7 O-O O-O Nc3 Bg4 h3 Bh5", "Qe1 Bxf3 gxf3 Nh5 Kh2 Nc6", "a4 c6", [40, 110], "allows Bxf3, breaking up the pawns in front of the king on g1"),
        ("8/4k1p1/2r5/p7/P2K4/1P6/4R1P1/8 b - - 0 50", "Re6 Rxe6+ Kxe6 Kc5 g5", "Kd7 g4", [-120, 700], "allows Rxe6+, trading into a lost pawn ending"),
        ("r5k1/5ppp/2p5/2PP4/8/8/5PPP/3R2K1 b - - 0 30", "h6 d6 Rd8 Kf1 Kf8", "Kf8 g3", [-100, 300], "allows d6, getting a passed pawn on d6"),
        ("8/8/4k3/8/8/4K3/4P3/8 w - - 0 60", "Kf3 Kd5 e3", "Ke4 Kd6 Kf5", [900, 0], "misses Ke4, taking the opposition"),
        ("d4 d5 c4 Nf6 cxd5 Nxd5 Nf3", "Nc6 e4 Nf6 Nc3 e6", "g6 g3", [-30, 150], "allows e4, driving the knight from d5 with gain of time"),
        ("e4 e5 Nf3 Nc6", "a3 a6 h3 h6", "Nc3 a6", [30, 100], ""),
    ];
    for (start, played, better, scores, expected) in cases {
        assert_eq!(words(&explained(start, played, better, scores.map(Cp))), expected);
    }
}

#[test]
fn a_threat_to_a_piece_is_not_taken_for_an_attack_on_the_king() {
    #[rustfmt::skip]
    let cases = [
        ("1Q1nkr2/p2p3p/2b3p1/2p5/2P5/2B5/P1P3PP/6K1 w - - 4 33", "Qxa7 Ne6 Qb8+ Ke7 Qg3 Rf4 Be5 Re4", "Bg7 Rf5 g4 Rf7 Bh6 Re7 Bg5 a5", [454, -280], "gives up the pin of the knight on d8 to the king"),
        ("r5k1/p3q1pp/bp2p3/2ppN3/3P4/2P1PQ2/PP4PP/5RK1 w - - 3 20", "Nc6 Qc7 Rf2 Be2 Qf4 Qxf4 Rxf4 Bb5 Ne5", "Rf2 Bb5 dxc5 bxc5", [133, -71], ""),
        ("8/ppr3k1/5qp1/2p2b2/2P2Q2/1P3N2/P4P2/4R1K1 b - - 6 37", "Rd7 Re8 Re7 Rb8 a6 Kg2", "Re7 Rxe7+ Qxe7 Ng5", [0, 90], "allows Re8, attacking the king with the queen on f4 and the rook on e8"),
    ];
    for (start, played, better, scores, expected) in cases {
        assert_eq!(words(&explained(start, played, better, scores.map(Cp))), expected);
    }
}

#[test]
fn a_line_is_searched_on_to_its_mate() {
    let game = game_from("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1");
    let mut probes = Vec::new();
    let mut search = |game: &Game, probe| {
        probes.push(probe);
        Some(if probe == Probe::Full {
            outlook(game, Mate(-1), "Kg8 Rb8#")
        } else {
            outlook(game, Cp(-900), "Kg8")
        })
    };
    let shown = shown_line(&game, &outlook(&game, Mate(2), "Ra7"), &mut search);
    assert_eq!(shown, played_on(&game, "Ra7 Kg8 Rb8#").1);
    assert_eq!(probes, [Probe::Small, Probe::Full]);
}

#[test]
fn a_line_never_stops_half_way_through_a_trade() {
    let game = game_from("e4 e5");
    let cut = outlook(&game, Cp(20), "Nf3 Nc6 Bb5 a6 Bxc6");
    assert_eq!(shown_line(&game, &cut, &mut |_, _| None), cut.moves[..4]);
    let mut search = |game: &Game, _| Some(outlook(game, Cp(-20), "dxc6 O-O f6 d3 Bd6"));
    assert_eq!(shown_line(&game, &cut, &mut search), played_on(&game, "Nf3 Nc6 Bb5 a6 Bxc6 dxc6").1);
}

#[test]
fn any_lines_and_scores_give_legal_lines_and_short_words() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut wander = |game: &Game| {
        let (mut position, mut moves) = (*game.position(), Vec::new());
        for _ in 0..random.usize(..14) {
            // Captures are what explanations turn on.
            let (all, is_greedy) = (position.generate_moves(), random.bool());
            let capture = all.iter().copied().find(|mv| is_greedy && mv.is_noisy());
            let Some(mv) = capture.or_else(|| random.choice(all)) else { break };
            moves.push(mv);
            position = position.after(mv);
        }
        let scores = [Cp(0), Cp(random.i32(-900..900)), Cp(random.i32(0..20_000)), Mate(random.i32(-9..9))];
        Outlook { score: scores[random.usize(..4)], moves }
    };
    for start in random_positions(11).step_by(3).take(1500) {
        let game = Game::new(start);
        let Some(&played) = wander(&game).moves.first() else { continue };
        let mut after = game.clone();
        after.push(played);
        let (best, reply) = (wander(&game), wander(&after));
        let mistake = Mistake { game: &game, played, best: &best, reply: &reply };
        let found = explain(&mistake, &mut |game, _| Some(wander(game)));
        assert!(words(&found).len() < 400 && !words(&found).contains("the man"), "{}", words(&found));
        for (mut game, line) in [(game, found.better), (after, found.refutation)] {
            for mv in line {
                assert!(game.position().is_legal(mv) && game.ending() != Some(Ending::Checkmate));
                game.push(mv);
            }
        }
    }
}
