//! Standard algebraic notation: written strictly, and read as people type it.

use super::{coordinate, quote};
use crate::chess::{Castling, Color, File, Move, MoveKind, PieceKind, Position, Rank, Square};

/// Why a text names no legal move. Each kind holds the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SanError {
    /// It is no move in any position.
    #[error("{} is not a move", quote(.0))]
    Malformed(String),
    /// The side to move cannot play it.
    #[error("{} is not a legal move for {}", quote(.0), .1.name())]
    Illegal(String, Color),
    /// Several pieces could play it.
    #[error("{} fits more than one legal move", quote(.0))]
    Ambiguous(String),
    /// It is a promotion without a piece.
    #[error("{} does not say what the pawn becomes", quote(.0))]
    NoPromotionPiece(String),
    /// It is a legal move, but UCI notation was asked for.
    #[error("{} is not in UCI notation, such as g1f3", quote(.0))]
    NotUci(String),
}

impl SanError {
    /// The move as it was written.
    pub(crate) fn written(&self) -> &str {
        let (Self::Malformed(text)
        | Self::Illegal(text, _)
        | Self::Ambiguous(text)
        | Self::NotUci(text)
        | Self::NoPromotionPiece(text)) = self;
        text
    }

    /// The same fault, quoting `written` instead.
    pub(super) fn about(mut self, written: &str) -> Self {
        let (Self::Malformed(text)
        | Self::Illegal(text, _)
        | Self::Ambiguous(text)
        | Self::NotUci(text)
        | Self::NoPromotionPiece(text)) = &mut self;
        written.clone_into(text);
        self
    }
}

pub(crate) fn write(position: &Position, mv: Move) -> String {
    let mut text = String::new();
    if mv.is(MoveKind::Castle) {
        text.push_str(if is_kingside(mv) { "O-O" } else { "O-O-O" });
    } else {
        match position.moved_piece(mv).kind() {
            PieceKind::Pawn => text.extend(mv.is_capture().then(|| mv.from().file().letter())),
            kind => {
                text.push(kind.letter());
                push_origin(&mut text, position, mv);
            }
        }
        text.extend(mv.is_capture().then_some('x'));
        text.extend([mv.to().file().letter(), mv.to().rank().digit()]);
        text.extend(mv.promotion().into_iter().flat_map(|kind| ['=', kind.letter()]));
    }
    let next = position.after(mv);
    if next.in_check() {
        text.push(if next.has_legal_move() { '+' } else { '#' });
    }
    text
}

/// The number before a move from `position`: `12.` for White and `12...` for Black.
pub(crate) fn move_number(position: &Position) -> String {
    let dots = if position.side_to_move() == Color::White { "." } else { "..." };
    format!("{}{dots}", position.fullmove_number())
}

/// Moves that follow one another from `start`, with their numbers.
pub(crate) fn write_line(start: &Position, moves: &[Move]) -> String {
    let (mut position, mut words) = (*start, Vec::new());
    for &mv in moves {
        if words.is_empty() || position.side_to_move() == Color::White {
            words.push(move_number(&position));
        }
        words.push(write(&position, mv));
        position = position.after(mv);
    }
    words.join(" ")
}

/// Appends as much of the origin as tells the move from those of like pieces.
fn push_origin(text: &mut String, position: &Position, mv: Move) {
    let (from, mut rivals) = (mv.from(), position.generate_moves());
    rivals.retain(|other| {
        other.to() == mv.to()
            && other.from() != from
            && position.moved_piece(*other) == position.moved_piece(mv)
    });
    let file_is_shared = rivals.iter().any(|rival| rival.from().file() == from.file());
    let rank_is_shared = rivals.iter().any(|rival| rival.from().rank() == from.rank());
    if !rivals.is_empty() && (!file_is_shared || rank_is_shared) {
        text.push(from.file().letter());
    }
    if file_is_shared {
        text.push(from.rank().digit());
    }
}

fn is_kingside(castle: Move) -> bool {
    Castling { king: castle.from(), rook: castle.to() }.is_kingside()
}

