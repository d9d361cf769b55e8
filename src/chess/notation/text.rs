//! Other people's text: reading it in any encoding, and making it safe to write out.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A name or comment in UTF-8 or in an older encoding, such as the Latin-1 that ChessBase saves.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    older_encoding(bytes).decode_without_bom_handling(bytes).0
}

/// The likeliest encoding of text that is not UTF-8.
pub(crate) fn older_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// A position as a word processor or web page spells it, with plain spaces and hyphens again.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let plain = |letter: char| match letter {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{200b}' | '\u{feff}' => ' ',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    };
    text.chars().map(plain).collect::<String>().into()
}

/// `bytes` decoded, trimmed and inert, for a report.
pub(crate) fn shown(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&inert(decode(bytes).trim().as_bytes())).into_owned()
}

/// `text` with each control character but tab and line feed spelled out, as in `<U+001B>`, so that a terminal
/// shows it and does not obey it. Bytes that are not UTF-8 stay as they are.
pub(crate) fn inert(text: &[u8]) -> Vec<u8> {
    let mut safe = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for letter in chunk.valid().chars() {
            if letter.is_control() && !matches!(letter, '\t' | '\n') {
                safe.extend(format!("<U+{:04X}>", u32::from(letter)).bytes());
            } else {
                safe.extend(letter.encode_utf8(&mut [0; 4]).bytes());
            }
        }
        safe.extend(chunk.invalid());
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_the_encoding_that_they_were_saved_in() {
        let western = "Müller|Côté|Réti, Richard|Ståhlberg|Muñoz, José|Grünfeld|Sämisch|Hübner, Robert|Bjørn|François|Ólafsson, Friðrik|João|Großmann|André";
        for (encoding, names) in [
            (encoding_rs::WINDOWS_1252, western),
            (encoding_rs::WINDOWS_1251, "Ботвинник, Михаил"),
            (encoding_rs::UTF_8, "Müller|Ботвинник|丁立人"),
        ] {
            let read: Vec<_> = names.split('|').map(|name| shown(&encoding.encode(name).0)).collect();
            assert_eq!(read.join("|"), names);
        }
    }
}
