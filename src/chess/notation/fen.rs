//! FEN, X-FEN and Shredder-FEN.

use std::fmt::Write as _;

use super::{Dialect, quote};
use crate::chess::{
    Bitboard, Board, Castling, Color, File, IllegalPosition, Piece, PieceKind, Position, Rank, Setup, Square,
};

/// Why a text is not the FEN of a legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The board or the side to move is missing.
    #[error("the FEN has no {0}")]
    Missing(&'static str),
    /// The board has this many ranks.
    #[error("the FEN has {0} ranks, not 8")]
    RankCount(usize),
    /// A rank is too short or too long.
    #[error("rank {} of the FEN does not have 8 squares", .0.digit())]
    RankLength(Rank),
    /// A field cannot be read.
    #[error("the FEN has a bad {field}: {}", quote(.text))]
    BadField {
        /// Its name, such as `side to move`.
        field: &'static str,
        /// What stands there.
        text: String,
    },
    /// This word follows the last field.
    #[error("the FEN goes on after its sixth field: {}", quote(.0))]
    ExtraField(String),
    /// The text is well formed, but no game could reach the position.
    #[error("illegal position: {0}")]
    Illegal(#[from] IllegalPosition),
}

fn bad(field: &'static str, text: &str) -> FenError {
    FenError::BadField { field, text: text.to_owned() }
}

/// Reads two to six fields. Rights that cannot be used are dropped.
pub(crate) fn parse(text: &str, dialect: Dialect) -> Result<Position, FenError> {
    let mut fields = text.split_ascii_whitespace();
    let board = parse_board(fields.next().ok_or(FenError::Missing("board"))?)?;
    let side_to_move = parse_side(fields.next().ok_or(FenError::Missing("side to move"))?)?;
    let mut field_or = |default| fields.next().unwrap_or(default);
    let setup = Setup {
        board,
        side_to_move,
        castling_rooks: parse_castling(field_or("-"), &board, dialect)?,
        en_passant: parse_en_passant(field_or("-"))?,
        halfmove_clock: parse_counter("half-move clock", field_or("0"))?.try_into().unwrap_or(u16::MAX),
        fullmove_number: parse_counter("move number", field_or("1"))?,
    };
    match fields.next() {
        Some(extra) => Err(FenError::ExtraField(extra.to_owned())),
        None => Ok(Position::new(&setup)?),
    }
}

/// Splits a FEN or EPD line into its FEN, with any counters, and the operations that follow.
pub(crate) fn split_operations(line: &str) -> (&str, &str) {
    let mut rest = line;
    for index in 0..6 {
        let trimmed = rest.trim_ascii_start();
        let length = trimmed.bytes().position(|byte| byte.is_ascii_whitespace() || byte == b';');
        let (field, after) = trimmed.split_at(length.unwrap_or(trimmed.len()));
        if field.is_empty() || index >= 4 && field.starts_with(|first: char| first.is_ascii_alphabetic()) {
            break;
        }
        rest = after;
    }
    (&line[..line.len() - rest.len()], rest.trim_ascii())
}

/// The length of the first field when every square has a character: eight ranks and seven slashes.
const GRID_LENGTH: usize = 71;
/// Slashes and stray bytes are counted above the widths, so that one sum checks a field.
const SLASH: usize = 1 << 10;
const STRAY: usize = 1 << 20;

/// For each byte of the first field, its piece and its width in the grid.
static SYMBOLS: [(Option<Piece>, usize); 256] = {
    let (mut symbols, mut byte) = ([(None, STRAY); 256], 0);
    while byte < 128 {
        symbols[byte as usize] = match (byte, Piece::from_letter(byte as char)) {
            (_, Some(piece)) => (Some(piece), 1),
            (b'1'..=b'8', _) => (None, (byte - b'0') as usize),
            (b'/', _) => (None, SLASH + 1),
            _ => (None, STRAY),
        };
        byte += 1;
    }
    symbols
};

/// Reads the first field, which may hold any placement.
pub(crate) fn parse_board(field: &str) -> Result<Board, FenError> {
    // Letters and digits alternate unpredictably, so they are spread over a grid with no branch on either.
    let (mut grid, mut sum) = ([0; 128], 0);
    for byte in field.bytes().take(GRID_LENGTH + 1) {
        grid[sum % 128] = byte;
        sum += SYMBOLS[usize::from(byte)].1;
    }
    let rows: &[[u8; 9]] = &grid.as_chunks().0[..8];
    if sum != GRID_LENGTH + 7 * SLASH || rows[..7].iter().any(|row| row[8] != b'/') {
        return Err(board_fault(field));
    }
    let occupied = rows.iter().fold(0, |higher_ranks, &[squares @ .., _]| {
        // Only letters have bit 6. The product gathers that bit of each byte into the top byte.
        let letters = u64::from_le_bytes(squares) >> 6 & 0x0101_0101_0101_0101;
        higher_ranks << 8 | letters.wrapping_mul(0x0102_0408_1020_4080) >> 56
    });
    let piece_on = |square: Square| {
        let place = square.flip_rank().index();
        Some((SYMBOLS[usize::from(grid[place + place / 8])].0?, square))
    };
    Ok(Bitboard(occupied).into_iter().filter_map(piece_on).collect())
}

#[cold]
fn board_fault(field: &str) -> FenError {
    let rank_count = field.split('/').count();
    let rank_fault = |(rank, row): (Rank, &str)| {
        let width = |letter| u8::try_from(letter).map_or(STRAY, |byte| SYMBOLS[usize::from(byte)].1);
        match row.chars().find(|&letter| width(letter) == STRAY) {
            Some(stray) => Some(bad("piece", &stray.to_string())),
            None => (row.chars().map(width).sum::<usize>() != 8).then_some(FenError::RankLength(rank)),
        }
    };
    let fault = Rank::ALL.into_iter().rev().zip(field.split('/')).find_map(rank_fault);
    fault.filter(|_| rank_count == 8).unwrap_or(FenError::RankCount(rank_count))
}

pub(crate) fn parse_side(field: &str) -> Result<Color, FenError> {
    match field {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => Err(bad("side to move", field)),
    }
}

fn parse_castling(field: &str, board: &Board, dialect: Dialect) -> Result<Bitboard, FenError> {
    let mut claimed = Bitboard::EMPTY;
    if field == "-" {
        return Ok(claimed);
    }
    for letter in field.chars() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rook = match letter.to_ascii_lowercase() {
            wing @ ('k' | 'q') => wing_rook(board, color, wing == 'k', dialect),
            file => {
                let file = File::from_letter(file).ok_or_else(|| bad("castling field", field))?;
                Some(Square::new(file, Rank::First.relative_to(color)))
            }
        };
        claimed = rook.map_or(claimed, |rook| claimed | rook);
    }
    Ok(claimed)
}

