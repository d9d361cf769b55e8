//! The text board's own FEN reader and writer.

use super::TextBoard;
use super::cells::{Cell, Cells, EMPTY, Side, cell, file_of, rank_of};

/// A FEN that a [`TextBoard`] cannot read. The message names the field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the FEN {0}")]
pub struct Error(&'static str);

fn file_letter(cell: Cell) -> u8 {
    b'a' + file_of(cell) as u8 - 1
}

fn file_number(letter: u8) -> Option<i16> {
    matches!(letter.to_ascii_lowercase(), b'a'..=b'h')
        .then(|| (letter.to_ascii_lowercase() - b'a' + 1).into())
}

impl TextBoard {
    /// Reads X-FEN or Shredder-FEN. With only the first field, White is to move and there are no rights.
    ///
    /// Any placement is accepted, whether or not a game can reach it. Rights that cannot be used are dropped,
    /// and whatever follows the fourth field is skipped.
    ///
    /// ```
    /// let board = tessera::textboard::TextBoard::from_fen("R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 30")?;
    /// assert!(board.in_check() && board.walk().next().is_none());
    /// # Ok::<(), tessera::textboard::Error>(())
    /// ```
    pub fn from_fen(text: &str) -> Result<Self, Error> {
        let mut fields = text.split_ascii_whitespace().map(str::as_bytes);
        let cells = read_placement(fields.next().unwrap_or_default())?;
        let mover = match fields.next() {
            None | Some(b"w" | b"W") => Side::Capitals,
            Some(b"b" | b"B") => Side::SmallLetters,
            Some(_) => return Err(Error("has a bad side to move")),
        };
        let mut board = Self { cells, mover, castling_rooks: [[None; 2]; 2], en_passant: None };
        let mut next_rights = || fields.next().filter(|field| *field != b"-");
        for &letter in next_rights().unwrap_or_default() {
            board.claim_castling(letter).ok_or(Error("has a bad castling field"))?;
        }
        if let Some(name) = next_rights() {
            board.claim_en_passant(name).ok_or(Error("has a bad en passant square"))?;
        }
        Ok(board)
    }

    /// The first four fields of an X-FEN, with an en passant square only if the capture is legal.
    pub fn to_fen(&self) -> String {
        let rows = (1..=8).rev().map(|rank| &self.cells()[rank * 10 + 1..][..8]);
        let placement = (1..=8).rev().fold(rows.collect::<Vec<_>>().join("/"), |text, gap| {
            text.replace(&"00000000"[..gap], &gap.to_string())
        });
        let side = if self.mover == Side::Capitals { 'w' } else { 'b' };
        let castling = Some(self.castling_letters()).filter(|letters| !letters.is_empty());
        let passed =
            self.en_passant.map(|cell| format!("{}{}", char::from(file_letter(cell)), rank_of(cell)));
        let [castling, passed] = [castling, passed].map(|field| field.unwrap_or_else(|| "-".to_owned()));
        format!("{placement} {side} {castling} {passed}")
    }

    fn castling_letters(&self) -> String {
        let mut letters = String::new();
        for side in [Side::Capitals, Side::SmallLetters] {
            for (wing, rook) in [b'K', b'Q'].into_iter().zip(self.castling_rooks[side as usize]) {
                let Some(rook) = rook else { continue };
                let by_wing = self.outermost_rook(side, wing) == Some(rook);
                letters.push(
                    side.piece(if by_wing { wing } else { file_letter(rook).to_ascii_uppercase() }).into(),
                );
            }
        }
        letters
    }

    /// The cells of a side's pieces of one kind on its back rank, from left to right.
    fn at_home(&self, side: Side, kind: u8) -> impl DoubleEndedIterator<Item = Cell> {
        let back_rank = (1..=8).map(move |file| cell(file, side.rank(1)));
        back_rank.filter(move |&cell| self.cells.at(cell) == side.piece(kind))
    }

    /// The rook that `K` or `Q` stands for.
    fn outermost_rook(&self, side: Side, wing: u8) -> Option<Cell> {
        let (king, mut rooks) = (self.at_home(side, b'K').next()?, self.at_home(side, b'R'));
        if wing == b'K' { rooks.rfind(|&rook| rook > king) } else { rooks.find(|&rook| rook < king) }
    }

    /// `None` if `letter` names no right at all.
    fn claim_castling(&mut self, letter: u8) -> Option<()> {
        let side = if letter.is_ascii_uppercase() { Side::Capitals } else { Side::SmallLetters };
        let rook = match letter.to_ascii_uppercase() {
            wing @ (b'K' | b'Q') => self.outermost_rook(side, wing),
            file => {
                let named = cell(file_number(file)?, side.rank(1));
                self.at_home(side, b'R').find(|&rook| rook == named)
            }
        };
        let has_one_king = self.cells().matches(char::from(side.piece(b'K'))).count() == 1;
        let king = self.at_home(side, b'K').next().filter(|_| has_one_king);
        if let Some((king, rook)) = king.zip(rook) {
            let right = &mut self.castling_rooks[side as usize][usize::from(rook < king)];
            if right.is_none_or(|other| other.abs_diff(king) < rook.abs_diff(king)) {
                *right = Some(rook);
            }
        }
        Some(())
    }

    /// `None` if `name` is no square.
    fn claim_en_passant(&mut self, name: &[u8]) -> Option<()> {
        let &[file, rank @ b'1'..=b'8'] = name else { return None };
        let (passed, ahead) = (cell(file_number(file)?, (rank - b'0').into()), self.mover.ahead());
        let trail = [passed + ahead, passed, passed - ahead].map(|cell| self.cells.at(cell));
        if rank_of(passed) == self.mover.rank(6) && trail == [EMPTY, EMPTY, self.mover.opponent().piece(b'P')]
        {
            self.offer_en_passant(passed);
        }
        Some(())
    }
}

fn read_placement(field: &[u8]) -> Result<Cells, Error> {
    const WRONG_SIZE: Error = Error("does not have 8 ranks of 8 squares");
    let mut cells = Cells::empty();
    let mut rows = field.split(|&symbol| symbol == b'/');
    for rank in (1..=8).rev() {
        let mut files = 1..=8;
        for &symbol in rows.next().ok_or(WRONG_SIZE)? {
            if let b'1'..=b'8' = symbol {
                files.nth((symbol - b'1').into()).ok_or(WRONG_SIZE)?;
            } else if b"PNBRQKpnbrqk".contains(&symbol) {
                cells.set(cell(files.next().ok_or(WRONG_SIZE)?, rank), symbol);
            } else {
                return Err(Error("has a bad piece"));
            }
        }
        if !files.is_empty() {
            return Err(WRONG_SIZE);
        }
    }
    rows.next().map_or(Ok(cells), |_| Err(WRONG_SIZE))
}
