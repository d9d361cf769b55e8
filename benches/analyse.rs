//! Speed and peak memory of `tessera analyse` as games stream through it at depth 1.

use std::io::{self, BufWriter, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const CHECKPOINTS: [usize; 3] = [1000, 10_000, 100_000];

/// Each side's moves stay in its own half, so any choice of one from each group is a legal game.
const MOVE_GROUPS: [[&[&str]; 2]; 5] = [
    [&["Nc3", "Na3"], &["Nc6", "Na6"]],
    [&["Nf3", "Nh3"], &["Nf6", "Nh6"]],
    [&["e3", "e4"], &["e6", "e5"]],
    [&["d3", "d4"], &["d6", "d5"]],
    [&["Be2", "Bd2", "b3", "g3", "Qe2", "Rb1"], &["Be7", "Bd7", "b6", "g6", "Qe7", "Rb8"]],
];
const POSITIONS_PER_GAME: usize = 2 * MOVE_GROUPS.len() + 1;

fn write_game(out: &mut impl Write, round: usize, random: &mut fastrand::Rng) -> io::Result<()> {
    write!(out, "[Event \"Benchmark\"]\n[Round \"{round}\"]\n\n")?;
    for (number, groups) in (1..).zip(MOVE_GROUPS) {
        let [white, black] = groups.map(|group| group[random.usize(..group.len())]);
        write!(out, "{number}. {white} {{[%clk 0:03:00]}} {black} ")?;
    }
    write!(out, "*\n\n")
}

/// Only Linux tells these: the peak resident memory, and the CPU time of all threads.
fn usage(process: u32) -> Option<String> {
    let read = |file| std::fs::read_to_string(format!("/proc/{process}/{file}")).ok();
    let (status, statistics) = (read("status")?, read("stat")?);
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim();
    let ticks = statistics.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().ok());
    Some(format!("peak memory {peak}, {:.1} s of CPU time", ticks.sum::<Option<f64>>()? / 100.0))
}

fn main() -> io::Result<()> {
    let started = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_tessera"))
        .args(["analyse", "-", "--depth", "1", "--format", "pgn"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()?;
    let mut pipe = BufWriter::new(child.stdin.take().expect("the input is piped"));
    let (mut random, games) = (fastrand::Rng::with_seed(1), CHECKPOINTS[CHECKPOINTS.len() - 1]);
    for round in 1..=games {
        write_game(&mut pipe, round, &mut random)?;
        if CHECKPOINTS.contains(&round) {
            println!("{round} games sent: {}", usage(child.id()).unwrap_or_default());
        }
    }
    drop(pipe.into_inner()?);
    assert!(child.wait()?.success());
    let seconds = started.elapsed().as_secs_f64();
    println!("{seconds:.1} s, {:.0} positions a second", (games * POSITIONS_PER_GAME) as f64 / seconds);
    Ok(())
}
