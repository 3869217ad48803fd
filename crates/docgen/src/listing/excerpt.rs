//! Cuts a fragment out of a document, and marks what is at fault in it.

use std::collections::BTreeMap;
use std::ops::Range;

use mcprules_conformance::text::shortened;
use mcprules_model::text::listed;
use mcprules_model::{Finding, Lines, Path, Place, Severity, Source, Span, Spot};

use super::code::{Listing, language};
use super::highlight::indent;
use super::line::{Line, Mark};
use super::relevant::{abridged, add_parents, near_marks};

/// Some of a document's lines, moved to the left margin.
pub struct Excerpt<'a> {
    source: &'a Source,
    index: Lines<'a>,
    span: Span,
    /// The number of its first line in the document.
    first: usize,
    lines: Vec<Line>,
    /// The names of missing members, by the index of the line that they should follow.
    missing: BTreeMap<usize, Vec<Line>>,
    /// Whether some offending text lies outside it.
    pub misses_a_fault: bool,
}

impl<'a> Excerpt<'a> {
    /// The text of a span. Only its first and last lines are cut.
    pub fn new(source: &'a Source, span: Span) -> Self {
        let index = source.lines();
        let start = index.position(span.start);
        let text = source.text.get(span.clone()).unwrap_or_default().trim_end();
        let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
        let margin = later.map(indent).fold(start.column - 1, usize::min);
        let line = |line: &str| Line::new(&line[margin.min(indent(line))..], None);
        Self {
            lines: text.lines().map(line).collect(),
            first: start.line,
            missing: BTreeMap::new(),
            misses_a_fault: false,
            source,
            index,
            span,
        }
    }

    pub fn whole(source: &'a Source) -> Self {
        Self::new(source, 0..source.text.len())
    }

    /// Marks the lines of a span, unless they have a graver mark.
    pub fn mark(&mut self, span: &Span, mark: Mark) {
        let range = self.range(span);
        for line in &mut self.lines[range] {
            line.mark = line.mark.max(Some(mark));
        }
    }

    /// Marks the values at some paths, with their names.
    pub fn select(&mut self, paths: &[Path]) {
        for place in self.source.locate(paths) {
            self.mark(&place.whole(), Mark::Selected);
        }
    }

    /// Marks what some findings blame. Gives the number and the text of each one's offending line,
    /// where one line is at fault.
    pub fn blame(&mut self, findings: &[&Finding]) -> Vec<Option<(usize, String)>> {
        let marks = self.source.mark(findings.iter().copied());
        let values = self.source.locate(findings.iter().map(|it| blamed(it)));
        let mut offending = Vec::new();
        for ((finding, marks), value) in findings.iter().zip(marks).zip(values) {
            let is_whole = value.is_container
                && matches!(finding.focus, None | Some(Spot::Value(_)))
                && self.span.contains(&value.value.start);
            let lacking = missing_members(finding).filter(|_| is_whole);
            if lacking.is_some() || (is_whole && self.range(&value.whole()).len() > 1) {
                self.mark(&value.whole(), Mark::Within);
                if let Some(names) = lacking {
                    self.add_missing(&value, &names);
                }
                offending.push(None);
                continue;
            }
            // Content that is reached through a component is marked where the excerpt has it.
            let spans = [marks.focus, marks.location].into_iter();
            let mut spans = spans.chain(is_whole.then_some(value.value));
            let span = spans.find(|it| (self.span.start..=self.span.end).contains(&it.start));
            self.misses_a_fault |= span.is_none();
            offending.push(span.and_then(|span| self.mark_fault(&span, finding.severity)));
        }
        offending
    }

    fn mark_fault(&mut self, span: &Span, severity: Severity) -> Option<(usize, String)> {
        const LONGEST_QUOTE: usize = 120;
        let mark = match severity {
            Severity::Error => Mark::Error,
            Severity::Warning => Mark::Warning,
        };
        self.mark(span, mark);
        let at = self.range(span).start;
        let quote = shortened(self.lines.get(at)?.text.trim(), LONGEST_QUOTE);
        Some((at + 1, quote))
    }

    /// Says what an object lacks, where one more member would go.
    fn add_missing(&mut self, object: &Place, names: &str) {
        let range = self.range(&object.value);
        let (margin, after) = match &self.lines[range.clone()] {
            [] => return,
            [_, member, .., last] if last.closes() => (indent(&member.text), range.end - 2),
            [first, ..] => {
                let content = first.text.trim_start_matches([' ', '-']);
                (first.text.len() - content.len(), range.end - 1)
            }
        };
        let text = format!("{}{names} is missing", " ".repeat(margin));
        let lines = self.missing.entry(after).or_default();
        lines.push(Line::new(&text, Some(Mark::Missing)));
    }

    /// The indexes of the lines that a span touches.
    fn range(&self, span: &Span) -> Range<usize> {
        let text = self.source.text.get(span.clone()).unwrap_or_default();
        let last = span.start + text.trim_end().len();
        let [start, end] = [span.start, last].map(|it| self.index.position(it).line);
        let index = |number: usize| number.saturating_sub(self.first);
        let last_index = self.lines.len().saturating_sub(1);
        index(start).min(last_index)..index(end + 1).min(self.lines.len())
    }

    /// The numbers, in the document, of the first run of marked lines.
    pub fn marked_lines(&self) -> Option<(usize, usize)> {
        let start = self.lines.iter().position(|line| line.mark.is_some())?;
        let rest = self.lines[start..].iter();
        let run = rest.take_while(|it| it.mark.is_some());
        Some((self.first + start, self.first + start + run.count() - 1))
    }

    /// All its lines. Its button copies the whole document.
    pub fn listing(&self) -> Listing {
        let lines = self.lines.iter().enumerate().flat_map(|(at, line)| {
            std::iter::once(line).chain(self.missing.get(&at).into_iter().flatten())
        });
        let listing = Listing {
            language: language(self.source.syntax).into(),
            lines: lines.cloned().collect(),
            copy: None,
        };
        listing.copying("the document", self.source)
    }

    /// The lines that are near its marks, with their parents.
    pub fn abridged(&self) -> Listing {
        let mut listing = self.listing();
        let mut wanted = near_marks(&listing.lines);
        add_parents(&listing.lines, &mut wanted, true);
        listing.lines = abridged(&listing.lines, &wanted);
        listing
    }
}

/// The value that a finding is about, inside the component if there is one.
fn blamed(finding: &Finding) -> &Path {
    match &finding.focus {
        Some(Spot::Value(path)) => path,
        _ => finding.definition().unwrap_or(&finding.path),
    }
}

/// The member that a finding misses, or those of which it wants one.
fn missing_members(finding: &Finding) -> Option<String> {
    let detail = finding.detail.as_ref()?;
    let names = Vec::from_iter(detail.member.iter().chain(detail.members.iter().flatten()));
    (detail.kind.starts_with("missing-") && !names.is_empty()).then(|| listed(names, "or"))
}
