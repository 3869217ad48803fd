//! The result of a comparison, as plain data. It serializes to what `diff --format json` prints.

mod cause;
mod direction;

use mcprules_conformance::expectations::Mismatch;
use mcprules_model::{Citation, Finding, Path, Value};
use serde::Serialize;

use crate::line::Line;

pub use cause::*;
pub use direction::Behavior;

/// How many gained and lost findings a comparison keeps in all, besides each rule's first few.
pub(crate) const MOST_FINDINGS: usize = 50_000;
/// How many gained findings of each rule, and how many lost ones, are always kept.
pub const FIRST_FINDINGS: usize = 10;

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
    pub gained: Vec<ChangedFinding>,
    /// The findings that only the old side has.
    pub lost: Vec<ChangedFinding>,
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

/// A finding that one side has and the other lacks.
#[derive(Clone, Debug, Serialize)]
pub struct ChangedFinding {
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
