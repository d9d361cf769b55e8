//! Why a move was bad, in the words of a coach. `docs/reasons.md` lists what can be said.
//!
//! Allowing an idea and missing one are the same thing seen from two sides. So each finder looks at one line from
//! the side that starts it, and `case` runs them all on the refutation and on the better line.

mod capture;
mod case;
mod combination;
mod concession;
mod forced;
mod line;
mod material;
mod positional;
mod sight;
mod tactics;
mod theme;
mod words;

pub use theme::{Kind, Theme};

use case::{Case, Chance};
use combination::Combination;
use line::Line;

use crate::chess::{Game, Move, Position};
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
    /// Otherwise the better line shows all of it, or the board does.
    pub is_shown_by_refutation: bool,
    /// Whether the words end with what was missed, so that the refutation cannot be read on from them.
    pub ends_with_miss: bool,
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

/// The line that a claim rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Allowed,
    Missed,
}

/// One thing that is wrong with a move. A reason has one, or one for each side.
struct Claim {
    words: String,
    kind: Kind,
    side: Side,
    /// The plies of its line that show it.
    end: usize,
}

pub(crate) fn explain(mistake: &Mistake, search: &mut Search) -> Explanation {
    let case = Case::new(mistake, search);
    let (claims, Case { allowed, missed, .. }) = (case.claims(search), case);
    let shown = |chance: &Chance, side| {
        let claimed = claims.iter().find(|claim| claim.side == side).map(|claim| claim.end);
        chance.line.shown(claimed.max(chance.found.end))
    };
    Explanation {
        reason: claims.first().map(|first| Reason {
            words: claims.iter().map(|claim| claim.words.as_str()).collect::<Vec<_>>().join(", and "),
            kind: first.kind,
            is_shown_by_refutation: claims.iter().any(|claim| claim.side == Side::Allowed)
                && !allowed.line.moves.is_empty(),
            ends_with_miss: claims.last().is_some_and(|last| last.side == Side::Missed),
        }),
        better: shown(&missed, Side::Missed),
        refutation: shown(&allowed, Side::Allowed),
        themes: allowed.found.themes,
        missed_themes: missed.found.themes,
    }
}

/// The themes of the reply to a move as it stands, with no further search.
pub(crate) fn themes_after(position: &Position, played: Move, reply: &Outlook) -> Vec<Theme> {
    let mut game = Game::new(*position);
    game.push(played);
    let mut line = Line::new(&game, reply);
    line.provocation = Some((*position, played));
    Combination::of(&line).themes
}

/// The part of a line that is worth showing: to its mate, or to a quiet position.
pub(crate) fn shown_line(game: &Game, outlook: &Outlook, search: &mut Search) -> Vec<Move> {
    Line::completed(game, outlook, search).shown(None)
}

#[cfg(test)]
mod tests;
