//! Checking that a table file is whole. Fathom trusts every offset in one, and crashes on a bad one.
//!
//! A file is a header, then indexes, then compressed blocks, then a checksum. The header gives the size of
//! the rest, so only it and the checksum are read, however large the table is.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use super::material::Material;
use crate::engine::container::read_bytes;

/// Each run of blocks starts on a multiple of this, and so does the checksum.
const ALIGNMENT: u64 = 64;
const CHECKSUM_BYTES: u64 = 16;
/// In a section's flags: every position has one value, so there are no blocks.
const IS_CONSTANT: u8 = 0x80;
/// In a DTZ section's flags: values pass through four lists, whose items take two bytes if they are wide.
const IS_MAPPED: u8 = 0x02;
const IS_WIDE: u8 = 0x10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TableKind {
    /// Win, draw or loss.
    Wdl,
    /// Distance to zeroing: the plies to the next capture, pawn move or mate.
    Dtz,
}

impl TableKind {
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "rtbw",
            Self::Dtz => "rtbz",
        }
    }

    fn magic(self) -> [u8; 4] {
        match self {
            Self::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Self::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is not a Syzygy table")]
    Foreign,
    #[error("is cut off")]
    CutOff,
    #[error("ends in zeros, as an unfinished download does")]
    ZeroedTail,
    #[error("is damaged, or holds other pieces than its name says")]
    Header,
}

impl From<io::Error> for Damage {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutOff } else { Self::Unreadable(error) }
    }
}

pub(super) fn check(file: impl Read + Seek, material: &Material, kind: TableKind) -> Result<(), Damage> {
    let mut file = BufReader::new(file);
    let length = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    if read_bytes(&mut file)? != kind.magic() {
        return Err(Damage::Foreign);
    }
    if length % ALIGNMENT != CHECKSUM_BYTES || length < ALIGNMENT {
        return Err(Damage::CutOff);
    }
    let needed = needed_length(&mut file, material, kind);
    // Zeros may reach into the header too, and they are the better explanation.
    file.seek(SeekFrom::Start(length - CHECKSUM_BYTES))?;
    if read_bytes(&mut file)? == [0; CHECKSUM_BYTES as usize] {
        return Err(Damage::ZeroedTail);
    }
    if length < needed? { Err(Damage::CutOff) } else { Ok(()) }
}

/// One side to move, with the leading pawn on one file.
#[derive(Default)]
struct Section {
    flags: u8,
    index_bytes: u64,
    block_bytes: u64,
}

/// Reads the header from just after the magic.
fn needed_length(
    header: &mut (impl Read + Seek),
    material: &Material,
    kind: TableKind,
) -> Result<u64, Damage> {
    let [flags] = read_bytes(header)?;
    let has_both_sides = kind == TableKind::Wdl && flags & 1 != 0;
    if kind == TableKind::Wdl && !has_both_sides && !material.is_symmetric() {
        return Err(Damage::Header);
    }
    let position_counts = read_position_counts(header, material, has_both_sides)?;
    skip_to_even(header)?;
    let sections = position_counts.into_iter().map(|positions| read_section(header, positions));
    let sections = sections.collect::<Result<Vec<_>, _>>()?;
    if kind == TableKind::Dtz {
        skip_value_maps(header, &sections)?;
    }
    let mut end = header.stream_position()? + sections.iter().map(|section| section.index_bytes).sum::<u64>();
    for section in &sections {
        end = end.next_multiple_of(ALIGNMENT) + section.block_bytes;
    }
    Ok(end.next_multiple_of(ALIGNMENT) + CHECKSUM_BYTES)
}

/// Each section lists its pieces. The two sides to move share bytes, one in each half.
fn read_position_counts(
    header: &mut impl Read,
    material: &Material,
    has_both_sides: bool,
) -> Result<Vec<u64>, Damage> {
    let sides_with_pawns = material.pawns().iter().filter(|&&pawns| pawns > 0).count();
    let mut counts = Vec::new();
    for file in 0..if sides_with_pawns > 0 { 4 } else { 1 } {
        // The pieces come after the order of their groups, which does not change the count.
        let order_bytes = sides_with_pawns.max(1);
        let mut bytes = vec![0; order_bytes + material.pieces()];
        header.read_exact(&mut bytes)?;
        for side in 0..=u8::from(has_both_sides) {
            let codes: Vec<u8> = bytes[order_bytes..].iter().map(|byte| byte >> (4 * side) & 15).collect();
            if !material.has_codes(&codes) {
                return Err(Damage::Header);
            }
            counts.push(count_positions(&codes, material.pawns(), file));
        }
    }
    Ok(counts)
}

/// How many placements a section numbers. Its first pieces take up the board's symmetry, and each later
/// group of like pieces chooses among the squares that are left.
fn count_positions(codes: &[u8], pawns: [usize; 2], file: u64) -> u64 {
    let is_unique = |code: &&u8| codes.iter().filter(|other| other == code).count() == 1;
    let (mut placed, mut count) = match [pawns[0].min(pawns[1]), pawns[0].max(pawns[1])] {
        // The placements of two kings, and of three unlike pieces, that differ by more than symmetry.
        [0, 0] if codes.iter().filter(is_unique).count() == 2 => (2, 462),
        [0, 0] => (3, 31_332),
        [0, leading] => (leading, count_leading_pawns(leading, file)),
        [leading, other] => {
            (leading + other, count_leading_pawns(leading, file) * choose(48 - leading as u64, other))
        }
    };
    for group in codes[placed..].chunk_by(u8::eq) {
        count *= choose(64 - placed as u64, group.len());
        placed += group.len();
    }
    count
}

