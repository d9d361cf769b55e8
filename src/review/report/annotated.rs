//! Games with the analysis written into them.

use super::Report;
use crate::chess::Position;
use crate::chess::notation::pgn::{self, Note, Record, Tag};
use crate::chess::notation::{Dialect, epd, fen, san};
use crate::review::entry::{Content, Entry};
use crate::review::evaluation::Evaluation;
use crate::review::judged::Review;
use crate::review::notes;
use crate::review::openings::Opening;
use crate::review::verdict::{Severity, Verdict};

pub(in crate::review) struct Annotated;

impl Report for Annotated {
    fn entry(&mut self, entry: &Entry, found: &[Evaluation]) -> Vec<u8> {
        let mut out = Vec::new();
        match &entry.content {
            Content::Game(original) => pgn::write_game(&game(original, found), &mut out),
            Content::Position(record) => pgn::write_game(&position(record, &found[0]), &mut out),
            Content::Afterword(notes) => pgn::write_afterword(notes, &mut out),
        }
        out
    }
}

fn game(original: &Record, evaluations: &[Evaluation]) -> Record {
    let (review, mut game) = (Review::new(original, evaluations), original.clone());
    if game.tags.is_empty() {
        game.tags = required_tags("?", game.result);
    }
    if let Some(Opening { eco, name }) = Opening::of(original)
        && ["ECO", "Opening"].iter().all(|name| original.tag(name).is_none())
    {
        game.tags.extend([Tag::new("ECO", eco), Tag::new("Opening", name)]);
    }
    let line = &mut game.main_line;
    if notes::remove_evaluations(&mut line.preface) || line.plies.is_empty() {
        notes::add_evaluation(&mut line.preface, review.standings[0]);
    }
    line.plies.iter_mut().for_each(notes::remove_from);
    for (verdict, severity) in review.faults() {
        notes::add_glyph(&mut line.plies[verdict.ply], severity);
    }
    for (ply, &standing) in line.plies.iter_mut().zip(&review.standings[1..]) {
        notes::add_evaluation(&mut ply.notes, standing);
    }
    for (verdict, severity) in review.faults() {
        let ply = &mut line.plies[verdict.ply];
        notes::add_words(ply, &in_words(verdict, severity));
        verdict.better_lines.iter().for_each(|moves| notes::add_variation(ply, moves));
    }
    game
}

/// As in `Blunder. g6 was best. Nf6 allows mate in 1.`
fn in_words(verdict: &Verdict, severity: Severity) -> String {
    let mut words = format!("{}.", super::capitalised(severity.name()));
    if let Some(best) = verdict.best_move() {
        words += &format!(" {} was best.", san::write(&verdict.position, best));
    }
    if let Some(reason) = verdict.reason {
        words += &format!(" {} {reason}.", san::write(&verdict.position, verdict.played));
    }
    words
}

/// A game that starts from the position and follows the best line.
fn position(record: &epd::Record, found: &Evaluation) -> Record {
    let (start, dialect) = (record.position, record.dialect);
    let mut tags = required_tags(record.id.as_deref().unwrap_or("?"), "*");
    tags.extend(setup_tags(&start, dialect));

    let mut main_line = notes::bare_line(found.principal_variation());
    if !record.operations.is_empty() {
        main_line.preface.push(Note::Comment(record.operations.clone().into()));
    }
    notes::add_evaluation(&mut main_line.preface, found.standing(false));
    if let Some(first) = main_line.plies.first_mut() {
        first
            .notes
            .extend(found.lines[1..].iter().map(|line| Note::Variation(notes::bare_line(&line.moves))));
    }
    Record { number: record.line, tags, start, dialect, main_line, result: "*" }
}

pub(super) fn setup_tags(start: &Position, dialect: Dialect) -> Vec<Tag> {
    let mut tags = vec![Tag::new("SetUp", "1"), Tag::new("FEN", &fen::write(start, dialect))];
    tags.extend((dialect == Dialect::Chess960).then(|| Tag::new("Variant", "Chess960")));
    tags
}

