//! Strings, and ways to make text from a user's files safe to show.

use std::borrow::Cow;

/// A string that stays off the heap when it is short, as most names are.
pub type Text = compact_str::CompactString;

/// Replaces every character that could steer a terminal, break a line or reorder text with its
/// escape, such as `\n` or `\u{1b}`. The result is also legal in XML.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// Whether [`printable`] escapes a character.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The candidate that `written` most likely misspells, if one is close enough.
pub fn nearest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // The bounds keep many findings among many long names from taking quadratic time.
    const MOST_CANDIDATES: usize = 200;
    const MOST_COMPARISONS: usize = 30_000;
    const LONGEST: usize = 100;
    if written.len() > LONGEST {
        return None;
    }
    let allowed = written.len().max(3) / 3;
    let lowercase = written.to_lowercase();
    let affordable = MOST_COMPARISONS / (written.len() * written.len()).max(1);
    let candidates = candidates.into_iter().take(MOST_CANDIDATES);
    candidates
        .filter(|name| *name != written && name.len().abs_diff(written.len()) <= allowed)
        .take(affordable)
        .map(|name| (strsim::osa_distance(&lowercase, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// A count with its noun, such as `1 rule` or `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Joins words as prose does: `a, b and c`.
pub fn listed<S: AsRef<str>>(words: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    let words: Vec<S> = words.into_iter().collect();
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}
