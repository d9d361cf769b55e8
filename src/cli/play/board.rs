//! The board from either side, with the last move marked.

use crate::chess::notation::diagram::figurine;
use crate::chess::{Bitboard, Castling};
use crate::play::State;
use crate::{Color, File, Move, Piece, Rank, Square};

/// Backgrounds from the terminal's 256 colours, for light and dark squares, and for the same when marked.
const BACKGROUNDS: [[u8; 2]; 2] = [[223, 180], [192, 149]];
/// Light ink on a dark screen would swap White and Black, so the ink is always black.
const INK: &str = "38;5;16";
const PLAIN: &str = "\x1b[0m";

/// Figurines on coloured squares; or FEN letters, with brackets for marks.
pub(super) fn draw(state: State, bottom: Color, in_colour: bool) -> String {
    let marked = Vec::from_iter(state.last_moves().into_iter().flat_map(|mv| [mv.from(), landing(mv)]));
    let cell = |square: Square| {
        let (piece, is_marked) = (state.piece_at(square), marked.contains(&square));
        if in_colour {
            let background =
                BACKGROUNDS[usize::from(is_marked)][usize::from(Bitboard::DARK_SQUARES.contains(square))];
            return format!("\x1b[{INK};48;5;{background}m {} {PLAIN}", piece.map_or(' ', figurine));
        }
        let letter = piece.map_or('.', Piece::letter);
        if is_marked { format!("[{letter}]") } else { format!(" {letter} ") }
    };
    let (mut ranks, mut files) = (Rank::ALL, File::ALL);
    if bottom == Color::White {
        ranks.reverse()
    } else {
        files.reverse()
    }
    let row = |rank: Rank| {
        format!("  {} {}", rank.digit(), files.map(|file| cell(Square::new(file, rank))).concat())
    };
    let labels = format!("    {}", files.map(|file| format!(" {} ", file.letter())).concat());
    ranks.map(row).iter().chain([&labels]).map(|line| format!("{}\n", line.trim_end())).collect()
}

fn landing(mv: Move) -> Square {
    if mv.is_castling() { Castling { king: mv.from(), rook: mv.to() }.king_target() } else { mv.to() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    #[test]
    fn colour_marks_where_the_king_stood_and_where_it_castled_to() {
        let game = game("4k3/8/8/8/8/8/8/4K2R w K", "e1g1");
        let drawn = draw(State::Chess(&game), Color::White, true);
        assert!(drawn.contains(";149m   \x1b[0m\x1b[38;5;16;48;5;223m ♖ \x1b[0m\x1b[38;5;16;48;5;149m ♔ "));
        assert_eq!((drawn.matches(";149m").count(), drawn.matches(";192m").count()), (2, 0));
    }
}
