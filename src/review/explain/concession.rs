//! What a move gives up of its own accord, when no material changes hands.

use super::line::Line;
use super::positional::{besiegers, can_castle, has_bishop_pair, has_queen, pieces, shelter};
use super::sight::Sight;
use super::theme::Kind;
use super::words::{man, move_at, noun};
use super::{Claim, Side};
use crate::chess::{Bitboard, Color, MoveKind, PieceKind, Position};

/// Leads in centipawns that usually win an ending, and that seldom do.
const WINNING_LEAD: i32 = 200;
const DRAWN_LEAD: i32 = 40;
/// An ending has no more pieces than this, besides kings and pawns.
const MAX_ENDING_PIECES: u32 = 4;
const TRADE_PLIES: usize = 4;
const ATTACK_PLIES: usize = 7;

/// Takes the line played and the better one, which both start with the player's move.
pub(super) type Finder = fn(&Line, &Line) -> Option<Claim>;

pub(super) const WEIGHTY: [Finder; 4] = [bad_trade, castling_given_up, weakened_king, missed_trade];
pub(super) const LESSER: [Finder; 3] = [released_pin, bishop_pair_given_up, castling_put_off];

fn bad_trade(played: &Line, better: &Line) -> Option<Claim> {
    let end = ending_reached(played)?;
    let is_drawish = has_opposite_bishops(played.at(end)) && better.lead() >= WINNING_LEAD;
    let result = match played.lead() {
        lead if is_drawish && lead.abs() < WINNING_LEAD / 2 => "drawish",
        lead if lead <= -WINNING_LEAD && better.lead() > lead / 2 => "lost",
        lead if lead.abs() <= DRAWN_LEAD && better.lead() >= WINNING_LEAD => "level",
        _ => return None,
    };
    if ending_reached(better)
        .is_some_and(|other| pieces(better.at(other)).count() <= pieces(played.at(end)).count())
    {
        return None;
    }
    let ending = ending_name(played.at(end));
    let words = if played.moves[0].is_capture() {
        format!("trades into a {result} {ending}")
    } else {
        format!("allows {}, trading into a {result} {ending}", move_at(played, 1))
    };
    Some(Claim { words, kind: Kind::Endgame, side: Side::Allowed, end: end - 1 })
}

fn missed_trade(played: &Line, better: &Line) -> Option<Claim> {
    let end = ending_reached(better).filter(|_| ending_reached(played).is_none())?;
    let result = match better.lead() {
        lead if lead >= WINNING_LEAD && played.lead() < WINNING_LEAD => "won",
        lead if lead.abs() <= DRAWN_LEAD && played.lead() <= -WINNING_LEAD => "level",
        _ => return None,
    };
    let words =
        format!("misses {}, trading into a {result} {}", move_at(better, 0), ending_name(better.at(end)));
    Some(Claim { words, kind: Kind::Endgame, side: Side::Missed, end })
}

/// The plies in which a trade of pieces, begun at once, leaves an ending.
fn ending_reached(line: &Line) -> Option<usize> {
    let end =
        (2..=line.len().min(TRADE_PLIES)).find(|&end| line.is_recapture(end - 1) && line.is_quiet(end))?;
    let [before, after] = [0, end].map(|ply| pieces(line.at(ply)).count());
    (after + 2 <= before
        && after <= MAX_ENDING_PIECES
        && line.at(end).board().kind(PieceKind::Queen).is_empty())
    .then_some(end)
}

fn has_opposite_bishops(position: &Position) -> bool {
    let bishops = position.board().kind(PieceKind::Bishop);
    let is_split = |squares: Bitboard| (bishops & squares).count() == 1;
    pieces(position) == bishops
        && bishops.count() == 2
        && is_split(Bitboard::DARK_SQUARES)
        && is_split(position.board().color(Color::White))
}

fn ending_name(position: &Position) -> String {
    let kinds = [PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight].into_iter();
    let names: Vec<_> =
        kinds.filter(|&kind| position.board().kind(kind).any()).map(|kind| noun(kind)).collect();
    match names.len() {
        0 => "pawn ending".to_owned(),
        _ if has_opposite_bishops(position) => "ending with bishops of opposite colours".to_owned(),
        1 => format!("{} ending", names[0]),
        _ => "ending".to_owned(),
    }
}

