//! A line of play with its positions, made long enough to show what comes of it.

use super::sight::{Sight, worth};
use super::{Outlook, Probe, Search};
use crate::chess::{Color, Ending, Game, Move, MoveKind, Position, Square};
use crate::engine::score::Score;

/// A shorter line is searched further, since a combination may take this long to pay.
const MIN_KNOWN_PLIES: usize = 10;
/// How much is shown of a line that proves nothing in particular.
const USUAL_PLIES: usize = 6;
const MAX_EXTENSIONS: usize = 4;
/// A capture that wins this many centipawns is one that a reader wants to see made or refuted.
const TEMPTING_GAIN: i32 = 150;

/// The side that moves first is the attacker, and so has the even plies.
#[derive(Clone)]
pub(super) struct Line {
    pub moves: Vec<Move>,
    /// Before each move, and after the last.
    positions: Vec<Position>,
    /// For the attacker.
    pub score: Score,
    /// The move that this line answers, if what that captured counts against the line's gains.
    pub provocation: Option<(Position, Move)>,
    game: Game,
}

impl Line {
    pub fn new(game: &Game, outlook: &Outlook) -> Self {
        let mut line = Self {
            moves: Vec::new(),
            positions: vec![*game.position()],
            score: outlook.score,
            provocation: None,
            game: game.clone(),
        };
        line.append(&outlook.moves);
        line
    }

    /// A search's line may stop anywhere. This one goes on to its mate, or to a quiet position.
    pub fn completed(game: &Game, outlook: &Outlook, search: &mut Search) -> Self {
        let mut line = Self::new(game, outlook);
        let mut full = Some(Probe::Full);
        for _ in 0..MAX_EXTENSIONS {
            let (end, is_mate) = (line.game_at(line.len()), matches!(line.score, Score::Mate(_)));
            let is_long_enough = !is_mate && (MIN_KNOWN_PLIES..=line.len()).any(|ply| line.is_quiet(ply));
            if line.moves.is_empty() || end.ending().is_some() || is_long_enough {
                break;
            }
            let Some(mut more) = search(&end, Probe::Small) else { break };
            if is_mate && !matches!(more.score, Score::Mate(_)) {
                more = full.take().and_then(|probe| search(&end, probe)).unwrap_or(more);
            }
            line.append(&more.moves);
        }
        line
    }

    fn append(&mut self, moves: &[Move]) {
        for &mv in moves {
            self.positions.push(self.last().after(mv));
            self.moves.push(mv);
        }
    }

    /// This line with the move that it answers put in front, and so from the other side.
    pub fn preceded(&self, game: &Game, mv: Move) -> Self {
        let score = match self.score {
            Score::Centipawns(lead) => Score::Centipawns(-lead),
            Score::Mate(moves) => Score::Mate(i32::from(moves <= 0) - moves),
        };
        Self::new(game, &Outlook { score, moves: [&[mv], &self.moves[..]].concat() })
    }

    /// The answer to the first move, from the other side.
    pub fn answer(&self) -> Option<Self> {
        let (&first, rest) = self.moves.split_first()?;
        let score = match self.score {
            Score::Centipawns(lead) => Score::Centipawns(-lead),
            Score::Mate(moves) => Score::Mate(i32::from(moves > 0) - moves),
        };
        let line = Self::new(&self.game_at(1), &Outlook { score, moves: rest.to_vec() });
        Some(Self { provocation: Some((*self.at(0), first)), ..line })
    }

    /// This line, with material counted from its own start.
    pub fn unprovoked(&self) -> Self {
        Self { provocation: None, ..self.clone() }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn get(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply).copied()
    }

    /// The position before a ply, or the last one if the line is shorter.
    pub fn at(&self, ply: usize) -> &Position {
        &self.positions[ply.min(self.len())]
    }

    pub fn last(&self) -> &Position {
        self.at(self.len())
    }

    pub fn game_at(&self, ply: usize) -> Game {
        let mut game = self.game.clone();
        self.moves.iter().take(ply).for_each(|&mv| game.push(mv));
        game
    }

    pub fn ending(&self) -> Option<Ending> {
        self.game_at(self.len()).ending()
    }

    pub fn attacker(&self) -> Color {
        self.at(0).side_to_move()
    }

    /// The attacker's lead in centipawns, with a mate beyond any other.
    pub fn lead(&self) -> i32 {
        match self.score {
            Score::Centipawns(lead) => lead,
            Score::Mate(1..) => 100_000,
            Score::Mate(_) => -100_000,
        }
    }

