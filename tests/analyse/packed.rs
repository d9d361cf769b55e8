//! Compressed input.

use std::io::{Cursor, Write};
use std::process::Stdio;

use crate::support::*;

const FLAGS: &str = "--depth 1 --format pgn";

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

/// With a frame to skip before it, as `pzstd` writes.
fn zstandard(text: &str) -> Vec<u8> {
    let frame =
        ruzstd::encoding::compress_to_vec(text.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest);
    [&b"\x50\x2a\x4d\x18\x04\0\0\0"[..], &(frame.len() as u32).to_le_bytes(), &frame].concat()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_kind_reads_as_the_plain_file_does_by_name_and_through_a_pipe() {
    let (expected, (start, rest)) = (report(FLAGS, GAMES), GAMES.split_at(GAMES.find("1.").unwrap()));
    for packed in [
        [gzip(start), gzip(rest)].concat(),
        [zstandard(start), zstandard(rest)].concat(),
        zip(&[("readme.txt", "1. e5"), ("week/GAMES.PGN", GAMES), ("__MACOSX/week/._GAMES.PGN", "\0\u{5}")]),
    ] {
        assert_eq!(report(FLAGS, &packed), expected);
        let mut command = analyse(&std::env::temp_dir(), &format!("- {FLAGS}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(&packed).unwrap();
        assert_eq!(succeeded(child.wait_with_output().unwrap()), expected.as_bytes());
    }
}

#[test]
fn the_files_of_an_archive_are_named() {
    let found = records("--depth 1", zip(&[("a.pgn", "1. e4"), ("b.epd", "4k3/8/8/8/8/8/8/R3K3 w - -")]));
    assert_eq!(column(&found, "file"), serde_json::json!(["in/a.pgn", "in/a.pgn", "in/b.epd"]));
}

#[test]
fn a_cut_file_is_an_error_and_the_limits_hold() {
    for packed in [gzip(GAMES), zstandard(GAMES), zip(&[("a.pgn", GAMES)])] {
        assert!(failed(run(FLAGS, &packed[..packed.len() - 30])).contains("cannot read"));
    }
    let huge = format!("1. e4 {{{}}} *", "a".repeat(9 << 20));
    assert!(failed(run(FLAGS, gzip(&huge))).contains("limit of 8 MiB"));
}
