//! The text board against published counts, and against the bitboard generator.

use super::*;
use crate::chess::notation::{Dialect, fen as notation};
use crate::chess::{PieceKind, Position};
use crate::testing::{mangle, random_positions};

fn board(text: &str) -> TextBoard {
    TextBoard::from_fen(text).unwrap()
}

fn perft(board: &TextBoard, depth: u32) -> u64 {
    match depth {
        1 => board.walk().count() as u64,
        _ => board.walk().map(|legal| perft(&board.play(legal).unwrap(), depth - 1)).sum(),
    }
}

fn four_fields(position: &Position) -> String {
    let mut text = String::new();
    notation::push_four_fields(&mut text, position, notation::CastlingStyle::XFen);
    text
}

fn triples(board: &TextBoard) -> Vec<(u8, u8, u8)> {
    board.walk().map(|legal| (legal.start, legal.direction, legal.length)).collect()
}

#[test]
fn perft_matches_published_counts() {
    assert_eq!(perft(&TextBoard::default(), 4), 197_281);
    for (text, depth, leaves) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 3, 9467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 3, 62_379),
        ("r1k2r1q/p1ppp1pp/8/8/8/8/P1PPP1PP/R1K2R1Q w KQkq -", 3, 20_218),
        ("8/8/8/4B2b/6nN/8/5P2/2R1K2k w Q -", 4, 118_388),
    ] {
        assert_eq!(perft(&board(text), depth), leaves, "{text}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn perft_matches_the_whole_suites_up_to_50_000_leaves() {
    let mut checked = 0;
    for name in ["standard", "chess960"] {
        for line in std::fs::read_to_string(format!("../shared/perft/{name}.epd")).unwrap().lines() {
            for count in line.split(";D").skip(1) {
                let (depth, leaves) = count.trim().split_once(' ').unwrap();
                let leaves: u64 = leaves.parse().unwrap();
                if leaves <= 50_000 {
                    assert_eq!(perft(&board(line), depth.parse().unwrap()), leaves, "{line}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn both_generators_find_the_same_moves_and_reach_the_same_positions() {
    let mut random = fastrand::Rng::with_seed(1);
    for position in random_positions(1).take(15_000) {
        let board = board(&four_fields(&position));
        let walked: Vec<Move> = board.walk().collect();
        assert!(walked.is_sorted(), "{board:?}");
        assert_eq!(board.in_check(), position.in_check(), "{board:?}");

        let mut generated = position.generate_moves();
        assert_eq!(walked.len(), generated.len(), "{board:?}");
        for legal in walked {
            let index = generated.iter().position(|other| {
                (Some((other.from(), other.to())), other.promotion()) == (legal.squares(), legal.promotion)
            });
            let twin = generated.swap_remove(index.unwrap_or_else(|| panic!("{legal:?} in {board:?}")));
            // The results of ordinary moves are only sampled, to keep the test quick.
            let kind = position.moved_piece(twin).kind();
            if matches!(kind, PieceKind::King | PieceKind::Pawn) || twin.is_capture() || random.u8(..4) == 0 {
                assert_eq!(
                    board.play(legal),
                    Some(self::board(&four_fields(&position.after(twin)))),
                    "{board:?}"
                );
            }
        }
    }
}

#[test]
fn both_fen_readers_agree_on_what_the_engine_accepts() {
    let mut random = fastrand::Rng::with_seed(2);
    for position in random_positions(2).take(10_000) {
        let clean = notation::write(&position, Dialect::Chess960);
        assert_eq!(board(&clean).to_fen(), four_fields(&position));
        let damaged = mangle(&clean, &mut random);
        let placement = damaged.split_ascii_whitespace().next().unwrap_or_default();
        assert_eq!(
            TextBoard::from_fen(placement).is_ok(),
            notation::parse_board(placement).is_ok(),
            "{damaged}"
        );
        let read = TextBoard::from_fen(&damaged);
        if let Ok(position) = notation::parse(&damaged, Dialect::Chess960) {
            assert_eq!(read.unwrap().to_fen(), four_fields(&position), "{damaged}");
        }
    }
}

#[test]
fn any_placement_can_be_played_on() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..1000 {
        let mut symbol = || char::from(random.choice(*b"111111111111PpRrRrKkNnBq").unwrap());
        let rows: Vec<String> = (0..8).map(|_| (0..8).map(|_| symbol()).collect()).collect();
        let mut current = board(&format!("{} w KQkqCf d6", rows.join("/")));
        for _ in 0..10 {
            assert_eq!(board(&current.to_fen()), current);
            let Some(legal) = random.choice(current.walk().collect::<Vec<_>>()) else { break };
            current = current.play(legal).unwrap();
        }
    }
}

#[test]
fn directions_run_clockwise_from_up() {
    let targets = |text| {
        let steps =
            board(text).walk().map(|legal| (legal.direction, legal.squares().unwrap().1)).collect::<Vec<_>>();
        steps.iter().map(|(direction, target)| format!("{direction}{target} ")).collect::<String>()
    };
    assert_eq!(targets("8/8/8/8/3K4/8/8/8"), "1d5 2e5 3e4 4e3 5d3 6c3 7c4 8c5 ");
    assert_eq!(targets("8/8/8/8/3N4/8/8/8"), "9e6 10f5 11f3 12e2 13c2 14b3 15b5 16c6 ");
}

#[test]
fn knights_in_the_corners_stay_on_the_board() {
    assert_eq!(
        triples(&board("N6N/8/8/8/8/8/8/N6N")),
        [
            (12, 9, 1),
            (12, 10, 1),
            (19, 15, 1),
            (19, 16, 1),
            (82, 11, 1),
            (82, 12, 1),
            (89, 13, 1),
            (89, 14, 1)
        ]
    );
}

#[test]
fn castling_moves_the_king_onto_its_rook() {
    let before = board("4k3/8/8/8/8/8/8/4K2R w K -");
    let after = before.play(Move { start: 16, direction: 3, length: 3, promotion: None });
    assert_eq!(after.unwrap().to_fen(), "4k3/8/8/8/8/8/8/5RK1 b - -");
}

#[test]
fn only_the_moves_of_the_walk_can_be_played() {
    let board = board("r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6");
    let mut playable = Vec::new();
    for start in (0..=101).chain([255]) {
        for direction in (0..=17).chain([255]) {
            for length in (0..=11).chain([255]) {
                for promotion in std::iter::once(None).chain(PieceKind::ALL.map(Some)) {
                    let tried = Move { start, direction, length, promotion };
                    playable.extend(tried.squares().and(board.play(tried)).map(|_| tried));
                }
            }
        }
    }
    assert_eq!(playable, board.walk().collect::<Vec<_>>());
    assert_eq!(Move { start: 19, direction: 3, length: 3, promotion: None }.squares(), None);
}

#[test]
fn refusals_name_the_field() {
    for (text, cause) in [
        ("", "8 ranks of 8"),
        ("8/8/8/8/8/8/8/8/8", "8 ranks of 8"),
        ("8/8/8/8/8/8/8/8K", "8 ranks of 8"),
        ("8/8/8/8/8/8/8/7X", "piece"),
        ("8/8/8/8/8/8/8/8 x", "side"),
        ("8/8/8/8/8/8/8/8 w Z", "castling"),
        ("8/8/8/8/8/8/8/8 w - e9", "en passant"),
    ] {
        assert!(TextBoard::from_fen(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
