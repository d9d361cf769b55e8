//! Chess boards and positions in 32 bytes.

mod position;

pub(crate) use position::PackedPosition;
