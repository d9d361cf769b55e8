//! Checking table files before Fathom sees them: it prints to stdout, or exits, on a bad one.

use std::io::Read;
use std::path::Path;

use super::SyzygyError;
use crate::notation::{quote, quote_path};
use crate::sys;

const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };
const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DTZ_MAGIC: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];

/// Folders whose table files all look sound.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    paths: Vec<String>,
    pub wdl_tables: usize,
    pub dtz_tables: usize,
    pub max_pieces: u32,
}

impl Folders {
    /// The sound folders of a list, and the fault of each other one.
    pub fn survey(list: &str) -> (Self, Vec<SyzygyError>) {
        let (mut folders, mut faults) = (Self::default(), Vec::new());
        for path in list.split(SEPARATOR).map(str::trim).filter(|path| !path.is_empty()) {
            match folders.clone().with(path) {
                Ok(more) => folders = more,
                Err(fault) => faults.push(fault),
            }
        }
        (folders, faults)
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    pub(super) fn joined(&self) -> String {
        self.paths.join(SEPARATOR)
    }

    fn with(mut self, path: &str) -> Result<Self, SyzygyError> {
        if self.paths.iter().any(|known| known == path) {
            return Ok(self);
        }
        let unreadable = |cause| SyzygyError::Folder { folder: quote_path(path), cause };
        for entry in std::fs::read_dir(path).map_err(unreadable)? {
            let file = entry.map_err(unreadable)?.file_name().to_string_lossy().into_owned();
            let (material, magic, count) = match file.rsplit_once('.') {
                Some((material, "rtbw")) if is_material(material) => {
                    (material, WDL_MAGIC, &mut self.wdl_tables)
                }
                Some((material, "rtbz")) if is_material(material) => {
                    (material, DTZ_MAGIC, &mut self.dtz_tables)
                }
                _ => continue,
            };
            let pieces = material.len() as u32 - 1;
            check_file(&Path::new(path).join(&file), magic).map_err(|fault| SyzygyError::File {
                folder: quote_path(path),
                file: quote(&file),
                fault,
            })?;
            *count += 1;
            self.max_pieces = self.max_pieces.max(pieces);
        }
        self.paths.push(path.to_owned());
        Ok(self)
    }
}

fn is_material(name: &str) -> bool {
    name.starts_with('K') && name.contains("vK") && name.chars().all(|letter| "KQRBNPv".contains(letter))
}

fn check_file(path: &Path, magic: [u8; 4]) -> Result<(), String> {
    let read = || -> std::io::Result<(Vec<u8>, u64)> {
        let (file, mut start) = (sys::open_regular_file(path)?, Vec::new());
        (&file).take(4).read_to_end(&mut start)?;
        Ok((start, file.metadata()?.len()))
    };
    match read().map_err(|cause| format!("cannot be read: {cause}"))? {
        (start, _) if !magic.starts_with(&start) => Err("is not a Syzygy table".to_owned()),
        // A table is blocks of 64 bytes and a checksum of 16.
        (_, length) if length % 64 != 16 || length < 80 => Err("is cut off".to_owned()),
        _ => Ok(()),
    }
}
