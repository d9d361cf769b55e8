//! Judging the moves of a game, and the answer to a test position.

use super::evaluation::Evaluation;
use super::standing::Standing;
use crate::chess::{Color, Ending, Move};
use crate::notation::{epd, pgn};
use crate::score::Shown;

/// The average loss of expected points that halves a player's accuracy.
const LOSS_PER_HALVING: f64 = 0.1;
const BETTER_LINE_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// In expected points.
    fn least_loss(self) -> f64 {
        match self {
            Self::Inaccuracy => 0.06,
            Self::Mistake => 0.12,
            Self::Blunder => 0.2,
        }
    }

    fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|severity| loss >= severity.least_loss())
    }
}

pub(super) struct Review {
    /// For each position of the main line.
    pub standings: Vec<Standing>,
    /// For each move but the null moves.
    pub verdicts: Vec<Verdict>,
}

pub(super) struct Verdict {
    /// Indexes the move, and the position before it.
    pub ply: usize,
    pub played: Move,
    pub mover: Color,
    loss: f64,
    pub severity: Option<Severity>,
    /// The starts of the searched lines that are clearly better, best first.
    pub better_lines: Vec<Vec<Move>>,
}

impl Review {
    /// Takes an evaluation for each position of the main line.
    pub fn new(game: &pgn::Record, evaluations: &[Evaluation]) -> Self {
        let mut standings: Vec<_> = evaluations
            .iter()
            .map(|found| Standing::new(found.score(), found.position.side_to_move()))
            .collect();
        // A search plays on past a draw that could be claimed. If the game stops there, it was.
        if let (Some(standing), Some(last)) = (standings.last_mut(), evaluations.last())
            && last.ending.is_some_and(|ending| ending != Ending::Checkmate)
        {
            *standing = Standing::Centipawns(0);
        }
        let verdicts = game.main_line.plies.iter().enumerate().filter_map(|(ply, written)| {
            Some(Verdict::new(ply, written.played?, &evaluations[ply], standings[ply + 1]))
        });
        Self { verdicts: verdicts.collect(), standings }
    }

    pub fn verdicts_on(&self, player: Color) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(move |verdict| verdict.mover == player)
    }

    /// In per cent, if the player made a move.
    pub fn accuracy(&self, player: Color) -> Option<f64> {
        let moves = self.verdicts_on(player).count();
        let loss: f64 = self.verdicts_on(player).map(|verdict| verdict.loss).sum();
        (moves > 0).then(|| 100.0 * (-loss / moves as f64 / LOSS_PER_HALVING).exp2())
    }
}

impl Verdict {
    fn new(ply: usize, played: Move, before: &Evaluation, after: Standing) -> Self {
        let mover = before.position.side_to_move();
        // Only lines ranked above the move count, so the engine's own choice never loses anything.
        let gains: Vec<_> = (before.lines.iter())
            .take_while(|line| line.moves.first() != Some(&played))
            .map(|line| {
                (Standing::new(line.score, mover).expected_points(mover) - after.expected_points(mover), line)
            })
            .collect();
        let loss = gains.first().map_or(0.0, |&(gain, _)| gain.max(0.0));
        let better_lines = (gains.iter())
            .take_while(|&&(gain, _)| Severity::of(gain).is_some())
            .map(|(_, line)| line.moves.iter().copied().take(BETTER_LINE_PLIES).collect())
            .collect();
        Self { ply, played, mover, loss, severity: Severity::of(loss), better_lines }
    }
}

/// Whether the search met all that the record asks for, if it asks for anything.
pub(super) fn is_solved(record: &epd::Record, found: &Evaluation) -> Option<bool> {
    let is_among = |moves: &[Move]| found.best_move().is_some_and(|best| moves.contains(&best));
    let mates_within = |wanted: i32| matches!(found.score(), Shown::Mate(moves) if (1..=wanted).contains(&moves) || (wanted..0).contains(&moves));
    let demands = [
        (!record.best_moves.is_empty()).then(|| is_among(&record.best_moves)),
        (!record.moves_to_avoid.is_empty()).then(|| !is_among(&record.moves_to_avoid)),
        record.mate.map(mates_within),
    ];
    demands.into_iter().flatten().reduce(|first, second| first && second)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::fixtures::{evaluation, judged_game};

    fn severities(review: &Review) -> Vec<Option<Severity>> {
        review.verdicts.iter().map(|verdict| verdict.severity).collect()
    }

    #[test]
    fn a_loss_counts_for_less_when_the_game_is_decided() {
        use Severity::*;
        for (before, after, severity) in [
            (0, -60, None),
            (0, -80, Some(Inaccuracy)),
            (0, -150, Some(Mistake)),
            (0, -250, Some(Blunder)),
            (1200, 950, None),
            (0, 300, None),
        ] {
            let (game, found) = judged_game("a3", &[(before, "e4"), (after, "e5")]);
            assert_eq!(severities(&Review::new(&game, &found)), [severity], "{before} to {after}");
        }
    }

    #[test]
    fn the_engines_own_move_and_null_moves_are_never_faulted() {
        let (game, found) = judged_game("e4 --", &[(0, "e4"), (-500, "e5"), (500, "d4")]);
        let review = Review::new(&game, &found);
        assert_eq!(severities(&review), [None]);
        assert_eq!(Color::ALL.map(|player| review.accuracy(player)), [Some(100.0), None]);
    }

    #[test]
    fn accuracy_halves_for_each_tenth_of_a_point_lost_on_average() {
        let (game, found) = judged_game("e4 a6", &[(0, "e4"), (0, "e5"), (400, "d4")]);
        assert!((Review::new(&game, &found).accuracy(Color::Black).unwrap() - 12.5).abs() < 1e-6);
    }

    #[test]
    fn a_win_thrown_into_a_final_repetition_is_a_blunder() {
        let found: Vec<_> = (0..9).map(|ply| (-600, ["e4", "e5"][ply % 2])).collect();
        let (game, found) = judged_game("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", &found);
        let severities = severities(&Review::new(&game, &found));
        assert_eq!((&severities[..7], severities[7]), (&[None; 7][..], Some(Severity::Blunder)));
    }

    #[test]
    fn a_test_is_solved_when_all_its_demands_are_met() {
        for (operations, mate, solved) in [
            ("id \"x\"", 3, None),
            ("bm Kd1 Rh8", 3, Some(true)),
            ("bm Kd1", 3, Some(false)),
            ("am Kd1", 3, Some(true)),
            ("am Rh8", 3, Some(false)),
            ("bm #3", 2, Some(true)),
            ("bm #3", -2, Some(false)),
            ("bm #-3", -3, Some(true)),
            ("bm Rh8; dm 2", 3, Some(false)),
        ] {
            let line = format!("4k3/8/8/8/8/8/8/4K2R w - - {operations}");
            let record = epd::Reader::new(line.as_bytes()).next().unwrap().unwrap();
            let found = evaluation(&crate::chess::Game::new(record.position), Shown::Mate(mate), "Rh8");
            assert_eq!(is_solved(&record, &found), solved, "{operations}");
        }
    }
}
