//! Reading rated games from the files on the command line.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::games::{self, RatedGame};
use crate::chess::notation::{decoded, pgn};
use crate::engine::memory::OutOfMemory;
use crate::os;

/// Memory is asked for so many games at a time.
const BATCH: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct Games {
    /// PGN files whose games have WhiteElo and BlackElo tags
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// Read no more rated games than this; a fit needs about 15 KB of memory for each
    #[arg(long, default_value_t = 50_000, value_name = "N")]
    max_games: usize,
}

pub(super) fn open(path: &Path) -> anyhow::Result<File> {
    os::open_regular_file(path).with_context(|| format!("cannot read {path:?}"))
}

impl Games {
    /// A faulty or unrated game is skipped, and counted on standard error.
    pub(super) fn read(&self) -> anyhow::Result<Vec<RatedGame>> {
        let mut games = Vec::new();
        for path in &self.files {
            let (mut reader, before) = (pgn::Reader::new(BufReader::new(decoded(open(path)?))), games.len());
            let (mut unrated, mut faulty, mut first_fault) = (0, 0, None);
            while games.len() < self.max_games {
                match reader.next().map(|record| record.map(|record| RatedGame::new(&record))) {
                    None => break,
                    Some(Ok(Some(game))) => push(&mut games, game)?,
                    Some(Ok(None)) => unrated += 1,
                    Some(Err(fault)) => {
                        faulty += 1;
                        first_fault.get_or_insert(format!(" ({fault})").replace(char::is_control, "?"));
                    }
                }
            }
            let (rated, fault) = (games.len() - before, first_fault.unwrap_or_default());
            let limit = if games.len() == self.max_games { "; --max-games is reached" } else { "" };
            eprintln!("{path:?}: {rated} rated games, {unrated} unrated, {faulty} faulty{fault}{limit}");
        }
        ensure!(!games.is_empty(), "no game has both a WhiteElo and a BlackElo tag");
        Ok(games)
    }
}

fn push(games: &mut Vec<RatedGame>, game: RatedGame) -> Result<(), OutOfMemory> {
    if games.len().is_multiple_of(BATCH) {
        games.try_reserve(BATCH).map_err(|_| OutOfMemory)?;
        games::check_headroom()?;
    }
    games.push(game);
    Ok(())
}
