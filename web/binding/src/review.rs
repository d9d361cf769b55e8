//! Reviews. Each has an engine of its own, whose table suits the limit as on the command line.

use serde::{Deserialize, Serialize};
use tessera::Engine;
use tessera::review::{self, Draft, Judgement, Overview, Problem, Review, Settings, Subject, Summary};

use crate::chess::{self, GameData};
use crate::host::{self, Pauses};
use crate::pgn::{self, Tags};
use crate::request::Refusal;
use crate::search::LimitData;

#[derive(Deserialize)]
pub struct ReviewOptions {
    exercises: Option<bool>,
    rating: Option<u16>,
}

#[derive(Default, Serialize)]
pub struct Reading {
    entries: Vec<Entry>,
    problems: Vec<ProblemData>,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    text: String,
    tags: Tags,
    plies: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ProblemData {
    message: String,
    is_error: bool,
}

pub fn read(file: &[u8]) -> Reading {
    let mut reading = Reading::default();
    for item in review::read(file) {
        reading.entries.extend(item.subject.map(|subject| Entry {
            id: subject.id(),
            text: subject.text(),
            tags: subject.record().map(pgn::tags).unwrap_or_default(),
            plies: subject.position_count() - 1,
        }));
        let describe =
            |problem: &Problem| ProblemData { message: problem.to_string(), is_error: problem.is_error() };
        reading.problems.extend(item.problems.iter().map(describe));
    }
    reading
}

fn only_subject(text: &str) -> Result<Subject, Refusal> {
    let mut found = None;
    for item in review::read(text.as_bytes()) {
        if let Some(error) = item.problems.iter().find(|problem| problem.is_error()) {
            return Err(error.to_string().trim_start_matches("error: ").into());
        } else if item.subject.is_some_and(|subject| found.replace(subject).is_some()) {
            return Err("the text holds several games or positions; readGames splits it".into());
        }
    }
    Ok(found.ok_or("the text holds no game or position")?)
}

pub fn review(text: &str, limits: &LimitData, options: &ReviewOptions) -> Result<Review, Refusal> {
    let mut settings = Settings::new(limits.limits());
    settings = options.exercises.map_or(settings, |wanted| settings.exercises(wanted));
    settings = options.rating.map_or(settings, |rating| settings.rating(rating));
    let mut draft = Draft::new(only_subject(text)?, &settings);
    let (mut engine, mut pauses, mut reported) = (Engine::new(settings.config())?, Pauses::new(), None);
    loop {
        if reported.replace(draft.progress()) != reported {
            host::send_progress(draft.progress());
        }
        let Some(task) = draft.next_task().filter(|_| pauses.check().is_continue()) else { break };
        task.run_with(&mut engine, || pauses.check()).into_iter().for_each(|finding| draft.add(finding));
    }
    Ok(draft.finish().ok_or("the review was aborted")?)
}

pub fn judge(data: &GameData, played: &str, limits: &LimitData) -> Result<Judgement, Refusal> {
    let (game, settings) = (data.game()?, Settings::new(limits.limits()));
    let (played, mut engine) = (chess::parse_move(game.position(), played)?, Engine::new(settings.config())?);
    let mut pauses = Pauses::new();
    let judgement =
        review::judge_with(&game, played, data.chess960, &mut engine, &settings, || pauses.check());
    Ok(judgement.ok_or("the judging was aborted")?)
}

pub fn overview(names: &[String], summaries: &[Summary]) -> Overview {
    Overview::new(&names.iter().map(String::as_str).collect::<Vec<_>>(), summaries)
}
