//! Showing someone's input inside an error message.

const MAX_QUOTED_CHARACTERS: usize = 80;

/// `text` in quotes, as printable ASCII, cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    let mut escaped = text.chars().flat_map(char::escape_default);
    let shown: String = escaped.by_ref().take(MAX_QUOTED_CHARACTERS).collect();
    format!("'{shown}'{}", if escaped.next().is_some() { "..." } else { "" })
}

/// `quote`, with a hint if the path was damaged on its way here.
pub(crate) fn quote_path(path: &str) -> String {
    let hint = if path.contains(char::REPLACEMENT_CHARACTER) {
        " (the path was not sent as UTF-8; use one without accents)"
    } else {
        ""
    };
    quote(path) + hint
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_cuts() {
        assert_eq!(quote("a\u{1b}[0m\né"), r"'a\u{1b}[0m\n\u{e9}'");
        assert_eq!(quote(&"x".repeat(81)), format!("'{}'...", "x".repeat(80)));
    }
}
