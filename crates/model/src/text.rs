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

/// The letters and digits of a name, in lowercase.
fn letters(name: &str) -> impl Iterator<Item = char> + Clone {
    (name.chars().filter(|it| !"-_ ".contains(*it))).map(|it| it.to_ascii_lowercase())
}

/// Whether two names differ at most in letter case and in what parts their words, as `input_schema`
/// and `inputSchema` do.
pub fn is_respelling(written: &str, name: &str) -> bool {
    letters(written).eq(letters(name)) && letters(name).next().is_some()
}

/// Whether a text is the start of a name, or some whole words of it.
fn has_part(name: &str, part: &str) -> bool {
    let length = letters(part).count();
    let opens_with = |text: &str| length >= 3 && letters(text).take(length).eq(letters(part));
    let parts_words = |((at, next), last): ((usize, char), char)| {
        let is_hump = last.is_lowercase() && next.is_uppercase();
        (is_hump || last.is_alphanumeric() != next.is_alphanumeric()).then_some(at)
    };
    let pairs = name.char_indices().skip(1).zip(name.chars());
    let bounds = pairs.filter_map(parts_words).chain([name.len()]);
    let has_words_from = |start: usize| {
        let mut ends = bounds.clone().filter(|&end| end > start);
        opens_with(&name[start..]) && ends.any(|end| is_respelling(part, &name[start..end]))
    };
    opens_with(name) || bounds.clone().any(has_words_from)
}

/// The candidate that `written` most likely stands for: one that it respells, misspells, is a part
/// of, or adds a little to.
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
    let candidates =
        Vec::from_iter(candidates.filter(|name| *name != written && name.len() <= LONGEST));
    let candidates = || candidates.iter().copied();
    let misspelled = || {
        let near = candidates().filter(|name| name.len().abs_diff(written.len()) <= allowed);
        let distance =
            |name: &'a str| (strsim::osa_distance(&lowercase, &name.to_lowercase()), name);
        let (distance, name) = near.take(affordable).map(distance).min()?;
        (distance <= allowed).then_some(name)
    };
    let is_related = |name: &&str| {
        has_part(name, written) || (3 * name.len() > written.len() && has_part(written, name))
    };
    let related = || {
        candidates()
            .take(affordable)
            .filter(is_related)
            .min_by_key(|name| name.len().abs_diff(written.len()))
    };
    (candidates().find(|name| is_respelling(written, name)))
        .or_else(misspelled)
        .or_else(related)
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

/// A text with its first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// What follows the last `/` of a path, a pointer or an ID.
pub fn last_segment(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, last)| last)
}

/// A name as it is, or else with the first number that lets `claim` take it: `name-2`, `name-3`.
pub fn unique(name: &str, mut claim: impl FnMut(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|n| format!("{name}-{n}")));
    names.find(|name| claim(name)).unwrap_or_default()
}
