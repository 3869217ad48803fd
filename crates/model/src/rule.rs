//! Rule records, in the published rule format 1.3.0.
//!
//! Reading checks a record's shape and its ID. The gate checks the rest, so that a spec with
//! faults in its prose or citations can still be compared and run.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::words::{
    ArbitrationStatus, Enforcement, Kind, Level, Outcome, Owner, Resolution, Status,
    UncheckedReason,
};

/// One rule of a catalog.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rule {
    /// The permanent ID: an owner, then dotted words.
    #[serde(deserialize_with = "rule_id")]
    pub id: String,
    /// Whose requirement it is.
    pub owner: Owner,
    /// A short name, in plain text.
    pub title: String,
    /// The requirement, stated exactly.
    pub summary: String,
    /// An explanation for authors, in Markdown.
    pub description: String,
    /// The type that the rule concerns.
    pub surface: String,
    /// The field that the rule concerns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// The places in the document schema whose failures the rule reports, as `#/...`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub document_schema: Vec<String>,
    /// The sort of check.
    pub kind: Kind,
    /// How strongly the source words it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub requirement: Option<Level>,
    /// Where it is checked. A retired rule may have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub applicability: Option<Applicability>,
    /// The MCP Description requirements and decisions behind it.
    pub specification: Vec<Reference>,
    /// Outside evidence.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Evidence>,
    /// What performs the check.
    pub enforcement: Enforcement,
    /// Where it stands in its life.
    pub status: Status,
    /// The fixtures that show it.
    pub fixtures: Vec<Citation>,
    /// Known differences between the rule and what is checked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// Decisions between sources that disagree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arbitrations: Vec<Arbitration>,
    /// Remarks for maintainers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

impl Rule {
    /// Whether the rule is still checked.
    pub fn is_active(&self) -> bool {
        self.status != Status::Retired
    }

    /// The behavior per protocol version; `None` where the rule doesn't depend on the version.
    pub fn table(&self) -> Option<&BTreeMap<String, String>> {
        match &self.applicability.as_ref()?.protocol_versions {
            Table::Independent => None,
            Table::ByVersion(cells) => Some(cells),
        }
    }

    /// Whether the rule is active and checked for a protocol version.
    pub fn applies_to(&self, version: &str) -> bool {
        let says_so =
            |cells: &BTreeMap<_, String>| cells.get(version).is_some_and(|c| c == APPLIES);
        self.is_active() && self.table().is_none_or(says_so)
    }

    /// The name of the rule's page: its ID without the owner, with hyphens for dots.
    pub fn slug(&self) -> String {
        let (_, name) = self.id.split_once('.').unwrap_or_default();
        name.replace('.', "-")
    }
}

/// Whether a text has the form of a rule ID.
pub fn is_rule_id(id: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && (word.bytes()).all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    id.split_once('.').is_some_and(|(owner, name)| {
        matches!(owner, "mcp" | "mcpdesc" | "json-schema") && name.split(['.', '-']).all(is_word)
    })
}

/// A visitor, because its errors carry the line of the ID and not that of the record.
fn rule_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Id;
    impl Visitor<'_> for Id {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a rule ID: `mcp`, `mcpdesc` or `json-schema`, then lowercase dotted words")
        }

        fn visit_str<E: de::Error>(self, id: &str) -> Result<String, E> {
            if !is_rule_id(id) {
                return Err(E::invalid_value(de::Unexpected::Str(id), &self));
            }
            Ok(id.into())
        }
    }
    deserializer.deserialize_str(Id)
}

/// The cell of a [`Table`] under which a rule is checked.
pub const APPLIES: &str = "applies";

/// The versions and dialects that a rule concerns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Applicability {
    /// The behavior per protocol version.
    pub protocol_versions: Table,
    /// The JSON Schema dialects concerned, for information.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub schema_dialects: Vec<String>,
}

/// How a rule depends on the protocol version.
#[derive(Clone, Debug, PartialEq)]
pub enum Table {
    /// It doesn't.
    Independent,
    /// A cell per version: `applies`, `not-applicable`, `opaque` or a word of the record's own.
    ByVersion(BTreeMap<String, String>),
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Independent => serializer.serialize_str("independent"),
            Self::ByVersion(cells) => cells.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WordOrMap;
        impl<'de> Visitor<'de> for WordOrMap {
            type Value = Table;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("`independent` or a map of protocol versions")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Table, E> {
                match word {
                    "independent" => Ok(Table::Independent),
                    _ => Err(E::invalid_value(de::Unexpected::Str(word), &self)),
                }
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Table, A::Error> {
                BTreeMap::deserialize(MapAccessDeserializer::new(map)).map(Table::ByVersion)
            }
        }
        deserializer.deserialize_any(WordOrMap)
    }
}

/// A labelled group of places in the specification.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    /// The label.
    pub reference: String,
    /// Paths from the spec folder, most with an anchor.
    pub locations: Vec<String>,
}

/// A labelled group of outside sources.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    /// Its authority, from 1, the highest, to 7.
    pub tier: u8,
    /// The label.
    pub reference: String,
    /// URLs, or line ranges in the pinned MCP schemas.
    pub locations: Vec<String>,
}

/// A fragment of a fixture, and what a rule does there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Citation {
    /// The fixture. [`Spec::fixture_path`](crate::Spec::fixture_path) finds its file.
    pub path: String,
    /// A JSON Pointer to the fragment.
    pub pointer: String,
    /// What the rule does there.
    pub outcome: Outcome,
}

/// A known difference between a rule and what is checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Gap {
    /// The versions concerned. Formats before 1.3.0 call them `revisions`.
    #[serde(default, alias = "revisions", skip_serializing_if = "Vec::is_empty")]
    pub protocol_versions: Vec<String>,
    /// What happens instead.
    pub behavior: String,
    /// Whether it will be closed.
    pub resolution: Resolution,
    /// Where that was decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

/// A decision between sources that disagree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Arbitration {
    /// The versions concerned. Formats before 1.3.0 call them `revisions`.
    #[serde(alias = "revisions")]
    pub protocol_versions: Vec<String>,
    /// What disagrees.
    pub conflict: String,
    /// The source that wins.
    pub authority: String,
    /// What is done as a result.
    pub behavior: String,
    /// Why.
    pub rationale: String,
    /// What would reopen the decision.
    pub review_trigger: String,
    /// Whether it is in force.
    pub status: ArbitrationStatus,
    /// Where the conflict is reported.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upstream: Option<String>,
}

/// A requirement that no rule checks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unchecked {
    /// Its anchor, as a path from the spec folder.
    pub location: String,
    /// The sort of reason.
    pub reason: UncheckedReason,
    /// The reason in words.
    pub note: String,
}

/// A file of rule records, or a whole published `rules.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Catalog {
    /// The records.
    pub rules: Vec<Rule>,
    /// The requirements that no rule checks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchecked_requirements: Vec<Unchecked>,
}
