//! Random endings. Weak games seldom reach a fortress, a locked chain or a wrong bishop, so these supply them.

use fastrand::Rng;

use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Board, Color, File, Piece, PieceKind, Position, Rank, Setup, Square};

/// White's officers against Black's. Each balance is often drawn, although one side may be well ahead.
const BALANCES: [[&[PieceKind]; 2]; 16] = [
    [&[], &[]],
    [&[Bishop], &[]],
    [&[Bishop], &[]],
    [&[Knight], &[]],
    [&[Rook], &[]],
    [&[Bishop], &[Bishop]],
    [&[Bishop], &[Knight]],
    [&[Knight, Bishop], &[Bishop]],
    [&[Rook], &[Bishop]],
    [&[Rook], &[Knight]],
    [&[Rook], &[Rook]],
    [&[Rook, Bishop], &[Rook]],
    [&[Rook, Knight], &[Rook]],
    [&[Queen], &[Rook]],
    [&[Queen], &[Rook, Bishop]],
    [&[Queen], &[Queen]],
];

pub(super) fn random_ending(random: &mut Rng) -> Position {
    loop {
        let mut board = pawn_structure(random);
        for (color, officers) in Color::ALL.into_iter().zip(BALANCES[random.usize(..BALANCES.len())]) {
            for &kind in officers.iter().chain(&[King]) {
                place(&mut board, Piece::new(color, kind), random);
            }
        }
        if let Ok(position) = Position::new(&Setup::new(board, Color::ALL[random.usize(..2)])) {
            return position;
        }
    }
}

/// A zigzag front over a run of files, from one rook's pawn to a whole wall.
fn pawn_structure(random: &mut Rng) -> Board {
    let (mut board, files) = (Board::EMPTY, [1, 2, 3, 4, 5, 8][random.usize(..6)]);
    let first_file = if random.bool() { 0 } else { random.usize(..=8 - files) };
    let (ram_chance, mut rank) = (random.f32().sqrt(), random.usize(1..=5));
    for &file in &File::ALL[first_file..][..files] {
        let pawns = [(Piece::new(Color::White, Pawn), rank), (Piece::new(Color::Black, Pawn), rank + 1)];
        let missing = if random.f32() < ram_chance { None } else { Some(random.usize(..3)) };
        for (side, (pawn, rank)) in pawns.into_iter().enumerate() {
            if missing.is_none_or(|missing| missing == 1 - side) {
                board.put(pawn, Square::new(file, Rank::ALL[rank]));
            }
        }
        rank = if rank == 1 || rank < 5 && random.bool() { rank + 1 } else { rank - 1 };
    }
    board
}

/// On an empty square, more often near home.
fn place(board: &mut Board, piece: Piece, random: &mut Rng) {
    loop {
        let rank = Rank::ALL[random.usize(..8).min(random.usize(..8))].relative_to(piece.color());
        let square = Square::new(File::ALL[random.usize(..8)], rank);
        if board.piece_at(square).is_none() {
            return board.put(piece, square);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Bitboard;

    #[test]
    fn walls_and_lone_rook_pawns_both_come_up() {
        let mut random = Rng::with_seed(1);
        let boards: Vec<Board> = (0..1000).map(|_| *random_ending(&mut random).board()).collect();
        let count =
            |is_it: fn(Bitboard) -> bool| boards.iter().filter(|board| is_it(board.kind(Pawn))).count();
        assert!(count(|pawns| pawns.count() == 16) >= 20);
        assert!(count(|pawns| pawns.count() == 1 && (pawns & Bitboard::file(File::A)).any()) >= 10);
    }
}