fn castling_given_up(played: &Line, better: &Line) -> Option<Claim> {
    let (side, mv) = (played.attacker(), played.get(0)?);
    let castles_later = || better.attacks(better.len()).any(|(_, mv)| mv.is(MoveKind::Castle));
    let is_given_up =
        can_castle(played.at(0), side) && !can_castle(played.at(1), side) && !mv.is(MoveKind::Castle);
    let keeps = can_castle(better.at(1), side) || better.get(0)?.is(MoveKind::Castle);
    (is_given_up && keeps && (castles_later() || has_queen(played.at(ATTACK_PLIES), !side))).then(|| {
        let words = format!("gives up castling, and leaves the king on {}", played.at(1).king(side));
        Claim { words, kind: Kind::KingSafety, side: Side::Allowed, end: 1 }
    })
}

/// A pawn leaves its king, and the opponent's pieces then come at that king.
fn weakened_king(played: &Line, better: &Line) -> Option<Claim> {
    let (side, mv) = (played.attacker(), played.get(0)?);
    let is_weakening =
        |line: &Line| line.get(0).is_some_and(|mv| shelter(line.at(0), side).contains(mv.from()));
    let is_far = mv.is_capture() || !shelter(played.at(1), side).contains(mv.to());
    let ply = (1..played.len().min(ATTACK_PLIES)).step_by(2).find(|&ply| {
        let (after, men) = (played.at(ply + 1), besiegers(played.at(ply + 1), !side));
        let to = played.moves[ply].to();
        men.contains(to)
            && (after.in_check() || is_far && men.several())
            && after.kind_on(to).is_some()
            && has_queen(played.at(ply + 3), !side)
    })?;
    (is_weakening(played) && !is_weakening(better)).then(|| {
        let (king, blow) = (played.at(0).king(side), move_at(played, ply));
        let words = format!("lays the king on {king} open to an attack with {blow}");
        Claim { words, kind: Kind::KingSafety, side: Side::Allowed, end: ply }
    })
}

fn released_pin(played: &Line, better: &Line) -> Option<Claim> {
    let (before, mv) = (played.at(0), played.get(0)?);
    let pin = before.pin_by(mv.from())?;
    let is_released =
        played.at(2).pin_on(pin.pinned).is_none() && (mv.to() != pin.pinned || played.is_recapture(1));
    (is_released && better.at(2).pin_on(pin.pinned) == Some(pin)).then(|| {
        let words =
            format!("gives up the pin of {} to {}", man(before, pin.pinned), man(before, pin.shielded));
        Claim { words, kind: Kind::Positional, side: Side::Allowed, end: 1 }
    })
}

fn bishop_pair_given_up(played: &Line, better: &Line) -> Option<Claim> {
    let (side, mv) = (played.attacker(), played.get(0)?);
    let is_trade = played.at(0).victim(mv) == Some(PieceKind::Knight)
        && played.is_recapture(1)
        && !played.is_recapture(0);
    (is_trade
        && has_bishop_pair(played.at(0), side)
        && !has_bishop_pair(played.at(2), side)
        && has_bishop_pair(better.at(ATTACK_PLIES), side))
    .then(|| {
        let words = format!("gives up the bishop pair after {}", move_at(played, 1));
        Claim { words, kind: Kind::Positional, side: Side::Allowed, end: 1 }
    })
}

fn castling_put_off(played: &Line, better: &Line) -> Option<Claim> {
    let (side, later) = (played.attacker(), played.at(ATTACK_PLIES));
    let king = played.at(0).king(side);
    let check = (1..ATTACK_PLIES)
        .step_by(2)
        .find(|&ply| played.gives_check(ply) && played.at(ply).king(side) == king)?;
    (better.get(0)?.is(MoveKind::Castle) && has_queen(later, !side)).then(|| {
        let words =
            format!("leaves the king on {king}, open to {}, when it could castle", move_at(played, check));
        Claim { words, kind: Kind::KingSafety, side: Side::Allowed, end: check }
    })
}
