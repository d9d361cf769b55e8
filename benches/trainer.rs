//! Training speed at width 512, beside the trainer that `PEER_TRAINER` names, and then with relations. With `TEACHER` naming a teacher's
//! network, also labelling speed, beside the UCI engine that `PEER` names.

use std::env::var_os;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const TRAINER: &str = env!("CARGO_BIN_EXE_trainer");
const PLAYER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/default.nnue");
/// The runs take turns, so that a change in load hits all alike.
const ROUNDS: usize = 3;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let teacher = var_os("TEACHER");
    let label = |file: &str, teacher: &OsStr, megabytes: f64| {
        let (size, started) = (megabytes.to_string(), Instant::now());
        let mut command = Command::new(TRAINER);
        command
            .args(["label", file, "--jobs", "1", "--size", &size, "--player", PLAYER, "--teacher"])
            .arg(teacher);
        let report = last_report(&mut command, folder);
        report.split(' ').next().unwrap().parse::<f64>().unwrap() / started.elapsed().as_secs_f64()
    };
    match &teacher {
        Some(teacher) => {
            let speed = label("data", teacher, 20.0);
            println!("the teacher's network: {speed:.0} labels a second");
            if let Some(peer) = var_os("PEER") {
                println!("{:.2} times as many as through UCI", speed / label("uci-data", &peer, 2.0));
            }
        }
        None => _ = label("data", env!("CARGO_BIN_EXE_tessera").as_ref(), 1.0),
    }

    let trainers: Vec<_> = [Some(TRAINER.into()), var_os("PEER_TRAINER")].into_iter().flatten().collect();
    for threads in ["1", "2"] {
        let mut speeds = vec![0.0; trainers.len()];
        for _ in 0..ROUNDS {
            for (trainer, speed) in trainers.iter().zip(&mut speeds) {
                *speed += fitting_speed(trainer, &["--threads", threads], folder) / ROUNDS as f64;
            }
        }
        let comparison = speeds.get(1).map(|peer| format!(", {:.2} times the peer's", speeds[0] / peer));
        println!("threads {threads}: {:.0} samples a second{}", speeds[0], comparison.unwrap_or_default());
    }
    let speed = fitting_speed(TRAINER.as_ref(), &["--threads", "1", "--relation-width", "256"], folder);
    println!("threads 1, relation width 256: {speed:.0} samples a second");
}

fn fitting_speed(trainer: &OsStr, flags: &[&str], folder: &Path) -> f64 {
    let mut command = Command::new(trainer);
    command.args("fit data --output net --width 512 --samples 2".split(' ')).args(flags);
    let report = last_report(&mut command, folder);
    let before_unit = report.rsplit_once(" samples a second").unwrap().0;
    before_unit.rsplit(' ').next().unwrap().parse().unwrap()
}

fn last_report(command: &mut Command, folder: &Path) -> String {
    let output = command.current_dir(folder).output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{report}");
    report.lines().last().unwrap().to_owned()
}
