//! The 32-byte position.

use super::error::{Cause, Error};
use super::line::read_position;
use super::rows::{PIECES, Rows};
use crate::chess::notation::fen::{self, CastlingStyle};
use crate::chess::{Bitboard, Board, Color, Piece, PieceKind, Position, Rank, Setup, Square};

const EN_PASSANT_PAWN: u8 = 13;
const CASTLING_ROOK: u8 = 14;
const BLACK_KING_TO_MOVE: u8 = 15;

/// The piece that each code stands for, in White's half of the board and in Black's.
const PIECES_BY_HALF: [[Option<Piece>; 16]; 2] = [pieces_in_half(Color::White), pieces_in_half(Color::Black)];

const fn pieces_in_half(half: Color) -> [Option<Piece>; 16] {
    let mut pieces = [None; 16];
    pieces.split_at_mut(PIECES.len()).0.copy_from_slice(&PIECES);
    pieces[EN_PASSANT_PAWN as usize] = Some(Piece::new(half, PieceKind::Pawn));
    pieces[CASTLING_ROOK as usize] = Some(Piece::new(half, PieceKind::Rook));
    pieces[BLACK_KING_TO_MOVE as usize] = Some(Piece::BlackKing);
    pieces
}

fn half_of(square: Square) -> Color {
    if square.index() < 32 { Color::White } else { Color::Black }
}

/// A position of chess or Chess960 in 32 bytes: the placement, the side to move, castling and en passant.
///
/// Each position has exactly one record, so records can be compared and hashed without decoding them.
///
/// ```
/// use tessera::pack::PackedPosition;
///
/// let bytes = PackedPosition::from_fen("k7/8/8/8/8/8/8/4K2R b H - 12 40")?.to_bytes();
/// assert_eq!((bytes[0], bytes[31]), (0x0f, 0xe0));
/// assert_eq!(PackedPosition::from_bytes(bytes).to_fen()?, "k7/8/8/8/8/8/8/4K2R b K -");
///
/// assert!(PackedPosition::from_bytes([0; 32]).to_fen().is_err());
/// # Ok::<(), tessera::pack::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackedPosition(Rows);

impl PackedPosition {
    /// Wraps a record as it is. [`to_fen`](Self::to_fen) checks it.
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(Rows(bytes))
    }

    /// The record.
    pub fn to_bytes(self) -> [u8; 32] {
        self.0.0
    }

    /// Reads a legal position in X-FEN, Shredder-FEN or EPD.
    ///
    /// Move counters, EPD operations and rights that cannot be used are dropped.
    pub fn from_fen(text: &str) -> Result<Self, Error> {
        Ok(Self::pack(&read_position(text)?))
    }

    /// The first four fields of an X-FEN. An illegal position or a misplaced code 13, 14 or 15 is refused.
    pub fn to_fen(self) -> Result<String, Error> {
        let mut text = String::with_capacity(88);
        fen::push_four_fields(&mut text, &self.unpack()?, CastlingStyle::XFen);
        Ok(text)
    }

    pub(crate) fn pack(position: &Position) -> Self {
        let mover = position.side_to_move();
        let mut rows = Rows::of(position.board());
        for rook in position.castling_rooks() {
            rows.set(rook, CASTLING_ROOK);
        }
        if let Some(passed) = position.en_passant() {
            rows.set(passed.offset(-mover.forward()), EN_PASSANT_PAWN);
        }
        if mover == Color::Black {
            rows.set(position.king(mover), BLACK_KING_TO_MOVE);
        }
        Self(rows)
    }

    pub(crate) fn unpack(&self) -> Result<Position, Error> {
        let setup = self.setup().map_err(Cause::into_error)?;
        let position = Position::new(&setup).map_err(|illegal| Cause::Illegal(illegal).into_error())?;
        match dropped_right(&setup, &position) {
            Some(cause) => Err(cause.into_error()),
            None => Ok(position),
        }
    }

    /// What the record claims, if each spare code is where it can mean something.
    fn setup(&self) -> Result<Setup, Cause> {
        let mut setup = Setup::new(Board::EMPTY, Color::White);
        let mut by_code = [Bitboard::EMPTY; 16];
        for square in self.0.occupied() {
            let code = usize::from(self.0.code(square));
            by_code[code] |= square;
            if let Some(piece) = PIECES_BY_HALF[half_of(square).index()][code] {
                setup.board.put(piece, square);
            }
        }
        let [pawns, rooks, kings] =
            [EN_PASSANT_PAWN, CASTLING_ROOK, BLACK_KING_TO_MOVE].map(|code| by_code[usize::from(code)]);

        if let Some(pawn) = pawns.first() {
            let owner = half_of(pawn);
            if let Some(other) = (pawns ^ pawn).first() {
                return Err(Cause::TwoEnPassantPawns(pawn, other));
            } else if pawn.rank() != Rank::Fourth.relative_to(owner) {
                return Err(Cause::NoEnPassant(pawn));
            }
            setup.en_passant = Some(pawn.offset(-owner.forward()));
        }
        if let Some(rook) = (rooks & !Bitboard::BACK_RANKS).first() {
            return Err(Cause::RookAway(rook));
        }
        if setup.board.pieces(Color::Black, PieceKind::King).several()
            && let Some(king) = kings.first()
        {
            return Err(Cause::SecondBlackKing(king));
        }
        setup.castling_rooks = rooks;
        setup.side_to_move = if kings.any() { Color::Black } else { Color::White };
        Ok(setup)
    }
}

