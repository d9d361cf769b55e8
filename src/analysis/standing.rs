//! Scores from White's side, and what they are worth in a game between people.

use std::fmt;

use crate::chess::Color;
use crate::score::Shown;

/// The lead that doubles a player's odds. Engines convert far smaller leads, so their curve is no use here.
const CENTIPAWNS_PER_DOUBLING: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// Positive when White leads.
    Centipawns(i32),
    Mate {
        winner: Color,
        moves: u32,
    },
}

impl Standing {
    pub fn new(score: Shown, mover: Color) -> Self {
        match score {
            Shown::Centipawns(lead) => Self::Centipawns(if mover == Color::White { lead } else { -lead }),
            Shown::Mate(moves) => {
                Self::Mate { winner: if moves > 0 { mover } else { !mover }, moves: moves.unsigned_abs() }
            }
        }
    }

    /// White's lead, with a mate beyond any other.
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(lead) => lead,
            Self::Mate { winner: Color::White, .. } => i32::MAX,
            Self::Mate { winner: Color::Black, .. } => -i32::MAX,
        }
    }

    /// The points that `player` can expect, from 0 to 1.
    pub fn expected_points(self, player: Color) -> f64 {
        let lead = if player == Color::White { self.centipawns() } else { -self.centipawns() };
        1.0 / (1.0 + (-f64::from(lead) / CENTIPAWNS_PER_DOUBLING).exp2())
    }
}

/// In pawns, or as `#3` and `#-3`. `{:+}` puts a plus sign on White's lead.
impl fmt::Display for Standing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Centipawns(lead @ 1..) if out.sign_plus() => write!(out, "+{:.2}", f64::from(lead) / 100.0),
            Self::Centipawns(lead) => write!(out, "{:.2}", f64::from(lead) / 100.0),
            Self::Mate { winner: Color::Black, moves: moves @ 1.. } => write!(out, "#-{moves}"),
            Self::Mate { moves, .. } => write!(out, "#{moves}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_turn_to_whites_side() {
        for (score, written, points) in [
            (Shown::Centipawns(-200), "+2.00", 2.0 / 3.0),
            (Shown::Centipawns(400), "-4.00", 0.2),
            (Shown::Centipawns(0), "0.00", 0.5),
            (Shown::Mate(3), "#-3", 0.0),
            (Shown::Mate(-2), "#2", 1.0),
            (Shown::Mate(0), "#0", 1.0),
        ] {
            let standing = Standing::new(score, Color::Black);
            assert_eq!(format!("{standing:+}"), written);
            assert!((standing.expected_points(Color::White) - points).abs() < 1e-9);
            assert!((standing.expected_points(Color::Black) + points - 1.0).abs() < 1e-9);
        }
    }
}
