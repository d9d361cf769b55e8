//! One JSON object for each position.

use serde_json::{Value, json};

use super::{Report, rounded};
use crate::chess::Move;
use crate::chess::notation::{coordinate, fen, pgn, san};
use crate::engine::score::Score;
use crate::review::entry::{Content, Entry};
use crate::review::evaluation::Evaluation;
use crate::review::header::Header;
use crate::review::{judged, suite};

pub(in crate::review) struct JsonLines {
    with_lines: bool,
    /// How many of the present entry's positions are written.
    written: usize,
    /// The present game's.
    header: Option<Header>,
}

impl JsonLines {
    pub fn new(with_lines: bool) -> Self {
        Self { with_lines, written: 0, header: None }
    }

    fn write_until(&mut self, end: usize, entry: &Entry, found: &[Evaluation]) -> Vec<u8> {
        let plies = std::mem::replace(&mut self.written, end)..end;
        plies.map(|ply| self.line(entry, found, ply)).collect::<String>().into()
    }

    /// The line for the position that `ply` moves of the entry lead to.
    fn line(&mut self, entry: &Entry, evaluations: &[Evaluation], ply: usize) -> String {
        let found = &evaluations[ply];
        let dialect = entry.dialect();
        let spell = |mv: Move| coordinate::write(mv, dialect);
        let spell_all = |moves: &[Move]| moves.iter().copied().map(spell).collect::<Vec<_>>();
        let mut object = json!({
            "fen": fen::write(&found.position, dialect),
            "score": score(found.score()),
            "best": found.best_move().map(spell),
            "pv": spell_all(found.principal_variation()),
            "depth": found.depth(),
            "nodes": found.nodes,
        });
        match &entry.content {
            Content::Game(game) => {
                object["game"] = json!(game.number);
                object["ply"] = json!(ply);
                object["played"] = json!(
                    game.main_line.plies.get(ply).map(|next| next.played.map_or("0000".to_owned(), spell))
                );
                add_judgement(&mut object, game, evaluations, ply);
                let header = self.header.get_or_insert_with(|| Header::of(game));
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
            Content::Afterword(_) => {}
        }
        if let Some(file) = &entry.file {
            object["file"] = json!(**file);
        }
        if self.with_lines {
            let lines = found.lines.iter().map(|line| {
                let (best, pv) = (line.moves.first().copied().map(spell), spell_all(&line.moves));
                json!({ "score": score(line.score), "best": best, "pv": pv, "depth": line.depth })
            });
            object["lines"] = lines.collect();
        }

        // JSON lets DEL and the C1 controls stand bare, but a terminal would obey them.
        let mut text = String::new();
        for letter in object.to_string().chars() {
            if letter.is_control() {
                text += &format!("\\u{:04x}", u32::from(letter))
            } else {
                text.push(letter)
            }
        }
        text + "\n"
    }
}

impl Report for JsonLines {
    /// A move is judged by the position after it, so the last position searched must wait.
    fn progress(&mut self, entry: &Entry, found: &[Evaluation]) -> Vec<u8> {
        self.write_until(found.len().saturating_sub(1), entry, found)
    }

    fn entry(&mut self, entry: &Entry, found: &[Evaluation]) -> Vec<u8> {
        let rest = self.write_until(found.len(), entry, found);
        *self = Self::new(self.with_lines);
        rest
    }
}

fn add_judgement(object: &mut Value, game: &pgn::Record, evaluations: &[Evaluation], ply: usize) {
    let written = |next: &pgn::Ply| {
        next.played.map_or("--".to_owned(), |mv| san::write(&evaluations[ply].position, mv))
    };
    let verdict = judged::verdict_at(game, evaluations, ply);
    let verdict = verdict.as_ref();
    object["san"] = json!(game.main_line.plies.get(ply).map(written));
    object["loss"] = json!(verdict.map(|verdict| rounded(verdict.loss, 4)));
    object["verdict"] = json!(verdict.and_then(|verdict| Some(verdict.severity?.name())));
    object["reason"] = json!(verdict.and_then(|verdict| Some(verdict.reason?.to_string())));
}

fn score(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => json!({ "cp": centipawns }),
        Score::Mate(moves) => json!({ "mate": moves }),
    }
}
