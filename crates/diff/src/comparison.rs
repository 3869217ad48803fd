//! The result of a comparison, as plain data. It serializes to what `diff --format json` prints.

use std::collections::BTreeSet;

use mcprules_conformance::expectations::Mismatch;
use mcprules_model::{Citation, Finding, Path, Value};
use serde::Serialize;

use crate::line::Line;
use crate::sides::{Side, Sides};

/// How many gained and lost findings a comparison keeps in all, besides each rule's first few.
pub(crate) const MAX_WITNESSES: usize = 50_000;
/// How many gained findings of each rule, and how many lost ones, are always kept.
pub const FIRST_WITNESSES: usize = 10;

/// Everything that differs between two specs.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// The old side.
    pub old: SideName,
    /// The new side.
    pub new: SideName,
    /// What the whole amounts to.
    pub impact: Impact,
    /// What the changes that were seen amount to, leaving aside the rules that lack a check.
    #[serde(skip)]
    pub known_impact: Impact,
    /// Whether a document that the old side accepts can be invalid now. `None` if that can't be told.
    pub can_turn_invalid: Option<bool>,
    /// What was compared.
    pub compared: Extent,
    /// How many documents were run under both sides.
    pub documents: usize,
    /// How many of them have no verdict under a side, for want of a check.
    pub without_verdict: usize,
    /// The protocol versions that only the new side has.
    pub added_protocol_versions: Vec<String>,
    /// The protocol versions that only the old side has.
    pub removed_protocol_versions: Vec<String>,
    /// How each added protocol version differs from the one before it.
    pub new_versions: Vec<NewVersion>,
    /// The fields that only the new side's rule format has.
    pub added_fields: Vec<String>,
    /// The fields that only the old side's rule format has.
    pub removed_fields: Vec<String>,
    /// Each rule that changed in any way, in the order of their IDs.
    pub rules: Vec<RuleChange>,
    /// The edits to the types and the shape that no rule was seen to read.
    pub other_edits: Vec<SharedEdit>,
    /// The documents that are valid under one side, and invalid under the other.
    pub flips: Vec<Flip>,
    /// The documents that are invalid under one side, and have no verdict under the other.
    pub undecided: Vec<Flip>,
    /// Whether the document schema differs, but only in ways that change no rule.
    pub schema_rearranged: bool,
    /// The anchored requirements of the specification's text.
    pub requirements: Vec<EntryChange>,
    /// The list of requirements that no rule checks.
    pub unchecked_requirements: Vec<EntryChange>,
    /// The fixtures and cases.
    pub fixtures: Vec<EntryChange>,
    /// The recorded expectations that changed while their fixture didn't.
    pub expectations: Vec<ExpectationChange>,
    /// What could not be compared, and why.
    pub notes: Vec<String>,
}

/// What a side is called.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SideName {
    /// How the user named it.
    pub spec: String,
    /// Its MCP Description version. A `rules.json` may not tell.
    pub version: Option<String>,
    /// Whether it has rule records.
    pub has_catalog: bool,
}

/// What a comparison amounts to, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Impact {
    /// Nothing differs.
    #[default]
    None,
    /// Something differs, but no rule's behavior does.
    Editorial,
    /// A requirement's key words or a rule's level differ, but no rule's behavior does.
    Normative,
    /// Behavior changes, but no rule reports anything new.
    Compatible,
    /// A rule lacks a check on some side, so the change may be breaking.
    Unknown,
    /// A rule reports something that it didn't.
    Breaking,
}

/// How much of two sides a comparison saw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    /// The rule records alone.
    #[default]
    Catalogs,
    /// The schemas, and the folders of the fixtures of a side that has no catalog.
    SchemaAndFixtures,
    /// The rules and the schema, under this program's check code.
    RulesAndSchema,
    /// Those, with one side's own validator against this program's check code.
    OneValidator,
    /// Those, and each side's own check code.
    Validators,
}

/// Which way a rule's findings move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Behavior {
    /// It reports more.
    Stricter,
    /// It reports less.
    Looser,
    /// It does both, or an edit may do either.
    Both,
    /// It can't be told. In a result, the rule lacks a check on some side.
    Unknown,
    /// It reports the same.
    #[default]
    Same,
}

impl Behavior {
    pub(crate) fn gains(self) -> bool {
        matches!(self, Self::Stricter | Self::Both)
    }

    pub(crate) fn loses(self) -> bool {
        matches!(self, Self::Looser | Self::Both)
    }

    pub(crate) fn of(gains: bool, loses: bool) -> Self {
        match (gains, loses) {
            (true, true) => Self::Both,
            (true, false) => Self::Stricter,
            (false, true) => Self::Looser,
            (false, false) => Self::Same,
        }
    }

    /// The direction of a finding that only one side has.
    pub(crate) fn of_finding(side: Side) -> Self {
        Self::of(side == Side::New, side == Side::Old)
    }

    /// The direction of a check or constraint, from whether each side has it.
    pub(crate) fn of_presence(has: Sides<bool>) -> Self {
        Self::of(has.new && !has.old, has.old && !has.new)
    }

    /// The direction of a check, from what it looks at on each side.
    pub(crate) fn of_sets<T: Ord>(Sides { old, new }: &Sides<BTreeSet<T>>) -> Self {
        Self::of(!new.is_subset(old), !old.is_subset(new))
    }

    /// The direction of two changes together.
    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            _ => Self::of(self.gains() || other.gains(), self.loses() || other.loses()),
        }
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Stricter => Self::Looser,
            Self::Looser => Self::Stricter,
            other => other,
        }
    }
}

