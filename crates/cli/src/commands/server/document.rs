//! An open document: its text as the editor has it, and what validation says of that.

use lsp_types::TextDocumentContentChangeEvent::{
    TextDocumentContentChangePartial as Partial, TextDocumentContentChangeWholeDocument as Whole,
};
use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};
use mcprules_model::text::last_segment;
use mcprules_model::{
    Finding, Lines, MAX_BYTES, Path, Replacement, Severity, Source, Span, Spec, Value,
};
use mcprules_validate::{Validator, condense};

use super::positions::span_of;
use crate::discovery::is_description;

const VERSION: &str = "mcpdesc";
/// An editor slows down with more, and nobody reads them.
const MOST_FINDINGS: usize = 1_000;

pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
    text: String,
    /// Whether it was taken for a description when it was last checked.
    is_description: bool,
    /// `None` from a change until the next check.
    verdict: Option<Verdict>,
}

#[derive(Default)]
struct Verdict {
    findings: Vec<Marked>,
    /// Why the findings aren't the whole story.
    caveat: Option<String>,
    is_upgradable: bool,
}

/// A finding, with spans in the editor's text.
pub(super) struct Marked {
    pub finding: Finding,
    pub span: Span,
    /// The other places that explain it, each with its label.
    pub related: Vec<(Span, &'static str)>,
}

impl Marked {
    pub fn touches(&self, span: &Span) -> bool {
        self.span.start <= span.end && span.start <= self.span.end
    }
}

impl Document {
    pub fn new(opened: TextDocumentItem) -> Self {
        Self {
            uri: opened.uri,
            version: opened.version,
            text: opened.text,
            is_description: false,
            verdict: None,
        }
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let mut changes = changes.into_iter().peekable();
        while changes.peek().is_some() {
            // Each change is one of the text that those before it give. But an editor sends many
            // from the last to the first, and those can all be placed in the text as it is.
            let (lines, mut run) = (self.lines(), Vec::<Replacement>::new());
            while let Some(change) = changes.peek_mut() {
                let (span, text) = match change {
                    Whole(whole) => (0..self.text.len(), &mut whole.text),
                    Partial(part) => (span_of(&lines, part.range), &mut part.text),
                };
                if run.last().is_some_and(|later| span.end >= later.span.start) {
                    break;
                }
                run.push(Replacement::new(span, std::mem::take(text)));
                changes.next();
            }
            run.reverse();
            self.text = Replacement::apply_all(&run, &self.text);
        }
        (self.version, self.verdict) = (version, None);
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::new(&self.text)
    }

    fn name(&self) -> &str {
        let uri: &str = self.uri.as_ref();
        let path = uri.split(['?', '#']).next().unwrap_or_default();
        last_segment(path)
    }

    pub fn source(&self) -> Source {
        Source::new(self.name(), &self.text)
    }

    /// Where a span of the source is in the editor's text, which may have a byte-order mark.
    pub fn in_editor(&self, source: &Source, span: &Span) -> Span {
        let mark = self.text.len() - source.text.len();
        span.start + mark..span.end + mark
    }

    pub fn findings(&self) -> impl Iterator<Item = &Marked> {
        self.verdict.iter().flat_map(|it| &it.findings)
    }

    pub fn caveat(&self) -> Option<&str> {
        self.verdict.as_ref()?.caveat.as_deref()
    }

    pub fn is_upgradable(&self) -> bool {
        self.verdict.as_ref().is_some_and(|it| it.is_upgradable)
    }

    /// Validates it if it has changed. True if there is then something to tell the editor.
    pub fn check(&mut self, spec: &Spec, validator: &Validator) -> bool {
        if self.verdict.is_some() {
            return false;
        }
        let (was_description, verdict) = (self.is_description, self.judge(spec, validator));
        self.is_description = verdict.is_some();
        self.verdict = Some(verdict.unwrap_or_default());
        was_description || self.is_description
    }

    /// `None` unless it is named as a description, or has the member that makes it one.
    fn judge(&self, spec: &Spec, validator: &Validator) -> Option<Verdict> {
        let is_named = is_description(self.name());
        if !is_named && !self.text.contains(VERSION) {
            return None;
        }
        let unchecked = |cause: &str| Verdict {
            caveat: Some(format!("not checked: {cause}")),
            ..Verdict::default()
        };
        if self.text.len() as u64 > MAX_BYTES {
            let cause = format!("larger than the limit of {} MiB", MAX_BYTES >> 20);
            return is_named.then(|| unchecked(&cause));
        }
        let source = self.source();
        let decoded = source.decode();
        let has_version = match &decoded {
            Ok(it) => matches!(
                it.value.get(VERSION),
                Some(Value::String(_) | Value::Number(_))
            ),
            // While it is being typed, the member may lie past the fault.
            Err(_) if self.is_description => true,
            Err(_) => {
                let place = source.locate([&Path::from_iter([VERSION])]).pop();
                place.is_some_and(|it| it.name.is_some() && !it.is_container)
            }
        };
        if !is_named && !has_version {
            return None;
        }
        let mut report = match validator.validate_decoded(&source, &decoded) {
            Ok(report) => report,
            Err(error) => return Some(unchecked(&error.message)),
        };
        let tree = decoded.map(|it| it.value).unwrap_or_default();
        condense(&mut report, &tree, spec);
        let (mut caveat, total) = (report.no_verdict(), report.findings.len());
        if total > MOST_FINDINGS {
            report
                .findings
                .sort_by_key(|it| it.severity != Severity::Error);
            report.findings.truncate(MOST_FINDINGS);
            caveat.get_or_insert(format!(
                "only {MOST_FINDINGS} of {total} findings are shown, errors first"
            ));
        }
        Some(Verdict {
            findings: self.marked(&source, report.findings),
            caveat,
            is_upgradable: mcprules_views::upgradable(&tree).is_some(),
        })
    }

    fn marked(&self, source: &Source, findings: Vec<Finding>) -> Vec<Marked> {
        let (marks, lines) = (source.mark(&findings), self.lines());
        // A whole declaration under a squiggle would hide the findings inside it.
        let span = |span: &Span| lines.underlined(self.in_editor(source, span)).span;
        let marked = findings.into_iter().zip(marks).map(|(finding, marks)| {
            let component = finding
                .definition()
                .map(|_| (&marks.focus, "in this component"));
            let other = (marks.see_also.as_ref()).zip(finding.see_also.as_ref().map(|it| it.1));
            let related = component.into_iter().chain(other);
            Marked {
                span: span(&marks.location),
                related: related.map(|(it, label)| (span(it), label)).collect(),
                finding,
            }
        });
        marked.collect()
    }
}
