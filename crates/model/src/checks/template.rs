//! Messages with placeholders.

use serde::{Deserialize, Serialize};

/// The text of a message or of its help, with placeholders such as `{value}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MessageTemplate(pub String);

impl MessageTemplate {
    /// Replaces each `{word}` with what `value` gives for it, or keeps it if that is `None`. `value`
    /// is also told whether the word stands between backticks. Braces in what it gives stay as they are.
    pub fn fill(&self, mut value: impl FnMut(&str, bool) -> Option<String>) -> String {
        let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
        let mut pieces = self.0.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        let mut backticks = filled.matches('`').count();
        for piece in pieces {
            if let Some((word, rest)) = piece.split_once('}')
                && is_word(word)
                && let Some(text) = value(word, backticks % 2 == 1)
            {
                filled.extend([&text, rest]);
            } else {
                filled.extend(["{", piece]);
            }
            backticks += piece.matches('`').count();
        }
        filled
    }
}
