//! Byte offsets as lines and columns.

use bytecount::num_chars;

/// A range of bytes in a source's text.
pub type Span = std::ops::Range<usize>;

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// An index of a text's lines. Build it once, and each look-up is quick however long the line.
#[derive(Debug)]
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// How many characters come before each block of the text.
    characters: Vec<usize>,
}

/// The first line of a span, in three parts. Where a long line is cut, a part has `…`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkedLine {
    /// The text before the span.
    pub before: String,
    /// The span's own.
    pub marked: String,
    /// The text after it.
    pub after: String,
}

impl Default for Lines<'_> {
    fn default() -> Self {
        Self::new("")
    }
}

const BLOCK: usize = 512;
/// A line of more bytes is cut to the surroundings of its span.
const LONG_LINE: usize = 160;
/// How many bytes of a long line are kept before a span, of it, and after it.
const KEPT: [usize; 3] = [60, 100, 40];

impl<'a> Lines<'a> {
    /// Indexes a text whose lines end in LF, CRLF or CR.
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let ends = breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
            *total += num_chars(block);
            Some(*total)
        });
        Self {
            text,
            starts: [0].into_iter().chain(ends.map(|at| at + 1)).collect(),
            characters: [0].into_iter().chain(totals).collect(),
        }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.characters[block] + num_chars(&self.text.as_bytes()[block * BLOCK..offset])
    }

    /// The position of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        let line = self.starts.partition_point(|&start| start <= offset);
        let column = self.characters_before(offset) - self.characters_before(self.starts[line - 1]);
        let column = column + 1;
        Position { line, column }
    }

    /// The bytes of a line, without its line break. Empty past the last line.
    pub fn span(&self, line: usize) -> Span {
        let start_of = |index: usize| self.starts.get(index).copied().unwrap_or(self.text.len());
        let (start, next) = (start_of(line.saturating_sub(1)), start_of(line));
        start..start + self.text[start..next].trim_end_matches(['\r', '\n']).len()
    }

    pub(crate) fn excerpt(&self, span: &Span) -> MarkedLine {
        let (text, line) = (self.text, self.span(self.position(span.start).line));
        let inside = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));
        let [before, marked, after] = match line.len() > LONG_LINE {
            true => KEPT,
            false => [LONG_LINE; 3],
        };
        let start = inside(span.start);
        let end = inside(span.end.clamp(start, start + marked));
        let (from, to) = (inside(start.saturating_sub(before)), inside(end + after));
        let cut = |is_cut: bool| if is_cut { "…" } else { "" };
        MarkedLine {
            before: [cut(from > line.start), &text[from..start]].concat(),
            marked: text[start..end].into(),
            after: [&text[end..to], cut(to < line.end)].concat(),
        }
    }
}
