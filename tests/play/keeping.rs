//! No game is lost: not this one, and not those already in the file.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use crate::support::{Engine, fixture, with_arguments};
use crate::{assert_says, command, play, try_play};

const OLDER: &[u8] = b"\xef\xbb\xbf[White \"M\xfcller\"]\r\n\r\n1. d4 d5 1-0";

/// A collection in a folder of its own.
struct Games {
    folder: tempfile::TempDir,
    path: PathBuf,
}

impl Games {
    fn new(content: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my games.pgn");
        fs::write(&path, content).unwrap();
        Self { folder, path }
    }

    fn flags(&self) -> [&str; 2] {
        ["--output", self.path.to_str().unwrap()]
    }

    /// A game that waits for its second move.
    fn begin(&self, first_move: &str) -> Engine {
        let mut game = Engine::spawn(command(&self.flags()).args(["--elo", "600"]).stderr(Stdio::null()));
        game.send(first_move);
        game.read_until("tessera plays");
        game
    }

    /// What follows `OLDER`, which must be whole.
    fn added(&self) -> String {
        String::from_utf8(fs::read(&self.path).unwrap().strip_prefix(OLDER).unwrap().to_vec()).unwrap()
    }

    fn journal(&self) -> PathBuf {
        self.folder.path().join("my games.playing.pgn")
    }

    fn file_count(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }
}

#[test]
fn the_game_waits_in_a_journal_and_is_added_at_its_end() {
    let games = Games::new(OLDER);
    assert_says(&play(&games.flags(), "e4\nundo\nquit"), "my games.playing.pgn\" until it ends");
    assert_eq!((games.added().as_str(), games.file_count()), ("", 1));

    let mut game = games.begin("e4");
    assert_says(&fs::read_to_string(games.journal()).unwrap(), "\n1. e4 ");
    assert_eq!(games.added(), "");
    game.send("resign");
    assert_says(&game.finish().concat(), &format!("tessera analyse \"{}\"", games.path.display()));
    assert!(games.added().starts_with("\n\n[Event ") && games.added().ends_with("0-1\n\n"));
    assert_eq!(games.file_count(), 1);
    assert!(with_arguments(&["analyse", games.flags()[1], "--depth", "1"]).status.success());
}

#[test]
fn games_at_once_are_each_added_once_even_if_they_are_alike() {
    let games = Games::new(OLDER);
    let first_moves = ["e4", "e4", "e4", "d4", "c4", "Nf3"];
    std::thread::scope(|scope| {
        for typed in first_moves.map(|first| format!("{first}\nresign")) {
            scope.spawn(|| assert_says(&play(&games.flags(), typed), "It is saved"));
        }
    });
    let count = |words: &str| games.added().matches(words).count();
    assert_eq!(
        ["[Event ", "0-1\n\n", "1. e4 ", "1. d4 ", "1. c4 ", "1. Nf3 "].map(count),
        [6, 6, 3, 1, 1, 1]
    );
    assert_eq!(games.file_count(), 1);
}

#[test]
fn the_next_game_adds_one_that_was_killed_but_not_one_that_goes_on() {
    let games = Games::new(OLDER);
    let (killed, living) = (games.begin("e4"), games.begin("d4"));
    drop(killed);
    assert_eq!(games.added(), "");
    play(&games.flags(), "");
    assert!(games.added().contains("1. e4 ") && games.added().matches("[Event ").count() == 1);
    living.finish();
    assert!(games.added().contains("1. d4 ") && games.added().matches("[Event ").count() == 2);
    assert_eq!(games.file_count(), 1);
}

