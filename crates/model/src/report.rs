//! Findings and rule results. They serialize to the published result format 1.4.0.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::text::listed;
use crate::{Fix, Path, ResultStatus, Severity, SkipReason, Span, Value};

/// What validation concluded about one document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The findings, in document order.
    pub findings: Vec<Finding>,
    /// One result per rule and declared protocol version, or one for an independent rule.
    pub results: Vec<RuleResult>,
    /// The stage whose errors kept the later ones from running.
    pub stopped_at: Option<Stage>,
    /// What each rule examined. Only a tracing validator fills this.
    pub examinations: Vec<Examination>,
}

impl Report {
    /// Whether every rule was checked and none reported an error.
    pub fn is_valid(&self) -> bool {
        !self.has_errors() && self.not_checked().is_empty()
    }

    /// Whether the document is invalid.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// The active rules that have no check, or none for some declared version. While there are
    /// any, a document without errors has no verdict.
    pub fn not_checked(&self) -> Vec<NotChecked> {
        let mut rules: Vec<NotChecked> = Vec::new();
        let results = self.results.iter();
        for result in results.filter(|result| result.reason == Some(SkipReason::NotImplemented)) {
            let version = result.protocol_version.clone();
            match rules.last_mut().filter(|last| last.rule == result.rule) {
                Some(last) => last.protocol_versions.extend(version),
                None => rules.push(NotChecked {
                    rule: result.rule.clone(),
                    protocol_versions: version.into_iter().collect(),
                }),
            }
        }
        rules
    }

    /// Why a document without errors has no verdict, as a sentence that names the rules and
    /// versions. `None` if it has a verdict.
    pub fn no_verdict(&self) -> Option<String> {
        let mut groups: BTreeMap<Vec<String>, Vec<String>> = BTreeMap::new();
        for rule in self.not_checked() {
            let rules = groups.entry(rule.protocol_versions).or_default();
            rules.push(rule.rule);
        }
        if groups.is_empty() || self.has_errors() {
            return None;
        }
        let groups = groups.into_iter().map(|(versions, rules)| {
            let rules = listed(rules, "and");
            match versions.is_empty() {
                true => rules,
                false => format!("{rules} in MCP {}", listed(versions, "and")),
            }
        });
        let groups = groups.collect::<Vec<_>>().join("; nor for ");
        Some(format!("no verdict, as there is no check for {groups}"))
    }

    /// The findings that make the document invalid.
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        (self.findings.iter()).filter(|finding| finding.severity == Severity::Error)
    }
}

/// An active rule that couldn't be checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NotChecked {
    /// The rule's ID.
    pub rule: String,
    /// The declared versions for which it has no check, where the rule depends on the version.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub protocol_versions: Vec<String>,
}

/// The stages of validation, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stage {
    /// From text to a tree.
    Decoding,
    /// The document schema, on the document as written.
    Schema,
    /// Component references.
    References,
    /// The document schema again, with components in the place of their references.
    ResolvedSchema,
    /// All other checks.
    Semantics,
}

/// One thing that a rule reports.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The rule's ID.
    #[serde(default)]
    pub rule: String,
    /// How grave it is.
    pub severity: Severity,
    /// Where it is. For content reached through a component, this is the reference.
    pub path: Path,
    /// The protocol versions concerned, where the rule depends on the version.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub protocol_versions: Vec<String>,
    /// What is wrong. It can quote the document, so escape it for wherever it is shown.
    #[serde(default)]
    pub message: String,
    /// What to do about it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The facts of a finding that comes from the document schema.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
    /// The place inside the component, for content reached through one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related_locations: Vec<RelatedLocation>,
    /// What to underline, where that is narrower than the value at the finding's location.
    #[serde(skip)]
    pub focus: Option<Spot>,
    /// A second place that explains the finding, with its label.
    #[serde(skip)]
    pub see_also: Option<(Spot, &'static str)>,
    /// The edits that mend it. [`Source::replacements`](crate::Source::replacements) gives their text.
    #[serde(skip)]
    pub fix: Option<Box<Fix>>,
}

impl Finding {
    /// A finding with nothing but its essentials.
    pub fn new(rule: &str, severity: Severity, path: Path, message: impl Into<String>) -> Self {
        Self {
            rule: rule.into(),
            severity,
            path,
            message: message.into(),
            ..Self::default()
        }
    }

    /// The place inside the component, for content reached through one.
    pub fn definition(&self) -> Option<&Path> {
        self.related_locations.first().map(|related| &related.path)
    }
}

/// Something to underline in a source.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    /// The value at a path.
    Value(Path),
    /// The name of the member at a path.
    Name(Path),
    /// Text that the tree doesn't hold.
    Text(Span),
}

/// A second location of a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RelatedLocation {
    /// Where it is.
    pub path: Path,
    /// What it is to the finding.
    pub relation: Relation,
}

/// What a related location is to its finding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// The place in the component that the finding's reference leads to.
    ComponentDefinition,
}

/// The facts of a schema-derived finding (section 16.6).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Detail {
    /// The sort of fact, such as `missing-member`. The set is open.
    pub kind: String,
    /// The member that is missing, unexpected or badly named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    /// The members that conflict, or of which one is needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub members: Option<Vec<String>>,
    /// The members that the object may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_members: Option<Vec<String>>,
    /// The patterns that its other members' names may match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_member_patterns: Option<Vec<String>>,
    /// The values that would do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowed_values: Option<Vec<Value>>,
    /// The types that would do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_types: Option<Vec<String>>,
    /// The keyword that failed, for a `constraint`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keyword: Option<String>,
    /// That keyword's number or string.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Value>,
    /// The discriminator that chose the failing alternative.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<Selector>,
}

/// A discriminator and its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selector {
    /// The discriminator's name.
    pub member: String,
    /// Its value in the document.
    pub value: Value,
}

/// What one rule concluded, for one protocol version or for the whole document.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleResult {
    /// The rule's ID.
    pub rule: String,
    /// The version, unless the rule is independent or the document declares none that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol_version: Option<String>,
    /// The conclusion.
    pub status: ResultStatus,
    /// Why the rule was not evaluated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<SkipReason>,
}

/// One value that a rule examined.
#[derive(Clone, Debug, PartialEq)]
pub struct Examination {
    /// The rule's ID.
    pub rule: String,
    /// The value, or the reference that led to it.
    pub path: Path,
    /// The place inside the component, for content reached through one.
    pub definition: Option<Path>,
    /// The versions that it was examined for, where the rule depends on the version.
    pub protocol_versions: Vec<String>,
}