/// The rook that `K` or `Q` stands for.
fn wing_rook(board: &Board, color: Color, kingside: bool, dialect: Dialect) -> Option<Square> {
    let at_home = |kind| board.pieces(color, kind) & Bitboard::home_rank(color);
    let rooks = at_home(PieceKind::Rook);
    let castling = Castling {
        king: at_home(PieceKind::King).first()?,
        rook: if kingside { rooks.last()? } else { rooks.first()? },
    };
    (castling.is_kingside() == kingside && (dialect == Dialect::Chess960 || castling.is_standard()))
        .then_some(castling.rook)
}

fn parse_en_passant(field: &str) -> Result<Option<Square>, FenError> {
    match field {
        "-" => Ok(None),
        name => Square::from_name(&name.to_ascii_lowercase())
            .map(Some)
            .ok_or_else(|| bad("en passant square", name)),
    }
}

/// Reads digits, saturating where there are too many.
fn parse_counter(name: &'static str, field: &str) -> Result<u32, FenError> {
    if field.bytes().all(|byte| byte.is_ascii_digit()) {
        Ok(field.parse().unwrap_or(u32::MAX))
    } else {
        Err(bad(name, field))
    }
}

/// How the castling field is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastlingStyle {
    /// `KQkq` for outermost rooks, file letters for inner ones.
    XFen,
    /// File letters always.
    Shredder,
    /// `KQkq` for the standard squares, else file letters: both dialects read it alike.
    Portable,
}

