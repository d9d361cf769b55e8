//! One JSON object for each position.

use serde_json::{Value, json};

use crate::analysis::evaluation::Evaluation;
use crate::analysis::input::Entry;
use crate::analysis::judge::is_solved;
use crate::chess::Move;
use crate::notation::{coordinate, fen};
use crate::score::Shown;

/// The line for the position that `ply` moves of the entry lead to.
pub(super) fn line(entry: &Entry, ply: usize, found: &Evaluation, with_lines: bool) -> String {
    let dialect = entry.dialect();
    let spell = |legal: Move| coordinate::write(legal, dialect);
    let spell_all = |moves: &[Move]| moves.iter().copied().map(spell).collect::<Vec<_>>();
    let mut object = json!({
        "fen": fen::write(&found.position, dialect),
        "score": score(found.score()),
        "best": found.best_move().map(spell),
        "pv": spell_all(found.principal_variation()),
        "depth": found.depth(),
        "nodes": found.nodes,
    });
    match entry {
        Entry::Game(game) => {
            let played =
                game.main_line.plies.get(ply).map(|next| next.played.map_or("0000".to_owned(), spell));
            (object["game"], object["ply"], object["played"]) =
                (json!(game.number), json!(ply), json!(played));
        }
        Entry::Position(record) => {
            if let Some(id) = &record.id {
                object["id"] = json!(id);
            }
            if let Some(solved) = is_solved(record, found) {
                object["solved"] = json!(solved);
            }
        }
        Entry::Afterword(_) => {}
    }
    if with_lines {
        let lines = found.lines.iter().map(|line| {
            let best = line.moves.first().copied().map(spell);
            json!({ "score": score(line.score), "best": best, "pv": spell_all(&line.moves), "depth": line.depth })
        });
        object["lines"] = lines.collect();
    }

    // JSON lets DEL and the C1 controls stand bare, but a terminal would obey them.
    let mut text = String::new();
    for letter in object.to_string().chars() {
        if letter.is_control() { text += &format!("\\u{:04x}", u32::from(letter)) } else { text.push(letter) }
    }
    text + "\n"
}

fn score(score: Shown) -> Value {
    match score {
        Shown::Centipawns(centipawns) => json!({ "cp": centipawns }),
        Shown::Mate(moves) => json!({ "mate": moves }),
    }
}
