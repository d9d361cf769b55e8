//! Boards drawn as text, with the ranks and files labelled. Each line ends in a newline.

use crate::chess::{Bitboard, Board, File, Piece, Rank, Square};

const BLACK_ON_LIGHT: &str = "\x1b[38;5;16;48;5;223m";
const BLACK_ON_DARK: &str = "\x1b[38;5;16;48;5;180m";
const PLAIN: &str = "\x1b[0m";

pub(crate) fn figurine(piece: Piece) -> char {
    ['♙', '♟', '♘', '♞', '♗', '♝', '♖', '♜', '♕', '♛', '♔', '♚'][piece.index()]
}

/// FEN letters.
pub(crate) fn ascii(board: &Board) -> String {
    draw(|square| format!(" {}", board.piece_at(square).map_or('.', Piece::letter)), "")
}

/// Figurines.
pub(crate) fn unicode(board: &Board) -> String {
    draw(|square| format!(" {}", board.piece_at(square).map_or('.', figurine)), "")
}

/// Figurines on coloured squares, for a terminal: light ink on a dark screen would swap White and Black.
pub(crate) fn chequered(board: &Board) -> String {
    let cell = |square: Square| {
        let margin = if square.file() == File::A { " " } else { "" };
        let colours = if Bitboard::DARK_SQUARES.contains(square) { BLACK_ON_DARK } else { BLACK_ON_LIGHT };
        format!("{margin}{colours}{} ", board.piece_at(square).map_or(' ', figurine))
    };
    draw(cell, PLAIN)
}

fn draw(cell: impl Fn(Square) -> String, end_of_rank: &str) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text.push(rank.digit());
        text.extend(File::ALL.map(|file| cell(Square::new(file, rank))));
        text.extend([end_of_rank, "\n"]);
    }
    text + "  a b c d e f g h\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[test]
    fn colour_only_replaces_the_dots() {
        let board = *Position::start().board();
        let coloured = chequered(&board);
        assert!(coloured.contains(&format!("1 {BLACK_ON_DARK}♖ {BLACK_ON_LIGHT}♘ ")));
        let stripped = coloured.replace(BLACK_ON_DARK, "").replace(BLACK_ON_LIGHT, "");
        assert_eq!(stripped.replace(&format!(" {PLAIN}"), ""), unicode(&board).replace('.', " "));
    }
}
