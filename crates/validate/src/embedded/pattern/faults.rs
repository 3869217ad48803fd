//! Names the part of a pattern that JavaScript doesn't take, and what it takes in its place.

use super::parser;
use crate::wording::quote;

/// What other languages have: how it starts, what it is, and what to write.
const FOREIGN: &[(&str, &str, &str)] = &[
    (
        "(?P<",
        "is Python's named group",
        "write `(?<name>…)`, without the `P`",
    ),
    ("(?P=", "is Python's back-reference", "write `\\k<name>`"),
    (
        "(?'",
        "is a named group of other languages",
        "write `(?<name>…)`",
    ),
    (
        "(?#",
        "is a comment, which JavaScript lacks",
        "remove it, and explain the pattern in `description`",
    ),
    (
        "(?>",
        "is an atomic group, which JavaScript lacks",
        "write `(?:…)`",
    ),
    (
        "(?(",
        "is a condition, which JavaScript lacks",
        "write out the alternatives with `|`",
    ),
    ("\\A", "is no anchor in JavaScript", "write `^`"),
    ("\\Z", "is no anchor in JavaScript", "write `$`"),
    ("\\z", "is no anchor in JavaScript", "write `$`"),
    (
        "\\Q",
        "quotes nothing in JavaScript",
        "put a backslash before each special character",
    ),
    (
        "\\h",
        "is no class in JavaScript",
        "list the characters, as in `[ \\t]`",
    ),
];

/// The first part of a pattern that can't be read.
pub(in crate::embedded) struct Fault {
    /// Such as "`(?P<` is Python's named group".
    pub cause: String,
    pub help: String,
}

/// The fault of a pattern that can't be read with the `u` flag, or else without it.
pub(in crate::embedded) fn fault(source: &str, is_unicode: bool) -> Fault {
    let [before, part, after] = parser::unreadable_part(source, is_unicode).unwrap_or_default();
    let rest = [part.as_str(), &after].concat();
    let flags = rest
        .strip_prefix("(?")
        .and_then(|it| it.split_once(')'))
        .map(|(flags, _)| flags);
    let flags = flags
        .filter(|it| !it.is_empty() && it.chars().all(|it| it.is_ascii_alphabetic() || it == '-'));
    let posix = before
        .rfind("[:")
        .filter(|_| before.ends_with(":]"))
        .map(|start| &before[start..]);
    let (part, cause, help): (&str, &str, &str) = match part.chars().next() {
        _ if let Some(&found) = FOREIGN.iter().find(|(start, ..)| rest.starts_with(start)) => found,
        _ if let Some(flags) = flags => (
            &rest[..flags.len() + 3],
            "sets flags, which a pattern can't do",
            "spell out what they mean, as in `[Aa]` for either case",
        ),
        Some(']') if let Some(class) = posix => (
            class,
            "is a POSIX class, which JavaScript lacks",
            "list the characters, as in `[A-Za-z]`",
        ),
        Some('+') if before.ends_with(['*', '+', '?', '}']) => (
            &[&before[before.len() - 1..], "+"].concat(),
            "is a possessive quantifier, which JavaScript lacks",
            "leave out the last `+`",
        ),
        Some('\\') if part == "\\" && after.is_empty() => (
            &part,
            "escapes nothing at the end",
            "write a backslash itself as `\\\\`",
        ),
        Some('\\') if part.starts_with("\\p") || part.starts_with("\\P") => (
            &part,
            "names no Unicode property",
            "write one such as `\\p{L}` or `\\p{Script=Greek}`",
        ),
        Some('\\') if part.starts_with("\\k<") => {
            (&part, "names no group", "use the name of a `(?<name>…)`")
        }
        Some('\\') if !part[1..].trim_start_matches('-').contains('-') => (
            &part,
            "is no escape here",
            "drop the backslash, or write one itself as `\\\\`",
        ),
        Some('(') if part == "(" => (
            &part,
            "is never closed",
            "close it, or write the character itself as `\\(`",
        ),
        Some('(') => (
            &part,
            "opens no group that JavaScript has",
            "write `(?:`, `(?=`, `(?!`, `(?<=`, `(?<!`, or `(?<name>` with a new name",
        ),
        Some('[') if part == "[" => (
            &part,
            "is never closed",
            "close it, or write the character itself as `\\[`",
        ),
        Some(')' | ']' | '}' | '{') if part.len() == 1 => (
            &part,
            "has no partner",
            &format!("write the character itself as `\\{part}`"),
        ),
        Some('{') if is_reversed(&part) => (
            &part,
            "has its bounds in the wrong order",
            "put the smaller first",
        ),
        Some('*' | '+' | '?' | '{') => (
            &part,
            "has nothing to repeat",
            "put something before it, such as `.`, or a backslash for the character itself",
        ),
        _ if part.contains('-') => (
            &part,
            "is no range",
            "put the smaller character first, or write the hyphen itself as `\\-`",
        ),
        _ => (
            &part,
            "can't be read",
            "use the syntax of JavaScript with the `u` flag",
        ),
    };
    Fault {
        cause: format!("{} {cause}", quote(part)),
        help: help.into(),
    }
}

/// Whether a quantifier such as `{3,1}` has its larger bound first.
fn is_reversed(quantifier: &str) -> bool {
    let mut bounds = quantifier
        .split(['{', ',', '}'])
        .filter_map(|it| it.parse::<u64>().ok());
    bounds
        .next()
        .zip(bounds.next())
        .is_some_and(|(min, max)| min > max)
}
