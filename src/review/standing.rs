//! Scores from White's side, and what they are worth in a game between people.

use std::fmt;

use crate::chess::Color;
use crate::engine::Score;

/// The slope of the curve that Lichess fitted to its players' games: <https://lichess.org/page/accuracy>.
const CHANCES_SLOPE: f64 = 0.003_682_08;
/// The curve takes the centipawns of Lichess's engine in 2022, which gave so many for each of ours.
/// `scripts/check_review.py lichess` checks this.
const LICHESS_SCALE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Positive when White leads.
    Centipawns(i32),
    Mate {
        winner: Color,
        moves: u32,
    },
}

/// The winning chances that a score gives its side in a game between people: from -1 for a sure loss to 1 for a sure win.
pub fn chances(score: Score) -> f64 {
    Standing::new(score, Color::White).chances(Color::White)
}

/// The winning chances of a lead in Lichess's centipawns.
pub(super) fn curve(lichess_lead: f64) -> f64 {
    2.0 / (1.0 + libm::exp(-CHANCES_SLOPE * lichess_lead)) - 1.0
}

impl Standing {
    pub fn new(score: Score, side: Color) -> Self {
        match score {
            Score::Centipawns(lead) => {
                Self::Centipawns(if side == Color::White { lead } else { lead.saturating_neg() })
            }
            Score::Mate(moves) => {
                Self::Mate { winner: if moves > 0 { side } else { !side }, moves: moves.unsigned_abs() }
            }
        }
    }

    /// A mate that is on the board is `Mate(0)`, whoever gave it.
    pub fn for_white(self) -> Score {
        match self {
            Self::Centipawns(lead) => Score::Centipawns(lead),
            Self::Mate { winner: Color::White, moves } => Score::Mate(moves as i32),
            Self::Mate { winner: Color::Black, moves } => Score::Mate(-(moves as i32)),
        }
    }

    /// The score that `side` had before its move, if this is what that led to.
    pub fn before_move_of(self, side: Color) -> Score {
        match self {
            Self::Centipawns(_) => Score::Centipawns(self.lead(side)),
            Self::Mate { winner, moves } if winner == side => Score::Mate(moves as i32 + 1),
            Self::Mate { moves, .. } => Score::Mate(-(moves as i32)),
        }
    }

    /// Greater for what `side` would rather have, such as a quicker mate.
    pub fn rank(self, side: Color) -> i32 {
        let lead = self.lead(side);
        if let Self::Mate { moves, .. } = self { lead - lead.signum() * moves as i32 } else { lead }
    }

    /// White's lead, with a mate beyond any other.
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(lead) => lead,
            Self::Mate { winner: Color::White, .. } => i32::MAX,
            Self::Mate { winner: Color::Black, .. } => -i32::MAX,
        }
    }

    pub fn lead(self, side: Color) -> i32 {
        if side == Color::White { self.centipawns() } else { -self.centipawns() }
    }

    /// The lead in the centipawns that Lichess's curve and thresholds take.
    pub fn lichess_lead(self, side: Color) -> f64 {
        LICHESS_SCALE * f64::from(self.lead(side))
    }

    /// The moves in which `side` mates, if it does.
    pub fn mate_for(self, side: Color) -> Option<u32> {
        match self {
            Self::Mate { winner, moves } if winner == side => Some(moves),
            _ => None,
        }
    }

    /// The winning chances of `side`, from -1 for a sure loss to 1 for a sure win.
    pub fn chances(self, side: Color) -> f64 {
        curve(self.lichess_lead(side))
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
        for (score, written, chances) in [
            (Score::Centipawns(-200), "+2.00", 0.50225),
            (Score::Centipawns(400), "-4.00", -0.80215),
            (Score::Centipawns(0), "0.00", 0.0),
            (Score::Mate(3), "#-3", -1.0),
            (Score::Mate(-2), "#2", 1.0),
            (Score::Mate(0), "#0", 1.0),
        ] {
            let standing = Standing::new(score, Color::Black);
            assert_eq!(format!("{standing:+}"), written);
            assert!((standing.chances(Color::White) - chances).abs() < 1e-4);
            assert!((standing.chances(Color::Black) + chances).abs() < 1e-4);
        }
    }
}
