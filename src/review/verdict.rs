//! Judging one move, with the marks and thresholds that Lichess uses.

use super::evaluation::Evaluation;
use super::reason::Reason;
use super::standing::Standing;
use crate::chess::{Color, Ending, Move, PieceKind, Position};
use crate::engine::score::Score;

/// How much of a line is shown.
const SHOWN_PLIES: usize = 8;
/// A longer mate comes and goes with the depth of the search, so missing or allowing one earns no mark of itself.
const MAX_PLAIN_MATE: u32 = 5;
/// From this half-move clock, a lead may be one that cannot be converted in time.
const LATE_CLOCK: u16 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// In winning chances.
    fn least_loss(self) -> f64 {
        [0.1, 0.2, 0.3][self as usize]
    }

    fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|severity| loss >= severity.least_loss())
    }

    /// For a mate that was missed or allowed, by the lead that the winning side has without it.
    fn of_mate(lead: i32) -> Self {
        match lead {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

pub(super) struct Verdict {
    /// Indexes the move, and the position before it.
    pub ply: usize,
    pub position: Position,
    pub played: Move,
    /// The fall in the player's winning chances, from 0 to 2.
    pub loss: f64,
    pub severity: Option<Severity>,
    /// Only a marked move has a reason and these lines.
    pub reason: Option<Reason>,
    /// The starts of the searched lines that are clearly better, best first.
    pub better_lines: Vec<Vec<Move>>,
    /// The start of the best line after the move.
    pub refutation: Vec<Move>,
}

impl Verdict {
    /// `ends_game` says that no move follows `played`.
    pub fn new(ply: usize, played: Move, before: &Evaluation, after: &Evaluation, ends_game: bool) -> Self {
        let (position, side) = (before.position, before.position.side_to_move());
        let mut verdict = Self {
            ply,
            position,
            played,
            loss: 0.0,
            severity: None,
            reason: None,
            better_lines: Vec::new(),
            refutation: Vec::new(),
        };
        let [was, is] = [before.standing(false), after.standing(ends_game)];
        if before.best_move() == Some(played) || only_the_clock_ran(before, after, is) {
            return verdict;
        }
        let loss_against = |standing: Standing| standing.chances(side) - is.chances(side);
        verdict.loss = loss_against(was).max(0.0);
        let mate = mate_fault(side, was, is);
        verdict.severity = Severity::of(verdict.loss).max(mate.and_then(|(_, severity)| severity));
        if verdict.severity.is_none() {
            return verdict;
        }

        let shown = |moves: &[Move]| moves[..moves.len().min(SHOWN_PLIES)].to_vec();
        let others = before.lines.iter().skip(1).take_while(|line| {
            line.moves.first() != Some(&played)
                && Severity::of(loss_against(Standing::new(line.score, side))).is_some()
        });
        verdict.better_lines =
            before.lines.first().into_iter().chain(others).map(|line| shown(&line.moves)).collect();
        let is_over = ends_game && after.ending.is_some();
        if !is_over {
            verdict.refutation = shown(after.principal_variation());
        }
        verdict.reason = match (after.ending, mate) {
            (Some(Ending::Stalemate), _) => Some(Reason::Stalemates),
            (_, Some((reason, _))) => Some(reason),
            (Some(Ending::Repetition), _) if is_over => Some(Reason::Repeats),
            _ => {
                let line = [&[played], after.principal_variation()].concat();
                let fall = was.lead(side).saturating_sub(is.lead(side));
                Reason::from_material(&position, &line, before.principal_variation(), fall)
            }
        };
        verdict
    }

    pub fn side(&self) -> Color {
        self.position.side_to_move()
    }

    pub fn best_move(&self) -> Option<Move> {
        self.better_lines.first()?.first().copied()
    }

    /// The curve sees little between a mate and a big lead, so a missed mate costs at least an inaccuracy.
    pub fn loss_for_accuracy(&self) -> f64 {
        let least = if let Some(Reason::MissesMate(_)) = self.reason {
            Severity::Inaccuracy.least_loss()
        } else {
            0.0
        };
        self.loss.max(least)
    }
}

/// A mate that `side` allowed or missed, and the mark that this earns whatever the loss.
fn mate_fault(side: Color, was: Standing, is: Standing) -> Option<(Reason, Option<Severity>)> {
    let mark = |moves, lead| (moves <= MAX_PLAIN_MATE).then(|| Severity::of_mate(lead));
    match [was, is].map(|standing| [standing.mate_for(side), standing.mate_for(!side)]) {
        [[_, None], [_, Some(moves)]] => Some((Reason::AllowsMate(moves), mark(moves, was.lead(!side)))),
        [[Some(moves), _], [None, _]] => Some((Reason::MissesMate(moves), mark(moves, is.lead(side)))),
        // A slower mate wins as surely, so only passing over mate in one is marked.
        [[Some(1), _], [Some(1..), _]] => Some((Reason::MissesMate(1), Some(Severity::Inaccuracy))),
        _ => None,
    }
}

/// Whether a lead merely faded as the fifty-move rule came into the search's sight. The best line could neither
/// mate nor reset the clock, so no move would have kept the lead.
fn only_the_clock_ran(before: &Evaluation, after: &Evaluation, is: Standing) -> bool {
    let makes_no_progress = |found: &Evaluation| {
        let mut position = found.position;
        let mut line = found.principal_variation().iter();
        matches!(found.score(), Score::Centipawns(lead) if lead.abs() < Evaluation::PROVEN_WIN)
            && line.all(|&mv| {
                let is_reversible = !mv.is_capture() && position.moved_piece(mv).kind() != PieceKind::Pawn;
                position = position.after(mv);
                is_reversible
            })
    };
    after.position.halfmove_clock() > LATE_CLOCK
        && is.lead(before.position.side_to_move()) >= 0
        && matches!(after.ending, None | Some(Ending::FiftyMoves))
        && makes_no_progress(before)
        && makes_no_progress(after)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;
    use crate::review::fixtures::{evaluation, moves};
    use crate::testing::position;

    /// White plays Kf1 where Ra7 was best. Both scores are White's.
    fn judged(clock: u32, was: Score, is: Score, best: &str) -> Verdict {
        let mut game = Game::new(position(&format!("4k3/8/8/8/8/8/7P/R3K3 w - - {clock} 90")));
        let (before, played) = (evaluation(&game, was, best), moves(game.position(), "Kf1")[0]);
        game.push(played);
        let for_black = match is {
            Score::Centipawns(lead) => Score::Centipawns(-lead),
            Score::Mate(moves) => Score::Mate(-moves),
        };
        Verdict::new(0, played, &before, &evaluation(&game, for_black, "Kd7"), false)
    }

    #[test]
    fn marks_follow_the_loss_of_chances_and_the_mates() {
        use Score::{Centipawns as Cp, Mate};
        use Severity::*;
        for (was, is, severity, reason) in [
            (Cp(0), Cp(-54), None, ""),
            (Cp(0), Cp(-55), Some(Inaccuracy), ""),
            (Cp(0), Cp(-111), Some(Mistake), ""),
            (Cp(0), Cp(-169), Some(Blunder), ""),
            (Cp(1200), Cp(900), None, ""),
            (Cp(0), Cp(300), None, ""),
            (Mate(1), Mate(1), Some(Inaccuracy), "misses mate in 1"),
            (Mate(2), Mate(4), None, ""),
            (Mate(3), Cp(1500), Some(Inaccuracy), "misses mate in 3"),
            (Mate(3), Cp(800), Some(Mistake), "misses mate in 3"),
            (Mate(3), Cp(600), Some(Blunder), "misses mate in 3"),
            (Mate(12), Cp(1500), None, ""),
            (Mate(1), Mate(-2), Some(Blunder), "allows mate in 2"),
            (Cp(-1500), Mate(-2), Some(Inaccuracy), "allows mate in 2"),
            (Cp(-1500), Mate(-12), None, ""),
            (Cp(0), Mate(-12), Some(Blunder), "allows mate in 12"),
            (Mate(-9), Mate(-1), None, ""),
        ] {
            let verdict = judged(0, was, is, "Ra7");
            let words = verdict.reason.map(|reason| reason.to_string()).unwrap_or_default();
            assert_eq!((verdict.severity, words.as_str()), (severity, reason), "{was:?} to {is:?}");
            assert_eq!(verdict.best_move().is_some(), severity.is_some());
        }
    }

    #[test]
    fn the_fifty_move_rule_is_a_fault_only_if_a_move_could_have_beaten_it() {
        for (clock, was, best, severity) in [
            (90, Score::Centipawns(900), "Ra7", None),
            (10, Score::Centipawns(900), "Ra7", Some(Severity::Blunder)),
            (90, Score::Centipawns(900), "Ra7 Kd8 h4", Some(Severity::Blunder)),
            (90, Score::Centipawns(19_990), "Ra7", Some(Severity::Blunder)),
            (90, Score::Mate(4), "Ra7", Some(Severity::Blunder)),
        ] {
            assert_eq!(judged(clock, was, Score::Centipawns(0), best).severity, severity, "{clock} {best}");
        }
    }
}
