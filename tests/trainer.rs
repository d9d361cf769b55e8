//! Tests that drive the `trainer` binary, with tessera itself as the teacher.

#![cfg(feature = "trainer")]

mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use support::{Engine, TESSERA, field, fixture};

const HEADER: usize = 12;
const RECORD: usize = 68;

fn trainer(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// What the command wrote to stderr, as an error if it failed.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn label(folder: &Path, arguments: &str) -> Result<String, String> {
    run(trainer(folder, &format!("label {arguments} --teacher")).arg(TESSERA))
}

#[test]
fn hunts_change_the_data_and_it_still_fits() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| fs::read(folder.path().join(name)).unwrap());
    for arguments in ["plain", "hunted --hunts 100"] {
        label(folder, &format!("{arguments} --size 0.005 --jobs 1")).unwrap();
    }
    assert!(read("plain") != read("hunted"));
    run(&mut trainer(folder, "fit hunted --output net --samples 0.002 --width 64 --batch 50")).unwrap();
    assert!(label(folder, "more --size 1 --hunts 101").unwrap_err().contains("0..=100"));
}

#[test]
fn labelling_is_seeded_and_appends_new_games_after_a_torn_record() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| fs::read(folder.path().join(name)).unwrap());
    for arguments in ["a --seed 1", "b --seed 1", "c --seed 2"] {
        label(folder, &format!("{arguments} --size 0.005 --jobs 1")).unwrap();
    }
    let first = read("a");
    assert!(first == read("b") && first != read("c"));
    assert_eq!(first.len(), 5000 - (5000 - HEADER) % RECORD);

    fs::write(folder.join("a"), &first[..first.len() - 5]).unwrap();
    label(folder, "a --seed 1 --size 0.01 --jobs 2").unwrap();
    let (longer, kept) = (read("a"), first.len() - RECORD);
    assert_eq!((&longer[..kept], (longer.len() - HEADER) % RECORD), (&first[..kept], 0));
    assert!(!longer[kept..].chunks(RECORD).any(|record| record == &first[HEADER..HEADER + RECORD]));
    run(&mut trainer(folder, "fit a --output net --samples 0.002 --width 64 --batch 50")).unwrap();
}

#[test]
fn a_killed_generator_leaves_data_that_trains() {
    let folder = tempfile::tempdir().unwrap();
    let mut generator = trainer(folder.path(), "label data --size 99 --jobs 1 --teacher")
        .arg(TESSERA)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while fs::metadata(folder.path().join("data")).map_or(0, |file| file.len()) < 3000 {
        assert!(generator.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(label(folder.path(), "data --size 99").unwrap_err().contains("another generator"));
    generator.kill().unwrap();
    generator.wait().unwrap();
    run(&mut trainer(folder.path(), "fit data --output net --samples 0.002 --width 64 --batch 50")).unwrap();
}

#[cfg(unix)]
#[test]
fn a_failing_teacher_is_named_and_costs_no_record() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let dies_later =
        format!("n=0; while [ $((n += 1)) -lt 41 ] && read -r line; do echo \"$line\"; done | '{TESSERA}'");
    let teachers = [
        ("silent", "exec sleep 99", "no answer in 1s"),
        ("plain", "read -r line; echo uciok; exec sleep 99", "no MultiPV"),
        ("mortal", dies_later.as_str(), "has exited"),
    ];
    for (name, script, cause) in teachers {
        let path = folder.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        let timeout = if name == "silent" { 1 } else { 60 };
        let error = run(&mut trainer(
            folder.path(),
            &format!("label data --size 1 --jobs 1 --timeout {timeout} --teacher ./{name}"),
        ));
        assert!(error.as_ref().unwrap_err().contains(cause), "{error:?}");
    }
    assert!(fs::read(folder.path().join("data")).unwrap().len() >= HEADER + 15 * RECORD);
    assert!(
        run(&mut trainer(folder.path(), "label data --size 1 --teacher ./absent"))
            .unwrap_err()
            .contains("cannot start")
    );
}

#[test]
fn foreign_files_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "my precious notes").unwrap();
    assert!(label(folder.path(), "notes --size 1").unwrap_err().contains("not a tessera data file"));
    assert!(label(folder.path(), "data --size 1 --openings notes").unwrap_err().contains("line 1"));
    assert!(
        run(&mut trainer(folder.path(), "fit notes --output notes --samples 1"))
            .unwrap_err()
            .contains("overwritten")
    );
    for flags in ["--output notes", "--output net --checkpoint notes"] {
        let refused =
            run(trainer(folder.path(), &format!("fit --samples 1 {flags}")).arg(fixture("data-v1.data")));
        assert!(refused.unwrap_err().contains("choose another name"));
    }
    assert_eq!(fs::read(folder.path().join("notes")).unwrap(), b"my precious notes");
}

