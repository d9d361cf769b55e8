//! The rules, against worked examples and the shared data files.

use std::ops::ControlFlow;

use super::roll::Dice;
use super::testing::{random_states, state, turns};
use super::words::write_move;
use super::{Position, TurnCount};
use crate::chess::PieceKind;

fn written_turns(dfen: &str) -> Vec<String> {
    turns(&state(dfen)).iter().map(ToString::to_string).collect()
}

fn count(state: &Position) -> TurnCount {
    state.list_turns(|_| {})
}

#[test]
fn the_start_has_the_known_numbers_of_turns() {
    for (roll, turns, distinct) in [("PNB", 340, 124), ("PPP", 3376, 660), ("QQK", 1, 1)] {
        assert_eq!(count(&Position::start().after_word(roll).unwrap()), TurnCount { turns, distinct });
    }
    assert_eq!(count(&Position::start()), TurnCount::default());
}

#[test]
fn the_maximum_rule_judges_whole_turns() {
    assert_eq!(written_turns("8/6kP/8/8/8/8/8/K7 w - - 0 1 PB"), ["h7h8b,h8g7"]);
    assert!(
        written_turns("3k4/5P2/2P5/8/5K2/8/8/8 w - - 0 1 PN").iter().all(|turn| turn.starts_with("f7f8n"))
    );
    assert_eq!(written_turns("k7/8/8/8/8/8/8/4K3 w - - 0 1 PQQ"), ["0000"]);
}

#[test]
fn castling_spends_two_dice_and_ignores_attacks() {
    let castles = |dfen| written_turns(dfen).iter().any(|turn| turn.contains("e1g1"));
    assert!(castles("k3rr2/8/8/8/8/8/8/4K2R w K - 0 1 RK"));
    assert!(castles("k7/8/8/8/8/8/8/4K1NR w K - 0 1 NRK"));
    assert!(!castles("k7/8/8/8/8/8/8/4K2R w K - 0 1 KKK"));
    assert!(!castles("k7/8/8/8/8/8/7R/4K3 w K - 0 1 RRK"));
}

#[test]
fn only_pawns_that_began_beside_the_victim_capture_en_passant() {
    let is_legal = |dfen, turn| state(dfen).parse_turn(turn).is_ok();
    assert!(is_legal("k7/8/8/1pP2pP1/8/8/8/K7 w - b6f6 0 1 PPK", "c5b6,a1a2,g5f6"));
    assert!(!is_legal("k7/8/8/1p6/2P5/8/8/K7 w - b6 0 1 PP", "c4c5,c5b6"));
    assert!(!is_legal("k7/8/1N6/1pP5/8/8/8/K7 w - b6 0 1 P", "c5b6"));
    assert!(is_legal("k7/8/1N6/1pP5/8/8/8/K7 w - b6 0 1 PN", "b6d5,c5b6"));
}

#[test]
fn keys_cover_all_but_the_counters_and_the_order_of_the_dice() {
    let key = |fields| state(&format!("r3k3/8/8/pP6/8/8/8/4K3 {fields}")).key();
    assert_eq!(key("w q a6 0 1 PNK"), key("w q a6 7 9 KPN"));
    for other in ["b q a6 0 1 PNK", "w - a6 0 1 PNK", "w q - 0 1 PNK", "w q a6 0 1 PNN", "w q a6 0 1"] {
        assert_ne!(key("w q a6 0 1 PNK"), key(other), "{other}");
    }
}

#[test]
fn first_moves_are_those_that_begin_a_turn() {
    for state in random_states(9).take(500) {
        let mut beginnings: Vec<_> = turns(&state).iter().filter_map(|turn| turn.moves().next()).collect();
        beginnings.dedup();
        assert_eq!(state.first_moves(), beginnings, "{state}");
    }
}

/// Checks each case of a data file, given its position and its other fields.
fn check_cases(file: &str, check: impl Fn(Position, &[&str])) {
    let path = format!("{}/../shared/dice/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let cases: Vec<&str> = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let fields: Vec<&str> = case.split(" ; ").collect();
        check(state(fields[0]), &fields[1..]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_first_moves() {
    check_cases("first-moves.txt", |state, fields| {
        let mut moves: Vec<String> = state.first_moves().into_iter().map(write_move).collect();
        moves.sort();
        assert_eq!(moves.join(" "), fields[0].trim_start_matches('-'), "{state}");
    });
}

#[test]
#[ignore = "needs ../shared"]
fn shared_verdicts() {
    check_cases("verdicts.txt", |state, fields| {
        let is_listed = turns(&state).iter().any(|turn| turn.to_string() == fields[0]);
        assert_eq!([state.parse_turn(fields[0]).is_ok(), is_listed], [fields[1] == "legal"; 2], "{state}");
    });
}

#[test]
#[ignore = "needs ../shared"]
fn shared_king_captures() {
    check_cases("king-capture.txt", |state, fields| {
        assert_eq!(state.winning_rolls().weight().to_string(), fields[0], "{state}");
    });
}

#[test]
#[ignore = "needs ../shared"]
fn shared_turn_counts() {
    check_cases("turns.txt", |state, fields| {
        let TurnCount { turns, distinct } = count(&state);
        assert_eq!([turns.to_string(), distinct.to_string()], fields, "{state}");
    });
}

/// Both sides hold `die` at every ply, and the king die alone counts castlings.
fn perft(state: Position, die: Dice, depth: u32) -> usize {
    if depth == 0 {
        return 1;
    }
    let mut steps: Vec<_> = state.castlings().filter(|_| die.has(PieceKind::King)).collect();
    let _: ControlFlow<()> = state.with_dice(die).each_move(|step| {
        steps.push(step);
        ControlFlow::Continue(())
    });
    let funded = state.with_dice(die.and(PieceKind::Rook));
    steps.into_iter().map(|step| perft(funded.after(step).handed_over(), die, depth - 1)).sum()
}

#[test]
#[ignore = "needs ../shared"]
fn shared_perft() {
    check_cases("perft.txt", |state, fields| {
        let leaves = perft(state, Dice::from_letters(fields[0]).unwrap(), fields[1].parse().unwrap());
        assert_eq!(leaves.to_string(), fields[2], "{state} {fields:?}");
    });
}
