//! Relations are the feature transformer's inputs for two pieces at once: threats and pawn pairs.
//!
//! In a threat, one piece attacks or defends another, and neither is a king. A pawn pair is two pawns of either
//! colour on the same or neighbouring files. Two pieces have at most one relation, even if each attacks the other.
//!
//! A piece's worth depends on what it bears on, which a layer over single pieces is slow to learn. The catch is
//! that a move changes about 14 relations and only two pieces. So their weights take one byte each, reach only
//! the first neurons of an accumulator, and are shared by all king buckets.
//!
//! `find` says which pieces are related, `numbering` gives each relation its row, `rows` holds the weights, and
//! `sums` keeps their sums along the search's path.

mod find;
mod numbering;
mod rows;
mod sums;

#[cfg(feature = "trainer")]
pub(crate) use find::RelationChanges;
#[cfg(feature = "gpu")]
pub(crate) use numbering::BASES as RELATION_BASES;
pub(crate) use numbering::RELATIONS;
pub(super) use rows::RelationRows;
pub(super) use sums::RelationSums;

/// No position has more. Count a threat for its attacker: a knight or a queen makes at most 8, and a bishop or a
/// rook 4, so a side's first seven officers make 40. A pawn makes 2 and has half a share in 15 pairs, which
/// rounds up to 10, and is more than it could make by promoting.
const MAX_RELATIONS: usize = 2 * (40 + 8 * 10);

// So the sum of a position's rows fits 16 bits whatever their weights, and a byte can count them.
const _: () = assert!(MAX_RELATIONS * 128 <= i16::MAX as usize && MAX_RELATIONS <= u8::MAX as usize);
