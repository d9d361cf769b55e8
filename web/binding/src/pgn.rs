//! A game with its notes, as a tree of plain data.

use serde::{Deserialize, Serialize};
use tessera::pgn::{Line, Ply, Record};
use tessera::review::Step;
use tessera::{Game, Position};

use crate::chess;
use crate::request::Refusal;

/// In the order of the file.
pub type Tags = serde_json::Map<String, serde_json::Value>;

/// Those that the start decides.
const START_TAGS: [&str; 3] = ["FEN", "SetUp", "Variant"];

#[derive(Deserialize)]
pub struct PgnGame {
    #[serde(default)]
    tags: Tags,
    fen: Option<String>,
    #[serde(default)]
    chess960: bool,
    comment: Option<String>,
    moves: Vec<PgnMove>,
    result: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PgnMove {
    r#move: String,
    comment_before: Option<String>,
    comment: Option<String>,
    #[serde(default)]
    glyphs: Vec<u8>,
    #[serde(default)]
    variations: Vec<Vec<PgnMove>>,
}

#[derive(Serialize)]
pub struct ParsedGame {
    tags: Tags,
    fen: String,
    chess960: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    moves: Vec<ParsedMove>,
    result: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ParsedMove {
    r#move: String,
    #[serde(flatten)]
    step: Step,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment_before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    glyphs: Vec<u8>,
    variations: Vec<Vec<ParsedMove>>,
}

pub fn tags(record: &Record) -> Tags {
    record.tags().map(|(name, value)| (name.to_owned(), value.into())).collect()
}

pub fn parse(text: &str) -> Result<ParsedGame, Refusal> {
    let record: Record = text.parse()?;
    Ok(ParsedGame {
        tags: tags(&record),
        fen: record.start().fen(),
        chess960: record.is_chess960(),
        comment: joined(record.main_line().comments()),
        moves: describe(record.main_line(), *record.start(), record.is_chess960())?,
        result: record.result().to_owned(),
    })
}

fn describe(line: &Line, mut position: Position, is_chess960: bool) -> Result<Vec<ParsedMove>, Refusal> {
    let mut moves = Vec::new();
    for ply in line.plies() {
        let variation = |line: &Line| {
            let mut moves = describe(line, position, is_chess960)?;
            moves.iter_mut().take(1).for_each(|first| first.comment_before = joined(line.comments()));
            Ok(moves)
        };
        let variations = ply.variations().map(variation).collect::<Result<_, Refusal>>()?;
        let (step, after) = take_step(&position, ply, is_chess960)?;
        position = after;
        let (comment, glyphs) = (joined(ply.comments()), ply.glyphs().to_vec());
        moves.push(ParsedMove {
            r#move: step.text.uci.clone(),
            step,
            comment_before: None,
            comment,
            glyphs,
            variations,
        });
    }
    Ok(moves)
}

fn take_step(position: &Position, ply: &Ply, is_chess960: bool) -> Result<(Step, Position), Refusal> {
    if let Some(mv) = ply.played() {
        return Ok((chess::step(position, mv, is_chess960)?, position.play(mv)?));
    }
    let step = Step::null_move(position, is_chess960).ok_or("a null move is played in check")?;
    let after = chess::parse_start(Some(&step.fen), is_chess960)?;
    Ok((step, after))
}

fn joined(comments: impl Iterator<Item = String>) -> Option<String> {
    comments.reduce(|all, next| format!("{all} {next}"))
}

pub fn write(game: &PgnGame) -> Result<String, Refusal> {
    let start = chess::parse_start(game.fen.as_deref(), game.chess960)?;
    let mut record = Record::from(&Game::new(start));
    if game.chess960 && !record.is_chess960() {
        // A start with the king and the rooks on their usual squares does not show the variant by itself.
        let roster = Record::from(&Game::default()).to_string();
        let set_up = format!("\n[Variant \"fischerandom\"]\n[SetUp \"1\"]\n[FEN \"{start}\"]\n\n");
        record = roster.replacen("\n\n", &set_up, 1).parse()?;
    }
    record.set_main_line(build(game.comment.as_deref(), &game.moves, start)?)?;
    let by_the_rules = Record::from(&record.game());
    record.set_tag("Result", by_the_rules.result());
    finish(record, &game.tags, game.result.as_deref())
}

fn build(comment: Option<&str>, moves: &[PgnMove], mut position: Position) -> Result<Line, Refusal> {
    let mut line = Line::default();
    let comment_before = moves.first().and_then(|first| first.comment_before.as_deref());
    comment.into_iter().chain(comment_before).for_each(|text| line.add_comment(text));
    for PgnMove { r#move, comment, glyphs, variations, .. } in moves {
        let is_null = ["0000", "--"].contains(&r#move.as_str());
        let ply = line.push(Ply::new((!is_null).then(|| chess::parse_move(&position, r#move)).transpose()?));
        glyphs.iter().for_each(|&glyph| ply.add_glyph(glyph));
        comment.iter().for_each(|text| ply.add_comment(text));
        for variation in variations {
            ply.add_variation(build(None, variation, position)?);
        }
        position = take_step(&position, ply, true)?.1;
    }
    Ok(line)
}

/// Writes `record` with the caller's tags and result.
pub fn finish(mut record: Record, tags: &Tags, result: Option<&str>) -> Result<String, Refusal> {
    let given = tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in given.chain(result.map(|result| ("Result", Some(result)))) {
        if !START_TAGS.contains(&name) && !value.is_some_and(|value| record.set_tag(name, value)) {
            return Err(format!("the tag {name:?} has a name or a value that PGN cannot hold").into());
        }
    }
    Ok(record.to_string())
}
