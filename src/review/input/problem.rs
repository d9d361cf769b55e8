//! What was wrong with a piece of the input.

use std::fmt::{self, Display};

/// An error or a warning about the input. It shows as `error: game 2, line 4: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    is_error: bool,
    pub(crate) message: String,
}

impl Problem {
    /// An error means that something was left out. A warning does not.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    pub(crate) fn error(message: impl Display) -> Self {
        Self { is_error: true, message: message.to_string() }
    }

    pub(crate) fn warning(message: impl Display) -> Self {
        Self { is_error: false, message: message.to_string() }
    }

    /// Adds the likely cause, if the move that failed is in another notation.
    pub(super) fn with_advice(mut self, failed_move: Option<&str>) -> Self {
        let Some(written) = failed_move else { return self };
        let is_descriptive = ["-K", "-Q", "-B", "-N", "-R", "xP"].iter().any(|sign| written.contains(sign));
        let is_foreign = written.starts_with(|first: char| first.is_uppercase() && !"KQRBNO".contains(first))
            && written.chars().skip(1).any(char::is_lowercase)
            && written.contains(|letter: char| letter.is_ascii_digit());
        if is_descriptive {
            self.message += "; descriptive notation is not read, only algebraic";
        } else if is_foreign {
            self.message += "; if it is not English, give --piece-letters, such as KDTLS for German";
        }
        self
    }
}

impl std::error::Error for Problem {}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", if self.is_error { "error" } else { "warning" }, self.message)
    }
}
