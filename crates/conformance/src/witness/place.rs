//! Where two specs differ.

use mcprules_model::{CheckEntry, Finding, Path};

/// A part of a spec. It need only be in one of the two that are compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A keyword or a subschema of the document schema, by its JSON Pointer, with or without `#`.
    Schema(String),
    /// A rule: its record, level, table, alias or check entries.
    Rule {
        /// Its ID.
        id: String,
        /// The only protocol version that matters, as for a cell of its table.
        version: Option<String>,
    },
    /// One of a rule's check entries.
    Entry {
        /// The rule's ID.
        rule: String,
        /// The entry's index among the rule's.
        index: usize,
    },
    /// One of MCP's types.
    Type {
        /// Its name.
        name: String,
        /// The only field or kind that matters.
        member: Option<String>,
    },
    /// A reserved key of `_meta`.
    MetaKey(String),
    /// A subject of the shape, by its name.
    Subject(String),
    /// Anything else, such as a feature of the types. Each fixture is tried in each version.
    Anywhere,
}

/// What a weakening no longer checks at its place. To know that spares the search many documents.
pub(crate) enum Lost {
    /// It can be anything.
    Unknown,
    /// What this entry checks. It selects only what the weaker entry no longer does.
    Entry(Box<CheckEntry>),
    /// That a field is there.
    Requirement,
    /// That a field has a type such as `string`, or is one of some words.
    Form,
}

impl Place {
    /// The field, kind or reserved key, if this is one.
    pub(crate) fn member(&self) -> Option<&str> {
        match self {
            Self::Type { member, .. } => member.as_deref(),
            Self::MetaKey(key) => Some(key),
            _ => None,
        }
    }

    /// Whether a finding may stem from this place of the types: it is of a check, and names the member.
    pub(crate) fn may_concern(&self, finding: &Finding) -> bool {
        let is_named = |member: &str| {
            let has_step = |path: &Path| path.iter().any(|it| it.name() == Some(member));
            finding.message.contains(member)
                || has_step(&finding.path)
                || finding.definition().is_some_and(has_step)
        };
        finding.detail.is_none() && self.member().is_none_or(is_named)
    }
}
