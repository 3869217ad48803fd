//! Fits text from a user's files into a message.

/// The words of a text, with single spaces between them.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A text, with `…` in place of what follows its `longest` first characters.
pub fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The parts of a message in which backticks mark code, each with whether it is code. If the
/// backticks don't pair up, the message is one part.
pub fn code_spans(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let parts = text.split(move |character| is_paired && character == '`');
    parts.zip([false, true].into_iter().cycle())
}

/// A JSON Pointer as messages show it.
pub(crate) fn shown_pointer(pointer: &impl ToString) -> String {
    match pointer.to_string() {
        root if root.is_empty() => "the root".into(),
        pointer => format!("`{pointer}`"),
    }
}
