//! The edits in a comparison, and the documents that were generated for them.

use mcprules_model::{Finding, Value};
use serde::Serialize;

use super::direction::Behavior;
use crate::line::Line;

/// An edit that changes what a rule reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cause {
    /// What sort of thing was edited.
    pub kind: CauseKind,
    /// The pointer into the schema, the rule's entries, the types or the shape, or the protocol
    /// version of the table cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    /// The edit in words, with code between backticks.
    #[serde(serialize_with = "Line::serialize_flat")]
    pub description: Line,
    /// Which way it moves the rule's findings.
    pub direction: Behavior,
    /// Whether a fixture or a document of the corpus shows it.
    pub witnessed: bool,
    /// The documents that were generated to show what those don't.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub generated: Vec<Generated>,
}

impl Cause {
    /// An edit that no document has shown yet.
    pub(crate) fn new(kind: CauseKind, description: Line, direction: Behavior) -> Self {
        Self {
            kind,
            location: None,
            description,
            direction,
            witnessed: false,
            generated: Vec::new(),
        }
    }

    /// Whether it can change findings, and no document shows that.
    pub fn is_unwitnessed(&self) -> bool {
        self.direction != Behavior::Same && !self.witnessed && self.generated.is_empty()
    }

    pub(crate) fn at(self, location: impl ToString) -> Self {
        let location = Some(location.to_string());
        Self { location, ..self }
    }
}

/// The sorts of [`Cause`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CauseKind {
    /// A location in the document schema.
    Schema,
    /// A schema location passed from one rule to another.
    Ownership,
    /// A cell of the rule's table.
    Table,
    /// An entry of the rule's check.
    Check,
    /// The rule's level, which sets the severity of its check's findings.
    Level,
    /// The rule's alias, which says whose check it runs.
    Alias,
    /// MCP's types.
    Types,
    /// The shape.
    Shape,
    /// The rule was retired.
    Retirement,
    /// The rule was added, removed, reinstated, or handed to or from another operation.
    Catalog,
    /// No edit explains its findings.
    Unexplained,
}

/// A document that was generated to show an edit, and then run under both sides.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Generated {
    /// The document, with the new side's `mcpdesc`.
    pub document: Value,
    /// The same as text.
    #[serde(skip)]
    pub yaml: String,
    /// What the new side makes of it, if only one side rejects it.
    #[serde(flatten)]
    pub verdict: Option<NewVerdict>,
    /// The findings that the edit adds.
    pub gained: Vec<Finding>,
    /// The findings that it takes away.
    pub lost: Vec<Finding>,
}

impl Generated {
    pub(crate) fn direction(&self) -> Behavior {
        Behavior::of(!self.gained.is_empty(), !self.lost.is_empty())
    }

    pub(crate) fn turns_invalid(&self) -> bool {
        self.verdict.is_some_and(NewVerdict::is_invalid)
    }
}

/// A protocol version that only the new side has.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewVersion {
    /// Its date.
    pub protocol_version: String,
    /// The version before it.
    pub follows: String,
    /// What changes for a declaration that moves from that one to it.
    pub differences: Vec<SharedEdit>,
}

/// A difference that changes no rule's direction: that of a new protocol version, or an edit to the
/// types or the shape that no rule was seen to read.
#[derive(Clone, Debug, Serialize)]
pub struct SharedEdit {
    /// Where it is, and whether it asks more or less.
    #[serde(flatten)]
    pub cause: Cause,
    /// The rules that read it.
    pub rules: Vec<String>,
}

impl SharedEdit {
    pub(crate) fn of(mut cause: Cause, rules: Vec<String>) -> Self {
        if cause.direction == Behavior::Unknown {
            cause.direction = Behavior::Both;
        }
        Self { cause, rules }
    }
}

/// The new side's verdict on a document that only one side rejects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum NewVerdict {
    /// Whether it accepts the document, where both sides have a verdict.
    NowValid(bool),
    /// Whether it rejects the document, where a side lacks a check.
    NowInvalid(bool),
}

impl NewVerdict {
    pub(crate) fn is_invalid(self) -> bool {
        matches!(self, Self::NowValid(false) | Self::NowInvalid(true))
    }
}
