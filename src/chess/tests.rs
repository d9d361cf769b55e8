//! The rules, checked against published counts and against each other on random games.

use super::*;
use crate::testing::{game, legal_move, position, random_positions};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        2 => position.count_two_plies(),
        _ => position.generate_moves().iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}

#[test]
fn perft_matches_published_counts() {
    for (fen, depth, leaves) in [
        (START, 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -", 3, 9467),
        ("1b1k4/8/8/1rPpK3/8/8/8/8 w - d6", 3, 555),
        ("8/8/8/1k6/3Pp3/8/8/4KQ2 b - d3", 3, 711),
        ("r1k1r2q/p1ppp1pp/8/8/8/8/P1PPP1PP/R1K1R2Q w KQkq -", 4, 285_754),
        ("4r3/3k4/8/8/8/8/6PP/qR1K1R2 w KQ -", 4, 405_636),
    ] {
        assert_eq!(perft(&position(fen), depth), leaves, "{fen}");
    }
}

#[test]
fn the_richest_position_fits_the_move_list() {
    assert_eq!(position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -").generate_moves().len(), 218);
}

#[test]
fn incremental_state_equals_state_built_afresh() {
    for played in random_positions(1).take(30_000) {
        assert_eq!(Position::new(&played.setup()), Ok(played));
        if !played.in_check() {
            assert_eq!(Position::new(&played.null_move().setup()), Ok(played.null_move()));
        }
    }
}

#[test]
fn the_key_of_the_starting_position_is_fixed() {
    assert_eq!(Position::start(), position(START));
    assert_eq!(Position::start().key(), 9_189_078_133_497_041_802);
}

#[test]
fn noisy_and_quiet_moves_partition_the_legal_ones() {
    for position in random_positions(2).take(20_000) {
        let (mut noisy, mut quiet) = (Vec::new(), Vec::new());
        position.for_each_move::<NOISY>(|mv| noisy.push(mv));
        position.for_each_move::<QUIET>(|mv| quiet.push(mv));
        let expected: (Vec<_>, Vec<_>) = position.generate_moves().into_iter().partition(|mv| mv.is_noisy());
        assert_eq!((noisy, quiet), expected);
    }
}

#[test]
fn is_legal_accepts_exactly_the_generated_bit_patterns() {
    for position in random_positions(3).step_by(13).take(400) {
        let mut generated: Vec<Move> = position.generate_moves().to_vec();
        generated.sort_by_key(|mv| mv.bits());
        let accepted: Vec<Move> =
            (1..=u16::MAX).filter_map(Move::from_bits).filter(|&m| position.is_legal(m)).collect();
        assert_eq!(accepted, generated);
    }
}

#[test]
fn exchanges_are_worth_what_they_win() {
    for (fen, text, value) in [
        ("4k3/8/8/3p4/4P3/8/8/4K3 w", "e4d5", 100),
        ("4k3/8/2p5/3p4/8/8/3R4/4K3 w", "d2d5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", -400),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
        ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
        ("r3k3/1P6/8/8/8/8/8/4K3 w", "b7b8q", -100),
        ("r3k3/1P6/8/8/8/8/8/4K3 w", "b7a8q", 1350),
        ("4k3/8/2p5/8/8/2N5/8/4K3 w", "c3d5", -320),
        ("4k3/8/8/8/8/8/8/4K2R w K", "e1g1", 0),
        // A pinned knight cannot take back, and a pinned rook can along its line.
        ("4k3/4n3/8/3p4/8/8/8/3RR1K1 w", "d1d5", 100),
        ("4k3/4r3/8/8/8/3N4/8/4R1K1 w", "d3e5", 0),
    ] {
        let position = position(fen);
        let mv = legal_move(&position, text);
        assert!(position.see(mv, value), "{fen} {text}");
        assert!(!position.see(mv, value + 1), "{fen} {text}");
    }
}

#[test]
fn reversible_moves_are_recognised_from_keys() {
    for before in random_positions(4).take(3000) {
        for mv in before.generate_moves() {
            let after = before.after(mv);
            let reversible = after.halfmove_clock() > 0
                && after.castling_rooks() == before.castling_rooks()
                && before.en_passant().is_none();
            assert_eq!(after.is_one_move_from(before.key()), reversible);
        }
    }
}

#[test]
fn games_end_by_the_rules() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    assert_eq!(game(START, shuffle).ending(), None);
    assert_eq!(game(START, &shuffle.repeat(2)).ending(), Some(Ending::Repetition));
    assert_eq!(game("7k/8/6K1/8/8/8/8/R7 w - - 99 1", "a1a8").ending(), Some(Ending::Checkmate));
    assert_eq!(game("7k/8/6K1/8/8/8/8/R7 w - - 99 1", "a1a7").ending(), Some(Ending::FiftyMoves));
    assert_eq!(game("7k/5Q2/6K1/8/8/8/8/8 b", "").ending(), Some(Ending::Stalemate));
    assert_eq!(game("7k/8/6K1/8/8/8/8/B7 b", "").ending(), Some(Ending::InsufficientMaterial));
    assert_eq!(game("7k/8/6K1/8/8/8/8/NN6 b", "").ending(), None);
}
