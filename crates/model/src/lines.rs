//! Byte offsets as lines and columns.

use std::iter::{once, successors};
use std::sync::OnceLock;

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
    /// Some of the lines. Each other one starts at most [`GAP`] bytes after one of these.
    known: Vec<Line>,
    /// How many characters come before each block of the text.
    characters: Vec<usize>,
    /// How many of those take two UTF-16 units.
    pairs: OnceLock<Vec<usize>>,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    number: usize,
    start: usize,
}

impl Line {
    const FIRST: Self = Self {
        number: 1,
        start: 0,
    };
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

/// The bytes in a block, which is the most that a look-up counts through.
const BLOCK: usize = 512;
/// Keeps the index small for a text of very many short lines.
const GAP: usize = 256;
/// A line of more bytes is cut to the surroundings of its span.
const LONG_LINE: usize = 160;
/// How many bytes of a long line are kept before a span, of it, and after it.
const KEPT: [usize; 3] = [60, 100, 40];

/// The offsets after the line breaks that end in a range.
fn line_starts(bytes: &[u8], range: Span) -> impl Iterator<Item = usize> {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', &bytes[range.clone()]);
    let ends = breaks.map(move |at| range.start + at);
    ends.filter_map(|at| (!bytes[at..].starts_with(b"\r\n")).then_some(at + 1))
}

/// How many of something come before each block of a text.
fn totals(bytes: &[u8], count: fn(&[u8]) -> usize) -> Vec<usize> {
    let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
        *total += count(block);
        Some(*total)
    });
    once(0).chain(totals).collect()
}

/// The characters that take four bytes are those that take two UTF-16 units.
fn num_pairs(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte >= 0xF0).count()
}

impl<'a> Lines<'a> {
    /// Indexes a text whose lines end in LF, CRLF or CR.
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let next_known = |&Line { number, start }: &Line| {
            let far = bytes.len().min(start + GAP);
            let next = line_starts(bytes, far..bytes.len()).next()?;
            let breaks = match memchr::memchr(b'\r', &bytes[start..far]) {
                None => bytecount::count(&bytes[start..far], b'\n'),
                Some(_) => line_starts(bytes, start..far).count(),
            };
            Some(Line {
                number: number + breaks + 1,
                start: next,
            })
        };
        Self {
            text,
            known: successors(Some(Line::FIRST), next_known).collect(),
            characters: totals(bytes, num_chars),
            pairs: OnceLock::new(),
        }
    }

    /// The last known line that passes a test, and the lines from there to the next known one.
    fn lines_from(&self, test: impl Fn(&Line) -> bool) -> impl Iterator<Item = Line> {
        let first = self.known[self.known.partition_point(test).saturating_sub(1)];
        let near = first.start..self.text.len().min(first.start + GAP);
        let starts = once(first.start).chain(line_starts(self.text.as_bytes(), near));
        (starts.zip(first.number..)).map(|(start, number)| Line { number, start })
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.characters[block] + num_chars(&self.text.as_bytes()[block * BLOCK..offset])
    }

    /// A byte offset as JavaScript and editors count it, in UTF-16 units.
    pub(crate) fn utf16_offset(&self, offset: usize) -> usize {
        let (bytes, offset) = (self.text.as_bytes(), offset.min(self.text.len()));
        let pairs = self.pairs.get_or_init(|| totals(bytes, num_pairs));
        let block = offset / BLOCK;
        self.characters_before(offset) + pairs[block] + num_pairs(&bytes[block * BLOCK..offset])
    }

    /// The position of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        let has_started = |line: &Line| line.start <= offset;
        let line = self.lines_from(has_started).take_while(has_started).last();
        let line = line.unwrap_or(Line::FIRST);
        Position {
            line: line.number,
            column: self.characters_before(offset) - self.characters_before(line.start) + 1,
        }
    }

    /// The bytes of a line, without its line break. Empty past the last line.
    pub fn span(&self, line: usize) -> Span {
        let start_of = |number: usize| {
            let mut near = self.lines_from(|it| it.number <= number);
            (near.find(|it| it.number >= number)).map_or(self.text.len(), |it| it.start)
        };
        let (start, next) = (start_of(line), start_of(line + 1));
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
