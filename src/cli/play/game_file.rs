//! Keeping the game up to date in a PGN file that may hold others.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::chess::notation::pgn::Reader;
use crate::cli::task::{self, quoted};
use crate::os;

/// The file is written anew after every move.
const MAX_BYTES: u64 = 64 << 20;
/// What shells report for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Held while saving, so that Ctrl-C waits for a save to end.
static SAVING: Mutex<()> = Mutex::new(());

pub(super) struct GameFile {
    pub path: PathBuf,
    /// The game as it was last saved, and where.
    saved: Vec<u8>,
    offset: usize,
}

impl GameFile {
    /// Refuses now what would fail after the first move.
    pub fn open(path: &Path) -> Result<Self, String> {
        let mut file = Self { path: path.to_owned(), saved: Vec::new(), offset: 0 };
        file.save(&[])?;
        let on_interrupt = || {
            let _saving = SAVING.lock();
            task::tell("\nInterrupted.");
            std::process::exit(INTERRUPTED)
        };
        ctrlc::set_handler(on_interrupt).map_err(|error| format!("cannot catch Ctrl-C: {error}"))?;
        Ok(file)
    }

    /// Reads the file again each time, so that games added to it meanwhile are kept too.
    pub fn save(&mut self, game: &[u8]) -> Result<(), String> {
        let _saving = SAVING.lock();
        let saved = read_games(&self.path).and_then(|mut contents| {
            let offset = self.splice(&mut contents, game);
            os::replace_file(&self.path, |file| file.write_all(&contents)).map(|()| offset)
        });
        self.offset =
            saved.map_err(|error| format!("cannot save the game in {}: {error}", quoted(&self.path)))?;
        self.saved = game.to_vec();
        Ok(())
    }

    /// Puts `game` in place of its last version, or else at the end. Returns where.
    fn splice(&self, contents: &mut Vec<u8>, game: &[u8]) -> usize {
        // An older game may read exactly like this one so far, so the nearest match is taken.
        let places = (0..contents.len())
            .filter(|&at| !self.saved.is_empty() && contents[at..].starts_with(&self.saved));
        if let Some(at) = places.min_by_key(|at| at.abs_diff(self.offset)) {
            contents.splice(at..at + self.saved.len(), game.iter().copied());
            return at;
        }
        while !(game.is_empty()
            || contents.is_empty()
            || contents.ends_with(b"\n\n")
            || contents.ends_with(b"\n\r\n"))
        {
            contents.push(b'\n');
        }
        contents.extend(game);
        contents.len() - game.len()
    }
}

/// The bytes of a PGN file that can be added to. One that does not exist is empty.
fn read_games(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = match os::open_regular_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        opened => opened?,
    };
    if file.metadata()?.len() > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    let mut contents = Vec::new();
    file.read_to_end(&mut contents)?;
    let text = contents.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&contents).trim_ascii();
    // Games of Dice Chess and other variants have tags, though the reader refuses them.
    let is_tag = |line: &[u8]| line.starts_with(b"[") && line.ends_with(b"\"]");
    if text.contains(&0) {
        Err(io::Error::other("it is binary or UTF-16, and games are added as UTF-8"))
    } else if text.is_empty()
        || text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).any(is_tag)
        || Reader::new(text).next().is_some_and(|game| game.is_ok())
    {
        Ok(contents)
    } else {
        Err(io::Error::other("it holds something other than PGN"))
    }
}
