//! Speed and peak memory of the `pack` and `unpack` commands, on positions from random games.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tessera::textboard::TextBoard;

const POSITIONS: usize = 100_000;
/// How often the positions are piped through one process.
const PASSES: usize = 20;

fn random_fens() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut text, mut board) = (Vec::new(), TextBoard::default());
    for index in 0..POSITIONS {
        let ply = index % 160;
        let chosen = random.choice(board.walk().collect::<Vec<_>>()).filter(|_| ply > 0);
        board = chosen.and_then(|legal| board.play(legal)).unwrap_or_default();
        writeln!(text, "{} 0 {}", board.to_fen(), ply / 2 + 1).unwrap();
    }
    text
}

fn tessera(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tessera"));
    command.args(arguments.split(' '));
    command
}

fn output_of(arguments: &str, input: &[u8]) -> Vec<u8> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    let output = tessera(arguments).arg(file.path()).output().unwrap();
    assert!(output.status.success());
    output.stdout
}

/// The number after `label` in one of Linux's files about a running process.
fn process_figure(child: &Child, file: &str, label: &str) -> Option<f64> {
    let text = std::fs::read_to_string(format!("/proc/{}/{file}", child.id())).ok()?;
    text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

fn measure(arguments: &str, input: &[u8]) {
    let started = Instant::now();
    let mut child = tessera(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let peaks = [(); PASSES].map(|()| {
        pipe.write_all(input).unwrap();
        process_figure(&child, "status", "VmHWM:")
    });
    let cpu_nanoseconds = process_figure(&child, "schedstat", "");
    drop(pipe);
    assert!(child.wait().unwrap().success());

    let rate = |seconds: f64| format!("{:.2}", (POSITIONS * PASSES) as f64 / seconds / 1e6);
    let cpu_rate = cpu_nanoseconds.map(|nanoseconds| rate(nanoseconds / 1e9));
    let [first_peak, last_peak] = [peaks[0], peaks[PASSES - 1]].map(|peak| peak.map(|kib| kib.to_string()));
    let figures = [Some(rate(started.elapsed().as_secs_f64())), cpu_rate, first_peak, last_peak];
    println!("| `{arguments}` | {} |", figures.map(|figure| figure.unwrap_or("-".into())).join(" | "));
}

fn main() {
    let fens = random_fens();
    println!(
        "| Command | Million records a second | The same, by CPU time | Peak KiB after {POSITIONS} | After {} |",
        POSITIONS * PASSES
    );
    println!("|---|---|---|---|---|");
    for format in ["board", "board --hex", "position", "position --hex"] {
        let pack = format!("pack {format}");
        measure(&pack, &fens);
        measure(&format!("unpack {format}"), &output_of(&pack, &fens));
    }
}
