//! A text as the YAML parser reads it.
//!
//! The parser's own input decodes a character at each of its many looks at it, and has so long a
//! buffer that the string of every plain scalar grows.

use std::str::Chars;

use saphyr_parser::Input;
use saphyr_parser::input::is_breakz;

/// The parser looks at no more characters at once, and reserves so many bytes for each word.
const LOOKAHEAD: usize = 16;
/// What the parser takes for the end. A text that has it is refused earlier.
const END: char = '\0';

/// The text that is left.
pub(super) struct Unread<'a> {
    next: char,
    rest: Chars<'a>,
}

impl<'a> Unread<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut rest = text.chars();
        let next = rest.next().unwrap_or(END);
        Self { next, rest }
    }
}

impl Input for Unread<'_> {
    fn lookahead(&mut self, _: usize) {}

    fn buflen(&self) -> usize {
        LOOKAHEAD
    }

    fn bufmaxlen(&self) -> usize {
        LOOKAHEAD
    }

    fn raw_read_ch(&mut self) -> char {
        let read = self.next;
        self.skip();
        read
    }

    fn raw_read_non_breakz_ch(&mut self) -> Option<char> {
        (!is_breakz(self.next)).then(|| self.raw_read_ch())
    }

    #[inline]
    fn skip(&mut self) {
        self.next = self.rest.next().unwrap_or(END);
    }

    fn skip_n(&mut self, count: usize) {
        (0..count).for_each(|_| self.skip());
    }

    #[inline]
    fn peek(&self) -> char {
        self.next
    }

    #[inline]
    fn peek_nth(&self, ahead: usize) -> char {
        let mut rest = self.rest.clone();
        (0..ahead).fold(self.next, |_, _| rest.next().unwrap_or(END))
    }

    fn peek_opt(&self) -> Option<char> {
        Some(self.next).filter(|&next| next != END)
    }
}
