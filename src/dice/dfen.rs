//! DFEN: a FEN with any number of en passant targets, and the dice as a seventh field.

use std::fmt;
use std::str::FromStr;

use super::Position;
use super::flags::{Field, Flags, MAX_CLOCK};
use super::roll::Dice;
use crate::chess::notation::fen::{self, FenError};
use crate::chess::notation::quote;
use crate::chess::{Bitboard, Board, Color, PieceKind, Rank, Square};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const RIGHT_LETTERS: &str = "KQkq";
pub(super) const MAX_PIECES: u32 = 16;

/// Why a text is not a Dice Chess position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DfenError {
    /// It has this many fields.
    #[error("a DFEN has 4 to 7 fields, not {0}")]
    FieldCount(usize),
    /// The board or the side to move is malformed.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// One of the other fields is malformed.
    #[error("the DFEN's {field} must be {expected}, not {}", quote(.text))]
    #[non_exhaustive]
    BadField {
        /// The field's name.
        field: &'static str,
        /// What it may hold.
        expected: &'static str,
        /// What it holds.
        text: String,
    },
    /// This side has more than one king.
    #[error("illegal position: {} has more than one king", .0.name())]
    SeveralKings(Color),
    /// Both kings are missing. With one missing, the position is that of a finished game.
    #[error("illegal position: there is no king")]
    NoKing,
    /// This side has more than 16 pieces.
    #[error("illegal position: {} has more than {MAX_PIECES} pieces", .0.name())]
    TooManyPieces(Color),
    /// A pawn stands on this square of the first or last rank.
    #[error("illegal position: a pawn stands on {0}")]
    PawnOnBackRank(Square),
}

impl Position {
    /// The starting position, before White's roll.
    pub fn start() -> Self {
        START.parse().expect("the starting position is valid")
    }

    /// Reads a DFEN of four to seven fields. Its dice, if it has any, start a turn.
    ///
    /// # Errors
    /// If it is malformed, or no game could go on from it or have ended in it.
    pub fn from_dfen(text: &str) -> Result<Self, DfenError> {
        text.parse()
    }

    /// The position as a DFEN, which has a seventh field only after the roll.
    pub fn dfen(&self) -> String {
        self.to_string()
    }
}

impl FromStr for Position {
    type Err = DfenError;

    fn from_str(text: &str) -> Result<Self, DfenError> {
        let fields: Vec<&str> = text.split_ascii_whitespace().collect();
        if !(4..=7).contains(&fields.len()) {
            return Err(DfenError::FieldCount(fields.len()));
        }
        let board = fen::parse_board(fields[0])?;
        let mut flags = Flags::default();
        flags.set(Field::BLACK_TO_MOVE, fen::parse_side(fields[1])?.index() as u16);

        let field = |index: usize, default| fields.get(index).copied().unwrap_or(default);
        let bad = |index: usize, field, expected| DfenError::BadField {
            field,
            expected,
            text: fields[index].to_owned(),
        };
        let rights =
            parse_rights(fields[2]).ok_or_else(|| bad(2, "castling field", "different letters of KQkq"))?;
        let targets = parse_targets(fields[3])
            .ok_or_else(|| bad(3, "en passant field", "different squares on ranks 3 and 6"))?;
        let clock = parse_counter(field(4, "0"))
            .filter(|&clock| clock <= MAX_CLOCK.into())
            .ok_or_else(|| bad(4, "half-move clock", "0 to 127"))?;
        let move_number = parse_counter(field(5, "1"))
            .filter(|&number| number > 0)
            .ok_or_else(|| bad(5, "move number", "1 or more"))?;
        let dice = match field(6, "-") {
            "-" => Dice::NONE,
            letters => {
                Dice::from_letters(letters).ok_or_else(|| bad(6, "dice", "1 to 3 letters of PNBRQK"))?
            }
        };
        check_pieces(&board)?;

        flags.set(Field::RIGHTS, rights);
        flags.set(Field::CLOCK, clock as u16);
        for target in targets {
            let maker = if target.rank() == Rank::Third { Color::White } else { Color::Black };
            flags.raise(Field::targets(maker), 1 << target.file().index());
        }
        Ok(Self::new(board, flags, move_number).with_dice(dice))
    }
}

fn parse_rights(field: &str) -> Option<u16> {
    if field == "-" {
        return Some(0);
    }
    field.chars().try_fold(0, |rights, letter| {
        let right = 1 << RIGHT_LETTERS.find(letter)?;
        (rights & right == 0).then_some(rights | right)
    })
}

fn parse_targets(field: &str) -> Option<Bitboard> {
    if field == "-" {
        return Some(Bitboard::EMPTY);
    }
    (0..field.len()).step_by(2).try_fold(Bitboard::EMPTY, |targets, at| {
        let target = Square::from_name(field.get(at..at + 2)?)?;
        (matches!(target.rank(), Rank::Third | Rank::Sixth) && !targets.contains(target))
            .then_some(targets | target)
    })
}

