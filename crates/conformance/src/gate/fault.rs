//! The kinds of fault that fail the gate, and what faults with one cause have in common.

use std::fmt;

use mcprules_model::{Diagnostic, Finding, Position, Severity};
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::records::Record;

/// The cause of all that goes wrong when a spec and its documents are of different versions.
pub(super) const DOCUMENT_VERSION: &str = "the version of MCP Description";

/// The cause of every expectation and citation that has no fixture.
pub(super) const GONE: &str = "fixtures that are gone";

/// A fault outside a fixture that concerns that one fixture, such as a citation of it.
pub(super) struct FixtureFault {
    /// Its name, or the path of a stray file.
    pub fixture: String,
    pub fault: Diagnostic,
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident,)*) => {
        /// The sort of a fault, which is the code of its diagnostic. Reports keep to this order,
        /// in which a fault can only follow from one of an earlier kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum FaultKind { $($(#[$doc])* $kind,)* }

        impl FaultKind {
            /// All of them, in order.
            pub const ALL: &[Self] = &[$(Self::$kind),*];
        }
    };
}

kinds! {
    /// The places that name the spec's version or tag disagree.
    Identity,
    /// A pinned file isn't there.
    Absent,
    /// A pinned file differs from its digest.
    Digest,
    /// A file or a permalink escapes the manifest of pinned files.
    Pin,
    /// A record breaks the rule format.
    Record,
    /// Two records share an ID, a title or a page.
    Duplicate,
    /// The spec has a check or an alias for a rule without a record.
    Check,
    /// The validator has no check for a rule or a protocol version.
    Unimplemented,
    /// An applicability table doesn't match the spec's protocol versions.
    Table,
    /// The document schema allows a scope or a reference where the shape has none.
    Shape,
    /// The types disagree with a pinned schema of MCP.
    Types,
    /// A place in the document schema has no owner or several, or doesn't exist.
    Ownership,
    /// A union in the document schema has no plain guards.
    Union,
    /// A file, heading, anchor or line range that is cited or linked to doesn't exist.
    Location,
    /// A requirement isn't accounted for exactly once.
    Requirement,
    /// There is no result to judge.
    NoResult,
    /// The validator's output isn't a sound result.
    Result,
    /// An expectation is absent, has no fixture, or names no active rule.
    Expectation,
    /// A finding is reported that isn't expected.
    Unexpected,
    /// An example is invalid.
    Example,
    /// A decoding, view, merge or projection case doesn't end as it says.
    Case,
    /// An expected finding isn't reported.
    Missing,
    /// A fixture's findings contradict its folder.
    Folder,
    /// A fixture doesn't show what a record cites it for.
    Citation,
    /// A severity that a rule reports is uncited, or too grave for its level.
    Severity,
    /// A file would never be run.
    Stray,
    /// No fixture runs a rule, or no case shows something that an operation does.
    Untested,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FaultKind {
    /// The kind with a name, such as a fault's code.
    pub fn find(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }

    /// Whether a fault is of this kind.
    pub(super) fn has(self, fault: &Diagnostic) -> bool {
        Self::find(&fault.code) == Some(self)
    }

    /// Whether a fault of this kind can be why a document has no verdict.
    pub(super) fn keeps_from_checking(self) -> bool {
        matches!(self, Self::Unimplemented | Self::Table | Self::Shape)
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

/// Names a fault's cause. Faults with one cause are reported as one, however they are worded. The
/// name travels in the `note`, which the gate's reports don't show.
pub(super) fn caused_by(fault: Diagnostic, cause: &str) -> Diagnostic {
    Diagnostic {
        note: Some(cause.into()),
        ..fault
    }
}

/// The cause that the findings of one rule and severity likely share.
pub(super) fn cause_of_findings(severity: Severity, rule: &str) -> String {
    format!("{severity} {rule}")
}

/// A fault that comes of a finding.
pub(super) fn caused_by_finding(fault: Diagnostic, finding: &Finding) -> Diagnostic {
    if finding.path.to_string() != "/mcpdesc" {
        return caused_by(fault, &cause_of_findings(finding.severity, &finding.rule));
    }
    let help =
        "when the spec's version changes, so must `mcpdesc` in each fixture, case and example";
    caused_by(fault.help(help), DOCUMENT_VERSION)
}

/// The name of a fault's cause. Unless [`caused_by`] gave one, it is made of the kind and the
/// message, so that the faults that say the same of another rule or file share it.
pub(super) fn cause_of(fault: &Diagnostic) -> String {
    use FaultKind::*;
    if let Some(cause) = &fault.note {
        return cause.clone();
    }
    let (code, message) = (&fault.code, &*fault.message);
    let subject = match (FaultKind::find(code), &fault.rule) {
        (Some(Absent | Stray), _) => "",
        (Some(Unimplemented | Expectation | Missing | Citation), Some(rule)) => rule,
        // What follows quotes the validator, and differs from document to document.
        (Some(Result | NoResult), _) if let Some((end, _)) = message.match_indices(": ").nth(1) => {
            &message[..end]
        }
        (_, Some(rule)) => message
            .strip_prefix(&format!("`{rule}`"))
            .unwrap_or(message),
        _ => message,
    };
    format!("{code} {subject}")
}
