//! Exercises made from the mistakes, as PGN.

use super::Report;
use super::annotated::setup_tags;
use crate::chess::Position;
use crate::chess::notation::pgn::{self, Note, Tag};
use crate::chess::notation::{san, text};
use crate::review::effort::Effort;
use crate::review::entry::{Content, Entry};
use crate::review::evaluation::Evaluation;
use crate::review::header::{self, Header};
use crate::review::judged::Review;
use crate::review::notes;
use crate::review::puzzle::{self, Solution};
use crate::review::reason::Reason;
use crate::review::verdict::{Severity, Verdict};
use crate::review::workers::Workers;

/// The tags that an exercise takes from its game, with what stands for an unknown value.
const INHERITED_TAGS: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

pub(super) struct Puzzles {
    pub workers: Workers,
    pub effort: Effort,
}

/// A position that may make an exercise.
struct Lead {
    ply: usize,
    source: String,
    /// What happened in the game.
    story: Option<String>,
}

impl Report for Puzzles {
    fn entry(&mut self, entry: &Entry, found: &[Evaluation]) -> Vec<u8> {
        let (mut leads, effort) = (leads(entry, found).into_iter().peekable(), self.effort);
        let mut searches = Vec::new();
        for (ply, game) in entry.positions().enumerate() {
            if let Some(lead) = leads.next_if(|lead| lead.ply == ply)
                && let Some(best) = found[ply].best_move()
            {
                searches.push((
                    lead,
                    self.workers.start(move |engine| puzzle::solve(engine, game, best, effort)),
                ));
            }
        }
        let mut out = Vec::new();
        for (lead, search) in searches {
            if let Some(solution) = search.wait() {
                pgn::write_game(&exercise(entry, found[lead.ply].position, lead, &solution), &mut out);
            }
        }
        out
    }
}

fn leads(entry: &Entry, found: &[Evaluation]) -> Vec<Lead> {
    match &entry.content {
        Content::Game(game) => {
            let (pairing, review) = (Header::of(game).pairing(), Review::new(game, found));
            let is_wanted = |&(verdict, severity): &(&Verdict, Severity)| {
                entry.player.is_none_or(|side| side == verdict.side())
                    && (severity >= Severity::Mistake
                        || matches!(verdict.reason, Some(Reason::MissesMate(_))))
            };
            let lead = |(verdict, severity): (&Verdict, Severity)| {
                let played = san::write_line(&verdict.position, &[verdict.played]) + severity.mark();
                let reason = verdict.reason.map_or(String::new(), |reason| format!(", which {reason}"));
                let source =
                    format!("{pairing}, {}, move {}", entry.place(), verdict.position.fullmove_number());
                Lead { ply: verdict.ply, source, story: Some(format!("The game went {played}{reason}.")) }
            };
            review.faults().filter(is_wanted).map(lead).collect()
        }
        Content::Position(record) => {
            let id =
                record.id.as_ref().map_or(String::new(), |id| format!("{}, ", text::shown(id.as_bytes())));
            vec![Lead { ply: 0, source: id + &entry.place(), story: None }]
        }
        Content::Afterword(_) => Vec::new(),
    }
}

fn exercise(entry: &Entry, start: Position, lead: Lead, solution: &Solution) -> pgn::Record {
    let inherited = |(name, unknown): (&str, &str)| {
        let Content::Game(game) = &entry.content else { return Tag::new(name, unknown) };
        Tag::new(name, header::known_tag(game, name).as_deref().unwrap_or(unknown))
    };
    let dialect = entry.dialect();
    let mut tags = INHERITED_TAGS.map(inherited).to_vec();
    tags.push(Tag::new("Result", "*"));
    tags.extend(setup_tags(&start, dialect));
    tags.push(Tag::new("Source", &lead.source));

    let mut main_line = notes::bare_line(&solution.moves);
    main_line.preface.push(Note::Comment(format!("{} to move.", start.side_to_move().name()).into()));
    // After the solution, where it gives nothing away.
    if let Some(last) = main_line.plies.last_mut() {
        last.notes.extend(lead.story.map(|story| Note::Comment(story.into())));
    }
    notes::add_evaluation(&mut main_line.preface, solution.standing);
    pgn::Record { number: 0, tags, start, dialect, main_line, result: "*" }
}
