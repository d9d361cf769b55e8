//! Helpers shared by the Dice Chess tests.

use super::flags::{Field, Flags};
use super::roll::{Dice, ROLLS};
use super::{Position, Turn};
use crate::chess::{Bitboard, Board, Color, Piece, PieceKind, Square};

/// Starts that bring castling, en passant and promotions within a few turns.
const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/p1p2p1p/8/1P1P2P1/1p1p2p1/8/P1P2P1P/R3K2R b KQkq - 0 1",
    "1n2k3/PP4P1/8/3b4/4B3/8/1p4pp/3K2N1 b - - 0 1",
];

pub(crate) fn state(dfen: &str) -> Position {
    dfen.parse().unwrap_or_else(|error| panic!("{dfen}: {error}"))
}

pub(super) fn turns(state: &Position) -> Vec<Turn> {
    let mut turns = Vec::new();
    state.each_turn(|turn, _| turns.push(turn));
    turns
}

/// An endless, seeded stream of the positions of random games, each with its dice.
pub(crate) fn random_states(seed: u64) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut current: Option<Position> = None;
    std::iter::repeat_with(move || {
        let next = current
            .and_then(|state| Some(state.after_turn(random.choice(turns(&state))?)))
            .filter(|state| state.loser().is_none() && state.move_number() < 12)
            .unwrap_or_else(|| state(STARTS[random.usize(..STARTS.len())]));
        *current.insert(next.with_dice(Dice::thrown(&mut random)))
    })
}

/// Pieces thrown onto a few files, where they get in each other's way, with every possible right and target.
pub(super) fn scattered_states(seed: u64) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let width = random.usize(2..=8);
        let mut squares: Vec<Square> = Square::all().filter(|square| square.file().index() < width).collect();
        random.shuffle(&mut squares);
        let mut board = Board::EMPTY;
        for (index, &square) in squares.iter().take(random.usize(4..20)).enumerate() {
            let color = Color::ALL[usize::from(index % 3 == 1)];
            let kind = PieceKind::ALL[random.usize(..8).saturating_sub(3)];
            if index < 2 {
                board.put(Piece::new(color, PieceKind::King), square);
            } else if kind != PieceKind::Pawn || !Bitboard::BACK_RANKS.contains(square) {
                board.put(Piece::new(color, kind), square);
            }
        }
        let mut flags = Flags::default();
        flags.set(Field::RIGHTS, 0b1111);
        flags.set(Field::targets(Color::Black), 0xff);
        Position::new(board, flags, 1)
    })
}

pub(super) fn check_winning_rolls(state: &Position) {
    let winning = state.winning_rolls();
    for roll in ROLLS {
        let rolled = state.with_dice(roll.dice);
        assert_eq!(winning.covers(roll.dice), rolled.king_capture().is_some(), "{rolled}");
    }
}
