//! Byte offsets as the protocol's positions, which count from 0 and in UTF-16 code units.

use lsp_types::{Position, Range};
use mcprules_model::{Lines, Span};

fn units_in(lines: &Lines, span: Span) -> usize {
    let [start, end] = lines.region(span).range;
    end - start
}

/// Where a span is.
pub(super) fn range_of(lines: &Lines, span: &Span) -> Range {
    let [start, end] = [span.start, span.end].map(|offset| {
        let line = lines.position(offset).line;
        let column = units_in(lines, lines.span(line).start..offset);
        Position::new(line as u32 - 1, column as u32)
    });
    Range::new(start, end)
}

/// The bytes of a range. A position past the end of its line stands for that end.
pub(super) fn span_of(lines: &Lines, range: Range) -> Span {
    let [start, end] = [range.start, range.end].map(|it| offset_of(lines, it));
    start.min(end)..start.max(end)
}

/// Searches by halving, since a whole document may be one line.
fn offset_of(lines: &Lines, position: Position) -> usize {
    let line = lines.span(position.line as usize + 1);
    // A character counts from its first byte, so the last offset that isn't too far splits none.
    let (mut low, mut high) = (line.start, line.end);
    while low < high {
        let middle = (low + high).div_ceil(2);
        match units_in(lines, line.start..middle) <= position.character as usize {
            true => low = middle,
            false => high = middle - 1,
        }
    }
    low
}
