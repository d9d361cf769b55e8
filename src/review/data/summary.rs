//! The part of a review that lists and totals need.

use serde::{Deserialize, Serialize};

use super::moves::MoveText;
use super::{capitalised, rounded};
use crate::chess::notation::fen::{self, CastlingStyle};
use crate::chess::notation::{Dialect, san, text};
use crate::chess::{Color, Position};
use crate::engine::Score;
use crate::review::clock::{self, Pace, Timing};
use crate::review::header::{self, Header};
use crate::review::phase::Phase;
use crate::review::study::Study;
use crate::review::subject::Content;
use crate::review::suite;
use crate::review::verdict::{Mark, Verdict};

/// Who played, and how well. It is small, so many can be kept at hand for an [`Overview`](crate::review::Overview).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// As [`Subject::id`](crate::review::Subject::id) gives it.
    pub id: String,
    /// Such as `Game 3`, or `Line 7 of suite.epd`.
    pub place: String,
    /// From the tag of that name.
    pub event: Option<String>,
    /// From the tag of that name.
    pub site: Option<String>,
    /// As much as is known, such as `2024.03.09` or `2024`.
    pub date: Option<String>,
    /// Such as `2024-03`.
    pub month: Option<String>,
    /// From the tag of that name.
    pub time_control: Option<String>,
    /// `1-0`, `0-1`, `1/2-1/2`, `*`, or another form that the game states.
    pub result: String,
    /// `standard` or `chess960`.
    pub variant: String,
    /// Such as `200,000 nodes a position`.
    pub limit: String,
    /// That of the last position with a name.
    pub opening: Option<Opening>,
    /// How many moves both sides made.
    pub plies: usize,
    /// The first twelve of those in SAN, if the game has the usual start.
    pub first_moves: Vec<String>,
    /// White's and Black's.
    pub sides: [Side; 2],
    /// Only a test position has this.
    pub test: Option<Test>,
}

/// A named opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B90`.
    pub eco: String,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: String,
    /// The name without its variation.
    pub family: String,
}

/// What a test position asks, and how the engine did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Test {
    /// From its `id`.
    pub name: Option<String>,
    /// Whose move it is.
    pub to_move: Color,
    /// Such as `bm Qg7`.
    pub demands: Option<String>,
    /// Whether the engine met them.
    pub solved: Option<bool>,
}

/// One player's part in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    /// As the game spells it.
    pub name: Option<String>,
    /// The name without its letter case, accents, punctuation and word order.
    pub person: Option<String>,
    /// From `WhiteElo` or `BlackElo`.
    pub rating: Option<u16>,
    /// Whether `tessera analyse --player` named this side.
    pub chosen: bool,
    /// `None` in an unfinished game.
    pub outcome: Option<Outcome>,
    /// In per cent. `None` without moves.
    pub accuracy: Option<f64>,
    /// The same for each phase.
    pub phases: Phases,
    /// How the clock was used.
    pub timed: Timed,
    /// The marked moves, in order.
    pub faults: Vec<Fault>,
    /// The fine moves, in order.
    pub praise: Vec<Praise>,
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs)]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

/// The accuracy in each phase in which a side moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Phases {
    pub opening: Option<f64>,
    pub middlegame: Option<f64>,
    pub endgame: Option<f64>,
}

/// Counts of a side's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Timed {
    /// Those whose time is known.
    pub moves: usize,
    /// Those made in haste.
    pub haste: usize,
    /// Those made in time trouble.
    pub time_trouble: usize,
}

/// An inaccuracy, a mistake or a blunder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Fault {
    /// How many moves came before it. This indexes [`Detail::moves`](super::Detail::moves).
    pub ply: usize,
    /// How bad it is.
    pub mark: Mark,
    /// The winning chances that it lost, from 0 to 2.
    pub loss: f64,
    /// The part of the game that it was made in.
    pub phase: Phase,
    /// The position before it.
    pub fen: String,
    /// The same without its counters, so that it is equal in any game.
    pub position: String,
    /// The move.
    pub played: MoveText,
    /// The move that should have been played.
    pub best: MoveText,
    /// White's score before it.
    pub before: Score,
    /// White's score after it.
    pub after: Score,
    /// Words that read on from the move, such as `allows Nc2+, forking the king and the rook on a1`.
    pub reason: Option<String>,
    /// The heading that totals count it under, or `Other`.
    pub topic: String,
    /// The tactics in its refutation, as Lichess's puzzles name them.
    pub themes: Vec<String>,
    /// The tactics in the better line.
    pub missed_themes: Vec<String>,
    /// The loss, times the chance that a player 200 points stronger avoids it. Work on the highest first.
    pub priority: f64,
    /// Whether even that player would seldom do better.
    pub engine_only: bool,
    /// The time that it took.
    pub seconds: Option<f64>,
    /// Whether time was short.
    pub pace: Option<Pace>,
    /// Whether [`Detail::exercises`](super::Detail::exercises) has one for it.
    pub has_exercise: bool,
}

