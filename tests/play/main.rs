//! `tessera play`, driven through a pipe.

mod keeping;
#[path = "../support/mod.rs"]
mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use support::{TESSERA, with_arguments};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1";
const KING_HUNT: &str = "8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN";

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(TESSERA);
    command.arg("play").args(arguments);
    command
}

/// What is printed for the typed lines, or the error.
fn try_play(arguments: &[&str], typed: impl AsRef<[u8]>) -> Result<String, String> {
    let mut game = command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A game that is over reads no more.
    let _ = game.stdin.take().unwrap().write_all(typed.as_ref());
    let (output, text) = (game.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn play(arguments: &[&str], typed: impl AsRef<[u8]>) -> String {
    try_play(&[arguments, &["--seed", "1"]].concat(), typed).unwrap()
}

fn play_dice(dfen: &str, typed: &str) -> String {
    play(&["--variant", "dicechess", "--fen", dfen], typed)
}

#[track_caller]
fn assert_says(transcript: &str, words: &str) {
    assert!(transcript.contains(words), "no {words:?} in:\n{transcript}");
}

/// The PGN that an unsaved game prints at its end.
fn printed_game(transcript: &str) -> &str {
    &transcript[transcript.find("[White ").unwrap()..transcript.find("Save this").unwrap()]
}

#[test]
fn the_board_is_seen_from_the_players_side_with_the_last_move_marked() {
    let mate = play(&["--fen", BACK_RANK], "Ra8\n");
    assert_says(&mate, "  8 [R] .  .  .  .  .  k  .\n");
    assert_says(&mate, "  1 [.] .  .  .  K  .  .  .\n     a  b  c  d  e  f  g  h\n");
    let black = play(&["--side", "BLACK"], "flip\n");
    assert_says(&black, "tessera plays 1. ");
    let [first, flipped] = ["h  g  f", "a  b  c"].map(|files| black.find(files).unwrap());
    assert!(first < flipped && black.contains("1... flip"));
}

#[test]
fn moves_are_read_as_people_type_them() {
    let clean = play(&[], "Nf3\n");
    let utf16: Vec<u8> = "\u{feff}Nf3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = ["nf3", "NF3\n", "g1f3\n", "\n  G1 F3 \r\n", "\u{feff}1. Nf3!\n", "Ng1-f3\nQUIT\ne4\n"];
    for typed in typed.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        assert_eq!(printed_game(&play(&[], typed)), printed_game(&clean));
    }
}

#[test]
fn a_bad_move_gets_its_reason_and_another_try() {
    let (start, pinned) =
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "3rr1k1/P7/8/8/8/1N3N2/4B3/R3K2R w Q");
    for (fen, typed, reason) in [
        (
            start,
            "hello\u{1b}[2J",
            r"'hello\u{1b}[2J' is not a move; write moves as Nf3 or g1f3, or type help",
        ),
        (start, "e5", "no pawn of yours can go that way to e5"),
        (start, "Nd2", "your own pawn is on d2"),
        (start, "e3e4", "you have no piece on e3"),
        (start, "g1g3", "the knight on g1 cannot go to g3"),
        (start, "O-O", "a piece is in the way"),
        (start, &"e4 ".repeat(400), "longer than 1000 bytes"),
        (pinned, "Bd3", "it would put your king in check"),
        (pinned, "e1g1", "no right to castle"),
        (pinned, "0-0-0", "cross or reach an attacked square"),
        (pinned, "Nd4", "more than one legal move"),
        (pinned, "a8", "add =Q"),
        ("4r1k1/8/8/8/8/8/8/R3K3 w Q", "Ra2", "your king would still be in check"),
    ] {
        let transcript = play(&["--fen", fen], format!("{typed}\nresign\n"));
        assert_says(&transcript, reason);
        assert!(transcript.contains("1. resign") && !transcript.contains('\u{1b}'), "{transcript}");
    }
}

#[test]
fn every_end_of_a_game_is_known() {
    // Black has only ever one legal move.
    let shuttle = "k7/2K5/8/1P6/8/8/8/7R w";
    for (fen, typed, ending) in [
        (BACK_RANK, "Ra8", "White wins by checkmate. 1-0"),
        ("k7/8/8/8/8/8/8/KQ6 w", "Qb6", "The game is drawn by stalemate. 1/2-1/2"),
        ("k7/8/8/8/8/8/1q6/KN6 w", "Kxb2", "drawn by insufficient material"),
        ("k7/8/8/8/8/8/8/K6R w - - 99 80", "Rh2", "drawn by the fifty-move rule"),
        (shuttle, "Rh2\nRh1\nRh2\nRh1", "by threefold repetition"),
        (BACK_RANK, "draw", "drawn by agreement"),
        (
            "k7/q7/8/8/8/8/8/7K w",
            "draw\nresign",
            "tessera declines.\n1. resign\nBlack wins by resignation. 0-1",
        ),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", "", "White wins by checkmate"),
        ("r5k1/8/8/8/8/8/1P3PPP/6K1 w", "b3", "Black wins by checkmate. 0-1"),
    ] {
        let transcript = play(&["--fen", fen], typed);
        assert_says(&transcript, ending);
        assert_says(&transcript, "tessera analyse game.pgn");
    }
}

