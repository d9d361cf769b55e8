//! Exercises made from the mistakes, as PGN.

use std::collections::BTreeMap;

use super::Report;
use super::pgn_file::PgnFile;
use crate::chess::Position;
use crate::chess::notation::pgn::{Line, Ply, Record, Tag, tag};
use crate::chess::notation::{san, text};
use crate::review::exercise::{Choice, MAX_ANSWERS, Solution, Unfit};
use crate::review::header::{self, Header};
use crate::review::notes;
use crate::review::study::Study;
use crate::review::subject::{Content, Subject};

const INHERITED_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

#[derive(Default)]
pub(super) struct Puzzles {
    file: PgnFile,
    has_input: bool,
    made: usize,
    left_out: BTreeMap<Unfit, usize>,
}

/// A position that was tried as an exercise.
struct Lead<'a> {
    position: Position,
    exercise: &'a Result<Solution, Unfit>,
    source: String,
    /// What happened in the game.
    story: String,
}

impl Report for Puzzles {
    fn entry(&mut self, study: &Study) -> Vec<u8> {
        self.has_input = true;
        let mut out = Vec::new();
        for lead in leads(study) {
            match lead.exercise {
                Ok(solution) => {
                    self.made += 1;
                    out.extend(
                        self.file.game(&exercise(study.subject, &lead, solution), study.subject.has_bom),
                    );
                }
                Err(unfit) => *self.left_out.entry(*unfit).or_default() += 1,
            }
        }
        out
    }

    fn remark(&self) -> Option<String> {
        let counted = |(unfit, count): (&Unfit, &usize)| match unfit {
            Unfit::ManyGoodMoves => format!("{count} with more than {MAX_ANSWERS} good moves, or no bad one"),
            Unfit::Lost => format!("{count} lost or over already"),
            Unfit::Unconfirmed => format!("{count} where a deeper search accepts the move played"),
        };
        let (made, tried) = (self.made, self.made + self.left_out.values().sum::<usize>());
        let causes = self.left_out.iter().map(counted).collect::<Vec<_>>().join("; ");
        match (made, tried) {
            _ if !self.has_input => None,
            (_, 0) => Some("warning: there was no mistake or blunder, so nothing was written".to_owned()),
            (0, _) => Some(format!(
                "warning: no position made an exercise, so nothing was written. Left out: {causes}"
            )),
            _ => (made < tried)
                .then(|| format!("note: {made} of {tried} positions made an exercise. Left out: {causes}")),
        }
    }
}

fn leads<'a>(study: &Study<'a>) -> Vec<Lead<'a>> {
    let place = study.subject.place();
    if let (Content::Position(record), Some(exercise)) = (&study.subject.content, study.exercise) {
        let id = record.id.as_ref().map_or(String::new(), |id| format!("{}, ", text::shown(id.as_bytes())));
        return vec![Lead { position: record.position, exercise, source: id + &place, story: String::new() }];
    }
    let pairing = Header::of(study.subject).pairing();
    let leads = study.faults().filter_map(|(verdict, mark)| {
        let played = san::write_line(&verdict.position, &[verdict.played]) + mark.symbol();
        let reason = verdict.reason().map_or(String::new(), |reason| format!(". It {reason}"));
        Some(Lead {
            position: verdict.position,
            exercise: verdict.exercise.as_ref()?,
            source: format!("{pairing}, {place}, move {}", verdict.position.fullmove_number()),
            story: format!("The game went {played}{reason}."),
        })
    });
    leads.collect()
}

fn exercise(subject: &Subject, lead: &Lead, solution: &Solution) -> Record {
    let mut main_line = line(&solution.answers);
    let task = solution.mate.map_or(String::new(), |moves| format!(" and mate in {moves}"));
    main_line.add_comment(&format!("{} to move{task}.", lead.position.side_to_move().name()));
    notes::add_evaluation(&mut main_line.preface, solution.standing);
    // After the solution, where it gives nothing away.
    main_line.plies.last_mut().into_iter().for_each(|last| last.add_comment(&lead.story));

    let (start, dialect) = (lead.position, subject.dialect());
    let tags = [tag::required("*"), tag::setting_up(&start, dialect), vec![Tag::new("Source", &lead.source)]]
        .concat();
    let mut record = Record { number: 0, tags, start, dialect, main_line, result: "*" };
    for name in INHERITED_TAGS {
        if let Some(value) = subject.record().and_then(|game| header::known_tag(game, name)) {
            record.set_tag(name, &value);
        }
    }
    record
}

/// The first choice and what follows it, with the other choices as variations.
fn line(choices: &[Choice]) -> Line {
    let mut whole = Line::default();
    let Some((first, others)) = choices.split_first() else { return whole };
    let ply = whole.push(Ply::new(Some(first.mv)));
    others.chunks(1).for_each(|other| ply.add_variation(line(other)));
    if let Some((reply, next)) = &first.sequel {
        whole.push(Ply::new(Some(*reply)));
        whole.plies.extend(line(next).plies);
    }
    whole
}
