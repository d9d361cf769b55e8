//! Scores: the bands for mates and tablebase results, and how they are shown.

/// For the side to move, in the network's units. `Score` has the centipawns.
pub(crate) type Value = i32;

/// The longest line that the search follows.
pub(crate) const MAX_PLY: usize = 246;

pub(crate) const DRAW: Value = 0;
/// Above every score.
pub(crate) const INFINITE: Value = 32_001;
const MATE: Value = 32_000;
const LONGEST_MATE: Value = MATE - MAX_PLY as Value;
const TABLEBASE_WIN: Value = 31_000;
/// The least score that proves a win.
pub(crate) const WIN: Value = TABLEBASE_WIN - MAX_PLY as Value;
/// The greatest score that an evaluation can have.
pub(crate) const MAX_ESTIMATE: Value = 19_000;

const SHOWN_TABLEBASE_WIN: i32 = 20_000;
/// The score that is shown as 100 centipawns. It is fixed, so that a network's evaluations are the same in every release.
const PAWN: Value = 150;
/// The network's units grow much faster than material once a game is won. Past so many centipawns a score is shown on a
/// logarithmic scale, which starts to bend over the second figure.
const DECIDED_CENTIPAWNS: i32 = 400;
const BEND_CENTIPAWNS: f64 = 150.0;
/// The score at which half the games are won.
const EVEN_CHANCE: Value = 159;
/// How gradually the chance of winning rises around that score.
const SPREAD: f64 = 51.0;

pub(crate) const fn mate_in(plies: usize) -> Value {
    MATE - plies as Value
}

pub(crate) const fn mated_in(plies: usize) -> Value {
    -mate_in(plies)
}

pub(crate) const fn tablebase_win_in(plies: usize) -> Value {
    TABLEBASE_WIN - plies as Value
}

/// Whether a score is a proven result and not an estimate.
#[inline(always)]
pub(crate) const fn is_decisive(score: Value) -> bool {
    score.abs() >= WIN
}

/// The plies to checkmate, by either side.
pub(crate) fn plies_to_mate(score: Value) -> Option<usize> {
    (LONGEST_MATE..=MATE).contains(&score.abs()).then(|| (MATE - score.abs()) as usize)
}

/// Counts a decisive score's distance from the node at `ply` and not from the root, for storing.
#[inline(always)]
pub(crate) fn relative_to_node(score: Value, ply: usize) -> Value {
    if is_decisive(score) { score + score.signum() * ply as Value } else { score }
}

/// Undoes `relative_to_node`. A result too far from the root for its band becomes an estimate.
#[inline(always)]
pub(crate) fn relative_to_root(stored: Value, ply: usize) -> Value {
    if !is_decisive(stored) {
        return stored;
    }
    let floor = if stored.abs() >= LONGEST_MATE { LONGEST_MATE } else { WIN };
    let size = stored.abs() - ply as Value;
    stored.signum() * if size >= floor { size } else { MAX_ESTIMATE }
}

/// How good a position is, for the side to move.
///
/// It prints in pawns, as `+0.35`, or as `#3` and `#-3` for mates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// In hundredths of a pawn. A win that the tablebases prove is a little under 20,000.
    #[serde(rename = "cp")]
    Centipawns(i32),
    /// In moves: negative when being mated. A review gives 0 for checkmate on the board, where a search has no line.
    Mate(i32),
}

