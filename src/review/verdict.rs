//! Judging one move, with the marks and thresholds that Lichess uses.

use serde::{Deserialize, Serialize};

use super::analyst::Analyst;
use super::difficulty::MIN_AVOIDABLE;
use super::effort::Effort;
use super::evaluation::Evaluation;
use super::exercise::{Solution, Unfit};
use super::explain::{self, Explanation, Kind, Mistake, Outlook, Probe, Theme};
use super::standing::Standing;
use crate::chess::{Color, Ending, Game, Move, PieceKind, Position};
use crate::engine::Score;

/// The topic of a mistake that has no plain reason.
pub(super) const OTHER_TOPIC: &str = "Other";
/// The cost of a small search for an explanation, beside the review's own.
const PROBE_EFFORT: f64 = 0.05;
/// A longer mate comes and goes with the depth of the search, so missing or allowing one earns no mark of itself.
pub(super) const MAX_PLAIN_MATE: u32 = 5;
/// From this half-move clock, a lead may be one that cannot be converted in time.
const LATE_CLOCK: u16 = 50;

/// How bad a move is. Missing or allowing a short mate earns a mark too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mark {
    /// It loses at least 0.1 in winning chances, which run from -1 to 1.
    Inaccuracy,
    /// It loses at least 0.2.
    Mistake,
    /// It loses at least 0.3.
    Blunder,
}

impl std::fmt::Display for Mark {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.pad(self.name())
    }
}

impl Mark {
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Such as `blunder`.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// In winning chances.
    pub(super) fn least_loss(self) -> f64 {
        [0.1, 0.2, 0.3][self as usize]
    }

