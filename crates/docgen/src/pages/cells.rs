//! What a rule does for each protocol version: the record's word, and what it means to a reader.

use mcprules_model::Rule;

use super::edition::Edition;
use crate::evidence::{Proof, Verdict};
use crate::names::file_name;

/// Whether a document can get a finding from a rule. `applies` doesn't tell: a rule that something
/// needs a newer version applies to the newer versions too, and never reports there.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Reports,
    Quiet,
    Off,
}

/// One cell of a rule's table.
pub struct Cell<'a> {
    pub version: &'a str,
    /// As the record has it.
    pub word: &'a str,
    pub reach: Reach,
    pub proof: Option<&'a Proof>,
}

impl Cell<'_> {
    /// The address of its proof on the page of proofs.
    pub fn anchor(&self) -> String {
        format!("mcp-{}", file_name(self.version))
    }
}

impl Reach {
    pub const ALL: [Self; 3] = [Self::Reports, Self::Quiet, Self::Off];

    /// Of a rule for one version or, without one, for any.
    pub fn of(edition: &Edition, rule: &Rule, version: Option<&str>) -> Self {
        match edition.evidence.validator.can_report(rule, version) {
            true => Self::Reports,
            false if version.is_none_or(|it| rule.applies_to(it)) => Self::Quiet,
            false => Self::Off,
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Reports => "reports",
            Self::Quiet => "quiet",
            Self::Off => "off",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Reports => "can report",
            Self::Quiet => "never reports",
            Self::Off => "skipped",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Reports => "a document can break the rule",
            Self::Quiet => "the rule applies, but no document can break it",
            Self::Off => "the rule doesn't run",
        }
    }
}

/// A rule's cells for some versions; none if it is independent of the version.
pub fn cells<'a>(
    edition: &'a Edition,
    rule: &'a Rule,
    versions: impl IntoIterator<Item = &'a String>,
) -> Vec<Cell<'a>> {
    let Some(table) = rule.table() else {
        return Vec::new();
    };
    let cell = |version: &'a String| {
        let proof = (edition.evidence.proofs).get(&(rule.id.clone(), version.clone()));
        Cell {
            version,
            word: table.get(version).map_or("not stated", String::as_str),
            // Another validator may report where ours can't.
            reach: match proof.is_some_and(|it| it.verdict == Verdict::Reports) {
                true => Reach::Reports,
                false => Reach::of(edition, rule, Some(version)),
            },
            proof,
        }
    };
    versions.into_iter().map(cell).collect()
}