#[test]
fn version_1_data_trains_a_network_that_plays_and_a_paused_run_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let fit = |arguments: &str| {
        let arguments =
            format!("fit --samples 0.06 --width 64 --king-buckets 1 --batch 64 --threads 2 {arguments}");
        run(trainer(folder.path(), &arguments).arg(fixture("data-v1.data"))).unwrap()
    };
    let early = fit("--output paused --checkpoint saved --pause-after 5");
    let late = fit("--output paused --checkpoint saved");
    let loss = |report: &str| {
        field(report.lines().last().unwrap(), "loss").trim_end_matches(',').parse::<f64>().unwrap()
    };
    assert!(late.contains("resuming after step 5") && loss(&late) < loss(&early) / 2.0, "{early}{late}");
    assert!(!folder.path().join("paused.old").exists());
    fs::copy(fixture("network-v1.nnue"), folder.path().join("straight")).unwrap();
    assert!(fit("--output straight").contains("is now in straight.old"));
    assert!(
        fs::read(folder.path().join("straight.old")).unwrap()
            == fs::read(fixture("network-v1.nnue")).unwrap()
    );
    assert!(
        fs::read(folder.path().join("paused")).unwrap() == fs::read(folder.path().join("straight")).unwrap()
    );

    let search = Engine::tessera().search(&format!(
        "setoption name EvalFile value {}\ngo depth 3",
        folder.path().join("paused").display()
    ));
    assert!(search.0[0].contains("width 64") && search.number("depth") == 3);
}

