//! Finding relations: all those of a board, or those that a move makes and breaks.

use super::numbering::{Numbering, Placement};
use crate::chess::PieceKind::{King, Knight, Pawn};
use crate::chess::{Bitboard, Board, Color, File, Piece, PieceChanges, Square, attacks};
use crate::engine::nnue::features::Perspective;

/// White's row and Black's for each of some relations. A byte counts them, so an index needs no check.
pub(crate) struct RowList {
    rows: [[u16; 2]; 256],
    length: u8,
}

impl RowList {
    #[inline(always)]
    pub fn rows(&self) -> &[[u16; 2]] {
        &self.rows[..self.length.into()]
    }
}

/// The rows by which one board's relations differ from another's. A row may be in both lists.
pub(crate) struct RelationChanges {
    pub added: RowList,
    pub removed: RowList,
}

impl Default for RelationChanges {
    fn default() -> Self {
        let empty = || RowList { rows: [[0; 2]; 256], length: 0 };
        Self { added: empty(), removed: empty() }
    }
}

impl RelationChanges {
    /// Finds the changes from an empty board.
    #[inline(always)]
    pub fn find_all(&mut self, board: &Board, perspectives: [Perspective; 2]) {
        let (numbering, mut added) = (Numbering::new(perspectives), Lister::new(&mut self.added, &|_| {}));
        let mut later = board.occupied() & !board.kind(King);
        for (piece, square) in board.placements(later) {
            later ^= square;
            let focus = Focus::new(board, &numbering, square);
            focus.list(piece, focus.partners(piece) & later, &mut added);
        }
        (self.added.length, self.removed.length) = (added.length, 0);
    }

    /// Finds what a move has changed, by taking it back from a copy of the board `after` it. `prefetch` is told
    /// the rows early, and perhaps a few others.
    #[inline(always)]
    pub fn find_after(
        &mut self,
        after: &Board,
        changes: &PieceChanges,
        perspectives: [Perspective; 2],
        prefetch: impl Fn([u16; 2]),
    ) {
        let (numbering, mut board) = (Numbering::new(perspectives), *after);
        let (mut added, mut removed) =
            (Lister::new(&mut self.added, &prefetch), Lister::new(&mut self.removed, &prefetch));
        let PieceChanges { lifted, placed: (piece, target), also_lifted, also_placed } = *changes;

        board.remove(piece, target);
        let focus = Focus::new(&board, &numbering, target);
        focus.list(piece, focus.partners(piece), &mut added);
        match (also_lifted, also_placed) {
            // The square of a capture is full before and after, so no line through it opens or closes.
            (Some((victim, square)), None) if square == target => {
                focus.list(victim, focus.partners(victim), &mut removed);
                board.put(victim, square);
            }
            _ => {
                focus.list_lines_through(&mut removed);
                if let Some(rook) = also_placed {
                    board.remove(rook.0, rook.1);
                    list_arrival(&board, &numbering, rook, &mut added, &mut removed);
                }
                if let Some(other) = also_lifted {
                    list_arrival(&board, &numbering, other, &mut removed, &mut added);
                    board.put(other.0, other.1);
                }
            }
        }
        list_arrival(&board, &numbering, lifted, &mut removed, &mut added);
        (self.added.length, self.removed.length) = (added.length, removed.length);
    }
}

/// Lists the relations that a piece would make and break if it were put on an empty square.
#[inline(always)]
fn list_arrival<Prefetch: Fn([u16; 2])>(
    board: &Board,
    numbering: &Numbering,
    (piece, square): (Piece, Square),
    made: &mut Lister<Prefetch>,
    broken: &mut Lister<Prefetch>,
) {
    let focus = Focus::new(board, numbering, square);
    focus.list(piece, focus.partners(piece), made);
    focus.list_lines_through(broken);
}

/// Fills a `RowList`, with the length apart so that it stays in a register.
struct Lister<'a, Prefetch> {
    rows: &'a mut [[u16; 2]; 256],
    length: u8,
    prefetch: &'a Prefetch,
}

impl<'a, Prefetch: Fn([u16; 2])> Lister<'a, Prefetch> {
    #[inline(always)]
    fn new(list: &'a mut RowList, prefetch: &'a Prefetch) -> Self {
        Self { rows: &mut list.rows, length: 0, prefetch }
    }

    /// A branch on `counts` would often be mispredicted.
    #[inline(always)]
    fn add_if(&mut self, counts: bool, rows: [u16; 2]) {
        (self.prefetch)(rows);
        self.rows[usize::from(self.length)] = rows;
        self.length += u8::from(counts);
    }
}

/// The board as it is seen from one square.
struct Focus<'a> {
    board: &'a Board,
    numbering: &'a Numbering,
    square: Square,
    /// The first piece along each line, unless it is a king.
    in_sight: Bitboard,
    /// Those of them that attack the square from any distance.
    sliders: Bitboard,
}

impl<'a> Focus<'a> {
    #[inline(always)]
    fn new(board: &'a Board, numbering: &'a Numbering, square: Square) -> Self {
        let occupied = board.occupied();
        let (diagonals, orthogonals) = (attacks::bishop(square, occupied), attacks::rook(square, occupied));
        let in_sight = (diagonals | orthogonals) & occupied & !board.kind(King);
        let sliders = diagonals & board.diagonal_sliders() | orthogonals & board.orthogonal_sliders();
        Self { board, numbering, square, in_sight, sliders }
    }

