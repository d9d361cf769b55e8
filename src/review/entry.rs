//! One thing to analyse, and the positions that it holds.

use std::sync::Arc;

use crate::chess::notation::{Dialect, epd, pgn};
use crate::chess::{Color, Game};

/// A position's history reaches back at least this far, and less than twice as far. The fifty-move rule has
/// drawn any game with a longer one, and copying that for each position would take quadratic time.
const HISTORY_PLIES: usize = 128;

#[derive(Debug)]
pub(crate) struct Entry {
    pub(super) content: Content,
    /// The name of its file, if there are several.
    pub(super) file: Option<Arc<str>>,
    /// The side of the player whose games were asked for.
    pub(super) player: Option<Color>,
}

#[derive(Debug)]
pub(super) enum Content {
    Game(pgn::Record),
    Position(epd::Record),
    /// Comments after a file's last game.
    Afterword(Vec<pgn::Note>),
}

impl From<Content> for Entry {
    fn from(content: Content) -> Self {
        Self { content, file: None, player: None }
    }
}

impl Entry {
    pub fn position_count(&self) -> usize {
        match &self.content {
            Content::Game(game) => game.main_line.plies.len() + 1,
            Content::Position(_) => 1,
            Content::Afterword(_) => 0,
        }
    }

    /// Each position to search, with the history that led to it.
    pub(super) fn positions(&self) -> impl Iterator<Item = Game> {
        let (start, plies) = match &self.content {
            Content::Game(game) => (Some(game.start), &game.main_line.plies[..]),
            Content::Position(record) => (Some(record.position), &[][..]),
            Content::Afterword(_) => (None, &[][..]),
        };
        let mut plies = plies.iter();
        // The second has the shorter history, and takes over when that is long enough.
        let games = start.map(|start| [Game::new(start), Game::new(start)]);
        let games = std::iter::successors(games, move |games| {
            let Some(mv) = plies.next()?.played else {
                return Some(games.each_ref().map(|game| Game::new(game.position().null_move())));
            };
            let mut games = games.clone();
            games.iter_mut().for_each(|game| game.push(mv));
            if games[1].earlier_keys().len() == HISTORY_PLIES {
                games.swap(0, 1);
                games[1] = Game::new(*games[0].position());
            }
            Some(games)
        });
        games.map(|[game, _]| game)
    }

    pub(super) fn dialect(&self) -> Dialect {
        match &self.content {
            Content::Game(game) => game.dialect,
            Content::Position(record) => record.dialect,
            Content::Afterword(_) => Dialect::Standard,
        }
    }

    /// Where it stands, as in `game 3` or `line 7 of suite.epd`.
    pub(super) fn place(&self) -> String {
        let place = match &self.content {
            Content::Game(game) => format!("game {}", game.number),
            Content::Position(record) => format!("line {}", record.line),
            Content::Afterword(_) => "the end".to_owned(),
        };
        self.file.as_ref().map_or(place.clone(), |file| format!("{place} of {file}"))
    }
}

#[cfg(test)]
mod tests {
    use crate::review::fixtures::entry;

    fn histories(moves: &str) -> Vec<usize> {
        entry(moves).positions().map(|game| game.earlier_keys().len()).collect()
    }

    #[test]
    fn positions_carry_their_history_back_to_the_last_null_move() {
        assert_eq!(histories("Nf3 Nf6 -- Ng8"), [0, 1, 2, 0, 1]);
    }

    #[test]
    fn a_history_covers_the_fifty_moves_and_stays_short() {
        for (ply, length) in histories(&"Nf3 Nf6 Ng1 Ng8 ".repeat(300)).into_iter().enumerate() {
            assert!((ply.min(100)..256).contains(&length), "{length} at ply {ply}");
        }
    }
}