/// All six fields, in a form that reads back the same in `dialect`.
pub(crate) fn write(position: &Position, dialect: Dialect) -> String {
    let style = if dialect == Dialect::Chess960 { CastlingStyle::Shredder } else { CastlingStyle::Portable };
    let mut text = String::new();
    push_four_fields(&mut text, position, style);
    write!(text, " {} {}", position.halfmove_clock(), position.fullmove_number())
        .expect("a string takes any text");
    text
}

/// Appends the fields that EPD has too: all but the counters.
pub(crate) fn push_four_fields(text: &mut String, position: &Position, style: CastlingStyle) {
    push_board(text, position.board());
    text.push_str(if position.side_to_move() == Color::White { " w " } else { " b " });
    push_castling(text, position, style);
    text.push(' ');
    match position.en_passant() {
        Some(passed) => text.extend([passed.file().letter(), passed.rank().digit()]),
        None => text.push('-'),
    }
}

/// Appends the first field.
pub(crate) fn push_board(text: &mut String, board: &Board) {
    // Each piece is written over a background of slashes and gaps, with no branch on what a square holds.
    let (mut bytes, mut length) = ([b'/'; 80], 0);
    let mut offsets = [[0; 8]; 8];
    for (rank, occupied) in Rank::ALL.into_iter().zip(board.occupied().0.to_le_bytes()).rev() {
        let pattern = &RANK_PATTERNS[usize::from(occupied)];
        bytes[length..][..8].copy_from_slice(&pattern.gaps);
        offsets[rank.index()] = pattern.offsets.map(|offset| offset + length as u8);
        length += usize::from(pattern.length) + 1;
    }
    for (piece, square) in board.iter() {
        bytes[usize::from(offsets.as_flattened()[square.index()])] = piece.letter() as u8;
    }
    text.push_str(str::from_utf8(&bytes[..length - 1]).expect("a FEN is ASCII"));
}

/// The text of a rank, but for its letters.
#[derive(Clone, Copy)]
struct RankPattern {
    /// The digits in their places, and slashes elsewhere.
    gaps: [u8; 8],
    /// Where the letter of each file goes.
    offsets: [u8; 8],
    length: u8,
}

/// By the set of occupied files.
static RANK_PATTERNS: [RankPattern; 256] = {
    let mut patterns = [RankPattern { gaps: [b'/'; 8], offsets: [0; 8], length: 0 }; 256];
    let mut occupied = 0;
    while occupied < 256 {
        let (pattern, mut file) = (&mut patterns[occupied], 0);
        while file < 8 {
            let gap = ((occupied | 256) >> file).trailing_zeros() as usize;
            if gap == 0 {
                pattern.offsets[file] = pattern.length;
                file += 1;
            } else {
                pattern.gaps[pattern.length as usize] = b'0' + gap as u8;
                file += gap;
            }
            pattern.length += 1;
        }
        occupied += 1;
    }
    patterns
};

