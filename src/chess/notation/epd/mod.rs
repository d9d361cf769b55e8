//! Files of EPD or FEN lines.

mod error;
mod fields;
mod reader;
mod record;

pub(crate) use fields::dialect_of;
pub(super) use fields::parse_either_dialect;
pub(crate) use reader::Reader;
pub(crate) use record::Record;

#[cfg(test)]
mod tests;
