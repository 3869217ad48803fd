//! Where the YAML parser's view of characters differs from ours, or from YAML 1.2.2.

use std::borrow::Cow;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::error::{DecodeError, SAVE_AS_UTF8, character_at};
use crate::Span;

/// Rejects the characters that YAML forbids. The parser would take a NUL for the end of the text,
/// and lets the others through.
pub(super) fn check(text: &str) -> Result<(), DecodeError> {
    let is_control = |byte: u8| byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r');
    // The fold has no early exit, so it is vectorized.
    let has_control = text.bytes().fold(false, |any, byte| any | is_control(byte));
    let control = has_control.then(|| text.bytes().position(is_control));
    let Some(at) = control.flatten().or_else(|| unquoted_control(text)) else {
        return Ok(());
    };
    let help = match text.as_bytes()[at] {
        0 => SAVE_AS_UTF8,
        _ => "remove it, or write it as an escape inside double quotes",
    };
    let message = "YAML doesn't allow a raw control character";
    Err(DecodeError::new(character_at(text, at), message, help))
}

/// The first character outside quotes that YAML allows only inside them, for the sake of JSON.
fn unquoted_control(text: &str) -> Option<usize> {
    let needs_quotes =
        |c| matches!(c, '\x7f'..='\u{84}' | '\u{86}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}');
    let first_bytes = memchr::memchr3_iter(0x7F, 0xC2, 0xEF, text.as_bytes());
    let mut found = first_bytes
        .filter(|&at| text[at..].starts_with(needs_quotes))
        .peekable();
    found.peek()?;
    let (quoted, parsed) = quoted_scalars(text);
    found.take_while(|&at| at < parsed).find(|at| {
        let next = quoted.get(quoted.partition_point(|span| span.end <= *at));
        !next.is_some_and(|span| span.contains(at))
    })
}

/// The text with each surrogate pair, such as `\ud83d\ude00`, as the one escape that the parser
/// knows. Spaces after the closing quote keep all that follows in its place.
pub(super) fn join_surrogates(text: &str) -> Cow<'_, str> {
    let mut escapes = memchr::memmem::find_iter(text.as_bytes(), b"\\u");
    if !escapes.any(|at| surrogate_pair(&text[at..]).is_some()) {
        return text.into();
    }
    let (mut joined, mut copied) = (String::with_capacity(text.len()), 0);
    for span in quoted_scalars(text).0 {
        if span.start < copied || !text[span.start..].starts_with('"') {
            continue;
        }
        let (mut at, mut pairs) = (span.start, 0);
        while let Some(next) = text.get(at..span.end).and_then(|rest| rest.find('\\')) {
            at += next;
            if let Some(character) = surrogate_pair(&text[at..]) {
                joined += &format!("{}\\U{:08X}", &text[copied..at], u32::from(character));
                (copied, pairs) = (at + PAIR, pairs + 1);
            }
            at = text.ceil_char_boundary(at + 2).max(copied);
        }
        joined += text.get(copied..span.end).unwrap_or_default();
        joined += &"  ".repeat(pairs);
        copied = copied.max(span.end);
    }
    (joined + &text[copied..]).into()
}

/// The length of two `\u` escapes.
const PAIR: usize = 12;

/// The character that the two escapes at the start of a text stand for together.
fn surrogate_pair(text: &str) -> Option<char> {
    let unit = |escape: Span| u16::from_str_radix(text.get(escape)?.strip_prefix("\\u")?, 16).ok();
    let first = char::decode_utf16([unit(0..PAIR / 2)?, unit(PAIR / 2..PAIR)?]).next()?;
    first.ok().filter(|character| character.len_utf16() == 2)
}

/// The spans of the scalars in quotes, and how much of the text parses.
fn quoted_scalars(text: &str) -> (Vec<Span>, usize) {
    let masked = text.replace("\\ud", "\\u0").replace("\\uD", "\\u0");
    let (mut offsets, mut spans, mut parsed) = (Offsets::new(text, 0), Vec::new(), 0);
    for event in Parser::new_from_str(&masked) {
        let Ok((event, span)) = event else {
            return (spans, parsed);
        };
        let start = offsets.byte(span.start.index());
        parsed = offsets.byte(span.end.index()).max(start);
        if let Event::Scalar(_, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted, ..) = event {
            spans.push(start..parsed);
        }
    }
    (spans, text.len())
}

/// Turns the parser's character counts into byte offsets. They come nearly in order.
pub(super) struct Offsets<'a> {
    text: &'a str,
    /// How many characters the parser is given before the text.
    opening: usize,
    is_ascii: bool,
    character: usize,
    byte: usize,
}

impl<'a> Offsets<'a> {
    pub(super) fn new(text: &'a str, opening: usize) -> Self {
        Self {
            text,
            opening,
            is_ascii: text.is_ascii(),
            character: 0,
            byte: 0,
        }
    }

    pub(super) fn byte(&mut self, character: usize) -> usize {
        let character = character.saturating_sub(self.opening);
        if self.is_ascii {
            return character.min(self.text.len());
        }
        while self.character < character && self.byte < self.text.len() {
            self.byte = self.text.ceil_char_boundary(self.byte + 1);
            self.character += 1;
        }
        while self.character > character {
            self.byte = self.text.floor_char_boundary(self.byte - 1);
            self.character -= 1;
        }
        self.byte
    }
}
