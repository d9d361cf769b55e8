//! Training speed at width 512, on data that tessera labels for the purpose.

use std::process::Command;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let trainer = |arguments: &str, last: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
        let output =
            command.current_dir(folder.path()).args(arguments.split(' ')).arg(last).output().unwrap();
        let report = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{report}");
        report.lines().last().unwrap().to_owned()
    };
    trainer("label data --size 1 --teacher", env!("CARGO_BIN_EXE_tessera"));
    for threads in ["1", "2"] {
        let report = trainer("fit data --output net --width 512 --samples 2 --threads", threads);
        println!("threads {threads}: {}", report.rsplit(", ").next().unwrap());
    }
}
