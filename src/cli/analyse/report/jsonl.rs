//! One JSON object for each position.

use serde_json::{Value, json};

use super::{Report, json};
use crate::chess::Move;
use crate::chess::notation::{coordinate, fen, pgn, san};
use crate::review::clock::{self, Timing};
use crate::review::header::Header;
use crate::review::study::Study;
use crate::review::subject::Content;
use crate::review::{Fault, rounded, suite};

/// Every key that a line can have. Another shows that someone has added to the report.
pub(in crate::cli::analyse) const JSON_KEYS: &str = "fen score best pv depth nodes game ply played opening eco white \
    black id solved points max_points file lines san loss verdict reason themes missed_themes priority engine_only \
    praise clock seconds pace";

pub(super) struct JsonLines {
    with_lines: bool,
    /// How many of the present subject's positions are written.
    written: usize,
    /// The present game's.
    game: Option<(Header, Vec<Timing>)>,
}

impl JsonLines {
    pub fn new(with_lines: bool) -> Self {
        Self { with_lines, written: 0, game: None }
    }

    /// The line for the position that `ply` moves of the game lead to.
    fn line(&mut self, study: &Study, ply: usize) -> String {
        let (subject, found) = (study.subject, &study.evaluations[ply]);
        let dialect = subject.dialect();
        let spell = |mv: Move| coordinate::write(mv, dialect);
        let spell_all = |moves: &[Move]| moves.iter().copied().map(spell).collect::<Vec<_>>();
        let mut object = json!({
            "fen": fen::write(&found.position, dialect),
            "score": found.score(),
            "best": found.best_move().map(spell),
            "pv": spell_all(found.principal_variation()),
            "depth": found.depth(),
            "nodes": found.nodes,
        });
        match &subject.content {
            Content::Game(game) => {
                object["game"] = json!(game.number);
                object["ply"] = json!(ply);
                object["played"] = json!(
                    game.main_line.plies.get(ply).map(|next| next.played.map_or("0000".to_owned(), spell))
                );
                let (header, timings) =
                    self.game.get_or_insert_with(|| (Header::of(subject), clock::timings(game)));
                add_judgement(&mut object, study, ply, timings.get(ply).copied().unwrap_or_default());
                object["opening"] = json!(header.opening.map(|opening| opening.name));
                object["eco"] = json!(header.opening.map(|opening| opening.eco));
                object["white"] = json!(header.names[0]);
                object["black"] = json!(header.names[1]);
            }
            Content::Position(record) => {
                if let Some(id) = &record.id {
                    object["id"] = json!(id);
                }
                if let Some(solved) = suite::is_solved(record, found) {
                    object["solved"] = json!(solved);
                }
                if let Some((earned, most)) = suite::points(record, found) {
                    object["points"] = json!(earned);
                    object["max_points"] = json!(most);
                }
            }
        }
        if let Some(file) = &subject.file {
            object["file"] = json!(**file);
        }
        if self.with_lines {
            let lines = found.lines.iter().map(|line| {
                let (best, pv) = (line.moves.first().copied().map(spell), spell_all(&line.moves));
                json!({ "score": line.score, "best": best, "pv": pv, "depth": line.depth })
            });
            object["lines"] = lines.collect();
        }

        json(&object, |_| false) + "\n"
    }
}

impl Report for JsonLines {
    fn progress(&mut self, study: &Study) -> Vec<u8> {
        let plies = std::mem::replace(&mut self.written, study.verdicts.len())..study.verdicts.len();
        plies.map(|ply| self.line(study, ply)).collect::<String>().into()
    }

    fn entry(&mut self, study: &Study) -> Vec<u8> {
        let rest = self.progress(study);
        *self = Self::new(self.with_lines);
        rest
    }
}

fn add_judgement(object: &mut Value, study: &Study, ply: usize, timing: Timing) {
    let position = &study.evaluations[ply].position;
    let written = |next: &pgn::Ply| next.played.map_or("--".to_owned(), |mv| san::write(position, mv));
    let verdict = study.verdicts[ply].as_ref();
    let fault = verdict.and_then(|verdict| Fault::of(verdict, timing, study.subject.dialect()));
    let fault = fault.as_ref();
    object["san"] = json!(study.subject.plies().get(ply).map(written));
    object["loss"] = json!(verdict.map(|verdict| rounded(verdict.loss, 4)));
    object["verdict"] = json!(fault.map(|fault| fault.mark));
    object["reason"] = json!(fault.map(|fault| &fault.reason));
    let themes = verdict.iter().flat_map(|verdict| &verdict.explanation.themes);
    object["themes"] = themes.map(|theme| theme.name()).collect();
    object["missed_themes"] = json!(fault.map_or(&[][..], |fault| &fault.missed_themes));
    object["priority"] = json!(fault.map(|fault| fault.priority));
    object["engine_only"] = json!(fault.map(|fault| fault.engine_only));
    object["praise"] = json!(verdict.and_then(|verdict| Some(rounded(verdict.praise?, 3))));
    object["clock"] = json!(timing.left);
    object["seconds"] = json!(timing.spent);
    object["pace"] = json!(timing.pace);
}
