//! All that the searches have shown of a game or position. Every report is made from this.

use super::accuracy;
use super::evaluation::Evaluation;
use super::exercise::{Solution, Unfit};
use super::phase::Phase;
use super::settings::Settings;
use super::standing::Standing;
use super::subject::Subject;
use super::verdict::{Mark, Verdict};
use crate::chess::{Color, Position};

/// Lichess counts every game as starting from this lead for White, which is 15 of its centipawns.
const FIRST_MOVE_ADVANTAGE: Standing = Standing::Centipawns(10);

#[derive(Clone, Copy)]
pub(crate) struct Study<'a> {
    pub subject: &'a Subject,
    pub settings: &'a Settings,
    /// For each position so far.
    pub evaluations: &'a [Evaluation],
    /// For each position that is done. `None` for a null move, and for the last position.
    pub verdicts: &'a [Option<Verdict>],
    /// That of a test position.
    pub exercise: Option<&'a Result<Solution, Unfit>>,
}

impl<'a> Study<'a> {
    /// In each position.
    pub fn standings(&self) -> Vec<Standing> {
        let last = self.subject.plies().len();
        self.evaluations.iter().enumerate().map(|(ply, found)| found.standing(ply == last)).collect()
    }

    /// The marked moves, with their marks.
    pub fn faults(&self) -> impl Iterator<Item = (&'a Verdict, Mark)> + use<'a> {
        self.verdicts.iter().flatten().filter_map(|verdict| Some((verdict, verdict.mark?)))
    }

    /// In per cent, for one phase or, with `None`, for the whole game. `None` if the side made no move there.
    pub fn accuracy(&self, side: Color, phase: Option<Phase>) -> Option<f64> {
        let counts = |verdict: &&Verdict| {
            verdict.side() == side && phase.is_none_or(|phase| phase == Phase::of(&verdict.position))
        };
        let mut standings = self.standings();
        if self.evaluations.first()?.position == Position::start() {
            standings[0] = FIRST_MOVE_ADVANTAGE;
        }
        accuracy::of(
            side,
            self.verdicts.iter().flatten().filter(counts).map(|verdict| verdict.ply),
            &standings,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::Judged;

    #[test]
    fn the_engines_own_move_and_null_moves_are_never_faulted() {
        let judged = Judged::new("e4 --", &[(15, "e4"), (15, "e5"), (500, "d4")]);
        let study = judged.study();
        assert_eq!((study.verdicts.iter().flatten().count(), study.faults().count()), (1, 0));
        assert_eq!(Color::ALL.map(|side| study.accuracy(side, None)), [Some(100.0), None]);
        assert_eq!(
            Phase::ALL.map(|phase| study.accuracy(Color::White, Some(phase)).is_some()),
            [true, false, false]
        );
    }

    #[test]
    fn a_win_thrown_into_a_final_repetition_is_a_blunder() {
        let found: Vec<_> = (0..9).map(|ply| (-600, ["e4", "e5"][ply % 2])).collect();
        let judged = Judged::new("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", &found);
        let faults: Vec<_> = judged.study().faults().map(|(verdict, mark)| (verdict.ply, mark)).collect();
        assert_eq!(faults, [(7, Mark::Blunder)]);
    }
}
