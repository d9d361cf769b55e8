//! The part of a review that a board needs.

use serde::{Deserialize, Serialize};

use super::moves::{self, MoveText, Step};
use super::rounded;
use crate::chess::notation::{Dialect, fen, pgn};
use crate::chess::{Color, Position};
use crate::engine::Score;
use crate::review::clock::{self, Pace};
use crate::review::exercise::Choice;
use crate::review::study::Study;
use crate::review::subject::Content;
use crate::review::verdict::{Mark, Verdict};
use crate::review::{annotate, notes};

/// Every position of a game with its score, and the lines and exercises of its mistakes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Detail {
    /// The first position.
    pub fen: String,
    /// The square of a king that is in check there.
    pub check: Option<String>,
    /// What the engine makes of it.
    pub start: Assessment,
    /// The annotator's words before the first move.
    pub comment: Option<String>,
    /// The main line.
    pub moves: Vec<Played>,
    /// The best line from the last position.
    pub continuation: Vec<Step>,
    /// In the order of the game.
    pub exercises: Vec<Exercise>,
    /// The game as it came. A test position is a game without moves.
    pub pgn: String,
    /// The game with scores, marks and better lines written into it.
    pub annotated: String,
}

/// What the engine makes of a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
    /// For White.
    pub score: Score,
    /// White's winning chances, from -1 to 1.
    pub chances: f64,
    /// The best move. That is the one played, if it turned out at least as well as the engine's.
    pub best: Option<MoveText>,
}

/// A move of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// The move, and the position after it.
    #[serde(flatten)]
    pub step: Step,
    /// What the engine makes of that position.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// With a mark, it has a [`Fault`](super::Fault) in the summary too.
    pub mark: Option<Mark>,
    /// The annotator's words.
    pub comment: Option<String>,
    /// The seconds left after it.
    pub clock: Option<f64>,
    /// The seconds that it took.
    pub seconds: Option<f64>,
    /// Whether time was short.
    pub pace: Option<Pace>,
    /// For a marked move: the best line from the position before it.
    pub better: Vec<Step>,
    /// For a marked move: the best line from the position after it.
    pub refutation: Vec<Step>,
}

/// The position before a mistake, to be solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Exercise {
    /// That of the mistake.
    pub ply: usize,
    /// The position.
    pub fen: String,
    /// The solver's side.
    pub to_move: Color,
    /// For White. If it is a mate in up to three, only moves that mate so soon are accepted.
    pub score: Score,
    /// Every move that is accepted, best first.
    pub answers: Vec<Answer>,
}

/// A move that an exercise accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The move.
    pub step: Step,
    /// The opponent's move, if the exercise goes on.
    pub reply: Option<Step>,
    /// Every move that is accepted after the reply. With none, the exercise is solved.
    pub next: Vec<Answer>,
}

impl Detail {
    pub(super) fn of(study: &Study) -> Self {
        let (subject, found, dialect) = (study.subject, study.evaluations, study.subject.dialect());
        let game = match &subject.content {
            Content::Game(game) => game,
            Content::Position(record) => &annotate::bare_position(record),
        };
        let (standings, timings) = (study.standings(), clock::timings(game));
        let assess = |ply: usize| {
            let best = study.verdicts[ply]
                .as_ref()
                .filter(|verdict| verdict.is_as_good_as_best())
                .map(|verdict| verdict.played)
                .or(found[ply].best_move());
            Assessment {
                score: standings[ply].for_white(),
                chances: rounded(standings[ply].chances(Color::White), 3),
                best: best.map(|mv| MoveText::new(&found[ply].position, Some(mv), dialect)),
            }
        };
        let played = |(ply, written): (usize, &pgn::Ply)| {
            let fault = study.verdicts[ply].as_ref().filter(|verdict| verdict.mark.is_some());
            let lines = fault
                .map(|fault| [&fault.explanation.better[..], &fault.explanation.refutation])
                .unwrap_or_default();
            let [better, refutation] =
                [0, 1].map(|step| Step::line(&found[ply + step].position, lines[step], game.is_chess960()));
            Played {
                step: Step::new(&found[ply].position, written.played, dialect),
                assessment: assess(ply + 1),
                mark: fault.and_then(|fault| fault.mark),
                comment: notes::prose(&written.notes),
                clock: timings[ply].left,
                seconds: timings[ply].spent,
                pace: timings[ply].pace,
                better,
                refutation,
            }
        };
        let last = &found[found.len() - 1];
        Self {
            fen: fen::write(&game.start, dialect),
            check: moves::check(&game.start),
            start: assess(0),
            comment: notes::prose(&game.main_line.preface),
            moves: subject.plies().iter().enumerate().map(played).collect(),
            continuation: Step::line(&last.position, last.principal_variation(), game.is_chess960()),
            exercises: study.faults().filter_map(|(verdict, _)| Exercise::of(verdict, dialect)).collect(),
            pgn: game.to_string(),
            annotated: annotate::annotated(study).to_string(),
        }
    }
}

impl Exercise {
    fn of(verdict: &Verdict, dialect: Dialect) -> Option<Self> {
        let solution = verdict.exercise.as_ref()?.as_ref().ok()?;
        Some(Self {
            ply: verdict.ply,
            fen: fen::write(&verdict.position, dialect),
            to_move: verdict.side(),
            score: solution.standing.for_white(),
            answers: answers(&verdict.position, &solution.answers, dialect),
        })
    }
}

fn answers(position: &Position, choices: &[Choice], dialect: Dialect) -> Vec<Answer> {
    let answer = |choice: &Choice| {
        let (after, sequel) = (position.after(choice.mv), choice.sequel.as_ref());
        Answer {
            step: Step::new(position, Some(choice.mv), dialect),
            reply: sequel.map(|&(reply, _)| Step::new(&after, Some(reply), dialect)),
            next: sequel
                .map(|(reply, next)| answers(&after.after(*reply), next, dialect))
                .unwrap_or_default(),
        }
    };
    choices.iter().map(answer).collect()
}
