//! Cuts a fragment out of a document.

use std::ops::RangeInclusive;

use mcprules_conformance::text::shortened;
use mcprules_model::{Lines, Path, Source, Span};

use super::highlight::indent;
use super::lines::{Line, Listing, Mark, language};

/// A mark on more lines than this, as on a whole object, is put on the first alone.
const LONGEST_MARK: usize = 4;
/// How many lines are shown on each side of a single value.
const CONTEXT: usize = 5;

/// Some of a document's lines, moved to the left margin.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub listing: Listing,
    /// The number of its first line in the document.
    first: usize,
}

impl Excerpt {
    /// The text of a span. Only its first and last lines are cut.
    pub fn new(source: &Source, lines: &Lines, span: Span) -> Self {
        let start = lines.position(span.start);
        let text = source.text.get(span).unwrap_or_default().trim_end();
        let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
        let margin = later.map(indent).fold(start.column - 1, usize::min);
        let line = |line: &str| Line::new(&line[margin.min(indent(line))..], None);
        Self {
            listing: Listing {
                language: language(source.syntax).into(),
                lines: text.lines().map(line).collect(),
            },
            first: start.line,
        }
    }

    /// The nearest container of a value that has enough lines to show what the value is for.
    pub fn around(source: &Source, lines: &Lines, path: &Path) -> Self {
        let ancestors: Vec<Path> = std::iter::successors(path.parent(), Path::parent).collect();
        let spans = source.locate(&ancestors).into_iter().map(|it| it.whole());
        let mut enough = spans.filter(|span| line_range(lines, span).count() > CONTEXT);
        // From the margin, so that a YAML item keeps its dash.
        let span = enough.next().unwrap_or(0..source.text.len());
        let line = lines.span(lines.position(span.start).line);
        let start = line.start + indent(&source.text[line]);
        Self::new(source, lines, start..span.end)
    }

    /// Marks the lines of a span, unless they have a graver mark.
    pub fn mark(&mut self, lines: &Lines, span: &Span, mark: Mark) {
        let mut range = line_range(lines, span);
        if range.clone().count() > LONGEST_MARK {
            range = *range.start()..=*range.start();
        }
        for number in range {
            let index = self.index(number);
            if let Some(line) = self.listing.lines.get_mut(index) {
                line.mark = line.mark.max(Some(mark));
            }
        }
    }

    /// The index of one of the document's lines, or of the nearest line that is shown.
    pub fn index(&self, number: usize) -> usize {
        let last = self.listing.len().saturating_sub(1);
        number.saturating_sub(self.first).min(last)
    }

    /// The line at an index, short enough to quote in each of many messages.
    pub fn quote(&self, index: usize) -> String {
        const LONGEST: usize = 120;
        let line = self.listing.lines.get(index);
        shortened(line.map_or("", |line| line.text.trim()), LONGEST)
    }

    /// The listing without the lines that are far from its marks.
    pub fn abridged(self) -> Listing {
        let (language, all) = (self.listing.language, self.listing.lines);
        let (wanted, mut lines) = (wanted(&all), Vec::new());
        for (at, line) in all.into_iter().enumerate() {
            if wanted[at] {
                lines.push(line);
            } else if wanted[at - 1] {
                lines.push(Line::gap_before(&line.text));
            }
        }
        Listing { language, lines }
    }
}

/// Picks the first line, those near a mark, and those with the other half of a picked bracket.
fn wanted(lines: &[Line]) -> Vec<bool> {
    let (mut wanted, mut open) = (Vec::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let mut near = (lines.iter().take(at + CONTEXT + 1)).skip(at.saturating_sub(CONTEXT));
        wanted.push(at == 0 || near.any(|line| line.mark.is_some()));
        if line.text.trim_start().starts_with(['}', ']'])
            && let Some(opening) = open.pop()
        {
            wanted[at] |= wanted[opening];
            wanted[opening] = wanted[at];
        }
        if line.text.ends_with(['{', '[']) {
            open.push(at);
        }
    }
    wanted
}

/// The numbers of the lines that a span touches.
fn line_range(lines: &Lines, span: &Span) -> RangeInclusive<usize> {
    let last = span.end.saturating_sub(1).max(span.start);
    lines.position(span.start).line..=lines.position(last).line
}
