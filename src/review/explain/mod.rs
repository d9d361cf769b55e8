//! Why a move was bad, in the words of a coach.

mod theme;

pub use theme::{Kind, Theme};

use super::reason::Reason as Plain;
use crate::chess::{Ending, Game, Move};
use crate::engine::score::Score;

/// What a search found: the score for the side to move, and the best line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outlook {
    pub score: Score,
    pub moves: Vec<Move>,
}

/// How hard a further search should try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    /// A twentieth of the review's limit.
    Small,
    /// The review's own limit, for the rest of a mate that a small search cannot find.
    Full,
}

/// Searches the last position of a game. With `None`, claims rest on the lines already known.
pub(crate) type Search<'a> = dyn FnMut(&Game, Probe) -> Option<Outlook> + 'a;

/// A marked move.
pub(crate) struct Mistake<'a> {
    /// The game up to the move.
    pub game: &'a Game,
    pub played: Move,
    /// The search before the move.
    pub best: &'a Outlook,
    /// The search after it, from the opponent's side. It has no moves if the game ended there by rule.
    pub reply: &'a Outlook,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reason {
    /// Reads on from the move, as in `Qh5 allows Nc2+, forking the king and the rook on a1`.
    pub words: String,
    pub kind: Kind,
    /// Otherwise the better line shows it, or the board does.
    pub is_shown_by_refutation: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub reason: Option<Reason>,
    /// Those of the refutation.
    pub themes: Vec<Theme>,
    /// Those of the better line.
    pub missed_themes: Vec<Theme>,
    /// From the position before the move.
    pub better: Vec<Move>,
    /// From the position after it.
    pub refutation: Vec<Move>,
}

pub(crate) fn explain(mistake: &Mistake, search: &mut Search) -> Explanation {
    let Mistake { game, played, best, reply } = *mistake;
    let mut after = game.clone();
    after.push(played);
    let plain = match (after.ending(), best.score, reply.score) {
        (Some(Ending::Stalemate), ..) => Some(Plain::Stalemates),
        (_, _, Score::Mate(moves @ 1..)) => Some(Plain::AllowsMate(moves.unsigned_abs())),
        (_, Score::Mate(moves @ 1..), _) => Some(Plain::MissesMate(moves.unsigned_abs())),
        (Some(Ending::Repetition), ..) if reply.moves.is_empty() => Some(Plain::Repeats),
        (_, Score::Centipawns(was), Score::Centipawns(theirs)) => {
            let line = [&[played], &reply.moves[..]].concat();
            Plain::from_material(game.position(), &line, &best.moves, was + theirs)
        }
        _ => None,
    };
    let reason = plain.map(|plain| Reason {
        words: plain.to_string(),
        kind: match plain {
            Plain::AllowsMate(_) => Kind::AllowedMate,
            Plain::MissesMate(_) => Kind::MissedMate,
            Plain::Hangs(_) => Kind::HangingMaterial,
            Plain::Loses(_) | Plain::LosesExchange | Plain::LosesMaterial => Kind::AllowedTactic,
            Plain::MissesMaterial => Kind::MissedMaterial,
            Plain::Stalemates | Plain::Repeats => Kind::AllowedDraw,
        },
        is_shown_by_refutation: plain.is_shown_by_refutation(),
    });
    Explanation {
        reason,
        better: shown_line(game, best, search),
        refutation: shown_line(&after, reply, search),
        ..Explanation::default()
    }
}

/// The part of a line that is worth showing.
pub(crate) fn shown_line(_game: &Game, outlook: &Outlook, _search: &mut Search) -> Vec<Move> {
    outlook.moves.iter().copied().take(8).collect()
}
