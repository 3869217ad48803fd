//! Byte offsets as lines and columns.

use bytecount::num_chars;

use crate::Span;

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

const BLOCK: usize = 512;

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
}
