//! Byte offsets as the protocol's positions, which count from 0 and in UTF-16 code units.

use lsp_types::{Position, Range};
use mcprules_model::{Lines, Span};

pub(super) struct Positions<'a> {
    text: &'a str,
    lines: Lines<'a>,
    /// Where the characters that take two code units are.
    wide: Vec<usize>,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        let wide = text.bytes().enumerate().filter(|&(_, byte)| byte >= 0xF0);
        Self {
            text,
            lines: Lines::new(text),
            wide: wide.map(|(at, _)| at).collect(),
        }
    }

    fn position(&self, offset: usize) -> Position {
        let at = self.lines.position(offset);
        let wide_before = |offset| self.wide.partition_point(|&it| it < offset);
        let wide = wide_before(offset) - wide_before(self.lines.span(at.line).start);
        Position::new(at.line as u32 - 1, (at.column - 1 + wide) as u32)
    }

    pub fn range(&self, span: &Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// The part of a span that is on its first line.
    pub fn first_line(&self, span: &Span) -> Span {
        let line = self.lines.span(self.lines.position(span.start).line);
        span.start..span.end.min(line.end).max(span.start)
    }

    /// A position past the end of its line stands for that end.
    fn offset(&self, position: Position) -> usize {
        let line = self.lines.span(position.line as usize + 1);
        let mut units = 0;
        let found = self.text[line.clone()].char_indices().find(|(_, it)| {
            units += it.len_utf16();
            units > position.character as usize
        });
        found.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn span(&self, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|it| self.offset(it));
        start.min(end)..start.max(end)
    }
}