#[test]
fn relations_are_added_to_a_network_and_learn_and_every_level_searches_alike_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let fit = |arguments: &str| {
        let arguments = format!("fit --samples 0.01 --width 192 --batch 64 --threads 2 {arguments}");
        run(trainer(folder.path(), &arguments).arg(fixture("data-v1.data")))
    };
    let loss = |report: Result<String, String>| {
        field(report.unwrap().lines().rfind(|line| line.contains("loss")).unwrap(), "loss")
            .parse::<f64>()
            .unwrap()
    };
    fit("--output first").unwrap();
    let plain = loss(fit("--from first --hold 0.005 --output plain"));
    let related = "--from first --hold 0.005 --relation-width 128";
    assert!(loss(fit(&format!("{related} --output straight"))) < plain);
    assert_eq!([read("plain")[8], read("straight")[8]], [2, 3]);

    fit(&format!("{related} --output paused --checkpoint saved --pause-after 5")).unwrap();
    fit(&format!("{related} --output paused --checkpoint saved")).unwrap();
    assert!(read("paused") == read("straight"));

    for (arguments, cause) in [
        ("--from straight", "more than --relation-width"),
        ("--checkpoint saved", "another --width, --relation-width"),
        ("--relation-width 64", "multiple of 128"),
        ("--relation-width 256", "up to the width"),
        ("--hold 1", "below --samples"),
    ] {
        let error = fit(&format!("--output refused {arguments}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }

    let nodes = ["portable", "avx2", "avx512", "neon"].map(|level| {
        let network = folder.path().join("straight");
        let search = Engine::spawn(Command::new(TESSERA).env("TESSERA_CPU", level))
            .search(&format!("setoption name EvalFile value {}\ngo depth 7", network.display()));
        assert!(search.0.iter().any(|line| line.contains("width 192")), "{:?}", search.0);
        search.number("nodes")
    });
    assert_eq!(nodes, [nodes[0]; 4]);
}

#[test]
fn an_average_lies_between_two_networks_of_one_shape() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    for arguments in ["--output before", "--from before --rate 0.01 --output after"] {
        let arguments = format!("fit --samples 0.01 --width 128 --relation-width 128 --batch 64 {arguments}");
        run(trainer(folder.path(), &arguments).arg(fixture("data-v1.data"))).unwrap();
    }
    let average = |arguments: &str| run(&mut trainer(folder.path(), &format!("average {arguments}")));
    for (share, name) in [(0.0, "none"), (0.25, "some"), (1.0, "all")] {
        average(&format!("before after --share {share} --output {name}")).unwrap();
    }
    assert!(read("none") == read("before") && read("all") == read("after"));

    let first_bucket = |name| -> Vec<f32> {
        let bytes = read(name);
        bytes[52..][..768 * 128 * 2]
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair).into())
            .collect()
    };
    let [before, some, after] = ["before", "some", "after"].map(first_bucket);
    assert!(some != before && some != after);
    assert!((0..some.len()).all(|at| (0.75 * before[at] + 0.25 * after[at] - some[at]).abs() < 0.51));

    fs::copy(fixture("network-v1.nnue"), folder.path().join("other")).unwrap();
    for (arguments, cause) in [
        ("before other", "differ in shape"),
        ("before absent", "cannot read absent"),
        ("before after --share 1.5", "from 0 to 1"),
        ("before after --share NaN", "from 0 to 1"),
    ] {
        let error = average(&format!("{arguments} --output refused")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(!folder.path().join("refused").exists());
}

const SMALL_STREAM: &str =
    "stream --width 64 --king-buckets 1 --batch 64 --buffer 1 --threads 1 --output net --checkpoint saved";

#[test]
fn a_killed_stream_resumes_from_its_checkpoint_and_stores_no_data() {
    let folder = tempfile::tempdir().unwrap();
    let stream = |arguments: &str| {
        let mut command = trainer(folder.path(), &format!("{SMALL_STREAM} {arguments} --teacher"));
        command.arg(TESSERA);
        command
    };
    let mut first = stream("--samples 999 --report-every 0").stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("saved").exists() {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let report = run(&mut stream("--samples 999 --pause-after 3")).unwrap();
    assert!(
        ["resuming after step", "held-out loss 0.", " left"].iter().all(|part| report.contains(part)),
        "{report}"
    );
    let names =
        fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    // The kill may leave a half-written file under a hidden name.
    assert_eq!(names.filter(|name| !name.starts_with('.')).count(), 2);
}

#[test]
fn a_teacher_file_of_another_kind_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let error = run(trainer(folder.path(), "label data --size 1 --teacher").arg(fixture("network-v1.nnue")))
        .unwrap_err();
    assert!(error.contains("network-v1.nnue") && error.contains("not a Stockfish network"), "{error}");
}

#[test]
#[ignore = "needs ../shared/teacher"]
fn a_stream_learns_from_a_teachers_network() {
    let folder = tempfile::tempdir().unwrap();
    let held_out_loss = |arguments: &str| {
        let arguments = format!("{SMALL_STREAM} --samples 0.4 {arguments} --teacher");
        let report =
            run(trainer(folder.path(), &arguments).arg(support::shared("teacher/nn-37f18f62d772.nnue")))
                .unwrap();
        field(report.rsplit_once("held-out").unwrap().1, "loss").parse::<f64>().unwrap()
    };
    let (early, late) = (held_out_loss("--pause-after 1"), held_out_loss("--seed 1"));
    assert!(late < early / 2.0, "{early} {late}");
}