    pub(super) fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|mark| loss >= mark.least_loss())
    }

    /// For a mate that was missed or allowed, by the lead that the winning side has without it.
    fn of_mate(lichess_lead: f64) -> Self {
        match lichess_lead {
            1000.0.. => Self::Inaccuracy,
            701.0.. => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    /// Indexes the move, and the position before it.
    pub ply: usize,
    pub position: Position,
    pub played: Move,
    pub best: Option<Move>,
    pub before: Standing,
    pub after: Standing,
    /// The fall in the player's winning chances, from 0 to 2.
    pub loss: f64,
    pub mark: Option<Mark>,
    pub misses_mate: bool,
    /// Whether no move follows.
    ends_game: bool,

    // Further searches give the rest.
    pub explanation: Explanation,
    /// The searched lines after the best that are clearly better than the move too.
    pub other_lines: Vec<Vec<Move>>,
    /// The chance that a somewhat stronger player would avoid it.
    pub avoidable: f64,
    /// For a fine move, the share of its player's peers who would do as well.
    pub praise: Option<f64>,
    /// `None` if none was tried.
    pub exercise: Option<Result<Solution, Unfit>>,
}

impl Verdict {
    pub(super) fn new(
        ply: usize,
        played: Move,
        before: &Evaluation,
        after: &Evaluation,
        ends_game: bool,
    ) -> Self {
        let (position, side, best) = (before.position, before.position.side_to_move(), before.best_move());
        let [was, is] = [before.standing(false), after.standing(ends_game)];
        let is_blameless = best == Some(played) || only_the_clock_ran(before, after, is);
        let loss = if is_blameless { 0.0 } else { (was.chances(side) - is.chances(side)).max(0.0) };
        let mark = Mark::of(loss).max(mate_mark(side, was, is)).filter(|_| !is_blameless);
        // A move that makes no difference to a coming mate gets no mark, but the mate still has its themes.
        let mut explanation = Explanation::default();
        if is.mate_for(!side).is_some() {
            explanation.themes = explain::themes_after(&position, played, &after.outlook(ends_game));
        }
        Self {
            ply,
            position,
            played,
            best,
            before: was,
            after: is,
            loss,
            mark,
            misses_mate: mark.is_some() && was.mate_for(side).is_some(),
            ends_game,
            explanation,
            other_lines: Vec::new(),
            avoidable: 1.0,
            praise: None,
            exercise: None,
        }
    }

    /// With the better line as the search gave it, and nothing that takes another search.
    #[cfg(any(test, feature = "unstable"))]
    pub fn unexplained(subject: &super::Subject, found: &[Evaluation], ply: usize) -> Option<Self> {
        let mut verdict =
            Self::new(ply, subject.played(ply)?, &found[ply], &found[ply + 1], ply + 2 == found.len());
        verdict.explanation.better = found[ply].principal_variation().to_vec();
        Some(verdict)
    }

    /// Finds the reason and the lines. Without a mark, only the line that follows the move.
    pub(super) fn explain(
        &mut self,
        analyst: &mut Analyst,
        game: &Game,
        found: &[Evaluation; 2],
        effort: Effort,
    ) {
        let search = &mut |game: &Game, probe| {
            let factor = if probe == Probe::Small { PROBE_EFFORT } else { 1.0 };
            Some(analyst.search(game, effort.times(factor)).outlook(false))
        };
        let (best, reply) = (&found[0].outlook(false), &found[1].outlook(self.ends_game));
        if self.mark.is_none() {
            let mut after = game.clone();
            after.push(self.played);
            self.explanation.refutation = explain::shown_line(&after, reply, search);
            return;
        }
        self.explanation = explain::explain(&Mistake { game, played: self.played, best, reply }, search);
        for line in &found[0].lines[1..] {
            let gain =
                Standing::new(line.score, self.side()).chances(self.side()) - self.after.chances(self.side());
            if line.moves[0] == self.played || Mark::of(gain).is_none() {
                break;
            }
            let outlook = Outlook { score: line.score, moves: line.moves.clone() };
            self.other_lines.push(explain::shown_line(game, &outlook, search));
        }
    }

    pub fn side(&self) -> Color {
        self.position.side_to_move()
    }

    pub fn reason(&self) -> Option<&str> {
        Some(&self.explanation.reason.as_ref()?.words)
    }

    /// Best first.
    pub fn better_lines(&self) -> impl Iterator<Item = &Vec<Move>> {
        [&self.explanation.better].into_iter().chain(&self.other_lines)
    }

    /// Whether the move turned out at least as well as the engine's would have.
    pub(super) fn is_as_good_as_best(&self) -> bool {
        let side = self.side();
        Standing::new(self.after.before_move_of(side), side).rank(side) >= self.before.rank(side)
    }

    pub(super) fn deserves_exercise(&self) -> bool {
        self.mark >= Some(Mark::Mistake) || self.misses_mate
    }

    /// The curve sees little between a mate and a big lead, so a mark counts for at least its usual loss.
    pub(super) fn priority(&self) -> f64 {
        self.avoidable * self.loss.max(self.mark.map_or(0.0, Mark::least_loss))
    }

    /// Anyone can learn to see a mate in one, however many overlook it.
    pub fn is_for_engines(&self) -> bool {
        let mates = [self.before.mate_for(self.side()), self.after.mate_for(!self.side())];
        self.avoidable < MIN_AVOIDABLE && !mates.contains(&Some(1))
    }

    /// The heading that totals count it under: its tactic, where that has a name, or else its kind.
    pub(super) fn topic(&self) -> String {
        let Explanation { reason: Some(reason), themes, missed_themes, .. } = &self.explanation else {
            return OTHER_TOPIC.to_owned();
        };
        let (themes, verb) = match reason.kind {
            Kind::AllowedTactic | Kind::AllowedDraw => (&themes[..], "allowed"),
            Kind::MissedMaterial | Kind::MissedDraw => (&missed_themes[..], "missed"),
            _ => (&[][..], ""),
        };
        let named = themes.iter().find(|theme| ![Theme::Mate, Theme::HangingPiece].contains(theme));
        named.map_or(reason.kind.title().to_owned(), |theme| format!("{} {verb}", theme.title()))
    }
}

/// The mark that `side` earns whatever the loss, by allowing or missing a mate.
fn mate_mark(side: Color, was: Standing, is: Standing) -> Option<Mark> {
    let mark = |moves, lead| (moves <= MAX_PLAIN_MATE).then(|| Mark::of_mate(lead));
    match [was, is].map(|standing| [standing.mate_for(side), standing.mate_for(!side)]) {
        [[_, None], [_, Some(moves)]] => mark(moves, was.lichess_lead(!side)),
        [[Some(moves), _], [None, _]] => mark(moves, is.lichess_lead(side)),
        // A slower mate wins as surely, so only passing over mate in one is marked.
        [[Some(1), _], [Some(1..), _]] => Some(Mark::Inaccuracy),
        _ => None,
    }
}

/// Whether a lead merely faded as the fifty-move rule came into the search's sight. The best line could neither
/// mate nor reset the clock, so no move would have kept the lead.
pub(super) fn only_the_clock_ran(before: &Evaluation, after: &Evaluation, is: Standing) -> bool {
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
        use Mark::*;
        use Score::{Centipawns as Cp, Mate};
        for (was, is, mark) in [
            (Cp(0), Cp(-36), None),
            (Cp(0), Cp(-37), Some(Inaccuracy)),
            (Cp(0), Cp(-74), Some(Mistake)),
            (Cp(0), Cp(-113), Some(Blunder)),
            (Cp(1200), Cp(900), None),
            (Cp(0), Cp(300), None),
            (Mate(1), Mate(1), Some(Inaccuracy)),
            (Mate(2), Mate(4), None),
            (Mate(3), Cp(1500), Some(Inaccuracy)),
            (Mate(3), Cp(600), Some(Mistake)),
            (Mate(3), Cp(450), Some(Blunder)),
            (Mate(12), Cp(1500), None),
            (Mate(1), Mate(-2), Some(Blunder)),
            (Cp(-1500), Mate(-2), Some(Inaccuracy)),
            (Cp(-1500), Mate(-12), None),
            (Cp(0), Mate(-12), Some(Blunder)),
            (Mate(-9), Mate(-1), None),
        ] {
            let verdict = judged(0, was, is, "Ra7");
            assert_eq!(verdict.mark, mark, "{was:?} to {is:?}");
            assert_eq!(verdict.explanation.themes == [Theme::Mate], matches!(is, Mate(-2..=-1)));
        }
    }

    #[test]
    fn a_mate_in_one_is_never_left_to_engines() {
        let is_for_engines =
            |is| Verdict { avoidable: 0.01, ..judged(0, Score::Centipawns(0), is, "Ra7") }.is_for_engines();
        assert_eq!([Score::Mate(-1), Score::Mate(-4)].map(is_for_engines), [false, true]);
    }

    #[test]
    fn the_fifty_move_rule_is_a_fault_only_if_a_move_could_have_beaten_it() {
        for (clock, was, best, mark) in [
            (90, Score::Centipawns(900), "Ra7", None),
            (10, Score::Centipawns(900), "Ra7", Some(Mark::Blunder)),
            (90, Score::Centipawns(900), "Ra7 Kd8 h4", Some(Mark::Blunder)),
            (90, Score::Centipawns(19_990), "Ra7", Some(Mark::Blunder)),
            (90, Score::Mate(4), "Ra7", Some(Mark::Blunder)),
        ] {
            assert_eq!(judged(clock, was, Score::Centipawns(0), best).mark, mark, "{clock} {best}");
        }
    }
}