#[cfg(unix)]
fn signal(game: &mut Engine, name: &str) {
    let kill = format!("kill -{name} {}", game.process.id());
    std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(game.process.wait().unwrap().code(), Some(130));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_game_as_quit_does() {
    for name in ["INT", "TERM", "HUP"] {
        let games = Games::new(OLDER);
        let link = games.folder.path().join("link");
        fs::hard_link(&games.path, &link).unwrap();
        signal(&mut games.begin("e4"), name);
        assert!(games.added().contains("\n1. e4 ") && games.added().ends_with(" *\n\n"));
        assert!(fs::read(link).unwrap() == fs::read(&games.path).unwrap() && games.file_count() == 2);

        let mut unsaved = Engine::spawn(&mut command(&[]));
        unsaved.send(format!("e4\n{}", "hint\n".repeat(99)));
        unsaved.read_until("tessera plays");
        signal(&mut unsaved, name);
        assert_says(&unsaved.read_until("Save this").join("\n"), "\n1. e4 ");
    }
}

/// The limit falls inside the new game. Past it a process is told so, or else killed.
#[cfg(unix)]
#[test]
fn a_size_limit_costs_no_game() {
    for (trap, is_told) in [("trap '' XFSZ;", true), ("ulimit -c 0;", false)] {
        let older = [OLDER, &[b' '; 4000]].concat();
        let games = Games::new(&older);
        // Unlike other shells, this one counts the limit in the same unit on every system.
        let script = format!("{trap} ulimit -f 4; printf 'e4\\nresign' | \"$0\" play \"$1\" \"$2\"");
        let mut shell = std::process::Command::new("bash");
        let run = shell.args(["-c", &script, crate::TESSERA]).args(games.flags()).output().unwrap();
        assert!(!run.status.success() && fs::read(&games.path).unwrap().starts_with(&older));
        if is_told {
            assert_says(&String::from_utf8_lossy(&run.stdout), "0-1\n\nSave this as");
            assert_eq!(fs::read(&games.path).unwrap(), older);
        }
        play(&games.flags(), "");
        assert!(games.added().matches("[Event ").count() == 1 && games.added().ends_with("0-1\n\n"));
        assert_eq!(games.file_count(), 1);
    }
}

#[test]
fn a_file_that_is_not_pgn_is_refused_before_the_game() {
    for (content, cause) in [
        (&b"Buy milk.\n"[..], "it is not PGN"),
        (b"<!DOCTYPE html>\n<pre>\n[Event \"Club\"]\n\n1. e4 *\n</pre>\n", "it is not PGN"),
        (b"[\"e4\", \"e5\"]\n", "it is not PGN"),
        (b"[branch \"main\"]\n\tremote = origin\n", "it is not PGN"),
        (b"\xff\xfe1\0.\0e\x004\0", "UTF-16"),
    ] {
        let games = Games::new(content);
        assert_says(&try_play(&games.flags(), "e4").unwrap_err(), cause);
        assert!(fs::read(&games.path).unwrap() == content && games.file_count() == 1);
    }
    let nowhere = Games::new("").path.join("game.pgn");
    assert_says(&try_play(&["-o", nowhere.to_str().unwrap()], "e4").unwrap_err(), "cannot save the game in");
}

/// The fixture has a game of chess, one of Chess960 and one of Dice Chess, with the `Variant` tags of the first format.
#[test]
fn a_collection_in_the_first_format_is_reviewed_and_added_to() {
    let first = fs::read(fixture("play-v1.pgn")).unwrap();
    let games = Games::new(&first);
    for variant in ["chess960", "dicechess"] {
        play(&[&games.flags()[..], &["--variant", variant]].concat(), "resign");
    }
    assert!(fs::read(&games.path).unwrap().starts_with(&first));
    let review = with_arguments(&["analyse", games.flags()[1], "--depth", "1"]);
    let (report, errors) = (String::from_utf8_lossy(&review.stdout), String::from_utf8_lossy(&review.stderr));
    assert!(["Game 1: ", "Game 2: ", "Game 4: "].iter().all(|title| report.contains(title)), "{report}");
    assert!(
        errors.lines().count() == 2 && errors.lines().all(|line| line.contains("Dice Chess")),
        "{errors}"
    );
}
