//! Made-up evaluations, so that tests of judging and reporting do not depend on the network.

use super::analyst::Analyst;
use super::evaluation::{Candidate, Evaluation};
use super::settings::Settings;
use super::study::Study;
use super::subject::Subject;
use super::verdict::Verdict;
use crate::chess::notation::{pgn, san};
use crate::chess::{Color, Game, Move, Position};
use crate::engine::{Engine, Score};

/// `line` is in SAN, without numbers.
pub(super) fn moves(start: &Position, line: &str) -> Vec<Move> {
    let mut position = *start;
    let read = |text| {
        let mv = san::parse(&position, text).unwrap();
        position = position.after(mv);
        mv
    };
    line.split_whitespace().map(read).collect()
}

pub(super) fn subject(text: &str) -> Subject {
    text.parse::<pgn::Record>().unwrap().into()
}

pub(super) fn evaluation(game: &Game, score: Score, line: &str) -> Evaluation {
    let lines = vec![Candidate { score, depth: 5, moves: moves(game.position(), line) }];
    Evaluation { position: *game.position(), ending: game.ending(), lines, nodes: 99 }
}

pub(super) fn with_analyst<T>(ask: impl FnOnce(&mut Analyst) -> T) -> T {
    ask(&mut Analyst::new(&mut Engine::new(Settings::default().config()).unwrap()))
}

/// A game whose marked moves have their better lines, and no reasons.
pub(crate) struct Judged {
    pub subject: Subject,
    settings: Settings,
    evaluations: Vec<Evaluation>,
    pub verdicts: Vec<Option<Verdict>>,
}

impl Judged {
    /// Takes White's lead and the best line in each position.
    pub fn new(text: &str, found: &[(i32, &str)]) -> Self {
        let subject = subject(text);
        assert_eq!(subject.position_count(), found.len());
        let evaluate = |(ply, &(lead, line)): (usize, &(i32, &str))| {
            let game = subject.game_at(ply);
            let lead = if game.position().side_to_move() == Color::White { lead } else { -lead };
            evaluation(&game, Score::Centipawns(lead), line)
        };
        let evaluations: Vec<_> = found.iter().enumerate().map(evaluate).collect();
        let verdicts =
            (0..found.len()).map(|ply| Verdict::unexplained(&subject, &evaluations, ply)).collect();
        Self { subject, settings: Settings::default(), evaluations, verdicts }
    }

    pub fn study(&self) -> Study<'_> {
        let Self { subject, settings, evaluations, verdicts } = self;
        Study { subject, settings, evaluations, verdicts, exercise: None }
    }
}
