//! What the file holds that a report would replace.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::seal::Seal;
use crate::chess::notation::decoded;
use crate::chess::notation::pgn::{self, Note, Record};
use crate::cli::analyse::report::JSON_KEYS;
use crate::review;

/// Enough for the first game or position of a text report.
const START_BYTES: u64 = 8 << 10;
/// No line of ours is nearly as long.
const MAX_LINE_BYTES: u64 = 64 << 20;
/// The second is in pages from before the first existed.
const PAGE_MARKS: [&str; 2] = [
    "<meta name=\"generator\" content=\"tessera\">",
    "script-src 'unsafe-inline'\">\n<title>Game review</title>",
];

pub(super) enum Kind {
    /// Text, JSON lines or a page, which a run can always make again.
    Report,
    /// Text or a page without a seal that fits. It was changed, interrupted, or written to standard output.
    Unsealed,
    /// PGN exactly as `analyse` wrote it.
    Annotated,
    Foreign,
}

pub(super) fn kind(path: &Path) -> io::Result<Kind> {
    let mut start = Vec::new();
    open(path)?.take(START_BYTES).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start).replace('\r', "");
    let is_page = start.starts_with("<!") && PAGE_MARKS.iter().any(|mark| start.contains(mark));
    Ok(if (is_page || is_our_text(&start)) && all_lines(path, |line| !is_tag(line))? {
        if is_sealed(path, is_page)? { Kind::Report } else { Kind::Unsealed }
    } else if start.starts_with("{\"fen\":") && all_lines(path, is_our_json)? {
        Kind::Report
    } else if start.starts_with(['[', ';']) && is_our_pgn(path)? {
        Kind::Annotated
    } else {
        Kind::Foreign
    })
}

fn is_sealed(path: &Path, is_page: bool) -> io::Result<bool> {
    let (mut seal, mut last) = (Seal::default(), Vec::new());
    all_lines(path, |line| {
        seal.add(&std::mem::replace(&mut last, line.to_vec()));
        true
    })?;
    Ok(last == seal.line(is_page).as_bytes())
}

fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    Ok(BufReader::new(decoded(File::open(path)?)))
}

/// Blank lines are passed over.
fn all_lines(path: &Path, mut is_ours: impl FnMut(&[u8]) -> bool) -> io::Result<bool> {
    let (mut text, mut line) = (open(path)?, Vec::new());
    while text.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        if !line.trim_ascii().is_empty() && !is_ours(line.trim_ascii()) {
            return Ok(false);
        }
        line.clear();
    }
    Ok(true)
}

/// The sign of a game that was added to a report.
fn is_tag(line: &[u8]) -> bool {
    matches!(line, [b'[', b'A'..=b'Z', .., b'"', b']'])
}

fn is_our_json(line: &[u8]) -> bool {
    serde_json::from_slice::<serde_json::Map<_, _>>(line).is_ok_and(|object| {
        ["fen", "score", "best", "pv", "depth", "nodes"].iter().all(|&key| object.contains_key(key))
            && object.keys().all(|key| JSON_KEYS.split(' ').any(|ours| ours == key))
    })
}

fn is_our_text(start: &str) -> bool {
    let place = start.strip_prefix("Game ").or(start.strip_prefix("Line "));
    let results =
        ["\nWhite: accuracy ", "\nWhite: no moves", "  depth ", "\n  checkmate\n", "\n  stalemate\n"];
    place.is_some_and(|number| number.starts_with(|digit: char| digit.is_ascii_digit()))
        && results.iter().any(|result| start.contains(result))
}

/// Other programs write evaluations too, but lay their games out in ways of their own.
fn is_our_pgn(path: &Path) -> io::Result<bool> {
    let mut bytes = open(path)?.bytes().filter(|byte| !matches!(byte, Ok(b'\r'))).map_while(Result::ok);
    let (mut games, mut written, mut has_game) = (pgn::Reader::new(open(path)?), Vec::new(), false);
    for game in games.by_ref() {
        let Ok(game) = game else { return Ok(false) };
        pgn::write_game(&game, &mut written);
        let is_evaluated = has_evaluation(&game.main_line.preface) || is_reviewed_game(&game);
        if !is_evaluated || !written.drain(..).all(|byte| bytes.next() == Some(byte)) {
            return Ok(false);
        }
        has_game = true;
    }
    pgn::write_afterword(&games.afterword, &mut written);
    Ok(has_game && bytes.eq(written))
}

fn has_evaluation(notes: &[Note]) -> bool {
    notes
        .iter()
        .any(|note| matches!(note, Note::Comment(text) if text.windows(6).any(|word| word == b"[%eval")))
}

/// The moves of an exercise or a test position are the engine's own, and have no evaluations.
fn is_reviewed_game(game: &Record) -> bool {
    game.main_line.plies.first().is_none_or(|ply| has_evaluation(&ply.notes))
        && (!game.main_line.plies.is_empty() || has_evaluation(&game.main_line.preface))
}

/// Whether `newer` has each game of `older`, with all that people wrote about it.
pub(super) fn games_are_all_in(older: &Path, newer: &Path) -> io::Result<bool> {
    let digests = |path| -> io::Result<HashSet<u64>> {
        let mut games = pgn::Reader::new(open(path)?);
        let mut digests: HashSet<u64> =
            games.by_ref().flatten().filter(is_reviewed_game).map(digest_of_game).collect();
        digests.extend(
            (!games.afterword.is_empty())
                .then(|| digest(|text| pgn::write_afterword(&games.afterword, text))),
        );
        Ok(digests)
    };
    Ok(digests(older)?.is_subset(&digests(newer)?))
}

fn digest_of_game(mut game: Record) -> u64 {
    review::remove_analysis(&mut game);
    digest(|text| pgn::write_game(&game, text))
}

fn digest(write: impl FnOnce(&mut Vec<u8>)) -> u64 {
    let (mut text, mut hasher) = (Vec::new(), DefaultHasher::new());
    write(&mut text);
    hasher.write(&text);
    hasher.finish()
}
