//! The format, checked against its description and on random games.

use super::*;
use crate::testing::mangle;

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const FOUR_PIECE_HANDICAP: &str = "1nsgkgsn1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";

/// The record of tokens in hexadecimal, filled up with missing pieces.
fn record(tokens: &str) -> [u8; 60] {
    hex::decode(format!("{:f<120}", tokens.replace(' ', ""))).unwrap().try_into().unwrap()
}

/// Where a piece can go on `pieces`' board, checks aside.
fn targets(piece: Token, pieces: &[Token]) -> Vec<Square> {
    use PieceKind::*;
    const STRAIGHT: &[(i8, i8)] = &[(0, 1), (0, -1), (1, 0), (-1, 0)];
    const DIAGONAL: &[(i8, i8)] = &[(1, 1), (-1, 1), (1, -1), (-1, -1)];
    let occupant = |square| pieces.iter().find(|other| other.square() == Some(square));
    let Some(origin) = piece.square() else {
        let squares = (0..81).filter_map(|index| Square::new(index % 9 + 1, index / 9 + 1));
        return squares.filter(|&square| occupant(square).is_none()).collect();
    };
    let rays: &[(&[(i8, i8)], i8)] = match (piece.kind, piece.promoted) {
        (King, _) => &[(STRAIGHT, 1), (DIAGONAL, 1)],
        (Rook, promoted) => &[(STRAIGHT, 8), (DIAGONAL, promoted.into())],
        (Bishop, promoted) => &[(STRAIGHT, promoted.into()), (DIAGONAL, 8)],
        (Gold, _) | (_, true) => &[(STRAIGHT, 1), (&DIAGONAL[..2], 1)],
        (Silver, _) => &[(&STRAIGHT[..1], 1), (DIAGONAL, 1)],
        (Lance, _) => &[(&STRAIGHT[..1], 8)],
        (Knight, _) => &[(&[(1, 2), (-1, 2)], 1)],
        (Pawn, _) => &[(&STRAIGHT[..1], 1)],
    };
    let forward = if piece.color == Color::Black { -1 } else { 1 };
    let mut found = Vec::new();
    for &(steps, reach) in rays {
        for (across, ahead) in steps {
            for length in 1..=reach {
                let file = origin.file().wrapping_add_signed(across * length);
                let rank = origin.rank().wrapping_add_signed(ahead * forward * length);
                let Some(target) = Square::new(file, rank) else { break };
                let blocker = occupant(target);
                if blocker.is_none_or(|other| other.color != piece.color && other.kind != King) {
                    found.push(target);
                }
                if blocker.is_some() {
                    break;
                }
            }
        }
    }
    found
}

/// The positions of seeded games with captures, drops and promotions. Checks and drop limits are ignored.
fn random_positions(seed: u64) -> impl Iterator<Item = Vec<Token>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pieces: Vec<Token> = Vec::new();
    (0..).map(move |ply: usize| {
        if ply.is_multiple_of(250) {
            let start = if random.bool() { START } else { FOUR_PIECE_HANDICAP };
            pieces = PackedBoard::from_sfen(start).unwrap().tokens().collect();
        }
        let color = Color::ALL[ply % 2];
        random.shuffle(&mut pieces);
        let mut own = pieces.iter().enumerate().filter(|(_, piece)| piece.color == color);
        let chosen = own.find_map(|(index, &piece)| Some((index, random.choice(targets(piece, &pieces))?)));
        if let Some((index, target)) = chosen {
            if let Some(victim) = pieces.iter_mut().find(|piece| piece.square() == Some(target)) {
                *victim = Token { color, promoted: false, location: Location::Hand, ..*victim };
            }
            let mover = &mut pieces[index];
            let in_zone = if color == Color::Black { target.rank() <= 3 } else { target.rank() >= 7 };
            let promotes = !matches!(mover.kind, PieceKind::King | PieceKind::Gold);
            mover.promoted |= in_zone && promotes && mover.square().is_some() && random.bool();
            mover.location = Location::Square(target);
        }
        pieces.clone()
    })
}

#[test]
fn the_layout_is_pinned() {
    for (text, tokens) in [
        (
            START,
            "04c 104 240 310 446 50a 64b 64d 703 705 84a 84e 902 906 a48 a50 b00 b08 c49 c4f d01 d07 \
             e36 e37 e38 e39 e3a e3b e3c e3d e3e f12 f13 f14 f15 f16 f17 f18 f19 f1a",
        ),
        ("+r7k/9/9/9/9/9/9/9/K7+P b NL2Pb 1", "050 100 388 551 a52 c52 e52 e52 ec8"),
        ("9/9/9/9/9/9/9/9/9 b - 1", ""),
    ] {
        assert_eq!(PackedBoard::from_sfen(text).unwrap().to_bytes(), record(tokens), "{text}");
        assert_eq!(PackedBoard::from_bytes(record(tokens)).unwrap().to_sfen(), text);
    }
    assert_eq!(PackedBoard::default().to_bytes(), [0xff; 60]);
}