/// The pawns' 48 squares are ordered from the edges inwards, in mirrored pairs. The leader stands on the
/// file, and the others on later squares.
fn count_leading_pawns(pawns: usize, file: u64) -> u64 {
    (0..6).map(|rank| choose(47 - 2 * (6 * file + rank), pawns - 1)).sum()
}

fn choose(squares: u64, pieces: usize) -> u64 {
    (0..pieces as u64).fold(1, |ways, taken| ways * squares.saturating_sub(taken) / (taken + 1))
}

fn read_section(header: &mut (impl Read + Seek), positions: u64) -> Result<Section, Damage> {
    let [flags, block_size_log2] = read_bytes(header)?;
    if flags & IS_CONSTANT != 0 {
        return Ok(Section { flags, ..Section::default() });
    }
    let [index_step_log2, padding_blocks] = read_bytes(header)?;
    let blocks = u64::from(u32::from_le_bytes(read_bytes(header)?));
    let [longest_code, shortest_code] = read_bytes(header)?;
    if block_size_log2 > 24 || !(1..64).contains(&index_step_log2) || shortest_code > longest_code {
        return Err(Damage::Header);
    }
    header.seek_relative(2 * (i64::from(longest_code - shortest_code) + 1))?;
    let symbols = i64::from(u16::from_le_bytes(read_bytes(header)?));
    header.seek_relative(3 * symbols + symbols % 2)?;
    // Six bytes point into the blocks at each step, and two count each block's positions.
    let index_bytes = 6 * positions.div_ceil(1 << index_step_log2) + 2 * (blocks + u64::from(padding_blocks));
    Ok(Section { flags, index_bytes, block_bytes: blocks << block_size_log2 })
}

fn skip_value_maps(header: &mut (impl Read + Seek), sections: &[Section]) -> io::Result<()> {
    for section in sections.iter().filter(|section| section.flags & IS_MAPPED != 0) {
        for _ in 0..4 {
            let bytes = if section.flags & IS_WIDE != 0 {
                skip_to_even(header)?;
                2 * i64::from(u16::from_le_bytes(read_bytes(header)?))
            } else {
                u8::from_le_bytes(read_bytes(header)?).into()
            };
            header.seek_relative(bytes)?;
        }
    }
    skip_to_even(header)
}

fn skip_to_even(header: &mut impl Seek) -> io::Result<()> {
    let is_odd = header.stream_position()? % 2 == 1;
    header.seek_relative(is_odd.into())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// KRvK with one constant side, and one of three 64-byte blocks.
    fn small_table() -> Vec<u8> {
        let mut bytes = TableKind::Wdl.magic().to_vec();
        bytes.extend([1, 0, 0x66, 0x44, 0xee, 0, IS_CONSTANT, 4]);
        bytes.extend([0, 6, 12, 0, 3, 0, 0, 0, 1, 1, 0, 0, 2, 0]);
        bytes.resize(128 + 3 * 64 + 16, 7);
        bytes
    }

    fn check_as(name: &str, bytes: &[u8], kind: TableKind) -> Result<(), Damage> {
        check(Cursor::new(bytes), &Material::parse(name).unwrap(), kind)
    }

    #[test]
    fn every_cut_every_zeroed_tail_and_a_wrong_name_are_refused() {
        let table = small_table();
        check_as("KRvK", &table, TableKind::Wdl).unwrap();
        assert!(matches!(check_as("KQvK", &table, TableKind::Wdl), Err(Damage::Header)));
        assert!(matches!(check_as("KRvK", &table, TableKind::Dtz), Err(Damage::Foreign)));
        for kept in 0..table.len() {
            let mut cut = table[..kept].to_vec();
            assert!(matches!(check_as("KRvK", &cut, TableKind::Wdl), Err(Damage::CutOff)), "{kept}");
            cut.resize(table.len(), 0);
            // Zeros that stay within the checksum harm nothing.
            assert_eq!(check_as("KRvK", &cut, TableKind::Wdl).is_err(), kept <= table.len() - 16, "{kept}");
        }
    }

    #[test]
    fn no_header_makes_the_check_panic() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut is_refused = || {
            let mut table = small_table();
            for _ in 0..random.usize(1..5) {
                table[random.usize(4..26)] = random.u8(..);
            }
            check_as("KRvK", &table, TableKind::Wdl).is_err()
        };
        assert!((0..5000).filter(|_| is_refused()).count() > 2500);
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn the_header_of_every_real_table_gives_its_exact_length() {
        let mut tables = 0;
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/syzygy")).unwrap() {
            let path = entry.unwrap().path();
            let Some(material) = Material::parse(path.file_stem().unwrap().to_str().unwrap()) else {
                continue;
            };
            let kind = if path.extension().unwrap() == "rtbw" { TableKind::Wdl } else { TableKind::Dtz };
            let mut file = Cursor::new(std::fs::read(&path).unwrap());
            file.set_position(4);
            assert_eq!(
                needed_length(&mut file, &material, kind).unwrap(),
                file.get_ref().len() as u64,
                "{path:?}"
            );
            tables += 1;
        }
        assert!(tables >= 70);
    }
}
