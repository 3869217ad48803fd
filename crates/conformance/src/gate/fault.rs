//! One thing that fails the gate, and the way to its line.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use mcprules_model::{FileError, Path, Position, Source, Span, Spec, Step};
use serde::Serialize;

use crate::records::Record;

/// The sort of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// An expected finding isn't reported.
    Missing,
    /// A finding is reported that isn't expected.
    Unexpected,
    /// A fixture's findings contradict its folder.
    Folder,
    /// An expectation is absent, has no fixture, or names no active rule.
    Expectation,
    /// A decoding, view, merge or projection case doesn't end as it says.
    Case,
    /// An example is invalid.
    Example,
    /// A file would never be run.
    Stray,
    /// A fixture doesn't show what a record cites it for.
    Citation,
    /// A severity that a rule reports is uncited, or too grave for its level.
    Severity,
    /// A record breaks the rule format.
    Record,
    /// Two records share an ID, a title or a page.
    Duplicate,
    /// An applicability table doesn't match the spec's protocol versions.
    Table,
    /// A place in the document schema has no owner or several, or doesn't exist.
    Ownership,
    /// A cited file, heading, anchor or line range doesn't exist.
    Location,
    /// A pinned file differs from its digest.
    Digest,
    /// A requirement isn't accounted for exactly once.
    Requirement,
    /// The validator has no check for a rule or a protocol version.
    Unimplemented,
    /// The validator's output isn't a sound result.
    Result,
    /// There is no result to judge.
    NoResult,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One thing that fails the gate. Its texts can quote the spec's files, so escape them.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    /// Its sort.
    pub kind: Kind,
    /// The rule concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The file, as reports show it.
    pub file: String,
    /// The place in the file; its start, for a fault of the whole file.
    #[serde(flatten)]
    pub position: Position,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The offending text.
    #[serde(skip)]
    pub excerpt: Option<(Arc<Source>, Span)>,
    /// A value in one of the spec's files, until [`locate`] has found it.
    #[serde(skip)]
    pending: Option<(String, Path)>,
}

impl Fault {
    /// Whether it concerns how the validator behaved, and not what a file says.
    pub fn is_about_the_validator(&self) -> bool {
        matches!(self.kind, Kind::Result | Kind::NoResult)
    }

    /// A fault that has yet to be given its place.
    pub(super) fn new(kind: Kind, message: impl ToString) -> Self {
        Self {
            kind,
            rule: None,
            file: String::new(),
            position: Position { line: 1, column: 1 },
            message: message.to_string(),
            help: None,
            excerpt: None,
            pending: None,
        }
    }

    /// The fault of a file that can't be used.
    pub(super) fn unusable(kind: Kind, error: FileError) -> Self {
        let fault = Self::new(kind, error.message).in_file(error.file);
        Self {
            position: error.position.unwrap_or(fault.position),
            ..fault
        }
    }

    pub(super) fn of_rule(mut self, id: &str) -> Self {
        self.rule = Some(id.into());
        self
    }

    pub(super) fn help(mut self, help: impl ToString) -> Self {
        self.help = Some(help.to_string());
        self
    }

    /// Places it in a file, named as reports show it.
    pub(super) fn in_file(mut self, file: impl Into<String>) -> Self {
        self.file = file.into();
        self
    }

    pub(super) fn on_line(mut self, line: usize) -> Self {
        self.position.line = line;
        self
    }

    /// Places it at a value in one of the spec's JSON or YAML files.
    pub(super) fn at(mut self, file: &str, path: Path) -> Self {
        self.pending = Some((file.into(), path));
        self
    }

    /// Places it at a field of a record, such as `sources/0/tier`, and names the record's rule.
    pub(super) fn at_field(mut self, record: Record, field: &str) -> Self {
        self.message = format!("`{}`: {}", record.rule.id, self.message);
        (self.of_rule(&record.rule.id)).at(record.file, record.path(field))
    }

    /// Places it at a field of an unchecked requirement.
    pub(super) fn at_unchecked(self, spec: &Spec, index: usize, field: &str) -> Self {
        let steps = [
            "uncheckedRequirements".into(),
            Step::Index(index),
            field.into(),
        ];
        self.at(&spec.layout.unchecked, steps.into_iter().collect())
    }
}

/// Places faults at spans of one source.
pub(super) fn at_spans(
    source: &Arc<Source>,
    faults: impl IntoIterator<Item = (Fault, Span)>,
) -> Vec<Fault> {
    let lines = std::cell::LazyCell::new(|| source.lines());
    let place = |(fault, span): (Fault, Span)| Fault {
        position: lines.position(span.start),
        excerpt: Some((Arc::clone(source), span)),
        ..fault.in_file(&source.name)
    };
    faults.into_iter().map(place).collect()
}

/// Places faults at values of one source, in one pass over it.
pub(super) fn at_paths(source: &Arc<Source>, faults: Vec<(Fault, Path)>) -> Vec<Fault> {
    let places = source.locate(faults.iter().map(|(_, path)| path));
    let marks = places.iter().map(|place| place.mark());
    at_spans(
        source,
        faults.into_iter().map(|(fault, _)| fault).zip(marks),
    )
}

/// Finds the lines of the faults that [`Fault::at`] placed, and sorts all by file and line.
pub(super) fn locate(spec: &Spec, faults: Vec<Fault>) -> Result<Vec<Fault>, FileError> {
    let mut located = Vec::new();
    let mut by_file: BTreeMap<String, Vec<(Fault, Path)>> = BTreeMap::new();
    for mut fault in faults {
        match fault.pending.take() {
            Some((file, path)) => by_file.entry(file).or_default().push((fault, path)),
            None => located.push(fault),
        }
    }
    for (file, faults) in by_file {
        located.extend(at_paths(&Arc::new(spec.files.source(&file)?), faults));
    }
    located.sort_by(|a, b| (&a.file, a.position).cmp(&(&b.file, b.position)));
    Ok(located)
}