/// `Position::new` forgives a right that cannot be used, as FENs need. In a record it is a sign of damage.
fn dropped_right(claimed: &Setup, position: &Position) -> Option<Cause> {
    if let Some(rook) = (claimed.castling_rooks ^ position.castling_rooks()).first() {
        let owner = half_of(rook);
        let king_is_home = position.king(owner).rank() == rook.rank();
        return Some(if king_is_home { Cause::TwoRooksOnWing(rook) } else { Cause::KingAway(rook, owner) });
    }
    let passed = claimed.en_passant.filter(|_| position.en_passant().is_none())?;
    Some(Cause::NoEnPassant(passed.offset(half_of(passed).forward())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::PackedBoard;
    use crate::testing::random_positions;

    #[test]
    fn the_layout_is_pinned() {
        for (text, rows) in [
            (
                "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
                [0xe9ac_ba9e_u32, 0x7777_7777, 0, 0, 0, 0, 0x1111_1111, 0xe346_543e],
            ),
            ("r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3", [0x800f_000e, 0, 0, 0, 0x000d_7000, 0, 0, 0xe006_0002]),
            ("rr2k3/8/8/Pp6/8/8/8/1K3R1R w Fb b6", [0x000c_00e8, 0, 0, 0x0000_00d1, 0, 0, 0, 0x20e0_0060]),
        ] {
            let packed = PackedPosition::from_fen(text).unwrap();
            assert_eq!(packed.to_bytes(), rows.map(u32::to_le_bytes).as_flattened(), "{text}");
            assert_eq!(packed.to_fen().unwrap(), text);
        }
    }

    #[test]
    fn positions_of_random_games_round_trip() {
        for position in random_positions(1).take(100_000) {
            let packed = PackedPosition::pack(&position);
            let without_counters = Setup { halfmove_clock: 0, fullmove_number: 1, ..position.setup() };
            assert_eq!(packed.unpack().unwrap().setup(), without_counters);
            assert_eq!(PackedPosition::from_fen(&packed.to_fen().unwrap()), Ok(packed));
        }
    }

    #[test]
    fn a_board_is_a_position_with_white_to_move_and_no_rights() {
        let board = PackedBoard::from_fen("r3k3/8/8/8/8/8/8/4K2R b Kq -").unwrap();
        assert_eq!(
            PackedPosition::from_bytes(board.to_bytes()).to_fen().unwrap(),
            "r3k3/8/8/8/8/8/8/4K2R w - -"
        );
    }

    #[test]
    fn misplaced_codes_are_refused_with_their_cause() {
        let two_kings = "4k3/8/8/8/8/8/8/4K3 w";
        for (text, changes, cause) in [
            (two_kings, &[("a1", 13)][..], "13 (en passant) is on a1, where no pawn"),
            (two_kings, &[("d5", 13)], "13 (en passant) is on d5, where no pawn"),
            (two_kings, &[("d4", 13), ("e4", 7)], "13 (en passant) is on d4, where no pawn"),
            (two_kings, &[("d5", 13), ("e5", 1), ("d7", 7)], "13 (en passant) is on d5, where no pawn"),
            ("8/8/8/8/k2pP2R/8/8/4K3 b", &[("e4", 13)], "13 (en passant) is on e4, where no pawn"),
            (two_kings, &[("d5", 13), ("e5", 1), ("f5", 13)], "on both d5 and f5"),
            (two_kings, &[("a2", 14)], "14 (castling) is on a2, which is not on a back rank"),
            ("8/4k3/8/8/8/8/8/4K3 w", &[("h8", 14)], "on h8, but Black's king is not on that rank"),
            (two_kings, &[("g1", 14), ("h1", 14)], "on g1 and on another rook"),
            (two_kings, &[("a5", 15)], "15 (Black's king, to move) is on a5, but Black has another king"),
            (two_kings, &[("e1", 0)], "illegal position: White must have exactly one king"),
            (two_kings, &[("e4", 2)], "illegal position: the side not to move is in check"),
        ] {
            let mut packed = PackedPosition::from_fen(text).unwrap();
            for &(name, code) in changes {
                packed.0.set(Square::from_name(name).unwrap(), code);
            }
            let error = packed.unpack().unwrap_err().to_string();
            assert!(error.contains(cause), "{changes:?}: {error}");
        }
    }

    #[test]
    fn a_damaged_record_is_refused_or_is_the_only_record_of_its_position() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut accepted = 0;
        for position in random_positions(3).take(50_000) {
            let mut packed = PackedPosition::pack(&position);
            for _ in 0..random.usize(1..4) {
                packed.0.set(Square::from_index(random.usize(..64)), random.u8(..16));
            }
            if let Ok(read) = packed.unpack() {
                assert_eq!(PackedPosition::pack(&read), packed);
                accepted += 1;
            }
        }
        assert!((5000..45_000).contains(&accepted), "{accepted}");
    }
}