#[test]
fn positions_of_random_games_round_trip_from_any_token_order() {
    let (mut with_hands, mut with_promotions) = (0, 0);
    for pieces in random_positions(1).take(100_000) {
        let mut bits: Vec<u16> = pieces.iter().map(|piece| piece.to_bits()).collect();
        let shuffled: String = bits.iter().map(|bits| format!("{bits:03x}")).collect();
        let board = PackedBoard::from_bytes(record(&shuffled)).unwrap();
        bits.sort_unstable();
        assert!(board.tokens().map(Token::to_bits).eq(bits));
        assert_eq!(PackedBoard::from_sfen(&board.to_sfen()), Ok(board));
        with_hands += usize::from(pieces.iter().any(|piece| piece.location == Location::Hand));
        with_promotions += usize::from(pieces.iter().any(|piece| piece.promoted));
    }
    assert!(with_hands > 10_000 && with_promotions > 10_000, "{with_hands} {with_promotions}");
}

#[test]
fn a_board_built_token_by_token_answers_the_queries() {
    let sorted =
        |squares: &mut dyn Iterator<Item = Square>| squares.collect::<std::collections::BTreeSet<_>>();
    for pieces in random_positions(2).step_by(17).take(300) {
        let mut board = PackedBoard::default();
        pieces.iter().for_each(|&piece| board.add(piece).unwrap());
        for color in Color::ALL {
            let own = || pieces.iter().filter(|piece| piece.color == color);
            let expected = sorted(&mut own().filter_map(|piece| piece.square()));
            assert_eq!(sorted(&mut board.squares_of(color)), expected);
            for kind in PieceKind::ALL {
                let mut expected =
                    own().filter(|piece| piece.kind == kind).filter_map(|piece| piece.square());
                assert_eq!(sorted(&mut board.squares_of_kind(color, kind)), sorted(&mut expected));
            }
        }
    }
}

#[test]
fn a_refused_token_leaves_the_board_unchanged() {
    let mut board = PackedBoard::from_sfen(START).unwrap();
    let pawn =
        Token { kind: PieceKind::Pawn, color: Color::Black, promoted: false, location: Location::Hand };
    assert_eq!(board.add(pawn).unwrap_err().to_string(), "there are more than 18 pawns");
    assert_eq!(board.to_sfen(), START);
}

#[test]
fn bad_records_are_refused_with_their_cause() {
    for (tokens, cause) in [
        ("209 f09", "two pieces stand on 1b"),
        ("e53", "a token has location 83, and the last is 82"),
        ("f7f", "a token has location 127, and the last is 82"),
        ("080", "a king cannot be promoted"),
        ("680", "a gold cannot be promoted"),
        ("ed2", "a promoted piece is in hand"),
        ("052", "a king is in hand"),
        ("251", "a rook of Black's is in the other side's hand"),
        ("f52", "a pawn of White's is in the other side's hand"),
        ("400 481 551", "there are more than 2 bishops"),
        ("100 101", "White has two kings"),
    ] {
        assert_eq!(PackedBoard::from_bytes(record(tokens)).unwrap_err().to_string(), cause);
    }
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    for (last_rank_onwards, cause) in [
        ("9", "no side to move"),
        ("9 b", "no hands"),
        ("9/9 b -", "10 ranks"),
        ("8 b -", "rank i of the SFEN does not have 9"),
        ("9P b -", "rank i of the SFEN does not have 9"),
        ("55 b -", "rank i of the SFEN does not have 9"),
        ("Q8 b -", "bad piece: 'Q'"),
        ("+9 b -", "'+' with no piece"),
        ("+G8 b -", "gold cannot be promoted"),
        ("KK7 b -", "Black has two kings"),
        ("9 x -", "side to move"),
        ("9 b +P", "promoted piece is in hand"),
        ("9 b k", "king is in hand"),
        ("9 b 0P", "count"),
        ("9 b 1", "count"),
        ("9 b 99999999999999999999P", "more than 18 pawns"),
        ("S8 b 2S2s", "more than 4 silvers"),
        ("9 b - x", "move number"),
        ("9 b - 1 moves 7g7f", "goes on"),
    ] {
        let error = PackedBoard::from_sfen(&format!("9/9/9/9/9/9/9/9/{last_rank_onwards}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{last_rank_onwards}: {error}");
    }
}

#[test]
fn other_spellings_give_the_same_board() {
    let tidy = "4k4/9/9/9/9/9/9/9/4K4 b G10Prp 1";
    for text in ["sfen 4k4/9/9/9/9/9/9/9/4K4 w pr10PG 57", " SFEN  4k4/9/9/9/9/9/9/9/4K4\tB 1G9PPrp"] {
        assert_eq!(PackedBoard::from_sfen(text).unwrap().to_sfen(), tidy);
    }
}

#[test]
fn whatever_damaged_input_is_accepted_round_trips() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut accepted = 0;
    for pieces in random_positions(3).take(10_000) {
        let text = sfen::write(pieces.into_iter());
        let mut bytes = PackedBoard::from_sfen(&text).unwrap().to_bytes();
        bytes[random.usize(..60)] = random.u8(..);
        let damaged = [PackedBoard::from_bytes(bytes), PackedBoard::from_sfen(&mangle(&text, &mut random))];
        for board in damaged.into_iter().flatten() {
            assert_eq!(PackedBoard::from_sfen(&board.to_sfen()), Ok(board));
            accepted += 1;
        }
    }
    assert!((500..15_000).contains(&accepted), "{accepted}");
}
