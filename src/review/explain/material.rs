//! The material that a line wins and keeps.

use super::line::Line;
use super::sight::worth;
use super::words::{list, noun, number};
use crate::chess::{Bitboard, Move, PieceKind, Position};

/// A knight or a bishop, in pawns.
pub(super) const PIECE: i32 = 3;

/// What a line wins later than this depends too much on the moves chosen.
const MAX_PLIES: usize = 14;
/// The same for a single pawn, which comes and goes more easily.
const MAX_PLIES_FOR_A_PAWN: usize = 8;
/// Material is won only if it is still held this much later.
const KEPT_PLIES: usize = 6;
/// In centipawns, how far a score may fall short of the material on the board before that material misleads.
const MAX_COMPENSATION: i32 = 150;
/// Scores grow more slowly than material from here.
const MAX_DUE_LEAD: i32 = 400;

/// The men taken along a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Haul {
    /// From pawn to queen, how many more the attacker took than lost. A promoted man counts as a pawn.
    taken: [i32; 5],
    /// What the promoted men that are still on the board add, for the attacker and for the defender.
    promoted: [i32; 2],
    /// The kinds of which either side lost any.
    fallen: [bool; 5],
}

impl Haul {
    /// Before ply `end`.
    pub fn of(line: &Line, end: usize) -> Self {
        let (mut haul, mut promoted) = (Self::default(), Bitboard::EMPTY);
        let mut count = |position: &Position, mv: Move| {
            let sign = if position.side_to_move() == line.attacker() { 1 } else { -1 };
            if let Some(victim) = position.victim(mv) {
                let kind = if promoted.contains(mv.to()) { PieceKind::Pawn } else { victim };
                haul.taken[kind.index()] += sign;
                haul.fallen[kind.index()] = true;
            }
            let is_promoted = promoted.contains(mv.from()) || mv.promotion().is_some();
            promoted &= !(Bitboard::square(mv.from()) | mv.to());
            if is_promoted {
                promoted |= mv.to();
            }
        };
        line.provocation.iter().for_each(|(position, mv)| count(position, *mv));
        line.moves.iter().take(end).enumerate().for_each(|(ply, &mv)| count(line.at(ply), mv));
        for (piece, _) in line.at(end).board().placements(promoted) {
            haul.promoted[usize::from(piece.color() != line.attacker())] += worth(piece.kind()) - 1;
        }
        haul
    }

    pub fn pawns(self) -> i32 {
        let taken: i32 =
            PieceKind::ALL.into_iter().zip(self.taken).map(|(kind, count)| worth(kind) * count).sum();
        // Two minor pieces are worth about a rook and two pawns.
        let [_, knights, bishops, rooks, _] = self.taken;
        let pair = if (knights + bishops, rooks.abs()) == (-2 * rooks, 1) { -rooks } else { 0 };
        taken + pair + self.promoted[0] - self.promoted[1]
    }

    pub fn promotes(self) -> bool {
        self.promoted[0] > self.promoted[1]
    }

    /// Whether the gain has such a man in it. A knight that was traded for a bishop is no gain.
    pub fn includes(self, kind: PieceKind) -> bool {
        let [_, knights, bishops, ..] = self.taken;
        self.taken[kind.index()] > 0 && (worth(kind) != PIECE || knights + bishops > 0)
    }

    /// Whether it is one man of this kind, and nothing else.
    pub fn is_just(self, kind: PieceKind) -> bool {
        self.pawns() == worth(kind) && self.taken[kind.index()] == 1
    }

    /// Whether it is one man of this kind, give or take pawns.
    pub fn is_mainly(self, kind: PieceKind) -> bool {
        let pieces = |haul: Self| haul.taken[1..].iter().map(|count| count.abs()).sum::<i32>();
        self.is_just(kind)
            || kind != PieceKind::Pawn
                && self.taken[kind.index()] == 1
                && pieces(self) == 1
                && self.pawns() + 1 >= worth(kind)
    }

