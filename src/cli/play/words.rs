//! What the dialogue says about a game.

use crate::dice::{Dice, PartialTurn, Position, Turn};
use crate::play::{Reply, Session, State};
use crate::{Color, PieceKind};

/// More moves than this are only counted, until `moves` asks for them.
const MOST_MOVES_SHOWN: usize = 40;

pub(super) fn move_number(state: State) -> String {
    format!("{}{}", state.move_number(), if state.side_to_move() == Color::White { "." } else { "..." })
}

pub(super) fn prompt(state: State) -> String {
    match state {
        State::Chess(_) => format!("{} ", move_number(state)),
        State::DiceChess { turn, .. } => format!("{} [{}] ", move_number(state), turn.unspent()),
    }
}

fn faces(dice: Dice) -> String {
    dice.faces().map(PieceKind::name).collect::<Vec<_>>().join(", ")
}

/// `number` is that of the move which was made.
pub(super) fn reply(reply: &Reply, number: &str, person: Color) -> String {
    match (reply.dice.map(faces), reply.moves.as_str()) {
        (None, played) => format!("tessera plays {number} {played}"),
        (Some(roll), _) if reply.side == person => {
            format!("You roll: {roll}. Nothing can move, so you pass.")
        }
        (Some(roll), "") => format!("tessera rolls {roll} and cannot move"),
        (Some(roll), played) => format!("tessera rolls {roll} and plays {played}"),
    }
}

/// What the person should know beyond the board.
pub(super) fn situation(session: &Session) -> Option<String> {
    match session.state() {
        _ if session.outcome().is_some() => None,
        State::Chess(game) => game.position().in_check().then(|| "You are in check.".to_owned()),
        State::DiceChess { turn, .. } => {
            let (unspent, due) = (turn.unspent(), turn.dice_due() as usize);
            let verb = if turn.so_far() == Turn::PASS { "You roll" } else { "You still have" };
            let limit = if due < unspent.faces().count() {
                format!(" Only {due} of them can be spent.")
            } else {
                String::new()
            };
            let moves = match turn.legal_moves().len() {
                ..=MOST_MOVES_SHOWN => legal_moves(session),
                count => format!("  {count} moves are possible; 'moves' lists them."),
            };
            Some(format!("{verb}: {}.{limit}\n{moves}", faces(unspent)))
        }
    }
}

/// A line of moves for each kind of piece.
pub(super) fn legal_moves(session: &Session) -> String {
    let moves = session.legal_moves();
    let line = |kind: PieceKind| {
        let is_of_kind = |from| session.state().piece_at(from).is_some_and(|piece| piece.kind() == kind);
        let mut names: Vec<&str> =
            moves.iter().filter(|(mv, _)| is_of_kind(mv.from())).map(|(_, name)| name.as_str()).collect();
        names.sort_unstable();
        (!names.is_empty()).then(|| format!("  {:<7} {}", format!("{}:", kind.name()), names.join(" ")))
    };
    PieceKind::ALL.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

pub(super) fn result(session: &Session) -> String {
    session
        .outcome()
        .map_or("The game is left unfinished.".to_owned(), |end| format!("{end} {}", end.result()))
}

/// A command that asks the engine about the last turn of a game of Dice Chess.
pub(super) fn dice_review(state: State) -> Option<String> {
    let State::DiceChess { start, finished, .. } = state else { return None };
    let position = if *start == Position::start() { "startpos".to_owned() } else { format!("fen {start}") };
    let roll_and_moves = |turn: &PartialTurn| [turn.start().dice().to_string(), turn.so_far().to_string()];
    // A roll that the start came with is not repeated.
    let words: Vec<String> =
        finished.iter().flat_map(roll_and_moves).skip((start.dice() != Dice::NONE).into()).collect();
    let moves = match words.split_last() {
        Some((_, earlier @ [_, ..])) => format!(" moves {}", earlier.join(" ")),
        _ => String::new(),
    };
    Some(format!(
        "To review a turn, end this list of moves at its roll:\n  tessera \"setoption name UCI_Variant value dicechess\" \
         \"setoption name MultiPV value 3\" \"position {position}{moves}\" \"go depth 2\""
    ))
}
