//! Findings with their lines and columns, and their fixes as replacements of text.

use serde::Serialize;

use crate::{
    Detail, Finding, Fix, Lines, Marks, Path, Relation, Replacement, Severity, Source, Span,
};

/// Where some text is. Lines and columns start at 1, columns count characters, and the end is the
/// place after the last one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Region {
    /// The line that it starts on.
    pub line: usize,
    /// The column that it starts at.
    pub column: usize,
    /// The line that it ends on.
    pub end_line: usize,
    /// The column that it ends before.
    pub end_column: usize,
    /// Its start and end in UTF-16 units from 0, not counting a byte-order mark: what JavaScript's
    /// `slice` takes.
    pub range: [usize; 2],
    /// Its bytes in [`Source::text`].
    #[serde(skip)]
    pub span: Span,
}

impl Lines<'_> {
    /// What is underlined of a span: its first line.
    pub fn underlined(&self, span: Span) -> Region {
        let line = self.span(self.position(span.start).line);
        self.region(span.start..span.end.min(line.end).max(span.start))
    }

    /// Where a span is.
    pub fn region(&self, span: Span) -> Region {
        let (start, end) = (self.position(span.start), self.position(span.end));
        Region {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            range: [span.start, span.end].map(|at| self.utf16_offset(at)),
            span,
        }
    }
}

/// A finding with its place in the text. It serializes as a diagnostic of the result format.
#[derive(Clone, Debug)]
pub struct Located<'a> {
    /// The finding.
    pub finding: &'a Finding,
    /// The offending text or, for content reached through a component, the reference.
    pub region: Region,
    /// The offending text inside the component, for content reached through one.
    pub definition: Option<Region>,
    /// The text of [`Finding::see_also`], and its label.
    pub see_also: Option<(Region, &'static str)>,
    /// Its fix, if it has one that this text can take.
    pub fix: Option<LocatedFix<'a>>,
}

/// A fix as replacements of text.
#[derive(Clone, Debug, Serialize)]
pub struct LocatedFix<'a> {
    /// What it does.
    pub title: &'a str,
    /// Whether it has one reading and loses nothing.
    pub safe: bool,
    /// The replacements, in order and apart. All their places are those of the unedited text.
    pub edits: Vec<LocatedEdit>,
}

/// New text for a region.
#[derive(Clone, Debug, Serialize)]
pub struct LocatedEdit {
    /// What to replace.
    #[serde(flatten)]
    pub region: Region,
    /// What takes its place.
    pub text: String,
}

impl<'a> Located<'a> {
    /// The findings of a source, in their order. It takes time linear in the text and the findings.
    pub fn all(source: &Source, findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Self> {
        let findings: Vec<&Finding> = findings.into_iter().collect();
        let lines = std::cell::LazyCell::new(|| source.lines());
        let fixes: Vec<&Fix> = findings.iter().filter_map(|it| it.fix.as_deref()).collect();
        let mut replacements = source.replacements(&fixes).into_iter();
        let marks = source.mark(findings.iter().copied());
        let locate = |(finding, marks): (&'a Finding, Marks)| {
            let edit = |Replacement { span, text }| LocatedEdit {
                region: lines.region(span),
                text,
            };
            let fix = finding.fix.as_ref().and_then(|fix| {
                let replacements = replacements.next().flatten()?;
                Some(LocatedFix {
                    title: &fix.title,
                    safe: fix.is_safe,
                    edits: replacements.into_iter().map(edit).collect(),
                })
            });
            let see_also = marks.see_also.zip(finding.see_also.as_ref());
            Self {
                finding,
                region: lines.underlined(marks.location),
                definition: finding.definition().map(|_| lines.underlined(marks.focus)),
                see_also: see_also.map(|(span, (_, label))| (lines.underlined(span), *label)),
                fix,
            }
        };
        findings.into_iter().zip(marks).map(locate).collect()
    }
}

/// A diagnostic of the result format, with our additions.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Written<'a> {
    rule: &'a str,
    severity: Severity,
    path: &'a Path,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    protocol_versions: &'a [String],
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a Detail>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_locations: Vec<WrittenRelation<'a>>,
    #[serde(flatten)]
    region: &'a Region,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<&'a LocatedFix<'a>>,
}

#[derive(Serialize)]
struct WrittenRelation<'a> {
    path: &'a Path,
    relation: Relation,
    #[serde(flatten)]
    region: &'a Region,
}

impl Serialize for Located<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let finding = self.finding;
        let related = finding.related_locations.iter().zip(&self.definition);
        let related = related.map(|(related, region)| WrittenRelation {
            path: &related.path,
            relation: related.relation,
            region,
        });
        let written = Written {
            rule: &finding.rule,
            severity: finding.severity,
            path: &finding.path,
            protocol_versions: &finding.protocol_versions,
            message: &finding.message,
            help: finding.help.as_deref(),
            detail: finding.detail.as_deref(),
            related_locations: related.collect(),
            region: &self.region,
            fix: self.fix.as_ref(),
        };
        written.serialize(serializer)
    }
}
