//! The closed sets of words in the rule and result formats. Each displays as it is written there.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Whose requirement a rule is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    /// The protocol's.
    Mcp,
    /// The description format's.
    Mcpdesc,
    /// An embedded schema's dialect's.
    JsonSchema,
}

/// The sort of check that a rule is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Members and their types.
    Structural,
    /// What MCP means by a value.
    Semantic,
    /// What software must keep.
    Preservation,
    /// Another standard's grammar.
    EmbeddedStandard,
    /// What MCP Description means by a value.
    McpdescSemantic,
    /// Whether something is missing.
    Completeness,
    /// Whether peers can use a value.
    Interoperability,
}

/// How strongly a requirement is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Required.
    Must,
    /// Recommended.
    Should,
    /// Optional.
    May,
}

/// What performs a rule's check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Enforcement {
    /// The validator.
    Internal,
    /// MCP's own schema.
    OfficialSchema,
    /// Another operation, such as decoding or projection.
    External,
}

/// Where a rule stands in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Checked by the validator.
    Internal,
    /// Confirmed against an outside implementation.
    ExternallyVerified,
    /// Checked by another operation.
    Delegated,
    /// Rests on a decision between sources.
    Arbitrated,
    /// No longer checked; its ID stays reserved.
    Retired,
}

/// What a rule does in a cited fragment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// It runs and reports nothing.
    Passes,
    /// It reports an error.
    Error,
    /// It reports a warning.
    Warning,
    /// It doesn't run.
    NotApplicable,
}

/// Whether a gap will be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resolution {
    /// It stays.
    NotFixed,
    /// It will be.
    Planned,
}

/// Whether an arbitration is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ArbitrationStatus {
    /// It is.
    Active,
    /// Not yet.
    Proposed,
    /// No longer.
    Retired,
}

/// Why no rule checks a requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UncheckedReason {
    /// It binds running clients and servers.
    Runtime,
    /// It binds tools, in ways that no document shows.
    Processing,
    /// It is an author's choice.
    Guidance,
}

/// How grave a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// The document is invalid.
    Error,
    /// The document stays valid.
    Warning,
}

/// What a rule concluded about a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ResultStatus {
    /// It examined something and found nothing.
    Passed,
    /// It reported an error.
    Failed,
    /// It reported only warnings.
    Warning,
    /// It doesn't apply, or had nothing to examine.
    NotApplicable,
    /// It applies, but didn't run.
    NotEvaluated,
    /// Another operation checks it.
    Delegated,
}

/// Why a rule was not evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SkipReason {
    /// Validation stopped before its stage.
    EarlierStageFailed,
    /// There is no check for the rule or the version.
    NotImplemented,
    /// Only a view, merge or projection shows it.
    Operation,
}

macro_rules! display_as_serialized {
    ($($word:ty),*) => {$(
        impl fmt::Display for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

display_as_serialized!(
    Owner,
    Kind,
    Level,
    Enforcement,
    Status,
    Outcome,
    Resolution,
    ArbitrationStatus,
    UncheckedReason,
    Severity,
    ResultStatus,
    SkipReason
);
