//! Judging a whole game.

use super::accuracy::{self, Sample};
use super::evaluation::Evaluation;
use super::phase::Phase;
use super::standing::Standing;
use super::verdict::{Severity, Verdict};
use crate::chess::Color;
use crate::chess::notation::pgn;

pub(super) struct Review {
    /// For each position of the main line.
    pub standings: Vec<Standing>,
    /// For each move but the null moves.
    pub verdicts: Vec<Verdict>,
}

/// How well one side played some of its moves.
#[derive(Clone, Copy)]
pub(super) struct Performance {
    /// In per cent.
    pub accuracy: f64,
    /// How many moves have each severity.
    pub marks: [u64; 3],
}

impl Review {
    /// Takes an evaluation for each position of the main line.
    pub fn new(game: &pgn::Record, evaluations: &[Evaluation]) -> Self {
        let plies = game.main_line.plies.len();
        Self {
            standings: evaluations
                .iter()
                .enumerate()
                .map(|(ply, found)| found.standing(ply == plies))
                .collect(),
            verdicts: (0..plies).filter_map(|ply| verdict_at(game, evaluations, ply)).collect(),
        }
    }

    /// The marked moves, with their marks.
    pub fn faults(&self) -> impl Iterator<Item = (&Verdict, Severity)> {
        self.verdicts.iter().filter_map(|verdict| Some((verdict, verdict.severity?)))
    }

    /// In one phase or, with `None`, in the whole game. `None` if the side made no move there.
    pub fn performance(&self, side: Color, phase: Option<Phase>) -> Option<Performance> {
        let counts = |verdict: &&Verdict| {
            verdict.side() == side && phase.is_none_or(|phase| phase == Phase::of(&verdict.position))
        };
        let verdicts = self.verdicts.iter().filter(counts);
        let chances: Vec<_> = self.standings.iter().map(|standing| standing.chances(Color::White)).collect();
        let samples =
            verdicts.clone().map(|verdict| Sample::new(verdict.loss_for_accuracy(), verdict.ply, &chances));
        let marks = Severity::ALL.map(|severity| {
            verdicts.clone().filter(|verdict| verdict.severity == Some(severity)).count() as u64
        });
        Some(Performance { accuracy: accuracy::overall(samples)?, marks })
    }
}

/// Needs the evaluations as far as the position after the move. `None` for a null move, or past the last move.
pub(super) fn verdict_at(game: &pgn::Record, evaluations: &[Evaluation], ply: usize) -> Option<Verdict> {
    let plies = &game.main_line.plies;
    Some(Verdict::new(
        ply,
        plies.get(ply)?.played?,
        &evaluations[ply],
        &evaluations[ply + 1],
        ply + 1 == plies.len(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::judged_game;
    use crate::review::reason::Reason;

    #[test]
    fn the_engines_own_move_and_null_moves_are_never_faulted() {
        let (game, found) = judged_game("e4 --", &[(0, "e4"), (-500, "e5"), (500, "d4")]);
        let review = Review::new(&game, &found);
        assert_eq!((review.verdicts.len(), review.faults().count()), (1, 0));
        let accuracies =
            Color::ALL.map(|side| review.performance(side, None).map(|played| played.accuracy.round()));
        assert_eq!(accuracies, [Some(100.0), None]);
        assert_eq!(
            Phase::ALL.map(|phase| review.performance(Color::White, Some(phase)).is_some()),
            [true, false, false]
        );
    }

    #[test]
    fn a_win_thrown_into_a_final_repetition_is_a_blunder() {
        let found: Vec<_> = (0..9).map(|ply| (-600, ["e4", "e5"][ply % 2])).collect();
        let (game, found) = judged_game("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", &found);
        let review = Review::new(&game, &found);
        let faults: Vec<_> =
            review.faults().map(|(verdict, severity)| (verdict.ply, severity, verdict.reason)).collect();
        assert_eq!(faults, [(7, Severity::Blunder, Some(Reason::Repeats))]);
    }
}