    /// The pieces that `piece` would be related to, if it stood here.
    #[inline(always)]
    fn partners(&self, piece: Piece) -> Bitboard {
        let Self { board, square, .. } = *self;
        let only_if = |holds: bool| Bitboard(u64::from(holds).wrapping_neg());
        let leaps = attacks::knight(square) & board.occupied() & !board.kind(King);
        let victims = attacks::unblocked(piece, square) & (self.in_sight | leaps);
        let pawns = attacks::pawn(Color::White, square) & board.color(Color::Black)
            | attacks::pawn(Color::Black, square) & board.color(Color::White)
            | NEARBY_FILES[square.index() % 8] & only_if(piece.kind() == Pawn);
        let attackers = self.sliders | leaps & board.kind(Knight) | pawns & board.kind(Pawn);
        (victims | attackers) & only_if(piece.kind() != King)
    }

    #[inline(always)]
    fn list(&self, piece: Piece, partners: Bitboard, found: &mut Lister<impl Fn([u16; 2])>) {
        let own = Placement::new(piece.index(), self.square.index());
        for partner in partners {
            found.add_if(true, self.numbering.rows(own, self.placement(partner)));
        }
    }

    /// Lists the threats that pass over this square while it is empty.
    #[inline(always)]
    fn list_lines_through(&self, found: &mut Lister<impl Fn([u16; 2])>) {
        let mut waiting = self.sliders;
        while let Some(slider) = waiting.first() {
            waiting.0 &= waiting.0 - 1;
            // Two sliders that face each other are listed once, at the second.
            let beyond = attacks::ray(slider, self.square) & self.in_sight & !waiting;
            let victim = Square::from_index(beyond.0.trailing_zeros() as usize % 64);
            found.add_if(beyond.any(), self.numbering.rows(self.placement(slider), self.placement(victim)));
        }
    }

    #[inline(always)]
    fn placement(&self, square: Square) -> Placement {
        Placement::new(self.board.piece_at(square).map_or(Piece::ALL.len(), Piece::index), square.index())
    }
}

/// Each file with its neighbours.
static NEARBY_FILES: [Bitboard; 8] = {
    let (mut table, mut index) = ([Bitboard::EMPTY; 8], 0);
    while index < 8 {
        let file = Bitboard::file(File::ALL[index]);
        table[index] = Bitboard(file.west().0 | file.0 | file.east().0);
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::engine::nnue::features::KingBuckets;
    use crate::engine::nnue::relations::MAX_RELATIONS;
    use crate::testing::{position, random_positions};

    fn perspectives(position: &Position) -> [Perspective; 2] {
        KingBuckets([0; 32]).perspectives(position)
    }

    /// One side's rows, in order.
    fn sorted(rows: &[&[[u16; 2]]], side: usize) -> Vec<u16> {
        let mut rows: Vec<u16> = rows.concat().into_iter().map(|rows| rows[side]).collect();
        rows.sort_unstable();
        rows
    }

    /// Straight from the definition.
    fn every_relation(board: &Board, perspectives: [Perspective; 2]) -> Vec<[u16; 2]> {
        let pieces: Vec<_> = board.iter().filter(|(piece, _)| piece.kind() != King).collect();
        let attacks = |(piece, from), (_, to)| attacks::of(piece, from, board.occupied()).contains(to);
        let mut rows = Vec::new();
        for (index, &one) in pieces.iter().enumerate() {
            for &other in &pieces[..index] {
                let are_paired = [one.0, other.0].map(Piece::kind) == [Pawn; 2]
                    && one.1.file().distance(other.1.file()) <= 1;
                if are_paired || attacks(one, other) || attacks(other, one) {
                    let [one, other] =
                        [one, other].map(|(piece, at)| Placement::new(piece.index(), at.index()));
                    rows.push(Numbering::new(perspectives).rows(one, other));
                }
            }
        }
        rows
    }

    #[test]
    fn a_board_and_every_move_from_it_give_the_relations_of_the_definition() {
        let crowded = [
            "kb6/pr6/2QqQq2/2qQqQ2/2QqQqn1/2qQqN2/6RP/6BK w",
            "4k3/1ppp4/nppp2n1/1ppP1b2/1PPP1B2/NPP3N1/1PP1qr2/K3QR2 w",
            // The king and the rook change places, or the king stays.
            "3k4/8/8/8/8/8/8/BQ3KRN w G",
            "7k/8/8/8/8/8/8/NRK2Q2 w B",
            // En passant opens a rank and a diagonal at once.
            "6k1/1b6/8/r2pP2Q/8/5B2/8/7K w - d6",
        ];
        let mut found = RelationChanges::default();
        for parent in random_positions(1).step_by(3).take(1500).chain(crowded.map(position)) {
            let perspectives = perspectives(&parent);
            let before = every_relation(parent.board(), perspectives);
            found.find_all(parent.board(), perspectives);
            assert!(before.len() <= MAX_RELATIONS && found.removed.rows().is_empty());
            assert_eq!(sorted(&[found.added.rows()], 0), sorted(&[&before], 0), "{parent:?}");
            for (mv, side) in parent.generate_moves().into_iter().zip([0, 1].into_iter().cycle()) {
                let child = parent.after(mv);
                found.find_after(child.board(), &parent.changes(mv), perspectives, |_| {});
                assert_eq!(
                    sorted(&[&before, found.added.rows()], side),
                    sorted(&[&every_relation(child.board(), perspectives), found.removed.rows()], side),
                    "{parent:?} {mv:?}"
                );
            }
        }
    }
}
