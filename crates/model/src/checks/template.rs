//! Messages with placeholders.

use serde::{Deserialize, Serialize};

/// The text of a message or of its help, with placeholders such as `{value}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Template(pub String);

impl Template {
    /// Replaces each `{word}` for which `value` gives a text. That is told the word, and whether it
    /// stands between backticks. What it gives is never read for placeholders.
    pub fn fill(&self, mut value: impl FnMut(&str, bool) -> Option<String>) -> String {
        let mut pieces = self.0.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        let mut backticks = filled.matches('`').count();
        for piece in pieces {
            let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
            let placeholder = piece.split_once('}').filter(|(word, _)| is_word(word));
            match placeholder
                .and_then(|(word, rest)| Some((value(word, backticks % 2 == 1)?, rest)))
            {
                Some((text, rest)) => filled.extend([&text, rest]),
                None => filled.extend(["{", piece]),
            }
            backticks += piece.matches('`').count();
        }
        filled
    }
}
