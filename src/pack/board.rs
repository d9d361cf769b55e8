//! The 32-byte board.

use super::error::{Cause, Error};
use super::line::read_board;
use super::rows::{PIECES, Rows, code_of};
use crate::chess::notation::diagram::figurine;
use crate::chess::notation::fen;
use crate::chess::{Board, File, Piece, Rank, Square};

/// Any placement of chess pieces, legal or not, in 32 bytes. The default is the empty board.
///
/// ```
/// use tessera::chess::{File, Piece, Rank, Square};
/// use tessera::pack::PackedBoard;
///
/// let mut board = PackedBoard::from_fen("k7/8/8/8/8/8/8/7K")?;
/// let b8 = Square::new(File::B, Rank::Eighth);
/// board.put(b8, Some(Piece::WhiteQueen));
///
/// assert_eq!(board.get(b8), Some(Piece::WhiteQueen));
/// assert_eq!(board.to_bytes()[0], 0x5c);
/// assert_eq!(board.to_figurines()[0], "♚♕      ");
/// assert_eq!(board.to_fen(), "kQ6/8/8/8/8/8/8/7K");
/// # Ok::<(), tessera::pack::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PackedBoard(Rows);

impl PackedBoard {
    /// Reads a record. Codes 13 to 15 are refused.
    pub fn from_bytes(bytes: [u8; 32]) -> Result<Self, Error> {
        let rows = Rows(bytes);
        match rows.occupied().into_iter().find(|&square| usize::from(rows.code(square)) >= PIECES.len()) {
            Some(square) => Err(Cause::SpareCode(rows.code(square), square).into_error()),
            None => Ok(Self(rows)),
        }
    }

    /// The record.
    pub fn to_bytes(self) -> [u8; 32] {
        self.0.0
    }

    /// The piece on a square.
    #[inline]
    pub fn get(&self, square: Square) -> Option<Piece> {
        PIECES[usize::from(self.0.code(square))]
    }

    /// Replaces whatever is on a square. `None` empties it.
    #[inline]
    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.0.set(square, code_of(piece));
    }

    /// Reads the placement in a FEN, or in its first field alone.
    pub fn from_fen(text: &str) -> Result<Self, Error> {
        Ok(Self(Rows::of(&read_board(text)?)))
    }

    /// The first field of a FEN.
    pub fn to_fen(self) -> String {
        let pieces = self.0.occupied().into_iter().filter_map(|square| Some((self.get(square)?, square)));
        let mut text = String::with_capacity(72);
        fen::push_board(&mut text, &Board::from_iter(pieces));
        text
    }

    /// Reads eight rows of eight figurines, rank 8 first, with a space for an empty square.
    ///
    /// ```
    /// use tessera::pack::PackedBoard;
    ///
    /// let mut rows = ["        "; 8];
    /// (rows[0], rows[7]) = ("    ♚  ♜", "♖   ♔   ");
    /// assert_eq!(PackedBoard::from_figurines(&rows)?.to_fen(), "4k2r/8/8/8/8/8/8/R3K3");
    /// # Ok::<(), tessera::pack::Error>(())
    /// ```
    pub fn from_figurines(rows: &[impl AsRef<str>; 8]) -> Result<Self, Error> {
        let mut board = Self::default();
        for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
            // Keyboards put an invisible variation selector after ♟, which is also an emoji.
            let symbols = row.as_ref().chars().filter(|symbol| !matches!(symbol, '\u{fe0e}' | '\u{fe0f}'));
            let length = symbols.clone().count();
            if length != 8 {
                return Err(Cause::RowLength { rank, length }.into_error());
            }
            for (file, found) in File::ALL.into_iter().zip(symbols) {
                let piece = PIECES.into_iter().find(|piece| piece.map_or(' ', figurine) == found);
                board.put(
                    Square::new(file, rank),
                    piece.ok_or(Cause::NoFigurine { rank, found }.into_error())?,
                );
            }
        }
        Ok(board)
    }

    /// Eight rows of eight figurines, rank 8 first, with a space for an empty square.
    pub fn to_figurines(self) -> [String; 8] {
        std::array::from_fn(|row| {
            let symbol = |file| self.get(Square::new(file, Rank::ALL[7 - row])).map_or(' ', figurine);
            File::ALL.into_iter().map(symbol).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn the_layout_is_pinned() {
        let start = PackedBoard::from_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR").unwrap();
        let rows: [u32; 8] = [0x89ac_ba98, 0x7777_7777, 0, 0, 0, 0, 0x1111_1111, 0x2346_5432];
        assert_eq!(start.to_bytes(), rows.map(u32::to_le_bytes).as_flattened());
        let figurines = start.to_figurines();
        assert_eq!(figurines[..3], ["♜♞♝♛♚♝♞♜", "♟♟♟♟♟♟♟♟", "        "]);
        assert_eq!(figurines[6..], ["♙♙♙♙♙♙♙♙", "♖♘♗♕♔♗♘♖"]);
    }

    #[test]
    fn boards_of_random_games_round_trip() {
        for position in random_positions(1).take(100_000) {
            let mut text = String::new();
            fen::push_board(&mut text, position.board());
            let packed = PackedBoard::from_fen(&text).unwrap();
            assert_eq!(PackedBoard::from_bytes(packed.to_bytes()).unwrap().to_fen(), text);
            assert_eq!(PackedBoard::from_figurines(&packed.to_figurines()), Ok(packed));
        }
    }

    #[test]
    fn put_changes_one_square_of_any_placement() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut packed, mut expected) = (PackedBoard::default(), [None; 64]);
        for _ in 0..5000 {
            let (square, piece) = (Square::from_index(random.usize(..64)), random.choice(PIECES).unwrap());
            packed.put(square, piece);
            expected[square.index()] = piece;
            assert!(Square::all().map(|square| packed.get(square)).eq(expected));
            assert_eq!(PackedBoard::from_fen(&packed.to_fen()), Ok(packed));
        }
    }

    #[test]
    fn spare_codes_are_refused_on_every_square() {
        for (square, code) in Square::all().flat_map(|square| (13..16).map(move |code| (square, code))) {
            let mut rows = Rows::default();
            rows.set(square, code);
            let error = PackedBoard::from_bytes(rows.0).unwrap_err().to_string();
            assert!(error.starts_with(&format!("{square} holds code {code}")), "{error}");
        }
    }

    #[test]
    fn figurine_rows_are_checked() {
        let with_rank_seven = |row| {
            let mut rows = ["        "; 8];
            rows[1] = row;
            PackedBoard::from_figurines(&rows).map_or_else(|error| error.to_string(), PackedBoard::to_fen)
        };
        assert_eq!(with_rank_seven(" ♟\u{fe0f}      "), "8/1p6/8/8/8/8/8/8");
        assert_eq!(with_rank_seven(" ♟"), "the row for rank 7 has 2 squares, not 8");
        assert_eq!(
            with_rank_seven("   p    "),
            "the row for rank 7 holds 'p', which is no figurine or space"
        );
    }
}