impl std::fmt::Display for Behavior {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// How one rule changed.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleChange {
    /// Its new ID, or the old one if it was removed.
    pub id: String,
    /// Its old ID, if it was renamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_from: Option<String>,
    /// Its latest title.
    pub title: String,
    /// What happened to it as a whole.
    pub change: Change,
    /// The fields of its record that changed, where both sides have it.
    pub edits: Vec<RecordEdit>,
    /// Which way its findings move.
    pub behavior: Behavior,
    /// The edits behind that. A rewording in the schema is here too, with the direction `same`.
    pub causes: Vec<Cause>,
    /// The findings that only the new side has.
    pub gained: Vec<Witness>,
    /// The findings that only the old side has.
    pub lost: Vec<Witness>,
    /// How many findings were gained. Of very many, not all are listed.
    pub gained_count: usize,
    /// How many findings were lost.
    pub lost_count: usize,
    /// The smallest fragment among those findings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Example>,
    /// The gravest of the documents that were generated for its causes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Value>,
}

impl RuleChange {
    /// Whether anything was seen to change. A rule that lacks a check is listed even if not.
    pub(crate) fn is_changed(&self) -> bool {
        let is_same_rule = self.change == Change::Kept && self.renamed_from.is_none();
        !(is_same_rule && self.edits.is_empty() && self.causes.is_empty())
    }
}

/// What happened to a rule, a requirement or a fixture as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// Only the new side has it.
    Added,
    /// Only the old side has it.
    Removed,
    /// The rule is no longer checked.
    Retired,
    /// The rule was retired and is checked again.
    Reinstated,
    /// Both sides have the rule, perhaps under different IDs.
    #[default]
    Kept,
    /// The requirement or fixture has another name, and the same content.
    Renamed,
    /// The requirement or fixture has other content, and perhaps another name.
    Edited,
}

/// A change to one field of a record. Fields are named as the rule format names them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[serde(rename_all_fields = "camelCase")]
pub enum RecordEdit {
    /// Prose was reworded.
    Reworded {
        /// The field.
        field: String,
        /// Both wordings in one.
        words: Line,
    },
    /// A field of one value, such as the level in `requirement`, has another.
    Value {
        /// The field.
        field: String,
        /// What it was.
        old: Option<String>,
        /// What it is.
        new: Option<String>,
    },
    /// A cell of the table changed. A rule without a table has `independent` in every cell.
    Cell {
        /// The cell's protocol version.
        protocol_version: String,
        /// What it said.
        old: Option<String>,
        /// What it says.
        new: Option<String>,
    },
    /// A list gained an entry.
    EntryAdded {
        /// The field.
        field: &'static str,
        /// The entry.
        entry: String,
    },
    /// A list lost an entry.
    EntryRemoved {
        /// The field.
        field: &'static str,
        /// The entry.
        entry: String,
    },
    /// The rule cites another fixture fragment.
    CitationAdded(Citation),
    /// The rule no longer cites a fixture fragment.
    CitationRemoved(Citation),
}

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

/// A difference that changes no finding of a document that both sides accept the versions of.
#[derive(Clone, Debug, Serialize)]
pub struct SharedEdit {
    /// What sort of thing differs.
    pub kind: CauseKind,
    /// The pointer into the types or the shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    /// The difference in words, with code between backticks.
    #[serde(serialize_with = "Line::serialize_flat")]
    pub description: Line,
    /// Whether it asks more or less.
    pub direction: Behavior,
    /// The rules that read it.
    pub rules: Vec<String>,
}

impl SharedEdit {
    pub(crate) fn of(cause: Cause, rules: Vec<String>) -> Self {
        Self {
            kind: cause.kind,
            location: cause.location,
            description: cause.description,
            direction: match cause.direction {
                Behavior::Unknown => Behavior::Both,
                known => known,
            },
            rules,
        }
    }
}

/// A finding that one side has and the other lacks.
#[derive(Clone, Debug, Serialize)]
pub struct Witness {
    /// The fixture, or the file of the corpus.
    pub document: String,
    /// The finding, with only the protocol versions for which the sides differ.
    #[serde(flatten)]
    pub finding: Finding,
}

/// The part of a document around a finding.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    /// The fixture, or the file of the corpus.
    pub document: String,
    /// Where the part is.
    pub path: Path,
    /// The part, with `…` for what is too long to show.
    pub value: Value,
    /// Whether the finding is gained, and not lost.
    pub gained: bool,
}

/// A document whose verdict differs between the sides.
#[derive(Clone, Debug, Serialize)]
pub struct Flip {
    /// The fixture, or the file of the corpus.
    pub document: String,
    /// What the new side makes of it.
    #[serde(flatten)]
    pub verdict: NewVerdict,
    /// The rules whose errors make the difference.
    pub rules: Vec<String>,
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

/// A change to a requirement or a fixture.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntryChange {
    /// Its latest name: a fixture as rules cite it, or a section's path with an anchor.
    pub name: String,
    /// What happened to it.
    pub change: Change,
    /// Its old name, if that was another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_from: Option<String>,
    /// A requirement's wordings in one, where they differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Line>,
    /// What a requirement says, and why no rule checks it, where `words` don't tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Whether a requirement's key words, such as MUST, differ.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub normative: bool,
}

/// What the expectations of an unchanged fixture gained and lost.
#[derive(Clone, Debug, Serialize)]
pub struct ExpectationChange {
    /// The fixture.
    pub fixture: String,
    /// What only the new side expects.
    pub added: Vec<Mismatch>,
    /// What only the old side expects.
    pub removed: Vec<Mismatch>,
}
