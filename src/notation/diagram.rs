//! Boards drawn as text.

use crate::chess::{Board, File, Piece, Rank, Square};

/// FEN letters, with the ranks and files labelled. Each line ends in a newline.
pub(crate) fn ascii(board: &Board) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text.push(rank.digit());
        for file in File::ALL {
            text.extend([' ', board.piece_at(Square::new(file, rank)).map_or('.', Piece::letter)]);
        }
        text.push('\n');
    }
    text + "  a b c d e f g h\n"
}
