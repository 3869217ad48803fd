//! Follows the brackets and quotes of a YAML text that doesn't parse.

use crate::Span;
use crate::scan::Scan;

/// What is open at the place where the parser stopped.
#[derive(Default)]
pub(super) struct Unfinished {
    /// The outermost pair of brackets around it.
    pub brackets: Option<Span>,
    /// A bracket before it that nothing closes.
    pub unclosed: Option<usize>,
    /// The last text in quotes that starts before it or at it.
    pub quoted: Option<Span>,
}

/// The end of the text in quotes that starts at an offset.
pub(super) fn closing_quote(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let (quote, mut at) = (*bytes.get(start)?, start + 1);
    loop {
        match (*bytes.get(at)?, quote) {
            (b'\\', b'"') => at += 2,
            (b'\'', b'\'') if bytes.get(at + 1) == Some(&b'\'') => at += 2,
            (byte, _) if byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Reads from `at` to `stop`, and on until the brackets around `stop` close. `at` must lie between
/// two values, outside all brackets.
pub(super) fn unfinished(text: &str, mut at: usize, stop: usize) -> Unfinished {
    let (bytes, mut found) = (text.as_bytes(), Unfinished::default());
    let (mut open, mut starts_value) = (Vec::new(), true);
    let is_space = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
    while at < bytes.len() && (at <= stop || !open.is_empty()) {
        let (byte, in_flow, mut next) = (bytes[at], !open.is_empty(), at + 1);
        match byte {
            b'#' if at == 0 || is_space(at - 1) => next = Scan(text).line_end(at),
            b'"' | b'\'' if starts_value => {
                next = closing_quote(text, at).unwrap_or(text.len());
                if at <= stop {
                    found.quoted = Some(at..next);
                }
            }
            b'[' | b'{' if starts_value || in_flow => open.push(at),
            b']' | b'}' if let Some(&start) = open.last() => {
                if !matches!((bytes[start], byte), (b'[', b']') | (b'{', b'}')) {
                    break;
                }
                open.pop();
                found.brackets = (open.is_empty() && at >= stop).then_some(start..next);
            }
            _ => {}
        }
        // A quote or a bracket in the middle of a plain scalar is only text.
        starts_value = match byte {
            b'\r' | b'\n' => starts_value || !in_flow,
            b' ' | b'\t' | b'#' => starts_value,
            b'[' | b'{' | b',' => !open.is_empty(),
            b':' => is_space(next) || (in_flow && bytes[at - 1] == b'"'),
            b'-' => starts_value && is_space(next),
            _ => false,
        };
        at = next;
    }
    found.unclosed = open.into_iter().rfind(|&start| start <= stop);
    found
}
