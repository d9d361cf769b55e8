//! The chess engine's parsers and its evaluation.

use std::hint::black_box;
use std::io::Cursor;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::chess::notation::{Dialect, coordinate, fen};
use crate::chess::{Game, Position};
use crate::engine::book::Book;
use crate::engine::cpu::Cpu;
use crate::engine::nnue::{Evaluator, Network};
use crate::engine::search::{SavedTable, TranspositionTable};

/// Panics unless what is accepted can be written back and played on.
pub fn check_fen(text: &str) {
    for dialect in [Dialect::Standard, Dialect::Chess960] {
        let Ok(position) = fen::parse(text, dialect) else { continue };
        assert_eq!(fen::parse(&fen::write(&position, dialect), dialect), Ok(position));
        for mv in position.generate_moves() {
            let child = position.after(mv);
            assert!(position.is_legal(mv));
            assert_eq!(Position::new(&child.setup()), Ok(child));
        }
    }
}

/// Plays the words that are legal moves, and panics unless each is written back as the same move.
pub fn check_moves(text: &str) {
    let mut position =
        fen::parse("r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6", Dialect::Standard).expect("it is legal");
    for word in text.split(' ') {
        let Some(mv) = coordinate::parse(&position, word) else { continue };
        for dialect in [Dialect::Standard, Dialect::Chess960] {
            assert_eq!(coordinate::parse(&position, &coordinate::write(mv, dialect)), Some(mv));
        }
        position = position.after(mv);
    }
}

/// Reads a line of UCI, in any encoding.
pub fn check_command(line: impl AsRef<[u8]>) {
    crate::uci::rehearse(line);
}

/// A fuzzer cannot guess a checksum, so the bytes are tried with the right one too.
fn with_and_without_checksum(bytes: &[u8]) -> [Vec<u8>; 2] {
    [bytes.to_vec(), [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()]
}

/// Reads a network file, and evaluates with it if it is accepted.
pub fn check_network(bytes: &[u8]) {
    const SMALLEST_NETWORK: usize = 48 + 2 * 64 * 785;
    const SMALLEST_WITH_HEAD: usize = 1_252_336;
    const SMALLEST_WITH_RELATIONS: usize = 4_440_692;
    // Repeating the bytes up to the size of the smallest network lets a short input reach the weights.
    let length = match bytes.get(8) {
        Some(2) => SMALLEST_WITH_HEAD,
        Some(3) => SMALLEST_WITH_RELATIONS,
        _ => SMALLEST_NETWORK,
    };
    let stretched: Vec<u8> =
        bytes.iter().chain(bytes.iter().skip(48).cycle()).take(length).copied().collect();
    for bytes in with_and_without_checksum(bytes).into_iter().chain(with_and_without_checksum(&stretched)) {
        let Ok(network) = Network::parse(&bytes) else { continue };
        let mut evaluator = Evaluator::new(Arc::new(network), Cpu::detect()).expect("it is small");
        evaluator.reset(&Position::start());
        assert!(!crate::engine::score::is_decisive(evaluator.evaluate(&Position::start())));
    }
}

/// Reads a Polyglot book, and panics if it yields an illegal move.
pub fn check_book(bytes: &[u8]) {
    let Ok(mut book) = Book::new(Cursor::new(bytes)) else { return };
    let chosen = book.choose(&Game::new(Position::start()), 1).expect("memory can be read");
    assert!(chosen.is_none_or(|chosen| Position::start().is_legal(chosen)));
}

/// Reads a saved hash file.
pub fn check_hash(bytes: &[u8]) {
    for saved in
        with_and_without_checksum(bytes).into_iter().flat_map(|bytes| SavedTable::check(Cursor::new(bytes)))
    {
        saved.fill(&TranspositionTable::new(1024).expect("it is small")).expect("a checked file can be read");
    }
}

/// For each CPU level, the mean time to follow a move from one of these FENs and evaluate the result.
pub fn time_evaluation(fens: &str) -> Vec<(&'static str, Duration)> {
    let network = Arc::new(Network::embedded().expect("it is sound"));
    let time = |cpu: Cpu| {
        let mut evaluator = Evaluator::new(Arc::clone(&network), cpu).expect("it is small");
        let (mut count, started) = (0, Instant::now());
        for line in fens.lines() {
            let root = fen::parse(line, Dialect::Chess960).expect("it is legal");
            let children: Vec<_> =
                root.generate_moves().into_iter().map(|mv| (root.changes(mv), root.after(mv))).collect();
            evaluator.reset(&root);
            for (changes, child) in children.iter().cycle().take(50_000) {
                evaluator.push(changes);
                black_box(evaluator.evaluate(child));
                evaluator.pop();
                count += 1;
            }
        }
        (cpu.name(), started.elapsed() / count)
    };
    Cpu::available().into_iter().map(time).collect()
}
