//! Lines that end the game: mates, and the draws that one side can force.

use super::line::Line;
use super::sight::Sight;
use super::theme::Theme;
use super::words::{move_at, moves_to};
use crate::chess::{Bitboard, Ending, PieceKind, attacks};

/// A search gives a forced draw no more centipawns than this.
const MAX_DRAWN_LEAD: i32 = 15;
/// So many checks in a row, with a drawn score, are perpetual even if no position has come twice yet.
const ENDLESS_CHECKS: usize = 6;
/// A draw that starts later is seldom forced.
const MAX_PLIES_BEFORE_DRAW: usize = 6;
const MAX_PLIES_TO_DEAD_DRAW: usize = 12;

/// The pattern of the mate that ends a line, if it has a name.
pub(super) fn mating_pattern(line: &Line) -> Option<Theme> {
    let (position, loser) = (line.last(), !line.attacker());
    let around = attacks::king(position.king(loser));
    let is_smothered = (around & !position.board().color(loser)).is_empty();
    if is_smothered && (position.checkers() & position.board().kind(PieceKind::Knight)).any() {
        return Some(Theme::SmotheredMate);
    }
    // In the pure pattern, nothing but its own men keeps the king from the next rank.
    let is_unwatched = |square| position.bearing_on(square, !loser).is_empty();
    let is_pure = (around & !Bitboard::home_rank(loser)).into_iter().all(is_unwatched);
    (mates_on_back_rank(line) && is_pure).then_some(Theme::BackRankMate)
}

/// Whether the line ends with a check along the home rank of a king that stands behind its own men.
pub(super) fn mates_on_back_rank(line: &Line) -> bool {
    let (position, loser) = (line.last(), !line.attacker());
    let (king, home) = (position.king(loser), Bitboard::home_rank(loser));
    let is_shut_in = (attacks::king(king) & !home & !position.board().color(loser)).is_empty();
    home.contains(king) && (position.checkers() & home).any() && is_shut_in
}

pub(super) struct Draw {
    pub theme: Option<Theme>,
    /// The plies that show it.
    pub end: usize,
    /// Reads on from `allows` or `misses`.
    pub words: String,
}

/// The draw that the attacker forces.
pub(super) fn draw(line: &Line) -> Option<Draw> {
    if line.lead().abs() > MAX_DRAWN_LEAD || line.moves.is_empty() {
        return None;
    }
    let first = move_at(line, 0);
    let found = |theme, end, words| Some(Draw { theme, end, words });
    match line.ending().filter(|_| line.len() <= MAX_PLIES_TO_DEAD_DRAW) {
        Some(Ending::Stalemate) => {
            return found(Some(Theme::Stalemate), line.len(), format!("{first}, which leads to stalemate"));
        }
        Some(Ending::InsufficientMaterial) => {
            return found(None, line.len(), format!("{first}, which leaves too little material to mate"));
        }
        _ => {}
    }
    if let Some((ply, end)) = stalemating_offer(line) {
        let words = format!("{}, as taking the piece is stalemate", moves_to(line, ply));
        return found(Some(Theme::Stalemate), end, words);
    }
    if let Some(end) = perpetual_check(line) {
        return found(Some(Theme::PerpetualCheck), end, format!("perpetual check, starting with {first}"));
    }
    let end = (1..=line.len().min(MAX_PLIES_BEFORE_DRAW))
        .find(|&end| line.game_at(end).ending() == Some(Ending::Repetition))?;
    found(None, end, format!("a draw by repetition after {first}"))
}

/// The ply of a check by a piece that cannot be taken, and the plies to show.
fn stalemating_offer(line: &Line) -> Option<(usize, usize)> {
    let (ply, _) = line.attacks(MAX_PLIES_BEFORE_DRAW).find(|&(ply, mv)| {
        let position = line.at(ply + 1);
        let mut taken = position
            .generate_moves()
            .into_iter()
            .filter(|reply| reply.to() == mv.to())
            .map(|reply| position.after(reply));
        position.worth_on(mv.to()) > 1 && taken.any(|next| !next.in_check() && !next.has_legal_move())
    })?;
    Some((ply, ply + 1))
}

/// The plies until the checks repeat a position.
fn perpetual_check(line: &Line) -> Option<usize> {
    line.attacks(MAX_PLIES_BEFORE_DRAW + 1).find_map(|(start, _)| {
        let checks = (start..).step_by(2).take_while(|&ply| line.gives_check(ply)).count();
        let last = (start + 2 * checks).min(line.len());
        let repeats = |&end: &usize| (start..end).any(|earlier| line.at(earlier).key() == line.at(end).key());
        let is_drawn = checks > 0 && last == line.len() && line.ending() == Some(Ending::Repetition);
        (start + 1..=last).find(repeats).or((checks >= ENDLESS_CHECKS || is_drawn).then_some(last))
    })
}
