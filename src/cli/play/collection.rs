//! Adding the game to a PGN file that may hold others, and that other processes may be adding to.
//!
//! The collection is only ever appended to, when a game ends. Until then the game is in a small journal beside it.
//! A journal that no process holds is from one that was killed, and the next game on the collection adds it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::cli::task::{quoted, tell};
use crate::os::{self, Destination};

/// The journal of `games.pgn` is `games.playing.pgn`.
const JOURNAL_ROLE: &str = "playing";
/// A journal's first line, which readers of PGN pass over. A file without it is someone else's, whatever its name.
const JOURNAL_MARK: &str = "% tessera play has yet to add this game to its collection";
/// Follows the mark once the adding has begun, so that it can be finished, and is never done twice.
const OFFSET_MARK: &str = ", at byte ";

pub(super) struct Collection {
    pub path: PathBuf,
    journal: Destination,
}

impl Collection {
    /// Refuses now what would fail after the first move.
    pub fn open(path: &Path) -> Result<Self, String> {
        let journal = claim(path).and_then(|file| {
            add_abandoned_games(&file);
            file.beside(JOURNAL_ROLE)
        });
        Ok(Self { path: path.to_owned(), journal: journal.map_err(cannot_save(path))? })
    }

    pub fn journal(&self) -> &Path {
        self.journal.path()
    }

    /// Saves the game as it stands, without touching the collection.
    pub fn note(&self, game: &str) -> Result<(), String> {
        self.journal.replace(|out| write!(out, "{JOURNAL_MARK}\n{game}")).map_err(cannot_save(self.journal()))
    }

    /// Adds the game, unless it is empty. After a failure the journal stays, if it holds anything.
    pub fn close(self, game: &str) -> Result<(), String> {
        let added = match game {
            "" => self.journal.remove(),
            _ => claim(&self.path).and_then(|file| {
                add_abandoned_games(&file);
                add(&file, &self.journal, game)
            }),
        };
        if self.journal.len().is_ok_and(|bytes| bytes == 0) {
            // An empty one that stays is removed by the next game.
            let _ = self.journal.remove();
        }
        added.or_else(|error| if game.is_empty() { Ok(()) } else { Err(cannot_save(&self.path)(error)) })
    }
}

fn cannot_save(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot save the game in {}: {error}", quoted(path))
}

fn claim(path: &Path) -> io::Result<Destination> {
    // A kill may have cut the file's first game short, before it could be known as one.
    let is_pgn = |start: &[u8]| os::starts_as_pgn(start) || b"[Event \"".starts_with(start);
    let file = Destination::claim(path, "PGN", |start| is_pgn(start) || os::is_binary(start))?;
    if os::is_binary(&file.start()?) {
        return Err(io::Error::other(
            "it is binary or UTF-16, and games are added as UTF-8; choose another name",
        ));
    }
    Ok(file)
}

/// A game that cannot be added now stays where it is, for another time.
fn add_abandoned_games(file: &Destination) {
    for journal in file.abandoned(JOURNAL_ROLE).unwrap_or_default() {
        let (from, to) = (quoted(journal.path()), quoted(file.path()));
        match add_abandoned(file, &journal) {
            Ok(false) => {}
            Ok(true) => tell(format_args!("An earlier game that was left in {from} is now in {to}.")),
            Err(error) => tell(format_args!("warning: cannot add the game in {from} to {to}: {error}")),
        }
    }
}

/// Returns whether the journal held a game.
fn add_abandoned(file: &Destination, journal: &Destination) -> io::Result<bool> {
    if journal.len()? == 0 {
        return journal.remove().map(|()| false);
    }
    if !journal.start()?.starts_with(JOURNAL_MARK.as_bytes()) {
        return Ok(false);
    }
    let text = fs::read_to_string(journal.path())?;
    let (mark, game) = text.split_once('\n').unwrap_or((&text, ""));
    let offset = mark.split_once(OFFSET_MARK).and_then(|(_, offset)| offset.trim().parse().ok());
    match offset.map(|offset| unwritten_part(file, offset, game)).transpose()?.flatten() {
        _ if game.is_empty() => journal.remove()?,
        Some(rest) => finish(file, journal, &rest)?,
        None => add(file, journal, game)?,
    }
    Ok(!game.is_empty())
}

fn add(file: &Destination, journal: &Destination, game: &str) -> io::Result<()> {
    let offset = file.len()?;
    journal.replace(|out| write!(out, "{JOURNAL_MARK}{OFFSET_MARK}{offset}\n{game}"))?;
    finish(file, journal, &addition(file, offset, game)?)
}

fn finish(file: &Destination, journal: &Destination, bytes: &[u8]) -> io::Result<()> {
    file.append(bytes)?;
    file.sync()?;
    journal.remove()
}

/// The game, after what it takes to part it from the one that ends at `offset`.
fn addition(file: &Destination, offset: u64, game: &str) -> io::Result<Vec<u8>> {
    let before = read(file, offset.saturating_sub(3), offset.min(3))?;
    let parting = match before[..] {
        [] | [.., b'\n', b'\n'] | [b'\n', b'\r', b'\n'] | [0xef, 0xbb, 0xbf] => "",
        [.., b'\n'] => "\n",
        _ => "\n\n",
    };
    Ok([parting, game].concat().into())
}

/// What is missing of an addition that began at `offset`. `None` if something else is there.
fn unwritten_part(file: &Destination, offset: u64, game: &str) -> io::Result<Option<Vec<u8>>> {
    let whole = addition(file, offset, game)?;
    let written = read(file, offset, whole.len() as u64)?;
    Ok(whole.strip_prefix(&written[..]).filter(|_| !written.is_empty()).map(<[u8]>::to_vec))
}

fn read(file: &Destination, offset: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if offset < file.len()? {
        let mut file = File::open(file.path())?;
        file.seek(SeekFrom::Start(offset))?;
        file.take(most_bytes).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"Casual game\"]\n\n1. e4 *\n\n";

    #[test]
    fn a_game_is_added_once_wherever_a_kill_cut_its_adding_short() {
        let folder = tempfile::tempdir().unwrap();
        let (path, journal) = (folder.path().join("a.pgn"), folder.path().join("a.playing.pgn"));
        // The game before it may be its twin.
        for (older, parting) in [(GAME, ""), ("1. d4 1-0", "\n\n"), ("", "")] {
            let whole = [older, parting, GAME].concat();
            for cut in (older.len()..=whole.len())
                .filter(|cut| cut % 8 == 1 || [older.len(), whole.len()].contains(cut))
            {
                fs::write(&path, &whole[..cut]).unwrap();
                fs::write(&journal, format!("{JOURNAL_MARK}{OFFSET_MARK}{}\n{GAME}", older.len())).unwrap();
                Collection::open(&path).unwrap().close("").unwrap();
                assert_eq!(fs::read_to_string(&path).unwrap(), whole, "{cut}");
                assert_eq!(folder.path().read_dir().unwrap().count(), 1);
            }
        }
    }

    #[test]
    fn a_file_that_only_has_a_journals_name_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (path, theirs) = (folder.path().join("a.pgn"), folder.path().join("a.playing.pgn"));
        fs::write(&theirs, "1. d4 *").unwrap();
        Collection::open(&path).unwrap().close(GAME).unwrap();
        assert_eq!([path, theirs].map(|path| fs::read_to_string(path).unwrap()), [GAME, "1. d4 *"]);
    }
}
