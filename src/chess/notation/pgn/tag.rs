//! Tag pairs, and the starting position that they describe.

use super::error::Fault;
use crate::chess::Position;
use crate::chess::notation::{Dialect, epd, fen, text};

/// Other programs know these names only in this spelling.
const KNOWN_NAMES: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"];

pub(super) fn is_known(name: &[u8]) -> bool {
    KNOWN_NAMES.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub(super) name: String,
    /// The value as it goes between the quotes. Keeping this form keeps the author's backslashes.
    pub(super) escaped: Vec<u8>,
}

impl Tag {
    pub fn new(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), escaped: value.replace('\\', r"\\").replace('"', "\\\"").into() }
    }

    /// Takes what stood between the quotes, where inner quotes and a last backslash may lack their escape.
    pub(super) fn repaired(name: &str, written: &[u8]) -> Self {
        let name = KNOWN_NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name);
        let (mut escaped, mut after_backslash) = (Vec::with_capacity(written.len()), false);
        for &byte in written {
            if byte == b'"' && !after_backslash {
                escaped.push(b'\\');
            }
            escaped.push(if byte == b'\n' { b' ' } else { byte });
            after_backslash = byte == b'\\' && !after_backslash;
        }
        escaped.extend(after_backslash.then_some(b'\\'));
        Self { name: name.to_owned(), escaped }
    }

    /// Our Dice Chess games say so in a tag of their own, since python-chess refuses a `Variant` that it lacks.
    pub(super) fn says_dice_chess(&self) -> bool {
        self.name == "Rules" && self.escaped.eq_ignore_ascii_case(b"Dice Chess")
    }

    pub(super) fn value(&self) -> Vec<u8> {
        let mut bytes = self.escaped.iter().copied().peekable();
        std::iter::from_fn(|| {
            let byte = bytes.next()?;
            Some(bytes.next_if(|&next| byte == b'\\' && matches!(next, b'"' | b'\\')).unwrap_or(byte))
        })
        .collect()
    }
}

pub(super) fn find(tags: &[Tag], name: &str) -> Option<Vec<u8>> {
    tags.iter().find(|tag| tag.name == name).map(Tag::value)
}

/// The `FEN` tag, unless it is a placeholder. One that was copied from EPD may end in a semicolon.
pub(super) fn fen_fields(tags: &[Tag]) -> Option<String> {
    let written = find(tags, "FEN")?;
    let fields = text::plain(&text::decode(&written)).trim_matches([';', ' ', '\t']).to_owned();
    (!matches!(fields.as_str(), "" | "?" | "-")).then_some(fields)
}

/// The tags that give a start which is not the usual one. Cute Chess knows Chess960 only by this name.
pub(crate) fn setting_up(start: &Position, dialect: Dialect) -> Vec<Tag> {
    let mut tags = vec![Tag::new("SetUp", "1"), Tag::new("FEN", &fen::write(start, dialect))];
    tags.extend((dialect == Dialect::Chess960).then(|| Tag::new("Variant", "fischerandom")));
    tags
}

/// The seven tags that the standard asks of every game, with the values that stand for unknown.
pub(crate) fn required(result: &str) -> Vec<Tag> {
    let values = ["?", "?", "????.??.??", "?", "?", "?", result];
    KNOWN_NAMES.into_iter().zip(values).map(|(name, value)| Tag::new(name, value)).collect()
}

/// The position that the `FEN` and `Variant` tags set up.
pub(super) fn start(tags: &[Tag]) -> Result<(Position, Dialect), Fault> {
    let variant = tags.iter().find(|tag| tag.says_dice_chess()).map(Tag::value).or(find(tags, "Variant"));
    let variant = text::decode(&variant.unwrap_or_default()).trim().to_owned();
    let dialect = match variant.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "fromposition" => Dialect::Standard,
        "?" | "standardchess" | "orthodox" | "oddschess" | "blitz" | "rapid" | "bullet" => Dialect::Standard,
        "chess960" | "fischerandom" | "fischerrandom" | "wild/fr" => Dialect::Chess960,
        "960" | "frc" | "fischerrandomchess" | "freestyle" | "freestylechess" => Dialect::Chess960,
        _ => return Err(Fault::Variant(variant)),
    };
    let Some(fields) = fen_fields(tags) else { return Ok((Position::start(), dialect)) };
    if fields.starts_with("8/8/8/8/8/8/8/8") {
        return Err(Fault::EmptyBoard);
    }
    Ok(match dialect {
        Dialect::Standard => epd::parse_either_dialect(&fields)?,
        Dialect::Chess960 => (fen::parse(&fields, dialect)?, dialect),
    })
}
