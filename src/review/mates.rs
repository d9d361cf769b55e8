//! Short mates, found exactly. A search prunes, so it can overlook one, and never lists them all.

use crate::chess::{Move, Position};

/// Trying every move takes milliseconds up to this many, and fifty times longer for each one more.
pub(super) const MAX_SHORT_MATE: u32 = 3;
/// From this half-move clock, the fifty-move rule may come before such a mate.
const LATE_CLOCK: u16 = 100 - 2 * MAX_SHORT_MATE as u16;

/// In how many moves the side to move mates, if that is short.
pub(super) fn shortest(position: &Position) -> Option<u32> {
    let longest = if position.halfmove_clock() < LATE_CLOCK { MAX_SHORT_MATE } else { 1 };
    (1..=longest).find(|&moves| forcing(position, moves).next().is_some())
}

/// The moves that mate within `moves`, counting themselves.
pub(super) fn forcing(position: &Position, moves: u32) -> impl Iterator<Item = Move> {
    position.generate_moves().into_iter().filter(move |&mv| is_mated_within(&position.after(mv), moves - 1))
}

/// Whether the side to move is mated now, or within so many of the other's moves.
pub(super) fn is_mated_within(position: &Position, moves: u32) -> bool {
    if moves == 0 {
        return position.in_check() && !position.has_legal_move();
    }
    let replies = position.generate_moves();
    if replies.is_empty() {
        return position.in_check();
    }
    // A shorter mate is much cheaper to find, so it is tried first.
    let loses =
        |&reply: &Move| (1..=moves).any(|moves| forcing(&position.after(reply), moves).next().is_some());
    replies.iter().all(loses)
}

/// Of a side that faces a short mate, the move that puts it off longest, and the moves then left.
pub(super) fn best_defence(position: &Position) -> Option<(Move, u32)> {
    let lasting = |reply| Some((reply, shortest(&position.after(reply))?));
    let replies: Option<Vec<_>> = position.generate_moves().into_iter().map(lasting).collect();
    replies?.into_iter().max_by_key(|&(_, moves)| moves)
}

/// The whole of a short mate against the side to move.
pub(super) fn losing_line(mut position: Position) -> Option<Vec<Move>> {
    let mut line = Vec::new();
    while !is_mated_within(&position, 0) {
        let (reply, moves) = best_defence(&position)?;
        let attack = forcing(&position.after(reply), moves).next()?;
        line.extend([reply, attack]);
        position = position.after(reply).after(attack);
    }
    Some(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::san;
    use crate::testing::position;

    #[test]
    fn every_shortest_mate_is_found_and_stalemate_is_none() {
        for (fen, moves, expected) in [
            ("6k1/5ppp/8/8/8/8/1Q3PPP/4R1K1 w - - 0 1", Some(1), "Qb8# Re8#"),
            ("k7/8/2K5/8/8/8/8/1R6 w - - 0 1", Some(2), "Kc7"),
            ("k7/8/2K5/8/8/8/8/1R6 w - - 99 80", None, ""),
            ("k7/2P5/8/K7/8/8/8/8 b - - 0 1", None, ""),
        ] {
            let start = position(fen);
            assert_eq!(shortest(&start), moves, "{fen}");
            let found = moves.into_iter().flat_map(|moves| forcing(&start, moves));
            let mut found: Vec<_> = found.map(|mv| san::write(&start, mv)).collect();
            found.sort();
            assert_eq!(found.join(" "), expected);
        }
        assert_eq!(losing_line(position("k7/2K5/8/8/8/8/8/1R6 b - - 0 1")).unwrap().len(), 2);
        assert_eq!(losing_line(position("k7/2Q5/8/8/8/8/8/K7 b - - 0 1")), None);
    }
}