/// Reads digits, saturating where there are too many.
fn parse_counter(field: &str) -> Option<u32> {
    field.bytes().all(|byte| byte.is_ascii_digit()).then(|| field.parse().unwrap_or(u32::MAX))
}

/// One king may be missing: that is a finished game, in which a pawn may have taken it on the last rank.
fn check_pieces(board: &Board) -> Result<(), DfenError> {
    for color in Color::ALL {
        if board.pieces(color, PieceKind::King).several() {
            return Err(DfenError::SeveralKings(color));
        }
        if board.color(color).count() > MAX_PIECES {
            return Err(DfenError::TooManyPieces(color));
        }
    }
    if board.kind(PieceKind::King).is_empty() {
        return Err(DfenError::NoKing);
    }
    let is_unfinished = board.kind(PieceKind::King).several();
    let stranded = (board.kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).first().filter(|_| is_unfinished);
    stranded.map_or(Ok(()), |square| Err(DfenError::PawnOnBackRank(square)))
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let or_dash = |text: String| if text.is_empty() { "-".to_owned() } else { text };
        let mut board = String::new();
        fen::push_board(&mut board, self.board());
        let is_white = self.side_to_move() == Color::White;
        let held = self.flags().get(Field::RIGHTS);
        let rights = RIGHT_LETTERS.char_indices().filter(|(bit, _)| held >> bit & 1 != 0);
        let targets = self.targets(Color::White) | self.targets(Color::Black);
        write!(
            out,
            "{board} {} {} {} {} {}",
            if is_white { 'w' } else { 'b' },
            or_dash(rights.map(|(_, letter)| letter).collect()),
            or_dash(targets.into_iter().map(|target| target.to_string()).collect()),
            self.clock(),
            self.move_number(),
        )?;
        let dice = self.dice().to_string();
        if dice.is_empty() {
            return Ok(());
        }
        write!(out, " {}", if is_white { dice } else { dice.to_ascii_lowercase() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::testing::{random_states, state};
    use crate::testing::mangle;

    #[test]
    fn states_round_trip() {
        for given in random_states(1).take(3000) {
            assert_eq!(given.to_string().parse(), Ok(given));
        }
    }

    #[test]
    fn any_order_is_read_and_one_is_written() {
        for (given, written) in [
            ("4k3/8/8/p7/P1P5/8/8/4K3 b qK a6c3a3 5 9 KpN", "4k3/8/8/p7/P1P5/8/8/4K3 b Kq a3c3a6 5 9 pnk"),
            ("4k3/8/8/8/8/8/8/4K3 w - -", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
            ("4k3/8/8/8/8/8/8/4K3 w - e6 127 2 -", "4k3/8/8/8/8/8/8/4K3 w - - 127 2"),
            ("4k2R/8/8/8/8/8/8/4K3 w - - 0 1 rr", "4k2R/8/8/8/8/8/8/4K3 w - - 0 1 RR"),
        ] {
            assert_eq!(state(given).to_string(), written);
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (given, cause) in [
            ("4k3/8/8/8/8/8/8/4K3 w -", "not 3"),
            ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 P P", "not 8"),
            ("4k3/8/8/8/8/8/4K3 w - -", "7 ranks"),
            ("4k3/8/8/8/8/8/8/4K3 x - -", "side to move"),
            ("4k3/8/8/8/8/8/8/4K3 w KK -", "castling"),
            ("4k3/8/8/8/8/8/8/4K3 w - a3a3", "en passant"),
            ("4k3/8/8/8/8/8/8/4K3 w - a4", "en passant"),
            ("4k3/8/8/8/8/8/8/4K3 w - aé", "en passant"),
            ("4k3/8/8/8/8/8/8/4K3 w - - 128", "clock"),
            ("4k3/8/8/8/8/8/8/4K3 w - - 0 0", "move number"),
            ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 PPPP", "dice"),
            ("4k3/8/8/8/8/8/8/3KK3 w - -", "White has more than one king"),
            ("8/8/8/8/8/8/8/8 w - -", "no king"),
            ("4k3/nnnnnnnn/nnnnnnnn/8/8/8/8/4K3 w - -", "Black has more than 16"),
            ("4k2P/8/8/8/8/8/8/4K3 w - -", "h8"),
        ] {
            let error = given.parse::<Position>().unwrap_err().to_string();
            assert!(error.contains(cause), "{given}: {error}");
        }
    }

    #[test]
    fn whatever_is_accepted_can_be_played_and_written_back() {
        let mut random = fastrand::Rng::with_seed(2);
        for given in random_states(2).take(5000) {
            if let Ok(read) = mangle(&given.to_string(), &mut random).parse::<Position>() {
                assert!(read.most_dice() <= read.dice().count());
                assert_eq!(read.to_string().parse(), Ok(read));
            }
        }
    }
}
