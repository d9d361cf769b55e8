//! The notations as methods of positions and moves, for users of the library.

use std::fmt;
use std::str::FromStr;

use super::fen::{self, FenError};
use super::san::{self, SanError};
use super::{Dialect, coordinate};
use crate::chess::{IllegalMove, Move, Position};

impl Position {
    /// Reads a FEN, which may stop after the side to move.
    ///
    /// Castling and en passant rights that cannot be used are dropped. `KQkq` need the king and the rook on their usual
    /// squares; in Chess960, name the rooks' files (`HAha`) or use [`from_chess960_fen`](Self::from_chess960_fen).
    ///
    /// # Errors
    /// If the text is not a FEN, or its position is not legal.
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        fen::parse(text, Dialect::Standard)
    }

    /// Reads a FEN in which `KQkq` mean the outermost rooks, wherever they stand.
    ///
    /// # Errors
    /// As for [`from_fen`](Self::from_fen).
    pub fn from_chess960_fen(text: &str) -> Result<Self, FenError> {
        fen::parse(text, Dialect::Chess960)
    }

    /// The FEN, which [`from_fen`](Self::from_fen) reads back as the same position.
    pub fn fen(&self) -> String {
        fen::write(self, Dialect::Standard)
    }

    /// Reads a move as people write it: `Nf3`, `exd5`, `O-O`, `e8=Q+`, `Ng1-f3` or `g1f3`.
    ///
    /// # Errors
    /// Unless the text names exactly one legal move.
    pub fn parse_san(&self, text: &str) -> Result<Move, SanError> {
        san::parse(self, text.trim())
    }

    /// Reads a move as UCI writes it: `g1f3` or `e7e8q`. Castling may be `e1g1` or `e1h1`.
    ///
    /// # Errors
    /// Unless the text names a legal move in that way.
    pub fn parse_uci(&self, text: &str) -> Result<Move, SanError> {
        coordinate::parse(self, text.trim())
            .ok_or_else(|| self.parse_san(text).err().unwrap_or_else(|| SanError::NotUci(text.to_owned())))
    }

    /// A move in standard algebraic notation, such as `Nxf7+`.
    ///
    /// # Errors
    /// If the move is not legal here. Ask before the move is played, not after.
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        self.check_legal(mv).map(|()| san::write(self, mv))
    }
}

/// Writes the FEN.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.fen())
    }
}

/// Reads a FEN.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Self::from_fen(text)
    }
}

/// Castling from the usual squares is `e1g1`, and from any others king takes rook.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&coordinate::write(*self, Dialect::Standard))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn positions_and_moves_read_back_and_a_move_of_another_position_is_refused() {
        let mut others = Vec::new();
        for position in random_positions(30).take(2000) {
            assert_eq!(position.to_string().parse(), Ok(position));
            let legal = position.legal_moves();
            for &mv in &legal {
                assert_eq!(position.parse_uci(&mv.to_string()), Ok(mv));
                assert_eq!(position.parse_san(&position.san(mv).unwrap()), Ok(mv));
            }
            for mv in std::mem::replace(&mut others, legal.clone()) {
                assert_eq!([position.play(mv).is_ok(), position.san(mv).is_ok()], [legal.contains(&mv); 2]);
            }
        }
        assert_eq!(Position::start().parse_uci("e4"), Err(SanError::NotUci("e4".to_owned())));
    }
}
