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

impl Fault {
    fn new(part: &str, cause: &str, help: &str) -> Self {
        Self {
            cause: format!("{} {cause}", quote(part)),
            help: help.into(),
        }
    }
}

/// The fault of a pattern that can't be read with the `u` flag, or else without it.
pub(in crate::embedded) fn fault(source: &str, is_unicode: bool) -> Fault {
    let [before, part, after] = parser::unreadable_part(source, is_unicode).unwrap_or_default();
    let rest = [part.as_str(), &after].concat();
    foreign(&before, &rest).unwrap_or_else(|| malformed(&part, after.is_empty()))
}

/// The fault of a pattern that has the syntax of another language where `rest` starts.
fn foreign(before: &str, rest: &str) -> Option<Fault> {
    if let Some((start, cause, help)) = FOREIGN.iter().find(|(it, ..)| rest.starts_with(it)) {
        return Some(Fault::new(start, cause, help));
    }
    if let Some((flags, _)) = rest.strip_prefix("(?").and_then(|it| it.split_once(')'))
        && !flags.is_empty()
        && (flags.chars()).all(|it| it.is_ascii_alphabetic() || it == '-')
    {
        let cause = "sets flags, which a pattern can't do";
        let help = "spell out what they mean, as in `[Aa]` for either case";
        return Some(Fault::new(&format!("(?{flags})"), cause, help));
    }
    match (before.chars().last()?, rest.chars().next()?) {
        (_, ']') if before.ends_with(":]") => {
            let class = &before[before.rfind("[:")?..];
            let cause = "is a POSIX class, which JavaScript lacks";
            let help = "list the characters, as in `[A-Za-z]`";
            Some(Fault::new(class, cause, help))
        }
        (quantifier @ ('*' | '+' | '?' | '}'), '+') => {
            let cause = "is a possessive quantifier, which JavaScript lacks";
            let help = "leave out the last `+`";
            Some(Fault::new(&format!("{quantifier}+"), cause, help))
        }
        _ => None,
    }
}

/// The fault of a part that is wrong in JavaScript's own syntax.
fn malformed(part: &str, is_last: bool) -> Fault {
    let (cause, help): (&str, &str) = match part.chars().next() {
        Some('\\') if part == "\\" && is_last => (
            "escapes nothing at the end",
            "write a backslash itself as `\\\\`",
        ),
        Some('\\') if part.starts_with("\\p") || part.starts_with("\\P") => (
            "names no Unicode property",
            "write one such as `\\p{L}` or `\\p{Script=Greek}`",
        ),
        Some('\\') if part.starts_with("\\k<") => {
            ("names no group", "use the name of a `(?<name>…)`")
        }
        // With a hyphen after the escape, the part is a range.
        Some('\\') if !part[1..].trim_start_matches('-').contains('-') => (
            "is no escape here",
            "drop the backslash, or write one itself as `\\\\`",
        ),
        Some('(' | '[') if part.len() == 1 => (
            "is never closed",
            &format!("close it, or write the character itself as `\\{part}`"),
        ),
        Some('(') => (
            "opens no group that JavaScript has",
            "write `(?:`, `(?=`, `(?!`, `(?<=`, `(?<!`, or `(?<name>` with a new name",
        ),
        Some(')' | ']' | '}' | '{') if part.len() == 1 => (
            "has no partner",
            &format!("write the character itself as `\\{part}`"),
        ),
        Some('{') if is_reversed(part) => {
            ("has its bounds in the wrong order", "put the smaller first")
        }
        Some('*' | '+' | '?' | '{') => (
            "has nothing to repeat",
            "put something before it, such as `.`, or a backslash for the character itself",
        ),
        _ if part.contains('-') => (
            "is no range",
            "put the smaller character first, or write the hyphen itself as `\\-`",
        ),
        _ => (
            "can't be read",
            "use the syntax of JavaScript with the `u` flag",
        ),
    };
    Fault::new(part, cause, help)
}

/// Whether a quantifier such as `{3,1}` has its larger bound first.
fn is_reversed(quantifier: &str) -> bool {
    let pieces = quantifier.split(['{', ',', '}']);
    let mut bounds = pieces.filter_map(|it| it.parse::<u64>().ok());
    matches!((bounds.next(), bounds.next()), (Some(min), Some(max)) if min > max)
}
