//! Where the generator's games begin: openings, shuffled back ranks, and endings.

use std::path::Path;

use anyhow::{Result, anyhow};
use fastrand::Rng;

use super::random_ending::random_ending;
use crate::chess::{Bitboard, Board, Castling, Color, File, Piece, PieceKind, Position, Setup, Square};
use crate::os::openings;

const GAMES_PER_SHUFFLED_START: u32 = 16;
/// Weak games seldom last into a level ending, so some are sent there at once.
const GAMES_PER_ENDING: u32 = 6;
const GAMES_PER_RANDOM_ENDING: u32 = 6;

pub(super) struct Starts(Vec<Position>);

impl Starts {
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let mut positions = Vec::new();
        if let Some(path) = path {
            openings::read(path, |position| positions.push(position))
                .map_err(|cause| anyhow!("cannot read the openings in {}: {cause}", path.display()))?;
        }
        positions.iter().map(with_standard_rights).collect::<Result<_>>().map(Self)
    }

    pub fn choose(&self, random: &mut Rng) -> Position {
        if random.u32(..GAMES_PER_RANDOM_ENDING) == 0 {
            return random_ending(random);
        }
        let opening = match random.choice(&self.0) {
            _ if random.u32(..GAMES_PER_SHUFFLED_START) == 0 => shuffled_start(random),
            Some(&opening) => opening.after_random_moves(random.u32(0..=3), random),
            None => Position::start().after_random_moves(random.u32(6..=9), random),
        };
        if random.u32(..GAMES_PER_ENDING) == 0 { traded_down(&opening, random) } else { opening }
    }
}

/// As in Chess960, but without castling, which the network does not see.
fn shuffled_start(random: &mut Rng) -> Position {
    let mut files = File::ALL;
    random.shuffle(&mut files);
    let moved =
        |(piece, square): (Piece, Square)| (piece, Square::new(files[square.file().index()], square.rank()));
    let board = Position::start().board().iter().map(moved).collect();
    Position::new(&Setup::new(board, Color::White)).expect("pawns shield both kings")
}

/// The position with most officers and some pawns taken off, about as many from each side.
fn traded_down(position: &Position, random: &mut Rng) -> Position {
    let mut board = *position.board();
    let (minors, pawn_trades) =
        (board.kind(PieceKind::Knight) | board.kind(PieceKind::Bishop), random.u32(1..=6));
    let trades = [
        (board.kind(PieceKind::Queen), u32::from(random.u32(..5) > 0)),
        (board.kind(PieceKind::Rook), random.u32(1..=2)),
        (minors, random.u32(2..=4)),
        (board.kind(PieceKind::Pawn), pawn_trades),
    ];
    for (squares, count) in trades {
        for color in Color::ALL {
            for _ in 0..count {
                remove_one(&mut board, squares, color, random);
            }
        }
    }
    let color = Color::ALL[random.usize(..2)];
    remove_one(&mut board, position.board().kind(PieceKind::Pawn), color, random);
    Position::new(&Setup::new(board, position.side_to_move())).unwrap_or(*position)
}

fn remove_one(board: &mut Board, squares: Bitboard, color: Color, random: &mut Rng) {
    let candidates: Vec<_> = board.placements(squares & board.color(color)).collect();
    if let Some((piece, square)) = random.choice(candidates) {
        board.remove(piece, square);
    }
}

/// Drops Chess960 castling rights, which a UCI teacher need not understand, and resets the clock.
fn with_standard_rights(position: &Position) -> Result<Position> {
    let mut setup = Setup { halfmove_clock: 0, ..position.setup() };
    for color in Color::ALL {
        for rook in position.castling_rooks() & position.board().color(color) {
            if !(Castling { king: position.king(color), rook }).is_standard() {
                setup.castling_rooks ^= rook;
            }
        }
    }
    Ok(Position::new(&setup)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn some_games_start_from_endings_and_some_from_shuffled_ranks() {
        let (starts, mut random) = (Starts(vec![Position::start()]), Rng::with_seed(1));
        let positions: Vec<Position> = (0..1000).map(|_| starts.choose(&mut random)).collect();
        let count = |is_it: fn(&&Position) -> bool| positions.iter().filter(is_it).count();
        assert!((250..360).contains(&count(|position| position.board().occupied().count() < 24)));
        assert!(count(|position| position.king(Color::Black).file() < File::D) >= 10);
    }
}
