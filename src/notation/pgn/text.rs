//! Making other people's text safe to write out.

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
