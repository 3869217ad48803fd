//! The kinds of fault that fail the gate.

use std::fmt;

use mcprules_model::{Diagnostic, Position};
use serde::Serialize;

use crate::records::Record;

/// The sort of a fault, which is the code of its diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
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
    /// The document schema allows a scope or a reference where the shape has none.
    Shape,
    /// The types disagree with a pinned schema of MCP.
    Types,
    /// A requirement isn't accounted for exactly once.
    Requirement,
    /// The validator has no check for a rule or a protocol version.
    Unimplemented,
    /// The validator's output isn't a sound result.
    Result,
    /// There is no result to judge.
    NoResult,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FaultKind {
    /// Whether a fault is of this kind.
    pub fn has(self, fault: &Diagnostic) -> bool {
        fault.code == self.to_string()
    }

    /// An error as a fault of this kind. One of a whole file is at its start.
    pub(super) fn of(self, error: Diagnostic) -> Diagnostic {
        Diagnostic {
            code: self.to_string(),
            position: error.position.or(Some(Position { line: 1, column: 1 })),
            ..error
        }
    }

    /// A fault that has yet to be given its file.
    pub(super) fn fault(self, message: impl ToString) -> Diagnostic {
        self.in_file("", message)
    }

    /// A fault of a file, named as reports show it. If [`Diagnostic::at`] follows, name the file
    /// from the spec folder.
    pub(super) fn in_file(self, file: &str, message: impl ToString) -> Diagnostic {
        self.of(Diagnostic::new(file, message))
    }

    /// A fault at a field of a record, such as `sources/0/tier`. It names the record's rule.
    pub(super) fn at_field(
        self,
        record: Record,
        field: &str,
        message: impl fmt::Display,
    ) -> Diagnostic {
        let id = &record.rule.id;
        let fault = self.in_file(record.file, format!("`{id}`: {message}"));
        fault.of_rule(id).at(record.path(field))
    }
}