/// Reads SAN, long algebraic or coordinate notation. Marks for captures and checks are not verified, and
/// letter case matters only between a bishop and the b-file.
pub(crate) fn parse(position: &Position, text: &str) -> Result<Move, SanError> {
    let letters: String = text
        .trim_end_matches(['+', '#', '!', '?'])
        .chars()
        .map(|letter| letter.to_ascii_lowercase())
        .filter(|letter| !"x:-=/()".contains(*letter))
        .collect();
    let illegal = || SanError::Illegal(text.to_owned(), position.side_to_move());
    if let "oo" | "00" | "ooo" | "000" = letters.as_str() {
        let wanted = |&mv: &Move| mv.is(MoveKind::Castle) && is_kingside(mv) == (letters.len() == 2);
        return position.generate_moves().into_iter().find(wanted).ok_or_else(illegal);
    }

    if let Some([from, to]) = short_capture(text.trim_end_matches(['+', '#', '!', '?'])) {
        let mut found = position.generate_moves();
        found.retain(|mv| {
            position.moved_piece(*mv).kind() == PieceKind::Pawn
                && [mv.from().file(), mv.to().file()] == [from, to]
        });
        return match found[..] {
            [] => Err(illegal()),
            [mv] => Ok(mv),
            _ => Err(SanError::Ambiguous(text.to_owned())),
        };
    }

    let names_bishop = text.starts_with('B') && text.contains(|letter: char| letter.is_ascii_lowercase());
    let coordinates = coordinate::parse(position, &letters).filter(|_| !names_bishop);
    if let Some(mv) = coordinates {
        return Ok(mv);
    }
    let as_pawn = Pattern::read_without_letter(&letters).filter(|_| !names_bishop);
    let as_piece = Pattern::read_with_letter(&letters)
        .filter(|_| names_bishop || letters.get(..2).and_then(Square::from_name).is_none());
    if as_pawn.is_none() && as_piece.is_none() {
        return Err(SanError::Malformed(text.to_owned()));
    }

    let [mut found, piece_moves] =
        [as_pawn, as_piece].map(|pattern| pattern.map_or(Vec::new(), |pattern| pattern.matches(position)));
    // `bxc3` is the pawn's move wherever the pawn can make it, but `BXC3` could be either.
    if found.is_empty() || text.starts_with('B') {
        found.extend(piece_moves);
    }
    match found[..] {
        [] => Err(illegal()),
        [mv] => Ok(mv),
        [first, ..] if first.promotion().is_some() && letters.ends_with(['1', '8']) => {
            Err(SanError::NoPromotionPiece(text.to_owned()))
        }
        _ => Err(SanError::Ambiguous(text.to_owned())),
    }
}

/// The two files of a pawn's capture as older books write it: `ed`, `exd` or `e:d`.
pub(super) fn short_capture(text: &str) -> Option<[File; 2]> {
    let (&[from, to] | &[from, b'x' | b':', to]) = text.as_bytes() else { return None };
    let [from, to] = [File::from_letter(from.into())?, File::from_letter(to.into())?];
    (from.distance(to) == 1).then_some([from, to])
}

/// What a written move says about the move.
#[derive(Clone, Copy)]
struct Pattern {
    kind: PieceKind,
    from_file: Option<File>,
    from_rank: Option<Rank>,
    to: Square,
    promotion: Option<PieceKind>,
}

impl Pattern {
    /// A pawn's move. One that names no origin stays on its file.
    fn read_without_letter(letters: &str) -> Option<Self> {
        let pattern = Self::read(PieceKind::Pawn, letters)?;
        Some(Self { from_file: pattern.from_file.or(Some(pattern.to.file())), ..pattern })
    }

    fn read_with_letter(letters: &str) -> Option<Self> {
        Self::read(PieceKind::from_letter(letters.chars().next()?)?, &letters[1..])
    }

    /// Reads an optional origin, the target and an optional promotion, from the end backwards.
    fn read(kind: PieceKind, letters: &str) -> Option<Self> {
        let mut rest = letters.chars().rev().peekable();
        let promotion = rest.next_if_map(|letter| PieceKind::from_letter(letter).ok_or(letter));
        let rank = Rank::from_digit(rest.next()?)?;
        let to = Square::new(File::from_letter(rest.next()?)?, rank);
        let from_rank = rest.next_if_map(|digit| Rank::from_digit(digit).ok_or(digit));
        let from_file = rest.next_if_map(|letter| File::from_letter(letter).ok_or(letter));
        rest.next().is_none().then_some(Self { kind, from_file, from_rank, to, promotion })
    }

