//! What the page is told about a game. `web/src/data.js` declares the same types.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{capitalised, rounded};
use crate::chess::notation::pgn::{self, Note};
use crate::chess::notation::{Dialect, coordinate, epd, fen, san, text};
use crate::chess::{Color, Move, Position};
use crate::review::entry::{Content, Entry};
use crate::review::evaluation::Evaluation;
use crate::review::header::{self, Header};
use crate::review::judged::Review;
use crate::review::openings::Opening;
use crate::review::phase::Phase;
use crate::review::totals::{NO_OPENING, OTHER_THEME};
use crate::review::verdict::Verdict;
use crate::review::{notes, suite};

/// What the index and the totals need. The page reads these for all games when it opens.
#[derive(Serialize)]
pub(super) struct Summary {
    place: String,
    result: String,
    event: Option<String>,
    date: Option<String>,
    opening: Option<Opening>,
    family: &'static str,
    plies: usize,
    player: Option<usize>,
    sides: [Side; 2],
}

#[derive(Serialize)]
struct Side {
    name: Option<String>,
    rating: Option<String>,
    outcome: Option<usize>,
    accuracy: Option<f64>,
    /// The accuracy in each phase.
    phases: [Option<f64>; 3],
    faults: Vec<Fault>,
}

#[derive(Serialize)]
struct Fault {
    ply: usize,
    loss: f64,
    severity: usize,
    phase: usize,
    theme: &'static str,
}

/// What the board needs. The page reads it when the game is shown.
#[derive(Serialize)]
pub(super) struct Detail {
    fen: String,
    moves: String,
    /// For each position, separated by spaces: the score, White's chances in per cent, and the best move.
    scores: String,
    chances: String,
    best: String,
    /// The best line after the last move.
    continuation: String,
    /// By the number of moves made.
    comments: BTreeMap<usize, String>,
    /// By the ply of each marked move.
    lessons: BTreeMap<usize, Lesson>,
}

#[derive(Serialize)]
struct Lesson {
    reason: Option<String>,
    better: String,
    refutation: String,
}

pub(super) fn describe(entry: &Entry, found: &[Evaluation]) -> Option<(Summary, Detail)> {
    let as_game;
    let game = match &entry.content {
        Content::Game(game) => game,
        Content::Position(record) => {
            as_game = game_without_moves(record, &found[0]);
            &as_game
        }
        Content::Afterword(_) => return None,
    };
    let review = Review::new(game, found);
    Some((summary(entry, game, &review), detail(game, found, &review)))
}

fn game_without_moves(record: &epd::Record, found: &Evaluation) -> pgn::Record {
    let mut main_line = pgn::Line::default();
    let mut tags: Vec<_> =
        record.id.iter().map(|id| pgn::Tag::new("Event", &text::shown(id.as_bytes()))).collect();
    if let Some(solved) = suite::is_solved(record, found) {
        tags.push(pgn::Tag::new("Result", if solved { "solved" } else { "missed" }));
        main_line
            .preface
            .push(Note::Comment(format!("The test asks for {}.", suite::demands(record)).into()));
    }
    pgn::Record {
        number: record.line,
        tags,
        start: record.position,
        dialect: record.dialect,
        main_line,
        result: "*",
    }
}

fn summary(entry: &Entry, game: &pgn::Record, review: &Review) -> Summary {
    let header = Header::of(game);
    let sides = Color::ALL.map(|side| {
        // The page averages and rounds these, and rounding twice could part it from the text report.
        let accuracy = |phase| review.performance(side, phase).map(|played| played.accuracy);
        let faults =
            review.faults().filter(|(verdict, _)| verdict.side() == side).map(|(verdict, severity)| Fault {
                ply: verdict.ply,
                loss: rounded(verdict.loss, 4),
                severity: severity as usize,
                phase: Phase::of(&verdict.position) as usize,
                theme: verdict.reason.map_or(OTHER_THEME, |reason| reason.theme()),
            });
        Side {
            name: header.names[side.index()].clone(),
            rating: header::known_tag(game, &format!("{}Elo", side.name())),
            outcome: header.outcome(side),
            accuracy: accuracy(None),
            phases: Phase::ALL.map(Some).map(accuracy),
            faults: faults.collect(),
        }
    });
    let Header { result, event, date, opening, .. } = header;
    Summary {
        place: capitalised(&entry.place()),
        result,
        event,
        date,
        opening,
        family: opening.map_or(NO_OPENING, Opening::family),
        plies: game.main_line.plies.len(),
        player: entry.player.map(Color::index),
        sides,
    }
}

fn detail(game: &pgn::Record, found: &[Evaluation], review: &Review) -> Detail {
    let (plies, standings) = (&game.main_line.plies, review.standings.iter());
    let all_notes = std::iter::once(&game.main_line.preface).chain(plies.iter().map(|ply| &ply.notes));
    let last = &found[plies.len()];
    Detail {
        fen: fen::write(&game.start, game.dialect),
        moves: joined(found.iter().zip(plies).map(|(before, ply)| spelled(&before.position, ply.played))),
        scores: joined(standings.clone().map(|standing| format!("{standing:+}"))),
        chances: joined(standings.map(|standing| format!("{:.0}", 100.0 * standing.chances(Color::White)))),
        best: joined(found.iter().map(|found| spelled(&found.position, found.best_move()))),
        continuation: line(last.position, last.principal_variation()),
        comments: all_notes
            .map(|notes| notes::prose(notes))
            .enumerate()
            .filter(|(_, prose)| !prose.is_empty())
            .collect(),
        lessons: review.faults().map(|(verdict, _)| (verdict.ply, lesson(verdict))).collect(),
    }
}

fn lesson(verdict: &Verdict) -> Lesson {
    Lesson {
        reason: verdict.reason.map(|reason| reason.to_string()),
        better: line(verdict.position, verdict.better_lines.first().map_or(&[], Vec::as_slice)),
        refutation: line(verdict.position.after(verdict.played), &verdict.refutation),
    }
}

fn line(mut position: Position, moves: &[Move]) -> String {
    joined(moves.iter().map(|&mv| {
        let text = spelled(&position, Some(mv));
        position = position.after(mv);
        text
    }))
}

/// As in `Nf3/g1f3`, so the page needs no rules. Castling is the king taking its rook.
fn spelled(position: &Position, mv: Option<Move>) -> String {
    mv.map_or("--/".to_owned(), |mv| {
        format!("{}/{}", san::write(position, mv), coordinate::write(mv, Dialect::Chess960))
    })
}

fn joined(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}
