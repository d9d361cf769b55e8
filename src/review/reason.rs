//! Why a move was bad, where the engine's lines make that plain.

use std::fmt;

use crate::chess::{Color, Move, PieceKind, Position};

/// Material is counted once a line has run this far and is quiet. That is long enough for a fork to pay.
const SETTLING_PLIES: usize = 4;
/// A loss that takes longer is not plain to see.
const MAX_COUNTED_PLIES: usize = 10;
/// Material explains a fall in the score only if the fall is this much for each pawn of it.
const MIN_CENTIPAWNS_PER_PAWN: i32 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    AllowsMate(u32),
    MissesMate(u32),
    /// The reply simply takes it.
    Hangs(PieceKind),
    /// It falls to a combination.
    Loses(PieceKind),
    LosesExchange,
    LosesMaterial,
    MissesMaterial,
    Stalemates,
    Repeats,
}

impl Reason {
    /// The kind of mistake, for totals.
    pub fn theme(self) -> &'static str {
        match self {
            Self::AllowsMate(_) => "Allowing mate",
            Self::MissesMate(_) => "Missing mate",
            Self::Hangs(_) => "Hanging material",
            Self::Loses(_) | Self::LosesExchange | Self::LosesMaterial => "Losing material to a tactic",
            Self::MissesMaterial => "Missing a win of material",
            Self::Stalemates | Self::Repeats => "Giving away a draw",
        }
    }

    /// Otherwise the better line shows it, or the board does.
    pub fn is_shown_by_refutation(self) -> bool {
        !matches!(self, Self::MissesMate(_) | Self::MissesMaterial | Self::Stalemates | Self::Repeats)
    }

    /// Compares what becomes of the material in two lines from `start`: the move played with its refutation,
    /// and the best line. `fall` is in centipawns.
    pub fn from_material(start: &Position, played: &[Move], best: &[Move], fall: i32) -> Option<Self> {
        let [after_played, after_best] = [played, best].map(|line| Balance::change_along(start, line));
        let (lost, missed) = (-after_played.pawns(), after_best.pawns());
        if missed + lost < 1 || fall < MIN_CENTIPAWNS_PER_PAWN * (missed + lost) {
            return None;
        }
        if lost <= 0 || missed > lost {
            // A pawn that is won several moves on is seldom the point.
            let is_plain = missed > 1 || missed == 1 && best.first()?.is_capture();
            return is_plain.then_some(Self::MissesMaterial);
        }
        let (&mv, &reply) = (played.first()?, played.get(1)?);
        let taken = start.after(mv).victim(reply);
        let is_most_of_the_loss = |kind: PieceKind| {
            (lost - 1..=lost + 1).contains(&pawns(kind)) && after_played.0[kind.index()] < 0
        };
        match (taken, after_played.0) {
            (Some(PieceKind::Pawn), _) if lost == 1 && !mv.is_capture() => Some(Self::Hangs(PieceKind::Pawn)),
            (Some(kind), _)
                if kind != PieceKind::Pawn
                    && is_most_of_the_loss(kind)
                    && start.victim(mv).is_none_or(|won| won == PieceKind::Pawn) =>
            {
                Some(Self::Hangs(kind))
            }
            (_, [_, knights, bishops, -1, 0]) if knights + bishops == 1 => Some(Self::LosesExchange),
            (_, [.., queens]) if queens < 0 && lost >= 3 => Some(Self::Loses(PieceKind::Queen)),
            _ if lost == 1 => None,
            _ => Some(
                PieceKind::PROMOTIONS
                    .into_iter()
                    .find(|&kind| is_most_of_the_loss(kind))
                    .map_or(Self::LosesMaterial, Self::Loses),
            ),
        }
    }
}

/// Reads on from the move, as in `Nf6 allows mate in 1`.
impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let named = |kind: PieceKind| {
            ["a pawn", "a knight", "a bishop", "a rook", "the queen", "the king"][kind.index()]
        };
        match *self {
            Self::AllowsMate(moves) => write!(out, "allows mate in {moves}"),
            Self::MissesMate(moves) => write!(out, "misses mate in {moves}"),
            Self::Hangs(kind) => write!(out, "hangs {}", named(kind)),
            Self::Loses(kind) => write!(out, "loses {}", named(kind)),
            Self::LosesExchange => write!(out, "loses the exchange"),
            Self::LosesMaterial => write!(out, "loses material"),
            Self::MissesMaterial => write!(out, "misses a win of material"),
            Self::Stalemates => write!(out, "gives stalemate"),
            Self::Repeats => write!(out, "draws by repetition"),
        }
    }
}

