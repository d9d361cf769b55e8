//! The last line of a text report or a page in a file. Notes can be typed anywhere in those, so only a checksum
//! shows that a report has none.

/// It passes over blanks, which an editor may change unasked.
#[derive(Default)]
pub(super) struct Seal(crc32fast::Hasher);

impl Seal {
    pub fn add(&mut self, text: &[u8]) {
        text.split(u8::is_ascii_whitespace).for_each(|word| self.0.update(word));
    }

    /// The line that is to follow all that was added.
    pub fn line(&self, is_page: bool) -> String {
        let words = format!("Checksum of this report: {:08x}", self.0.clone().finalize());
        if is_page { format!("<!-- {words} -->") } else { words }
    }
}