impl std::fmt::Display for Score {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.pad(&match *self {
            Self::Centipawns(0) => "0.00".to_owned(),
            Self::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}

impl Score {
    pub(crate) fn new(score: Value) -> Self {
        match plies_to_mate(score) {
            Some(plies) => Self::Mate(score.signum() * plies.div_ceil(2) as i32),
            None if is_decisive(score) => {
                Self::Centipawns(score - score.signum() * (TABLEBASE_WIN - SHOWN_TABLEBASE_WIN))
            }
            None => Self::Centipawns(compress(centipawns(score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)))),
        }
    }
}

fn compress(centipawns: i32) -> i32 {
    let excess = f64::from((centipawns.abs() - DECIDED_CENTIPAWNS).max(0));
    let shown_excess = (BEND_CENTIPAWNS * libm::log1p(excess / BEND_CENTIPAWNS)).round() as i32;
    centipawns.signum() * (centipawns.abs().min(DECIDED_CENTIPAWNS) + shown_excess)
}

/// An estimate on the network's own, linear scale. Up to four pawns, `Score` shows the same.
pub(crate) fn centipawns(estimate: Value) -> i32 {
    estimate * 100 / PAWN
}

/// The chances of each result for the mover, in thousandths that sum to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// The mover wins.
    pub win: u32,
    /// The game is drawn.
    pub draw: u32,
    /// The mover loses.
    pub loss: u32,
}

impl Chances {
    pub(crate) fn new(score: Value) -> Self {
        let [win, loss] = [score, -score].map(|score| (1000.0 * win_chance(score)).round() as u32);
        Self { win, draw: 1000 - win - loss, loss }
    }
}

fn win_chance(score: Value) -> f64 {
    1.0 / (1.0 + libm::exp(f64::from(EVEN_CHANCE - score) / SPREAD))
}

/// The points that the mover can expect, from 0 to 1.
pub(crate) fn expected_points(score: Value) -> f64 {
    0.5 + (win_chance(score) - win_chance(-score)) / 2.0
}

/// The estimate at which the mover can expect `points`: the inverse of `expected_points`.
pub(crate) fn from_expected_points(points: f64) -> Value {
    let (mut low, mut high) = (0, MAX_ESTIMATE);
    while low < high {
        let middle = low.midpoint(high);
        if expected_points(middle) < points.max(1.0 - points) { low = middle + 1 } else { high = middle }
    }
    if points < 0.5 { -low } else { low }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_is_shown_in_its_own_way() {
        assert_eq!(Score::new(mate_in(1)), Score::Mate(1));
        assert_eq!(Score::new(mate_in(MAX_PLY - 1)), Score::Mate(123));
        assert_eq!(Score::new(mated_in(4)), Score::Mate(-2));
        assert_eq!(Score::new(mated_in(0)), Score::Mate(0));
        assert_eq!(Score::new(-tablebase_win_in(7)), Score::Centipawns(-19_993));
        assert_eq!(Score::new(PAWN), Score::Centipawns(100));
        assert!(matches!(Score::new(WIN - 1), Score::Centipawns(..19_754)));
    }

    #[test]
    fn a_won_game_reads_as_pawns_and_a_greater_lead_never_reads_as_less() {
        let shown = |score| match Score::new(score) {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(_) => panic!("{score}"),
        };
        assert_eq!([4 * PAWN, -7 * PAWN, 30 * PAWN].map(shown), [400, -565, 836]);
        assert!(
            (-MAX_ESTIMATE..MAX_ESTIMATE).all(|score| (0..=1).contains(&(shown(score + 1) - shown(score))))
        );
    }

    #[test]
    fn stored_distances_follow_the_node() {
        assert_eq!(relative_to_root(relative_to_node(mate_in(9), 4), 6), mate_in(11));
        assert_eq!(relative_to_root(relative_to_node(mated_in(8), 4), 2), mated_in(6));
        assert_eq!(relative_to_root(relative_to_node(55, 4), 6), 55);
        assert_eq!(relative_to_root(mate_in(200), 100), MAX_ESTIMATE);
    }

    #[test]
    fn chances_are_symmetric_and_invertible() {
        assert_eq!(Chances::new(EVEN_CHANCE).win, 500);
        assert_eq!(Chances::new(mate_in(3)), Chances { win: 1000, draw: 0, loss: 0 });
        for score in (-600..=600).step_by(50) {
            assert_eq!(Chances::new(score).win, Chances::new(-score).loss);
            assert!((from_expected_points(expected_points(score)) - score).abs() <= 1);
        }
    }
}