    fn matches(self, position: &Position) -> Vec<Move> {
        let fits = |&mv: &Move| {
            mv.to() == self.to
                && !mv.is(MoveKind::Castle)
                && position.moved_piece(mv).kind() == self.kind
                && self.from_file.is_none_or(|file| file == mv.from().file())
                && self.from_rank.is_none_or(|rank| rank == mv.from().rank())
                && self.promotion.is_none_or(|kind| Some(kind) == mv.promotion())
        };
        position.generate_moves().into_iter().filter(fits).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::Dialect;
    use crate::testing::{legal_move, mangle, position, random_positions};

    const RICH: &str = "r3k2r/1P6/8/3pP3/8/2n2N2/1P1B4/RN2K2R w KQkq d6 0 1";

    #[test]
    fn every_legal_move_reads_back_from_san_and_from_coordinates() {
        for position in random_positions(3).take(1500) {
            for mv in position.generate_moves() {
                assert_eq!(parse(&position, &write(&position, mv)), Ok(mv));
                assert_eq!(parse(&position, &coordinate::write(mv, Dialect::Standard)), Ok(mv));
            }
        }
    }

    #[test]
    fn writes_no_more_of_the_origin_than_it_must() {
        let queens = "6k1/8/8/8/Q2Q4/8/8/Q3K3 w - -";
        for (start, given, written) in [
            (queens, "a1d1", "Q1d1"),
            (queens, "a4d1", "Qa4d1"),
            (queens, "d4d1", "Qdd1"),
            ("4k3/4r3/8/8/8/8/4N3/1N2K3 w - -", "b1c3", "Nc3"),
            ("6k1/5ppp/8/8/8/8/8/R3K3 w Q -", "a1a8", "Ra8#"),
            (RICH, "b7a8q", "bxa8=Q+"),
            (RICH, "e5d6", "exd6"),
            (RICH, "e1g1", "O-O"),
        ] {
            let start = position(start);
            assert_eq!(write(&start, legal_move(&start, given)), written);
        }
    }

    #[test]
    fn reads_moves_as_people_type_them() {
        let start = position(RICH);
        for (meant, spellings) in [
            ("e1g1", "O-O 0-0 o-o OO e1g1 e1h1 E1-G1 0-0!?"),
            ("b7b8q", "b8=Q b8Q b8q b8(Q) b8/Q+ b7b8q B8=Q b7-b8=Q"),
            ("b7a8b", "bxa8=B ba8b"),
            ("e5d6", "exd6 ed6 ed exd e:d6 EXD6 Pexd6 Pxd6"),
            ("f3d4", "Nd4 nd4 ND4 Nf3-d4 Nfd4 f3d4"),
            ("b2c3", "bxc3 bc3"),
            ("d2c3", "Bxc3 Bc3 Bd2xc3"),
            ("d2e3", "be3 BE3"),
        ] {
            for text in spellings.split(' ') {
                assert_eq!(parse(&start, text), Ok(legal_move(&start, meant)), "{text}");
            }
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (cause, texts) in [
            ("is not a move", "hello e9 Sf3 é4 N"),
            ("not a legal move for White", "d6 O-O-O Kg1 Bxa8 b1e3 b8=K e6=Q"),
            ("more than one", "BXC3"),
            ("what the pawn becomes", "b8 b7b8"),
        ] {
            for text in texts.split(' ') {
                let error = parse(&position(RICH), text).unwrap_err().to_string();
                assert!(error.contains(cause), "{text}: {error}");
            }
        }
    }

    #[test]
    fn whatever_is_accepted_is_legal() {
        let mut random = fastrand::Rng::with_seed(4);
        for position in random_positions(4).take(20_000) {
            let Some(mv) = random.choice(position.generate_moves()) else { continue };
            let read = parse(&position, &mangle(&write(&position, mv), &mut random));
            assert!(read.ok().is_none_or(|read| position.is_legal(read)));
        }
    }
}
