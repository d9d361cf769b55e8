//! The dialogues in `uci-scripts`.

use std::fs;

use crate::support::*;

#[test]
fn every_dialogue_gets_its_answers_and_only_the_bad_one_gets_errors() {
    let paths = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/uci-scripts"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let dialogues: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "uci")).collect();
    assert!(dialogues.len() >= 5);
    for path in dialogues {
        let script = fs::read_to_string(&path).unwrap();
        let output = pipe(&script);
        let searches = script.lines().filter(|line| line.starts_with("go") && !line.contains("perft"));
        assert_eq!(starting_with(&output, "bestmove").len(), searches.count(), "{path:?}");
        assert_eq!(!errors(&output).is_empty(), path.ends_with("bad-input.uci"), "{path:?}");
    }
}
