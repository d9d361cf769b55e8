//! `--cache`: the searches of earlier runs, in a file that only grows.
//!
//! After its heading, each line has a checksum, a key and an answer. The key is a hash of the engine and the
//! question. A line is written with the line feed before it, so one that a kill cut short spoils no other.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use siphasher::sip128::SipHasher;

use crate::chess::Game;
use crate::engine::{Engine, Limits, nnue};
use crate::review::analyst::Store;

const NAME: &str = "tessera search cache ";
const HEADING: &str = "tessera search cache 1";
const SAMPLE_DEPTH: u32 = 10;

pub(super) struct Cache {
    /// All that makes one engine answer otherwise than another.
    engine: String,
    /// Those that the file had when it was opened.
    answers: HashMap<u128, Box<str>>,
    /// The first failure ends the writing.
    file: Mutex<io::Result<File>>,
}

impl Cache {
    /// Makes the file if need be, and refuses one that holds anything else.
    pub fn open(path: &Path, engine: String) -> io::Result<Self> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = File::options().read(true).append(true).create(true).open(path)?;
        let answers = locked(&file, read)?;
        Ok(Self { engine, answers, file: Mutex::new(Ok(file)) })
    }

    /// Why some searches were not kept, if any were not.
    pub fn failure(&self) -> Option<String> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner).as_ref().err().map(io::Error::to_string)
    }

    fn key(&self, question: &str) -> u128 {
        SipHasher::new().hash(format!("{}\n{question}", self.engine).as_bytes()).as_u128()
    }
}

impl Store for Cache {
    fn get(&self, question: &str) -> Option<String> {
        self.answers.get(&self.key(question)).map(|answer| answer.to_string())
    }

    fn put(&self, question: &str, answer: &str) {
        let entry = format!("{:032x} {answer}", self.key(question));
        let line = format!("\n{:08x} {entry}", crc32fast::hash(entry.as_bytes()));
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(open) = &*file
            && let Err(error) = locked(open, |mut file| file.write_all(line.as_bytes()))
        {
            *file = Err(error);
        }
    }
}

/// All that shapes an engine's answers. Its search and its model of people are told by how they answer a sample.
pub(super) fn identify(engine: &mut Engine, syzygy: Option<&str>) -> String {
    let network = SipHasher::new().hash(nnue::EMBEDDED).as_u128();
    let folders =
        syzygy.into_iter().flat_map(std::env::split_paths).filter_map(|folder| folder.read_dir().ok());
    let tables: BTreeSet<_> = folders.flatten().flatten().map(|table| table.file_name()).collect();
    let found = engine.search(&Game::default(), &Limits::depth(SAMPLE_DEPTH));
    let sample = (found.statistics.nodes, found.score(), engine.survey(&Game::default()).chances(1500));
    format!("{} {network:x} {} MiB {tables:?} {sample:?}", env!("CARGO_PKG_VERSION"), engine.hash_mib())
}

/// Other processes wait meanwhile. A file system without locks is left with the checksums.
fn locked<T>(file: &File, work: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
    let _ = file.lock();
    let done = work(file);
    let _ = file.unlock();
    done
}

fn read(mut file: &File) -> io::Result<HashMap<u128, Box<str>>> {
    let mut start = Vec::new();
    file.take(HEADING.len() as u64 + 1).read_to_end(&mut start)?;
    if let Some(missing) = HEADING.as_bytes().strip_prefix(start.as_slice()) {
        file.write_all(missing)?;
    } else if start.trim_ascii_end() != HEADING.as_bytes() {
        let is_newer = start.starts_with(NAME.as_bytes());
        return Err(io::Error::other(if is_newer {
            "a later release wrote it"
        } else {
            "it holds something else; choose another name"
        }));
    }
    BufReader::new(file).split(b'\n').filter_map(|line| line.map(|line| entry(&line)).transpose()).collect()
}

/// `None` if the line is damaged.
fn entry(line: &[u8]) -> Option<(u128, Box<str>)> {
    let (checksum, entry) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    let (key, answer) = entry.split_once(' ')?;
    let is_whole = u32::from_str_radix(checksum, 16).ok()? == crc32fast::hash(entry.as_bytes());
    Some((u128::from_str_radix(key, 16).ok().filter(|_| is_whole)?, answer.into()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/analyse/cache-1.txt");
    const ENTRIES: [(&str, &str); 2] = [
        (
            "1 lines among all at 5,000 nodes; 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1 ",
            r#"[[5000,[[{"mate":1},9,"a1a8"]]]]"#,
        ),
        ("habits at 1500; 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1 ", r#"[["a1a8",900],["a1a7",40]]"#),
    ];

    #[test]
    fn version_1_is_read_whole_and_only_by_its_engine() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cache");
        fs::write(&path, VERSION_1).unwrap();
        let [ours, other] =
            ["engine A", "engine B"].map(|engine| Cache::open(&path, engine.to_owned()).unwrap());
        for (question, answer) in ENTRIES {
            assert_eq!((ours.get(question).as_deref(), other.get(question)), (Some(answer), None));
        }
    }

    #[test]
    fn a_file_that_is_cut_anywhere_gives_no_wrong_answer_and_takes_new_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cache");
        let open = || Cache::open(&path, "engine A".to_owned()).unwrap();
        for length in 0..VERSION_1.len() {
            fs::write(&path, &VERSION_1[..length]).unwrap();
            open().put("new", "answer");
            let cache = open();
            assert_eq!(cache.get("new").as_deref(), Some("answer"));
            assert!(
                ENTRIES
                    .iter()
                    .all(|(question, answer)| cache.get(question).is_none_or(|found| found == *answer))
            );
        }
    }
}
