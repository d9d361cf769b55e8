//! Naming moves by the board alone. SAN proper needs a legal position, which Dice Chess and illegal moves lack.

use crate::chess::notation::{Dialect, coordinate};
use crate::chess::{Board, Castling, Color, Move, MoveKind, PieceKind, Square};

pub(super) fn mover(board: &Board, mv: Move) -> PieceKind {
    board.piece_at(mv.from()).expect("a move starts from a piece").kind()
}

/// What was typed, split at spaces and commas, and without move numbers.
pub(super) fn words(text: &str) -> Vec<&str> {
    let unnumbered = |word| match str::trim_start_matches(word, |letter: char| letter.is_ascii_digit()) {
        rest if rest.starts_with('.') => rest.trim_start_matches('.'),
        _ => word,
    };
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
    words.map(unnumbered).filter(|word| !word.is_empty()).collect()
}

/// Short algebraic notation, with as much of the origin as tells `mv` from the others of `moves`.
pub(super) fn write(board: &Board, moves: &[Move], mv: Move) -> String {
    let names = spellings(board, mv);
    names.iter().find(|name| matching(board, moves, name) == [mv]).unwrap_or(&names[0]).clone()
}

/// Shortest first, and coordinates last.
fn spellings(board: &Board, mv: Move) -> Vec<String> {
    let (from, to, kind) = (mv.from(), mv.to(), mover(board, mv));
    let (file, capture) = (from.file().letter().to_string(), if mv.is_capture() { "x" } else { "" });
    let mut names = if mv.is(MoveKind::Castle) {
        vec![if (Castling { king: from, rook: to }).is_kingside() { "O-O" } else { "O-O-O" }.to_owned()]
    } else if kind == PieceKind::Pawn {
        let promotion = mv.promotion().map(|kind| format!("={}", kind.letter())).unwrap_or_default();
        vec![format!("{}{capture}{to}{promotion}", if mv.is_capture() { &file } else { "" })]
    } else {
        let origins = [String::new(), file, from.rank().digit().to_string(), from.to_string()];
        origins.map(|origin| format!("{}{origin}{capture}{to}", kind.letter())).into()
    };
    names.extend([Dialect::Standard, Dialect::Chess960].map(|dialect| coordinate::write(mv, dialect)));
    names
}

/// In small letters, and without the marks that people may leave out.
fn plain(text: &str) -> String {
    text.to_ascii_lowercase().replace(|letter| "x:-=+#!?".contains(letter), "").replace('0', "o")
}

/// Those of `moves` that `text` may name. Letter case counts only between a bishop and a pawn on the b-file.
pub(super) fn matching(board: &Board, moves: &[Move], text: &str) -> Vec<Move> {
    let typed = plain(text);
    let fits = |&mv: &Move| {
        let lacks_promotion = |name: &str| mv.promotion().is_some() && name[..name.len() - 1] == typed;
        spellings(board, mv)
            .iter()
            .map(|name| plain(name))
            .any(|name| name == typed || lacks_promotion(&name))
    };
    let mut found: Vec<Move> = moves.iter().copied().filter(fits).collect();
    let meant = |mv: &Move| (mover(board, *mv) == PieceKind::Bishop) == text.starts_with('B');
    if found.iter().any(meant) && text.contains(|letter: char| letter.is_ascii_lowercase()) {
        found.retain(meant);
    }
    found
}

/// Whether `text` asks for castling, and if so whether on the kingside.
pub(super) fn castling_side(board: &Board, us: Color, text: &str) -> Option<bool> {
    let king = board.pieces(us, PieceKind::King).first()?;
    let typed = plain(text);
    let target = typed.strip_prefix(&king.to_string()).and_then(Square::from_name);
    match (typed.as_str(), target) {
        ("oo", _) => Some(true),
        ("ooo", _) => Some(false),
        (_, Some(to)) if to.rank() == king.rank() && to.distance(king) > 1 => Some(to > king),
        _ => None,
    }
}

/// The letters before the target square, and that square.
fn split_at_target(typed: &str) -> Option<(&str, Square)> {
    let squares = typed.strip_suffix(['q', 'r', 'b', 'n', 'k']).unwrap_or(typed);
    let (start, target) = squares.split_at_checked(squares.len().checked_sub(2)?)?;
    Some((start, Square::from_name(target)?)).filter(|_| start.len() <= 3)
}

pub(super) fn looks_like_move(text: &str) -> bool {
    let typed = plain(text);
    matches!(typed.as_str(), "oo" | "ooo") || split_at_target(&typed).is_some()
}

/// Why no piece can make a move, whatever checks or dice say.
pub(super) fn why_impossible(board: &Board, us: Color, text: &str) -> String {
    let typed = plain(text);
    let Some((start, to)) = split_at_target(&typed) else {
        return "no piece of yours can make it".to_owned();
    };
    let own =
        |square| board.piece_at(square).filter(|piece| piece.color() == us).map(|piece| piece.kind().name());
    let is_pawns_file = text.starts_with('b') && start.len() == 1 && to.file().index().abs_diff(1) == 1;
    let kind = start.chars().next().and_then(PieceKind::from_letter).filter(|_| !is_pawns_file);
    match (Square::from_name(start).map(|from| (from, own(from))), own(to)) {
        (Some((from, None)), _) => format!("you have no piece on {from}"),
        (_, Some(occupant)) => format!("your own {occupant} is on {to}"),
        _ if typed.ends_with(char::is_alphabetic) && !matches!(to.rank().digit(), '1' | '8')
            || typed.ends_with('k') =>
        {
            "a pawn promotes on the last rank, to a queen, rook, bishop or knight".to_owned()
        }
        (Some((from, Some(piece))), _) => format!("the {piece} on {from} cannot go to {to}"),
        (None, _) => {
            format!("no {} of yours can go that way to {to}", kind.unwrap_or(PieceKind::Pawn).name())
        }
    }
}
