use super::*;
use crate::chess::Position;
use crate::chess::notation::{Dialect, coordinate, fen};
use crate::engine::Limits;
use crate::review::{Mark, Pace, read};

const GAME: &str = "[White \"Side A\"][Date \"2024.03.09\"][TimeControl \"600\"]\n\
    1. d4 {[%clk 0:10:00] mine} Nf6 2. Bg5 {[%clk 0:09:50]} c6 3. e3 {[%clk 0:09:49]} a6 4. Bd3 g6 5. Nf3 Bg7 6. O-O 1-0";

fn review(text: &str) -> Review {
    let settings = Settings::new(Limits::nodes(8000));
    let subject = read(text.as_bytes()).next().unwrap().subject.unwrap();
    let again = read(subject.text().as_bytes()).next().unwrap().subject.unwrap();
    assert_eq!(again.id(), subject.id());
    Review::new(subject, &mut Engine::new(settings.config()).unwrap(), &settings)
}

fn assert_playable<'a>(start: &str, line: impl IntoIterator<Item = &'a Step>) {
    let mut position: Position = fen::parse(start, Dialect::Standard).unwrap();
    for step in line {
        position = position.after(coordinate::parse(&position, &step.text.uci).unwrap());
        assert_eq!(fen::write(&position, Dialect::Standard), step.fen);
    }
}

#[test]
fn a_review_holds_lines_that_can_be_played_and_survives_json() {
    let review = review(GAME);
    let Review { summary, detail, .. } = &review;
    assert_playable(&detail.fen, detail.moves.iter().map(|played| &played.step).chain(&detail.continuation));
    for fault in review.faults() {
        let played = &detail.moves[fault.ply];
        assert_playable(&fault.fen, &played.better);
        assert_playable(&fault.fen, [&played.step].into_iter().chain(&played.refutation));
        assert_eq!((&played.better[0].text, played.mark), (&fault.best, Some(fault.mark)));
    }
    let blunder = summary.sides[0].faults.iter().find(|fault| fault.ply == 4).unwrap();
    assert_eq!((blunder.mark, blunder.seconds, blunder.pace), (Mark::Blunder, Some(1.0), Some(Pace::Haste)));
    let exercise = detail.exercises.iter().find(|exercise| exercise.ply == 5).unwrap();
    assert_eq!(
        [&exercise.answers[0], &exercise.answers[0].next[0]].map(|answer| &answer.step.text.san),
        ["Qa5+", "Qxg5"]
    );
    assert_eq!(
        (summary.month.as_deref(), detail.moves[0].comment.as_deref()),
        (Some("2024-03"), Some("mine"))
    );
    assert_eq!(detail.moves[10].step.text.to.as_deref(), Some("g1"));
    assert_eq!(serde_json::from_str::<Review>(&serde_json::to_string(&review).unwrap()).unwrap(), review);
}

#[test]
fn a_test_position_has_its_name_its_side_and_its_solution() {
    let Review { summary, detail, .. } = review("r5k1/8/8/8/8/8/5PPP/6K1 b - - bm Ra1; id \"back rank\"");
    let expected = r#"{"name":"back rank","toMove":"black","demands":"bm Ra1#","solved":true}"#;
    assert_eq!(serde_json::to_string(&summary.test).unwrap(), expected);
    assert_eq!(
        (detail.start.score, detail.continuation[0].check.as_deref()),
        (crate::engine::Score::Mate(-1), Some("g1"))
    );
}

#[test]
fn a_review_of_version_1_opens_whole() {
    let stored = include_str!("../../../tests/fixtures/analyse/review-1.json");
    let review: Review = serde_json::from_str(stored).unwrap();
    assert_eq!(
        serde_json::to_value(&review).unwrap(),
        serde_json::from_str::<serde_json::Value>(stored).unwrap()
    );
}
