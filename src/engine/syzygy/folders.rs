//! Finding the tables that Fathom will open, and keeping it away from folders that hold a damaged one.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::Path;

use super::SyzygyError;
use super::layout::{self, Damage, TableKind};
use super::material::Material;
use crate::chess::notation::{quote, quote_path};

const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TableName {
    material: Material,
    kind: TableKind,
}

impl TableName {
    fn parse(file: &str) -> Option<Self> {
        let (stem, extension) = file.rsplit_once('.')?;
        let is_it = |kind: &TableKind| kind.extension().eq_ignore_ascii_case(extension);
        Some(Self {
            material: Material::parse(stem)?,
            kind: [TableKind::Wdl, TableKind::Dtz].into_iter().find(is_it)?,
        })
    }

    /// The only name that Fathom tries.
    fn file(&self) -> String {
        format!("{}.{}", self.material, self.kind.extension())
    }
}

/// Folders whose table files all look sound.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folders {
    paths: Vec<String>,
    tables: BTreeSet<TableName>,
    /// Files that look like tables, with the names that they would need.
    misnamed: Vec<(String, TableName)>,
}

impl Folders {
    /// The sound folders of a list, and the faults of the others.
    pub fn survey(list: &str) -> (Self, Vec<SyzygyError>) {
        let (mut folders, mut faults) = (Self::default(), Vec::new());
        for path in list.split(SEPARATOR).map(str::trim).filter(|path| !path.is_empty()) {
            if !folders.paths.iter().any(|known| known == path) {
                faults.extend(folders.add(path));
            }
        }
        (folders, faults)
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    /// A table that is in several folders counts once.
    pub fn count(&self, kind: TableKind) -> usize {
        self.tables.iter().filter(|table| table.kind == kind && self.has_results_of(table)).count()
    }

    pub fn max_pieces(&self) -> u32 {
        let wdl_tables = self.tables.iter().filter(|table| table.kind == TableKind::Wdl);
        wdl_tables.map(|table| table.material.pieces() as u32).max().unwrap_or(0)
    }

    /// A message for each file that is never probed because of its name, and one for DTZ tables that lack
    /// their WDL tables.
    pub fn unused(&self) -> impl Iterator<Item = String> {
        let misnamed = self.misnamed.iter().filter(|(_, table)| !self.tables.contains(table));
        let misnamed = misnamed.map(|(file, table)| {
            format!("the tablebase file {} is not used: its name must be {}", quote(file), table.file())
        });
        let orphans: Vec<_> = self.tables.iter().filter(|table| !self.has_results_of(table)).collect();
        misnamed.chain(orphans.first().map(|first| {
            format!(
                "DTZ tables are not used without their WDL tables: {}, such as {}",
                orphans.len(),
                first.file()
            )
        }))
    }

    pub(super) fn joined(&self) -> String {
        self.paths.join(SEPARATOR)
    }

    fn has_results_of(&self, table: &TableName) -> bool {
        self.tables.contains(&TableName { material: table.material.clone(), kind: TableKind::Wdl })
    }

    /// Fathom takes a folder whole, so one fault keeps all of it out.
    fn add(&mut self, path: &str) -> Vec<SyzygyError> {
        let files = match list_tables(Path::new(path)) {
            Ok(files) => files,
            Err(cause) => return vec![SyzygyError::Folder { folder: quote_path(path), cause }],
        };
        let (mut tables, mut misnamed, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for (file, table) in files {
            // Opening the proper name leaves it to the file system whether letter case matters.
            let checked = match open_table(&Path::new(path).join(table.file())) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound && file != table.file() => {
                    misnamed.push((file, table));
                    continue;
                }
                Err(cause) => Err(Damage::Unreadable(cause)),
                Ok(opened) => layout::check(opened, &table.material, table.kind),
            };
            match checked {
                Ok(()) => tables.push(table),
                Err(damage) => {
                    faults.push(SyzygyError::File {
                        folder: quote_path(path),
                        file: quote(&table.file()),
                        damage,
                    });
                }
            }
        }
        if faults.is_empty() {
            self.paths.push(path.to_owned());
            self.tables.extend(tables);
            self.misnamed.extend(misnamed);
        }
        faults
    }
}

/// Opening a pipe or reading a device could block for ever.
fn open_table(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}

/// The files whose names are like a table's, in order.
fn list_tables(folder: &Path) -> io::Result<BTreeSet<(String, TableName)>> {
    let named = |file: &OsStr| Some((file.to_str()?.to_owned(), TableName::parse(file.to_str()?)?));
    let entries = std::fs::read_dir(folder)?;
    entries.filter_map(|entry| entry.map(|entry| named(&entry.file_name())).transpose()).collect()
}
