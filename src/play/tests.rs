use std::collections::HashSet;

use super::*;
use crate::chess::notation::pgn::Reader;
use crate::chess::notation::san;
use crate::chess::{Color, Position};
use crate::engine::Level;
use crate::testing::{mangle, random_positions};

fn session(fen: &str) -> Session {
    Session::new(&Setup::default().fen(fen).seed(1)).unwrap()
}

#[test]
fn seeds_reach_all_960_starts() {
    let numbers: HashSet<u16> =
        (1..12_000).map(|seed| Setup::default().seed(seed).chess960_number()).collect();
    assert_eq!(numbers.len(), 960);
}

#[test]
fn any_text_is_played_or_refused_in_printable_words() {
    let mut random = fastrand::Rng::with_seed(5);
    for start in random_positions(5).take(3000) {
        let Some(mv) = random.choice(start.generate_moves()) else { continue };
        assert_eq!(parse_move(&start, &san::write(&start, mv)), Ok(mv));
        match parse_move(&start, &mangle(&san::write(&start, mv), &mut random)) {
            Ok(mv) => assert!(start.is_legal(mv)),
            Err(cause) => assert!(!cause.to_string().contains(char::is_control)),
        }
    }
}

/// The person plays at random, mistypes, and takes moves back.
#[test]
fn any_game_can_be_resumed_and_taken_back_to_what_it_was() {
    for (variant, seeds) in [(Variant::Chess, 1..2), (Variant::Chess960, 1..3), (Variant::DiceChess, 1..12)] {
        for seed in seeds {
            let setup = Setup::default()
                .variant(variant)
                .side(Side::Random)
                .level(Level::new(600).unwrap())
                .seed(seed);
            let (mut session, mut random) =
                (Session::new(&setup).unwrap(), fastrand::Rng::with_seed(seed.into()));
            for _ in 0..40 {
                while session.reply().is_some() {}
                let Some((_, name)) = random.choice(session.legal_moves()) else { break };
                let before = session.pgn();
                if session.play(&mangle(&name, &mut random)).is_ok() {
                    while session.reply().is_some() {}
                    assert!(session.undo());
                }
                assert_eq!(session.pgn(), before);
                session.play(&name).unwrap();
            }
            let mut resumed = Session::resume(&setup, session.moves()).unwrap();
            for game in [&mut session, &mut resumed] {
                while game.reply().is_some() {}
            }
            assert_eq!(resumed.pgn(), session.pgn());
            assert!(resumed.undo() && session.undo() && resumed.pgn() == session.pgn());
        }
    }
}

#[test]
fn every_listed_move_of_dice_chess_can_be_typed_back() {
    for seed in 1..20 {
        let setup = Setup::default().variant(Variant::DiceChess).level(Level::new(600).unwrap()).seed(seed);
        let (mut session, mut random) =
            (Session::new(&setup).unwrap(), fastrand::Rng::with_seed(seed.into()));
        loop {
            while session.reply().is_some() {}
            let (State::DiceChess { turn, .. }, moves) = (session.state(), session.legal_moves()) else {
                unreachable!()
            };
            for (mv, name) in &moves {
                assert_eq!(
                    parse_dice_moves(turn, name).unwrap().so_far().moves().last(),
                    Some(*mv),
                    "{name}"
                );
            }
            let Some((_, name)) = random.choice(moves) else { break };
            session.play(&name).unwrap();
        }
        assert!(session.outcome().is_some());
    }
}

#[test]
fn nothing_happens_out_of_turn_or_after_the_end() {
    let mut session = session("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    assert!(session.reply().is_none() && !session.undo());
    session.play("Ra2").unwrap();
    assert_eq!(session.play("h6").unwrap_err().kind(), MoveErrorKind::NotYourTurn);
    assert!(session.hint().is_none() && !session.offer_draw() && session.legal_moves().is_empty());
    session.resign();
    assert_eq!(session.outcome(), Some(Outcome { winner: Some(Color::Black), cause: Cause::Resignation }));
    assert!(session.reply().is_none() && session.undo());
    session.play("Ra8").unwrap();
    session.resign();
    assert_eq!(session.outcome().unwrap().result(), "1-0");
    assert_eq!(session.play("Kd1").unwrap_err().kind(), MoveErrorKind::GameOver);
}

#[test]
fn a_game_that_cannot_be_resumed_names_the_move() {
    let error = Session::resume(&Setup::default(), ["e4", "e4"]).unwrap_err();
    assert!(
        matches!(&error, SetupError::Resume(1, cause) if cause.kind() == MoveErrorKind::Illegal),
        "{error}"
    );
    assert!(matches!(Session::new(&Setup::default().fen("8/8")), Err(SetupError::Fen(_))));
}

#[test]
fn the_record_names_its_variant_as_other_programs_can_read_it() {
    let pgn = |variant| Session::new(&Setup::default().variant(variant).date(2031, 2, 3)).unwrap().pgn();
    assert!(
        !pgn(Variant::Chess).contains("Variant") && pgn(Variant::Chess).contains("[Date \"2031.02.03\"]")
    );
    let chess960 = pgn(Variant::Chess960);
    assert!(
        chess960.contains("[Variant \"fischerandom\"]")
            && Reader::new(chess960.as_bytes()).all(|game| game.is_ok())
    );
    let dice = pgn(Variant::DiceChess);
    let refusal = Reader::new(dice.as_bytes()).next().unwrap().unwrap_err();
    assert!(!dice.contains("Variant") && refusal.to_string().contains("Dice Chess"), "{refusal}");
}

#[test]
fn mating_material_counts_what_the_other_side_can_block_with() {
    for (pieces, white, black) in [
        ("7k/8/8/8/8/8/P7/K7", true, false),
        ("7k/8/8/8/8/8/8/KNN5", true, false),
        ("6rk/8/8/8/8/8/8/KN6", true, true),
        ("6rk/8/8/8/8/8/8/KB6", false, true),
        ("6bk/8/8/8/8/8/8/KB6", false, false),
        ("5b1k/8/8/8/8/8/8/KB6", true, true),
        ("6nk/8/8/8/8/8/8/KB6", true, true),
    ] {
        let position = Position::from_fen(&format!("{pieces} w - - 0 1")).unwrap();
        assert_eq!(Color::ALL.map(|side| can_mate(&position, side)), [white, black], "{pieces}");
    }
}