#[test]
fn commands_help_the_player() {
    let transcript = play(&["--fen", BACK_RANK], "undo\nhelp\nmoves\nHint\n");
    for words in ["no move to take back", "  resign ", "  king:   Kd1 Kd2 Ke2 Kf1 Kf2 O-O-O\n", "Try Ra8#."] {
        assert_says(&transcript, words);
    }
    assert_eq!(printed_game(&play(&[], "e4\nNf3\nundo\nundo\nd4\n")), printed_game(&play(&[], "d4\n")));
}

#[test]
fn a_seed_fixes_the_side_the_start_and_the_replies() {
    let game = |seed: u32| {
        try_play(&["--variant", "chess960", "--side", "random", "--seed", &seed.to_string()], "resign")
            .unwrap()
    };
    let games: Vec<String> = (1..=8).map(game).collect();
    assert_eq!(printed_game(&games[0]), printed_game(&game(1)));
    assert_says(&games[0], "[Variant \"fischerandom\"]\n[SetUp \"1\"]\n[FEN ");
    assert!(
        ["You are White", "You are Black"].iter().all(|side| games.iter().any(|game| game.contains(side)))
    );
    let greeting = || try_play(&[], "").unwrap().lines().next().unwrap().to_owned();
    assert_ne!(greeting(), greeting());
}

#[test]
fn a_game_that_cannot_start_says_why() {
    assert_says(&try_play(&["--fen", "8/8/8/8/8/8/8/K7 w"], "").unwrap_err(), "exactly one king");
    assert_says(&try_play(&["--elo", "100"], "").unwrap_err(), "600..=2800");
}

#[test]
fn a_byte_that_is_not_text_gets_another_try() {
    assert_eq!(printed_game(&play(&[], b"\xe9\ne4\n")), printed_game(&play(&[], "e4\n")));
}

#[test]
fn dice_chess_shows_what_the_dice_allow_and_takes_a_turn_move_by_move() {
    let transcript = play_dice(KING_HUNT, "Kb1\nO-O\nc4\nNd4\nundo\nhint\nc3\nnxc5\n");
    for words in [
        "You roll: pawn, pawn, knight.\n  pawn:   c3 c4\n  knight: Na5 Nc1 Nd2 Nd4 Nxc5\n1. [PPN] ",
        "you have no king die",
        "castling needs a king die and a rook die",
        "You still have: pawn, knight.\n  knight: Nxc5\n",
        "you must spend 2 more dice",
        "Try Nxc5.",
        "White wins by taking the king. 1-0",
        "{ 1. PPN c2c3,b3c5 }",
    ] {
        assert_says(&transcript, words);
    }
    for typed in ["c2c3,b3c5", "1. C3 NC5", "c2 c3\nb3-c5"] {
        assert_eq!(printed_game(&play_dice(KING_HUNT, typed)), printed_game(&transcript));
    }
    assert_says(&play_dice("7k/P7/8/8/8/8/8/K7 w - - 0 1 P", "a8"), "could be a8=Q or a8=N or a8=R or a8=B");
    assert_says(&play_dice("7k/8/8/8/8/8/8/K7 w - - 99 9 K", "Ka2"), "drawn by 100 moves");
    assert_says(&play_dice("7k/8/8/8/8/8/8/K7 b - - 0 2500 k", "Kh7"), "drawn after 5000 turns");
}

#[test]
fn dice_chess_passes_by_itself_and_undo_wins_no_new_roll() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert_says(&play_dice(&format!("{start} QQK"), ""), "Nothing can move, so you pass.\ntessera rolls ");
    let [once, twice] =
        ["Nf3 Nc3", "Nf3\nNa3\nundo\nNc3"].map(|typed| play_dice(&format!("{start} NN"), typed));
    assert_eq!(printed_game(&once), printed_game(&twice));

    let review: Vec<&str> = once.lines().last().unwrap().split('"').skip(1).step_by(2).collect();
    let answer = with_arguments(&review);
    assert!(answer.status.success() && String::from_utf8(answer.stdout).unwrap().contains("bestmove "));
}