    /// The attacker's moves before ply `end`, with their plies.
    pub fn attacks(&self, end: usize) -> impl Iterator<Item = (usize, Move)> {
        self.moves.iter().copied().enumerate().take(end).step_by(2)
    }

    pub fn gives_check(&self, ply: usize) -> bool {
        ply < self.len() && self.at(ply + 1).in_check()
    }

    pub fn mates_at(&self, ply: usize) -> bool {
        self.gives_check(ply) && !self.at(ply + 1).has_legal_move()
    }

    /// Whether a move captures, promotes or checks.
    pub fn is_forcing(&self, ply: usize) -> bool {
        self.get(ply).is_some_and(Move::is_noisy) || self.gives_check(ply)
    }

    /// Whether a move forces or threatens something.
    pub fn presses(&self, ply: usize) -> bool {
        let before = self.at(ply);
        let threatens = |passed: Position| {
            let is_new_threat = |mv| passed.wins_by(mv) && !before.wins_by(mv);
            passed.mate_in_one().is_some() || passed.generate_moves().into_iter().any(is_new_threat)
        };
        self.is_forcing(ply) || before.in_check() || self.at(ply + 1).passed().is_some_and(threatens)
    }

    /// The move before a ply, which for the first is the game's last.
    pub fn before(&self, ply: usize) -> Option<Move> {
        ply.checked_sub(1).map_or(self.game.last_move(), |ply| self.get(ply))
    }

    pub fn is_recapture(&self, ply: usize) -> bool {
        self.before(ply)
            .zip(self.get(ply))
            .is_some_and(|(last, mv)| last.is_capture() && last.to() == mv.to())
    }

    /// Where the man that stands on `square` before ply `from` is before ply `to`, unless it has been taken.
    pub fn follow(&self, square: Square, from: usize, to: usize) -> Option<Square> {
        self.moves.iter().take(to).skip(from).try_fold(square, |square, &mv| {
            if mv.is_capture() && mv.victim_square() == square {
                None
            } else {
                Some(if mv.from() == square && !mv.is(MoveKind::Castle) { mv.to() } else { square })
            }
        })
    }

    /// The ply that takes the man that stands on `square` before ply `from`.
    pub fn fall_of(&self, square: Square, from: usize) -> Option<usize> {
        (from..self.len()).find(|&ply| self.follow(square, from, ply + 1).is_none())
    }

    /// Whether the material can be counted before a ply: no check, half-made trade or loose piece is pending.
    pub fn is_quiet(&self, ply: usize) -> bool {
        let position = self.at(ply);
        let taken_on = self.before(ply).filter(|last| last.is_noisy()).map(Move::to);
        let is_pending = |mv: Move| {
            if Some(mv.to()) == taken_on {
                self.get(ply) == Some(mv) || position.see(mv, 0)
            } else {
                position.see(mv, if self.get(ply) == Some(mv) { 1 } else { TEMPTING_GAIN })
            }
        };
        !position.in_check()
            && !position.generate_moves().into_iter().any(|mv| mv.is_noisy() && is_pending(mv))
    }

    /// The first quiet position from a ply on.
    pub fn quiet_from(&self, ply: usize) -> Option<usize> {
        (ply..=self.len()).find(|&ply| self.is_quiet(ply))
    }

    /// The attacker's lead in pawns' worth.
    pub fn material_at(&self, ply: usize) -> i32 {
        let sign = |color| if color == self.attacker() { 1 } else { -1 };
        self.at(ply).board().iter().map(|(piece, _)| worth(piece.kind()) * sign(piece.color())).sum()
    }

    /// Whether a position is quiet, and no piece is about to be won back, as after a fork.
    fn is_settled(&self, ply: usize) -> bool {
        let change = |later| self.material_at(later) - self.material_at(ply);
        let gained = self.material_at(ply) - self.material_at(0);
        let is_undone = |later| gained.abs() > 1 && change(later) * gained.signum() < -1;
        self.is_quiet(ply) && !self.quiet_from(ply + 2).is_some_and(is_undone)
    }

    /// The moves to show, given how many a claim needs.
    pub fn shown(&self, needed: Option<usize>) -> Vec<Move> {
        let (ends_game, is_mate) = (self.ending().is_some(), matches!(self.score, Score::Mate(_)));
        let end = if ends_game && (is_mate || needed == Some(self.len())) {
            self.len()
        } else {
            let least = needed.unwrap_or(USUAL_PLIES);
            let earlier = || (1..=self.len()).rfind(|&ply| needed.is_none() && self.is_quiet(ply));
            (least..=self.len()).find(|&ply| self.is_settled(ply)).or_else(earlier).unwrap_or(self.len())
        };
        self.moves[..end].to_vec()
    }
}
