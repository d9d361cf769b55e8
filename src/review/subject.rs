//! One thing to review, and the positions that it holds.

use std::sync::Arc;

use siphasher::sip::SipHasher;

use super::header::{self, known_tag};
use crate::chess::notation::{Dialect, coordinate, epd, fen, pgn};
use crate::chess::{Game, Move, Position};

/// No repetition reaches further back, as the fifty-move rule has drawn any game with a longer history.
const MAX_HISTORY_PLIES: usize = 128;
/// The search and the levels' model look at the last moves, whatever they were.
const MIN_HISTORY_PLIES: usize = 2;

/// A game or a test position. Make one from a [`pgn::Record`] or a [`Game`], or get it from [`read`](super::read).
#[derive(Clone, Debug)]
pub struct Subject {
    pub(crate) content: Content,
    /// The start, and the position after each move.
    positions: Vec<Position>,
    /// The name of its file, if there are several.
    pub(crate) file: Option<Arc<str>>,
    /// Whether its file starts with a byte order mark.
    pub(crate) has_bom: bool,
    /// Whether White and Black are among the players who were asked for.
    pub(crate) chosen: [bool; 2],
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Game(pgn::Record),
    Position(epd::Record),
}

impl From<pgn::Record> for Subject {
    fn from(game: pgn::Record) -> Self {
        Self::new(Content::Game(game))
    }
}

impl From<&pgn::Record> for Subject {
    fn from(game: &pgn::Record) -> Self {
        game.clone().into()
    }
}

impl From<&Game> for Subject {
    fn from(game: &Game) -> Self {
        pgn::Record::from(game).into()
    }
}

impl Subject {
    /// 16 hexadecimal digits. They depend on the players, date, round, start and moves, and not on any notes.
    pub fn id(&self) -> String {
        let mut facts = vec![fen::write(&self.positions[0], Dialect::Chess960)];
        match &self.content {
            Content::Game(game) => {
                let person = |side| known_tag(game, side).map(|name| header::person(&name));
                let tags = [
                    person("White"),
                    person("Black"),
                    header::date(game),
                    known_tag(game, "Round"),
                    known_tag(game, "UTCTime"),
                ];
                facts.extend(tags.map(Option::unwrap_or_default));
                let spelled = |mv| coordinate::write(mv, Dialect::Chess960);
                facts.extend(self.plies().iter().map(|ply| ply.played.map_or("0000".to_owned(), spelled)));
            }
            Content::Position(record) => facts.push(record.operations.clone()),
        }
        format!("{:016x}", SipHasher::new().hash(facts.join("\n").as_bytes()))
    }

    /// How many positions a review searches: one more than there are moves.
    pub fn position_count(&self) -> usize {
        self.positions.len()
    }

    /// The game, or `None` for a test position.
    pub fn record(&self) -> Option<&pgn::Record> {
        if let Content::Game(game) = &self.content { Some(game) } else { None }
    }

    /// PGN or a line of EPD, which [`read`](super::read) takes back.
    pub fn text(&self) -> String {
        match &self.content {
            Content::Game(game) => game.to_string(),
            Content::Position(record) => {
                let (fields, spelled) = (fen::write(&record.position, record.dialect), &record.operations);
                format!("{}\n", format!("{fields} {spelled}").trim_end())
            }
        }
    }

    pub(super) fn new(content: Content) -> Self {
        let positions = match &content {
            Content::Game(game) => game.positions().collect(),
            Content::Position(record) => vec![record.position],
        };
        Self { content, positions, file: None, has_bom: false, chosen: [false; 2] }
    }

    pub(crate) fn plies(&self) -> &[pgn::Ply] {
        self.record().map_or(&[], |game| &game.main_line.plies)
    }

    /// `None` for a null move, and in the last position.
    pub(super) fn played(&self, ply: usize) -> Option<Move> {
        self.plies().get(ply)?.played
    }

    /// The position that `ply` moves lead to, with as much history as matters.
    pub(crate) fn game_at(&self, ply: usize) -> Game {
        let reach =
            usize::from(self.positions[ply].halfmove_clock()).clamp(MIN_HISTORY_PLIES, MAX_HISTORY_PLIES);
        let latest_first = self.plies()[..ply].iter().rev().take(reach);
        let moves: Vec<_> = latest_first.map_while(|earlier| earlier.played).collect();
        let mut game = Game::new(self.positions[ply - moves.len()]);
        moves.into_iter().rev().for_each(|mv| game.push(mv));
        game
    }

    pub(crate) fn dialect(&self) -> Dialect {
        match &self.content {
            Content::Game(game) => game.dialect,
            Content::Position(record) => record.dialect,
        }
    }

    /// Where it stands, as in `game 3` or `line 7 of suite.epd`. Folders are left out, as reports get passed on.
    pub(crate) fn place(&self) -> String {
        let place = match &self.content {
            Content::Game(game) => format!("game {}", game.number),
            Content::Position(record) => format!("line {}", record.line),
        };
        let name = self.file.as_ref().and_then(|file| file.rsplit(['/', '\\']).next());
        name.map_or(place.clone(), |name| format!("{place} of {name}"))
    }
}

#[cfg(test)]
mod tests {
    use crate::review::fixtures::subject;

    fn histories(moves: &str) -> Vec<usize> {
        let subject = subject(moves);
        (0..subject.position_count()).map(|ply| subject.game_at(ply).moves().len()).collect()
    }

    #[test]
    fn positions_carry_their_history_back_to_the_last_null_move() {
        assert_eq!(histories("Nf3 Nf6 -- Ng8"), [0, 1, 2, 0, 1]);
    }

    #[test]
    fn a_history_covers_the_fifty_moves_and_stays_short() {
        for (ply, length) in histories(&"Nf3 Nf6 Ng1 Ng8 ".repeat(300)).into_iter().enumerate() {
            assert_eq!(length, ply.min(128));
        }
    }

    #[test]
    fn an_id_is_the_same_in_every_release_and_ignores_notes_and_spelling() {
        let id = subject("[White \"Müller, A\"][Date \"2024.03.09\"] e4 e5").id();
        assert_eq!(id, "33c76af3a2abb9ab");
        let annotated = "[Round \"?\"][White \"A. MULLER\"][UTCDate \"2024.03.09\"] 1. e4! {a} e5 (c5) *";
        assert_eq!(subject(annotated).id(), id);
        assert_ne!(subject("[White \"Müller, A\"][Date \"2024.03.10\"] e4 e5").id(), id);
        assert_ne!(subject("[White \"Müller, A\"][Date \"2024.03.09\"] e4 e6").id(), id);
    }
}
