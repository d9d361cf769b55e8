//! Running the command in a scratch folder.

use std::fs;
use std::io::BufRead;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

pub const GAMES: &str = include_str!("../fixtures/analyse/games.pgn");
pub const SAMPLES: &str = include_str!("../../samples/games.pgn");
pub const SUITE: &str = include_str!("../fixtures/analyse/suite.epd");

pub fn analyse(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tessera"));
    command.current_dir(folder).arg("analyse").args(arguments.split(' '));
    command
}

/// A scratch folder with `input` in the file `in`.
pub fn folder_with(input: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    folder
}

pub fn run(flags: &str, input: impl AsRef<[u8]>) -> Output {
    analyse(folder_with(input).path(), &format!("in {flags}")).output().unwrap()
}

/// Which mistakes make an exercise is up to the network, so their count is no complaint.
pub fn succeeded(output: Output) -> Vec<u8> {
    let is_count = |line: &str| line.starts_with("note: ") && line.contains("made an exercise");
    let is_quiet = String::from_utf8_lossy(&output.stderr).lines().all(is_count);
    assert!(output.status.success() && is_quiet, "{output:?}");
    output.stdout
}

pub fn failed(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

pub fn report(flags: &str, input: impl AsRef<[u8]>) -> String {
    String::from_utf8(succeeded(run(flags, input))).unwrap()
}

pub fn objects(lines: &[u8]) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

pub fn records(flags: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    objects(&succeeded(run(&format!("{flags} --format jsonl"), input)))
}

pub fn column(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}