/// A good move that few at its player's rating would find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Praise {
    /// How many moves came before it.
    pub ply: usize,
    /// The position before it.
    pub fen: String,
    /// The move.
    pub played: MoveText,
    /// The share of such players who would do as well, from 0 to 1.
    pub share: f64,
}

impl Summary {
    /// How deep the tree of openings goes.
    pub(in crate::review) const FIRST_PLIES: usize = 12;

    pub(crate) fn of(study: &Study) -> Self {
        let (subject, game) = (study.subject, study.subject.record());
        let (header, timings) = (Header::of(subject), game.map(clock::timings).unwrap_or_default());
        let tag = |name| header::known_tag(game?, name);
        let is_usual =
            subject.dialect() == Dialect::Standard && study.evaluations[0].position == Position::start();
        let first_moves = study
            .verdicts
            .iter()
            .take(if is_usual { Self::FIRST_PLIES } else { 0 })
            .map_while(Option::as_ref);
        Self {
            id: subject.id(),
            place: capitalised(&subject.place()),
            site: tag("Site"),
            month: header.month(),
            time_control: tag("TimeControl"),
            variant: if subject.dialect() == Dialect::Chess960 { "chess960" } else { "standard" }.to_owned(),
            limit: format!("{} a position", study.settings.effort),
            opening: header.opening.map(|opening| Opening {
                eco: opening.eco.to_owned(),
                name: opening.name.to_owned(),
                family: opening.family().to_owned(),
            }),
            plies: subject.plies().len(),
            first_moves: first_moves.map(|verdict| san::write(&verdict.position, verdict.played)).collect(),
            sides: Color::ALL.map(|side| Side::of(study, &header, &timings, side)),
            test: Test::of(study),
            event: header.event,
            date: header.date,
            result: header.result,
        }
    }
}

impl Test {
    fn of(study: &Study) -> Option<Self> {
        let Content::Position(record) = &study.subject.content else { return None };
        let solved = suite::is_solved(record, &study.evaluations[0]);
        Some(Self {
            name: record.id.as_ref().map(|id| text::shown(id.as_bytes())),
            to_move: record.position.side_to_move(),
            demands: solved.map(|_| suite::demands(record)),
            solved,
        })
    }
}

impl Side {
    fn of(study: &Study, header: &Header, timings: &[Timing], side: Color) -> Self {
        let (name, dialect) = (header.names[side.index()].clone(), study.subject.dialect());
        let own = || study.verdicts.iter().flatten().filter(|verdict| verdict.side() == side);
        let paces = || {
            own()
                .map(|verdict| timings[verdict.ply])
                .filter(|timing| timing.spent.is_some() || timing.pace.is_some())
        };
        let count = |pace| paces().filter(|timing| timing.pace == Some(pace)).count();
        let accuracy = |phase| study.accuracy(side, phase).map(|accuracy| rounded(accuracy, 4));
        let [opening, middlegame, endgame] = Phase::ALL.map(Some).map(accuracy);
        let praise = |verdict: &Verdict| {
            verdict.praise.map(|share| Praise {
                ply: verdict.ply,
                fen: fen::write(&verdict.position, dialect),
                played: MoveText::new(&verdict.position, Some(verdict.played), dialect),
                share: rounded(share, 3),
            })
        };
        Self {
            person: name.as_deref().map(header::person),
            name,
            rating: study.subject.record().and_then(|game| header::rating(game, side)),
            chosen: study.subject.chosen[side.index()],
            outcome: header.outcome(side),
            accuracy: accuracy(None),
            phases: Phases { opening, middlegame, endgame },
            timed: Timed {
                moves: paces().count(),
                haste: count(Pace::Haste),
                time_trouble: count(Pace::TimeTrouble),
            },
            faults: own().filter_map(|verdict| Fault::of(verdict, timings[verdict.ply], dialect)).collect(),
            praise: own().filter_map(praise).collect(),
        }
    }
}

impl Fault {
    pub(crate) fn of(verdict: &Verdict, timing: Timing, dialect: Dialect) -> Option<Self> {
        let (mark, mut position) = (verdict.mark?, String::new());
        fen::push_four_fields(&mut position, &verdict.position, CastlingStyle::Portable);
        let [themes, missed_themes] = [&verdict.explanation.themes, &verdict.explanation.missed_themes]
            .map(|themes| themes.iter().map(|theme| theme.name().to_owned()).collect());
        Some(Self {
            ply: verdict.ply,
            mark,
            loss: rounded(verdict.loss, 4),
            phase: Phase::of(&verdict.position),
            fen: fen::write(&verdict.position, dialect),
            position,
            played: MoveText::new(&verdict.position, Some(verdict.played), dialect),
            best: MoveText::new(&verdict.position, verdict.best, dialect),
            before: verdict.before.for_white(),
            after: verdict.after.for_white(),
            reason: verdict.reason().map(str::to_owned),
            topic: verdict.topic(),
            themes,
            missed_themes,
            priority: rounded(verdict.priority(), 4),
            engine_only: verdict.is_for_engines(),
            seconds: timing.spent,
            pace: timing.pace,
            has_exercise: matches!(verdict.exercise, Some(Ok(_))),
        })
    }
}