fn push_castling(text: &mut String, position: &Position, style: CastlingStyle) {
    if position.castling_rooks().is_empty() {
        text.push('-');
    }
    for color in Color::ALL {
        let rooks = position.castling_rooks() & Bitboard::home_rank(color);
        for rook in [rooks.last(), rooks.first().filter(|_| rooks.several())].into_iter().flatten() {
            let kingside = rook > position.king(color);
            let wing_names_it = |dialect| wing_rook(position.board(), color, kingside, dialect) == Some(rook);
            let by_wing = match style {
                CastlingStyle::XFen => wing_names_it(Dialect::Chess960),
                CastlingStyle::Shredder => false,
                CastlingStyle::Portable => wing_names_it(Dialect::Standard),
            };
            let letter = match (by_wing, kingside) {
                (true, true) => 'k',
                (true, false) => 'q',
                (false, _) => rook.file().letter(),
            };
            text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mangle, random_positions};

    fn rewritten(text: &str, dialect: Dialect) -> String {
        write(&parse(text, dialect).unwrap(), dialect)
    }

    #[test]
    fn positions_round_trip_in_every_style() {
        for position in random_positions(1).take(10_000) {
            for dialect in [Dialect::Standard, Dialect::Chess960] {
                assert_eq!(parse(&write(&position, dialect), dialect), Ok(position));
            }
            let mut text = String::new();
            push_four_fields(&mut text, &position, CastlingStyle::XFen);
            assert_eq!(parse(&text, Dialect::Chess960).unwrap().key(), position.key());
        }
    }

    #[test]
    fn harmless_faults_are_repaired() {
        for (given, repaired) in [
            ("4k3/8/8/8/8/8/8/4K2R w", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"),
            ("4k3/8/8/8/8/8/8/4K2R  w\tKQkq - 3 0", "4k3/8/8/8/8/8/8/4K2R w K - 3 1"),
            ("4k3/8/8/8/8/8/8/3K3R w K - 0 1", "4k3/8/8/8/8/8/8/3K3R w - - 0 1"),
            ("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"),
            ("8/8/8/8/k2pP2R/8/8/4K3 b - e3 0 1", "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1"),
            ("4k3/8/8/8/8/8/8/4K3 w - - 99999 99999999999", "4k3/8/8/8/8/8/8/4K3 w - - 65535 4294967295"),
        ] {
            assert_eq!(rewritten(given, Dialect::Standard), repaired);
        }
        assert_eq!(
            rewritten("4k3/8/8/8/8/8/8/3K2RR w K", Dialect::Chess960),
            "4k3/8/8/8/8/8/8/3K2RR w H - 0 1"
        );
    }

    #[test]
    fn refusals_name_their_cause() {
        for (given, cause) in [
            ("", "no board"),
            ("4k3/8/8/8/8/8/8/4K3", "no side to move"),
            ("4k3/8/8/8/8/8/4K3 w", "7 ranks"),
            ("4k4/8/8/8/8/8/8/4K3 w", "rank 8"),
            ("4k3/8/8/8/8/8/8/4K2X w", "bad piece: 'X'"),
            ("4k3/8/8/8/8/8/8/4K3 w Z", "castling"),
            ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
            ("4k3/8/8/8/8/8/8/4K3 w - - -1", "clock"),
            ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 x", "sixth"),
            ("8/8/8/8/8/8/8/4K3 w", "Black must have exactly one king"),
            ("4k2P/8/8/8/8/8/8/4K3 w", "pawn stands on h8"),
            ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "more than 8 pawns"),
            ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w", "promoted"),
            ("4k2R/8/8/8/8/8/8/4K3 w", "not to move is in check"),
        ] {
            let error = parse(given, Dialect::Standard).unwrap_err().to_string();
            assert!(error.contains(cause), "{given}: {error}");
        }
    }

    #[test]
    fn whatever_is_accepted_can_be_played_and_written_back() {
        let mut random = fastrand::Rng::with_seed(2);
        for position in random_positions(2).take(30_000) {
            let text = mangle(&write(&position, Dialect::Standard), &mut random);
            if let Ok(read) = parse(&text, Dialect::Chess960) {
                read.count_two_plies();
                assert_eq!(parse(&write(&read, Dialect::Chess960), Dialect::Chess960), Ok(read));
            }
        }
    }

    #[test]
    fn operations_are_split_from_the_position() {
        assert_eq!(split_operations("8/8 w - - bm e4; id \"x\";"), ("8/8 w - -", "bm e4; id \"x\";"));
        assert_eq!(split_operations("8/8 w - - 0 1 ;D1 20"), ("8/8 w - - 0 1", ";D1 20"));
        assert_eq!(split_operations("8/8 w"), ("8/8 w", ""));
    }
}
