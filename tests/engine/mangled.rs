//! Seeded streams of random and damaged commands.

use fastrand::Rng;

use crate::support::*;

const LINES: [&str; 22] = [
    "uci",
    "isready",
    "ucinewgame",
    "position startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1",
    "position fen r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 1 moves e5d6",
    "position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 99 4294967295",
    "position fen nrkbqrbn/pppppppp/8/8/8/8/PPPPPPPP/RBBNNKRQ w GAfb - 0 1",
    "go depth 3",
    "go nodes 500 searchmoves e2e4 d2d4 a1a8",
    "go wtime 30 btime 30 winc 1 binc 1 movestogo 2",
    "go ponder movetime 2",
    "go infinite",
    "go mate 1",
    "go perft 2",
    "stop",
    "ponderhit",
    "d",
    "eval",
    "setoption name MultiPV value 3",
    "setoption name UCI_Chess960 value true",
    "setoption name UCI_LimitStrength value true",
    "setoption name Move Overhead value 5",
];

const WORDS: [&str; 10] = [
    "0",
    "-1",
    "18446744073709551615",
    "99999999999999999999999",
    "moves",
    "fen",
    "value",
    "0000",
    "\t",
    "\u{fffd}",
];

fn mangle(line: &str, random: &mut Rng) -> Vec<u8> {
    let mut words: Vec<&str> = line.split(' ').collect();
    let at = random.usize(..words.len());
    match random.u8(..8) {
        0 => words[at] = WORDS[random.usize(..WORDS.len())],
        1 => words.truncate(at),
        2 => _ = words.remove(at),
        3 => {
            let others: Vec<&str> = LINES.iter().flat_map(|line| line.split(' ')).collect();
            words[at] = others[random.usize(..others.len())];
        }
        _ => {}
    }
    let mut bytes = words.join(" ").into_bytes();
    if !bytes.is_empty() && random.u8(..5) == 0 {
        let at = random.usize(..bytes.len());
        bytes[at] = random.u8(b'\n' + 1..);
    }
    bytes
}

#[test]
fn every_go_and_isready_is_answered_once_whatever_else_comes() {
    for seed in 0..6 {
        let mut random = Rng::with_seed(seed);
        let mut lines: Vec<Vec<u8>> =
            (0..600).map(|_| mangle(LINES[random.usize(..LINES.len())], &mut random)).collect();
        let mut engine = Engine::tessera();
        lines.push(b"stop".to_vec());
        for line in &lines {
            engine.send(line);
            // Pauses let some searches run, where a burst would stop them all before they start.
            if random.u8(..10) == 0 {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
        }
        let output = engine.finish();

        let texts: Vec<_> = lines.iter().map(|line| String::from_utf8_lossy(line)).collect();
        let commands = texts.iter().map(|text| text.split_ascii_whitespace().take(2).collect::<Vec<_>>());
        let searches =
            commands.clone().filter(|words| words.first() == Some(&"go") && words.get(1) != Some(&"perft"));
        assert_eq!(starting_with(&output, "bestmove").len(), searches.count(), "seed {seed}");
        assert_eq!(
            starting_with(&output, "readyok").len(),
            commands.filter(|words| words.first() == Some(&"isready")).count()
        );
        assert!(
            output.iter().all(|line| line.bytes().all(|byte| matches!(byte, b' '..=b'~'))
                && !line.contains("search failed"))
        );
    }
}

#[test]
fn a_move_is_never_for_another_position_than_the_last_one_sent() {
    let (mut engine, mut random) = (Engine::tessera(), Rng::with_seed(7));
    for _ in 0..400 {
        let line =
            [b"position ".to_vec(), mangle(&LINES[random.usize(3..7)]["position ".len()..], &mut random)]
                .concat();
        engine.send(&line);
        let is_refused = !engine.tell("").is_empty();
        let search = engine.search("go depth 1");
        if is_refused {
            assert_eq!(search.best_move(), "0000");
        } else if search.best_move() != "0000" {
            let joint =
                if line.split(|&byte| byte == b' ').any(|word| word == b"moves") { " " } else { " moves " };
            engine.send([&line, joint.as_bytes(), search.best_move().as_bytes()].concat());
            assert_eq!(engine.tell(""), [""; 0]);
        }
    }
}