    /// `a knight for a pawn`, `the exchange`.
    pub fn words(self) -> String {
        let [pawns, knights, bishops, mut rooks, queens] = self.taken;
        let minor = match self.fallen {
            [_, _, false, ..] => noun(PieceKind::Knight),
            [_, false, ..] => noun(PieceKind::Bishop),
            _ => "piece",
        };
        let (mut minors, mut won, mut given) = (knights + bishops, Vec::new(), Vec::new());
        if (queens, rooks, minors) == (0, 1, -1) {
            won.push("the exchange".to_owned());
            (rooks, minors) = (0, 0);
        }
        for (count, name) in [(queens, "queen"), (rooks, "rook"), (minors, minor), (pawns, "pawn")] {
            let words = match count.abs() {
                0 => continue,
                1 if name == "queen" => "the queen".to_owned(),
                1 => format!("a {name}"),
                many => format!("{} {name}s", number(many as usize)),
            };
            if count > 0 { &mut won } else { &mut given }.push(words);
        }
        match (won.len(), given.len()) {
            _ if self.promoted[0] != self.promoted[1] => "material".to_owned(),
            (1.., 0) => list(&won),
            (1..=2, 1..=2) => format!("{} for {}", list(&won), list(&given)),
            _ => "material".to_owned(),
        }
    }
}

/// A quiet position in which the attacker has won material that it then keeps.
#[derive(Clone, Copy)]
pub(super) struct Payoff {
    /// The plies that lead there.
    pub end: usize,
    pub haul: Haul,
}

impl Payoff {
    pub fn of(line: &Line) -> Option<Self> {
        let is_over = |end| end == line.len() && line.ending().is_some() && line.lead() > 0;
        let counts: Vec<_> = (1..=line.len().min(MAX_PLIES + KEPT_PLIES))
            .filter(|&end| line.is_quiet(end) || is_over(end))
            .map(|end| Self { end, haul: Haul::of(line, end) })
            .collect();
        let lasts = |payoff: &Self| {
            let pawns = payoff.pawns();
            // A side that has won a piece often lets a pawn or two go.
            let least = pawns - pawns / 3 - i32::from(pawns == 2);
            let later = counts.iter().filter(|later| later.end > payoff.end);
            let mut soon = later
                .enumerate()
                .take_while(|(index, later)| *index == 0 || later.end <= payoff.end + KEPT_PLIES);
            let limit = if payoff.haul.is_just(PieceKind::Pawn) { MAX_PLIES_FOR_A_PAWN } else { MAX_PLIES };
            pawns > 0
                && payoff.end <= MAX_PLIES + 2
                && payoff.main_gain(line) < limit
                && soon.all(|(_, later)| later.pawns() >= least)
        };
        counts.iter().copied().filter(lasts).reduce(|first, later| {
            // More counts as the same combination if the attacker hardly pauses, or if it dwarfs a first pawn or two.
            let pauses =
                line.attacks(later.end).filter(|&(ply, _)| ply >= first.end && !line.is_forcing(ply)).count();
            let more = later.pawns() - first.pawns();
            let wins_piece = later.haul.taken[1..] != first.haul.taken[1..] || later.haul.promotes();
            let goes_on = match first.pawns() {
                ..=2 if wins_piece && more >= 2 => pauses <= 2 && later.end <= MAX_PLIES,
                ..=2 => more > 0 && pauses == 0 && later.end <= first.end + 2 * more.min(3) as usize,
                _ => more >= 3 && pauses == 0,
            };
            if goes_on { later } else { first }
        })
    }

    pub fn pawns(self) -> i32 {
        self.haul.pawns()
    }

    /// The ply of the capture or promotion that gains most.
    pub fn main_gain(self, line: &Line) -> usize {
        let pawns = |end: usize| Haul::of(line, end.min(self.end)).pawns();
        // A recapture only completes the trade that the defender began.
        let gain = |ply: usize| {
            let from =
                if ply > 0 && line.is_recapture(ply) && !line.is_recapture(ply - 1) { ply - 1 } else { ply };
            pawns(if line.is_recapture(ply + 1) { ply + 2 } else { ply + 1 })
                - if ply == 0 { 0 } else { pawns(from) }
        };
        let plies = line.attacks(self.end).filter(|(_, mv)| mv.is_noisy()).map(|(ply, _)| ply);
        plies.max_by_key(|&ply| (gain(ply), ply)).unwrap_or(0)
    }

    /// Whether the gain is plain, or the score bears it out. If not, the defender gave it up for something.
    pub fn is_borne_out(self, line: &Line) -> bool {
        let lead = line.material_at(self.end);
        let due = lead * if lead > 0 { 100 } else { 200 };
        let gain = self.main_gain(line);
        let is_unprompted =
            || (1..gain).step_by(2).all(|ply| !line.moves[ply].is_capture()) && self.idle_moves(line) == 0;
        line.lead() >= due.min(MAX_DUE_LEAD) - MAX_COMPENSATION || is_unprompted()
    }

    /// How many of the attacker's moves before the gain neither force nor threaten anything.
    pub fn idle_moves(self, line: &Line) -> usize {
        line.attacks(self.main_gain(line)).filter(|&(ply, _)| !line.presses(ply)).count()
    }
}
