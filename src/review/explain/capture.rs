//! Material that is simply taken, with no tactic.

use super::line::Line;
use super::material::{Haul, PIECE, Payoff};
use super::sight::{Sight, worth};
use super::words::{man, move_at, noun};
use crate::chess::{PieceKind, Position, Square, attacks};

/// The square of the man that the first move takes, if that needs no tactic and is most of the gain.
pub(super) fn simple_capture(line: &Line, payoff: Payoff) -> Option<Square> {
    let (first, position) = (line.get(0)?, line.at(0));
    let victim = position.victim(first)?;
    let exchanged = (1..).find(|&ply| !line.is_recapture(ply))?;
    let at_once = Haul::of(line, exchanged).pawns().min(worth(victim));
    let is_guarded = line.at(1).bearing_on(first.to(), !line.attacker()).into_iter().any(|guard| {
        line.at(1)
            .pin_on(guard)
            .is_some_and(|pin| pin.shielded == line.at(1).king(!line.attacker()) && pin.forbids(first.to()))
    });
    let is_most = (3 * at_once >= 2 * payoff.pawns() || at_once >= PIECE && 2 * at_once >= payoff.pawns())
        && at_once - payoff.pawns() <= 2;
    (position.see(first, 1) && first.promotion().is_none() && !is_guarded && is_most)
        .then(|| first.victim_square())
}

/// Tells how the move that a line answers left the man on `square` for the taking.
pub(super) fn allowed_words(line: &Line, square: Square, haul: Haul) -> Option<String> {
    let ((before, mv), after) = (line.provocation?, line.at(0));
    let (capture, victim, reply) = (line.get(0)?, man(after, square), move_at(line, 0));
    if square == mv.to() && mv.is_capture() {
        return Some(format!("loses {} to {reply}", haul.words()));
    }
    let is_whole = haul.is_mainly(after.kind_on(square)?);
    let cost = if is_whole { String::new() } else { format!(", which wins {}", haul.words()) };
    let defenders = |position: &Position| position.bearing_on(square, !line.attacker()).count();
    let is_outnumbered =
        after.worth_on(capture.from()) >= after.worth_on(square) && defenders(line.at(1)) > 0;
    let was_loose = before.passed().is_none_or(|passed| passed.wins_by(capture));
    Some(if square != mv.to() && !was_loose && defenders(after) < defenders(&before) {
        format!("takes a defender from {victim}, and allows {reply}{cost}")
    } else if is_outnumbered {
        format!("leaves {victim} with too few defenders against {reply}{cost}")
    } else if square == mv.to() {
        format!("hangs {victim} to {reply}{cost}")
    } else if attacks::between(capture.from(), square).contains(mv.from()) {
        format!("exposes {victim} to {reply}{cost}")
    } else {
        format!("leaves {victim} hanging to {reply}{cost}")
    })
}

/// Tells of a capture that was passed over, if it wins just the man on `square`.
pub(super) fn missed_words(line: &Line, square: Square, haul: Haul) -> Option<String> {
    let kind = line.at(0).kind_on(square).filter(|&kind| haul.is_just(kind))?;
    let result = match kind {
        _ if line.is_recapture(0) => format!("takes back the {}", noun(kind)),
        PieceKind::Queen => "wins the queen".to_owned(),
        _ if line.at(1).bearing_on(line.get(0)?.to(), !line.attacker()).is_empty() => {
            format!("wins a free {}", noun(kind))
        }
        _ => format!("wins {}", man(line.at(0), square)),
    };
    Some(format!("misses {}, which {result}", move_at(line, 0)))
}