/// The values that players count with.
fn pawns(kind: PieceKind) -> i32 {
    [1, 3, 3, 5, 9, 0][kind.index()]
}

/// How many more of each kind, from pawn to queen, one side has than the other.
#[derive(Clone, Copy)]
struct Balance([i32; 5]);

impl Balance {
    fn of(position: &Position, side: Color) -> Self {
        let count = |side, index: usize| position.board().pieces(side, PieceKind::ALL[index]).count() as i32;
        Self(std::array::from_fn(|index| count(side, index) - count(!side, index)))
    }

    /// What the side to move gains along `line`.
    fn change_along(start: &Position, line: &[Move]) -> Self {
        let mut position = *start;
        for (ply, &mv) in line.iter().enumerate().take(MAX_COUNTED_PLIES) {
            let next = position.after(mv);
            let is_quiet = !mv.is_noisy() && !position.in_check() && !next.in_check();
            // Where a line is cut off, its last capture may be half of a trade.
            let is_last = ply + 1 == line.len().min(MAX_COUNTED_PLIES);
            let is_half_trade = is_last
                && mv.is_capture()
                && !line[..ply].last().is_some_and(|last| last.is_capture() && last.to() == mv.to())
                && next.generate_moves().iter().any(|reply| reply.is_capture() && reply.to() == mv.to());
            if ply >= SETTLING_PLIES && is_quiet || is_half_trade {
                break;
            }
            position = next;
        }
        let [before, after] = [start, &position].map(|position| Self::of(position, start.side_to_move()));
        Self(std::array::from_fn(|index| after.0[index] - before.0[index]))
    }

    fn pawns(self) -> i32 {
        PieceKind::ALL.into_iter().zip(self.0).map(|(kind, count)| pawns(kind) * count).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::review::fixtures::moves;

    #[test]
    fn material_is_named_only_where_the_lines_show_it() {
        for (opening, played, best, fall, reason) in [
            ("e4 e5 Nf3 Nc6", "Ng5 Qxg5 d4 Qg6", "Bb5 a6", 400, "hangs a knight"),
            ("e4 e5 Nf3 Nc6", "Nxe5 Nxe5 d4 Ng6", "Bb5 a6", 300, "hangs a knight"),
            ("e4 e5 Nf3", "a6 Nxe5 d6 Nf3", "Nc6 Bb5", 150, "hangs a pawn"),
            ("d4 Nf6 Bg5 c6", "e3 Qa5+ c3 Qxg5 Nf3", "Nf3 d5", 400, "loses a bishop"),
            (
                "e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2",
                "Nf6 Nc6+ Be7 Nxd8 Kxd8 d4",
                "Qe7 Qxe4 d6 d4 dxe5 dxe5",
                600,
                "loses the queen",
            ),
            (
                "g3 b6 Bh3 Bb7 Nf3 g6 e3 Ba6 Bg2 Bg7 d4 h6",
                "Rf1 Bxf1 Bxf1 d5",
                "b3 d5",
                250,
                "loses the exchange",
            ),
            ("e4 e5 Nf3 Qg5", "d3 Qg6", "Nxg5 d5", 900, "misses a win of material"),
            ("e4 d5", "exd5 Qxd5 Nc3", "e5 c5", 150, ""),
            ("e4 e5 Nf3 Nc6 Bb5", "a6 Bxc6", "Nf6 d3", 150, ""),
            ("e4 e5 Nf3 Nc6", "Ng5 Qxg5 d4 Qg6", "Bb5 a6", 60, ""),
        ] {
            let start = moves(&Position::start(), opening)
                .iter()
                .fold(Position::start(), |position, &mv| position.after(mv));
            let found = Reason::from_material(&start, &moves(&start, played), &moves(&start, best), fall);
            assert_eq!(
                found.map(|reason| reason.to_string()).unwrap_or_default(),
                reason,
                "{opening}: {played}"
            );
        }
    }
}
