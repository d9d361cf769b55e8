//! Games with the analysis written into them.

use super::data::capitalised;
use super::evaluation::Evaluation;
use super::notes;
use super::openings::Opening;
use super::study::Study;
use super::subject::Content;
use super::verdict::{Mark, Verdict};
use crate::chess::notation::pgn::{Line, Note, Record, Tag, tag};
use crate::chess::notation::{epd, san};

pub(crate) fn annotated(study: &Study) -> Record {
    match &study.subject.content {
        Content::Game(original) => game(original, study),
        Content::Position(record) => position(record, &study.evaluations[0]),
    }
}

fn game(original: &Record, study: &Study) -> Record {
    let (standings, mut game) = (study.standings(), original.clone());
    if game.tags.is_empty() {
        game.tags = tag::required(game.result);
    }
    if let Some(Opening { eco, name }) = Opening::of(original)
        && ["ECO", "Opening"].iter().all(|name| original.raw_tag(name).is_none())
    {
        game.tags.extend([Tag::new("ECO", eco), Tag::new("Opening", name)]);
    }
    let had_first_score = notes::remove_evaluations(&mut game.main_line.preface);
    notes::remove_analysis(&mut game);
    let line = &mut game.main_line;
    if had_first_score || line.plies.is_empty() {
        notes::add_evaluation(&mut line.preface, standings[0]);
    }
    for (verdict, mark) in study.faults() {
        notes::add_glyph(&mut line.plies[verdict.ply], mark);
    }
    for (ply, &standing) in line.plies.iter_mut().zip(&standings[1..]) {
        notes::add_evaluation(&mut ply.notes, standing);
    }
    for (verdict, mark) in study.faults() {
        let ply = &mut line.plies[verdict.ply];
        notes::add_words(ply, &in_words(verdict, mark));
        verdict.better_lines().for_each(|moves| notes::add_variation(ply, moves));
    }
    game
}

/// As in `Blunder. g6 was best. Nf6 allows mate in 1.`
fn in_words(verdict: &Verdict, mark: Mark) -> String {
    let mut words = format!("{}.", capitalised(mark.name()));
    if let Some(best) = verdict.best {
        words += &format!(" {} was best.", san::write(&verdict.position, best));
    }
    if let Some(reason) = verdict.reason() {
        words += &format!(" {} {reason}.", san::write(&verdict.position, verdict.played));
    }
    words
}

/// A game that starts from the position and follows the best line.
fn position(record: &epd::Record, found: &Evaluation) -> Record {
    let mut game = bare_position(record);
    let main_line = &mut game.main_line;
    *main_line = Line::of(found.principal_variation());
    if !record.operations.is_empty() {
        main_line.preface.push(Note::Comment(record.operations.clone().into()));
    }
    notes::add_evaluation(&mut main_line.preface, found.standing(false));
    if let Some(first) = main_line.plies.first_mut() {
        first.notes.extend(found.lines[1..].iter().map(|line| Note::Variation(Line::of(&line.moves))));
    }
    game
}

/// A test position as a game without moves.
pub(super) fn bare_position(record: &epd::Record) -> Record {
    let mut game = Record::new(record.position, record.dialect, Line::default(), "*");
    game.set_tag("Event", record.id.as_deref().unwrap_or("?"));
    game
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::Judged;

    const BLUNDER: [(i32, &str); 3] = [(20, "e4"), (20, "e5 Nf3"), (400, "d4")];
    const QUIET: [(i32, &str); 3] = [(5, "e4"), (5, "f6"), (-5, "d4")];

    /// The annotated movetext, on one line.
    fn annotate(text: &str, found: &[(i32, &str)]) -> String {
        annotated(&Judged::new(text, found).study())
            .to_string()
            .split("\n\n")
            .nth(1)
            .unwrap()
            .replace('\n', " ")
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
    fn our_notes_are_replaced_even_when_their_commands_were_stripped() {
        let clean = annotate("1.e4 f6 {mine} (c5 Nf3) *", &BLUNDER);
        for stripped in [
            "1.e4 f6?? {mine} {Blunder. e5 was best.} (c5 Nf3) (e5 Nf3) *",
            "1.e4 f6? {mine Mistake. d5 was\nbest. f6 allows Qh5+, opening the king.} (c5 Nf3) (d5 exd5) *",
            "1.e4 f6?! {[%eval 1] Inaccuracy. d5 was best. f6 hangs a pawn. mine} (c5 Nf3) (d5) *",
        ] {
            assert_eq!(annotate(stripped, &BLUNDER), clean, "{stripped}");
        }
        for (theirs, kept) in [
            ("f6 {Blunder. e5 was best. f6 is what I always play.}", "f6 is what I always play."),
            ("f6 {Blunder. Resigning was best.}", "Blunder. Resigning was best."),
            ("f6 {Blunder. d5 was best.} (d5 {mine})", "d5 { mine }"),
            ("f6 {[%eval 1] Blunder. d5 was best.} (d5)", "Blunder. d5 was best. } ( 1... d5 )"),
        ] {
            assert!(annotate(&format!("e4 {theirs}"), &QUIET).contains(kept), "{theirs}");
        }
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