/// The seven tags that the standard asks of every game.
fn required_tags(event: &str, result: &str) -> Vec<Tag> {
    let names = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
    let values = [event, "?", "????.??.??", "?", "?", "?", result];
    names.into_iter().zip(values).map(|(name, value)| Tag::new(name, value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::judged_game;

    const BLUNDER: [(i32, &str); 3] = [(20, "e4"), (20, "e5 Nf3"), (400, "d4")];
    const QUIET: [(i32, &str); 3] = [(5, "e4"), (5, "f6"), (-5, "d4")];

    /// The annotated movetext, on one line.
    fn annotate(text: &str, found: &[(i32, &str)]) -> String {
        let ((record, evaluations), mut out) = (judged_game(text, found), Vec::new());
        pgn::write_game(&game(&record, &evaluations), &mut out);
        String::from_utf8(out).unwrap().split("\n\n").nth(1).unwrap().replace('\n', " ")
    }

    #[test]
    fn notes_join_those_of_the_annotator_and_come_out_again() {
        let once = annotate("{a} 1.e4 {[%clk 0:01:00] b} f6 $14 (1...c5 {[%eval 9]}) *", &BLUNDER);
        assert_eq!(
            once,
            "{ a } 1. e4 { [%eval 0.20] [%clk 0:01:00] b } 1... f6 $4 $14 { [%eval 4.00] [%tessera $4] } \
             { Blunder. e5 was best. [%tessera words 4 e563] } ( 1... c5 { [%eval 9] } ) ( 1... e5 2. Nf3 { [%tessera line] } ) *"
        );
        assert_eq!(annotate(&once, &BLUNDER), once);
        assert_eq!(
            annotate(&once, &QUIET),
            "{ a } 1. e4 { [%eval 0.05] [%clk 0:01:00] b } 1... f6 $14 { [%eval -0.05] } ( 1... c5 { [%eval 9] } ) *"
        );
    }

    #[test]
    fn an_annotators_judgement_is_neither_doubled_nor_removed() {
        let once = annotate("1.e4 f6?? *", &BLUNDER);
        assert!(once.contains("f6 $4 { [%eval 4.00] }"), "{once}");
        assert!(annotate(&once, &QUIET).contains("f6 $4 {"));
    }

    #[test]
    fn our_words_come_out_of_a_joined_comment_unless_they_were_edited() {
        let joined = annotate("1.e4 f6 {mine} *", &BLUNDER).replace("} { Blunder. e5", "Blunder.\ne5");
        assert!(annotate(&joined, &QUIET).contains("f6 { [%eval -0.05] mine } *"), "{joined}");
        let edited = annotate(&joined.replace("was best", "was forced"), &QUIET);
        assert!(edited.contains("mine Blunder. e5 was forced. }"), "{edited}");
    }

    #[test]
    fn other_programs_evaluations_are_replaced() {
        assert_eq!(
            annotate(
                "{[%eval 1]} 1.e4 {a [%eval\n#3,20] b} {[%eval 2]} f6 {[%evaluation 1] [%eval x} *",
                &QUIET
            ),
            "{ [%eval 0.05] } 1. e4 { [%eval 0.05] a b } 1... f6 { [%eval -0.05] [%evaluation 1] [%eval x } *"
        );
    }

    #[test]
    fn a_line_of_ours_that_someone_worked_on_is_kept() {
        for (edited, is_kept) in [
            ("e5 Nf3 {[%tessera\nline]}", false),
            ("e5! Nf3 {[%tessera line]}", true),
            ("e5 Nf3 (Nc3) {[%tessera line]}", true),
            ("e5 {mine} Nf3 {[%tessera line]}", true),
            ("e5 Nf3 {[%tessera line] mine}", true),
            ("e5 Nf3 {[%tessera line]} Nc6", true),
        ] {
            assert_eq!(annotate(&format!("e4 f6 ({edited})"), &QUIET).contains("Nf3"), is_kept, "{edited}");
        }
    }
}
