//! Shows findings and other messages beside their source lines, as rustc does.

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet,
};
use anstream::adapter::strip_str;
use mcprules_model::text::{listed, printable};
use mcprules_model::{Finding, Lines, Marks, Severity, Source, Span};

use rayon::prelude::*;

use crate::output;

/// A line of more bytes is cut to the surroundings of its mark.
const LONG_LINE: usize = 160;
/// How many bytes of a long line are shown before a mark, of it, and after it.
const BEFORE: usize = 60;
const MARKED: usize = 100;
const AFTER: usize = 40;

/// A message about some places in a source.
pub(crate) struct Message<'a> {
    pub severity: Severity,
    /// A rule ID or the like, shown in brackets.
    pub id: &'a str,
    pub text: &'a str,
    /// The places with their labels, which may be empty. The first is the message's own.
    pub places: Vec<(Span, &'a str)>,
    pub note: Option<String>,
    pub help: Option<&'a str>,
}

/// A source, indexed for showing parts of it.
pub(crate) struct Listing<'a> {
    source: &'a Source,
    pub lines: Lines<'a>,
    renderer: Renderer,
}

/// The findings of one source, each followed by a blank line.
pub(crate) fn findings<'a>(
    source: &Source,
    findings: impl IntoIterator<Item = &'a Finding>,
) -> String {
    let findings: Vec<&Finding> = findings.into_iter().collect();
    if findings.is_empty() {
        return String::new();
    }
    let (marks, listing) = rayon::join(
        || source.mark(findings.iter().copied()),
        || Listing::new(source),
    );
    let shown = findings.par_iter().zip(marks).with_min_len(32);
    shown
        .map(|(finding, marks)| listing.finding(finding, marks))
        .collect()
}

/// Says which versions a finding concerns, if it depends on them.
pub(crate) fn versions(finding: &Finding) -> Option<String> {
    let versions = &finding.protocol_versions;
    (!versions.is_empty()).then(|| format!("for MCP {}", listed(versions, "and")))
}

impl<'a> Listing<'a> {
    pub fn new(source: &'a Source) -> Self {
        let renderer = if output::has_color() {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        // Long lines are cut here, so the renderer needn't.
        let renderer = renderer.term_width(usize::from(u16::MAX));
        Self {
            source,
            lines: source.lines(),
            renderer,
        }
    }

    /// One finding, followed by a blank line.
    pub fn finding(&self, finding: &Finding, marks: Marks) -> String {
        let mut places = match finding.definition() {
            Some(_) => vec![
                (marks.location, "used here"),
                (marks.focus, "in this component"),
            ],
            None => vec![(marks.focus, "")],
        };
        places.extend(
            marks
                .see_also
                .zip(finding.see_also.as_ref().map(|(_, label)| *label)),
        );
        let pointer = (!finding.path.is_empty()).then(|| format!("at {}", finding.path));
        let note: Vec<String> = pointer.into_iter().chain(versions(finding)).collect();
        self.message(&Message {
            severity: finding.severity,
            id: &finding.rule,
            text: &finding.message,
            places,
            note: (!note.is_empty()).then(|| note.join(", ")),
            help: finding.help.as_deref(),
        })
    }

    /// One message, followed by a blank line.
    pub fn message(&self, message: &Message) -> String {
        self.message_across(message, &[])
    }

    /// One message that also has labelled places in other sources.
    pub fn message_across(&self, message: &Message, elsewhere: &[(Listing, Span, &str)]) -> String {
        let level = match message.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut title = level.primary_title(printable(message.text));
        if !message.id.is_empty() {
            title = title.id(printable(message.id));
        }
        let kinds = [AnnotationKind::Primary]
            .into_iter()
            .chain(std::iter::repeat(AnnotationKind::Context));
        let places = message.places.iter().zip(kinds);
        let group = Group::with_title(title)
            .element(self.origin(message.places.first().map(|(span, _)| span)))
            .elements(places.map(|((span, label), kind)| self.snippet(span, label, kind)))
            .elements(elsewhere.iter().flat_map(|(listing, span, label)| {
                let snippet = listing.snippet(span, label, AnnotationKind::Primary);
                [Element::from(listing.origin(Some(span))), snippet.into()]
            }))
            .elements((message.note.iter()).map(|note| Level::NOTE.message(printable(note))))
            .elements(
                message
                    .help
                    .map(|help| Level::HELP.message(printable(help))),
            );
        // The position is given apart from the excerpts, since a cut line would shift its column.
        // The renderer then heads each excerpt with an empty file name.
        let is_empty_heading =
            |line: &str| line.contains(":::") && strip_str(line).to_string().trim() == ":::";
        let rendered = self.renderer.render(&[group]) + "\n\n";
        rendered
            .split_inclusive('\n')
            .filter(|line| !is_empty_heading(line))
            .collect()
    }

    /// The source's name, with the position at which a span starts.
    fn origin(&self, span: Option<&Span>) -> Origin<'a> {
        let origin = Origin::path(printable(&self.source.name));
        match span.map(|span| self.lines.position(span.start)) {
            Some(start) => origin.line(start.line).char_column(start.column),
            None => origin,
        }
    }

    /// The first line of a span, cut to the span's surroundings.
    fn snippet<'s>(
        &self,
        span: &Span,
        label: &'s str,
        kind: AnnotationKind,
    ) -> Snippet<'s, Annotation<'s>> {
        let (text, number) = (&self.source.text, self.lines.position(span.start).line);
        let line = self.lines.span(number);
        let inside = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));
        let start = inside(span.start);
        let [before, marked, after] = if line.len() > LONG_LINE {
            [BEFORE, MARKED, AFTER]
        } else {
            [LONG_LINE; 3]
        };
        let end = inside(span.end.clamp(start, start + marked));
        let (from, to) = (inside(start.saturating_sub(before)), inside(end + after));
        let cut = |is_cut: bool| if is_cut { "…" } else { "" };
        let shown = |part: Span| printable(&text[part].replace('\t', "    ")).into_owned();
        let before = format!("{}{}", cut(from > line.start), shown(from..start));
        let marked = shown(start..end);
        let mark = kind.span(before.len()..before.len() + marked.len());
        let excerpt = format!("{before}{marked}{}{}", shown(end..to), cut(to < line.end));
        let label = (!label.is_empty()).then(|| printable(label));
        Snippet::source(excerpt)
            .line_start(number)
            .annotation(mark.label(label))
    }
}
