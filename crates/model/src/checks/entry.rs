//! One entry of a check: what it selects, what it asks of that, and what it says.

use serde::{Deserialize, Serialize};

use super::{EntryFix, MessageTemplate, Select};
use crate::mcp_types::is_between;
use crate::{Named, Severity, Value};

/// One demand of a rule. `docs/checks.md` has the format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an entry: a map with `subject` and a test such as `schema`"
)]
pub struct CheckEntry {
    /// The subjects of the shape that it runs on.
    #[serde(default)]
    pub subject: OneOrMore<String>,
    /// The JSON Schema that a subject must fit to be checked.
    pub when: Option<Value>,
    /// The values to check; by default the subject itself.
    #[serde(default)]
    pub select: OneOrMore<Select>,
    /// The JSON Schema that a value must fit to be selected.
    #[serde(rename = "where")]
    pub where_value: Option<Value>,
    /// The JSON Schema that its member name must fit for it to be reported.
    #[serde(rename = "where-name")]
    pub where_name: Option<Value>,
    /// For some subjects, the member names that aren't selected.
    #[serde(default)]
    pub except: Named<Vec<String>>,
    /// What counts as examined besides what is selected.
    pub examines: Option<Select>,
    /// The protocol versions that it is for.
    #[serde(default)]
    pub versions: EntryVersions,
    /// The JSON Schema that each selected value must fit.
    pub schema: Option<Value>,
    /// Each selected value must equal one of these.
    pub among: Option<Among>,
    /// Whether no two in one subject may be equal.
    #[serde(default)]
    pub unique: bool,
    /// The [fact](crate::McpTypes::fact) without which a version can't have the value.
    pub needs: Option<String>,
    /// What MCP's types must say of each.
    pub mcp: Option<McpTest>,
    /// The MCP type of what holds the value, where the subject's type doesn't lead to it.
    #[serde(rename = "type")]
    pub mcp_type: Option<String>,
    /// The severity of its findings; by default that of the rule's level.
    pub severity: Option<Severity>,
    /// What is wrong.
    pub message: Option<MessageTemplate>,
    /// What to do about it.
    pub help: Option<MessageTemplate>,
    /// The edit that mends it.
    pub fix: Option<EntryFix>,
}

/// The versions of an entry. Each field that is set narrows them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map such as `{from: V, until: V}`")]
pub struct EntryVersions {
    /// The first.
    pub from: Option<String>,
    /// The last.
    pub until: Option<String>,
    /// A [fact](crate::McpTypes::fact) that they have.
    pub with: Option<String>,
    /// A fact that they lack.
    pub without: Option<String>,
    /// Whether the MCP type of what holds the value is open in them.
    pub open: Option<bool>,
}

impl EntryVersions {
    /// Whether `from` and `until` let a version in.
    #[inline]
    pub fn range_contains(&self, version: &str) -> bool {
        is_between(version, &self.from, &self.until)
    }
}

/// The values that others are compared with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a map such as `{subject: Resource, select: /uri}`"
)]
pub struct Among {
    /// The subjects that have them, anywhere in the document; by default the entry's own.
    #[serde(default)]
    pub subject: OneOrMore<String>,
    /// Where they are in such a subject.
    #[serde(default)]
    pub select: OneOrMore<Select>,
    /// Whether nothing is checked if there are none.
    #[serde(default)]
    pub optional: bool,
}

/// What MCP's types must say of a selected member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum McpTest {
    /// Some version has a field of its name.
    Known,
    /// If it is such a field, each of its own versions defines it.
    Defined,
    /// It is no deprecated field.
    NotDeprecated,
    /// It is there if the field is required.
    Required,
    /// Its value has the field's type, where the field is defined.
    Typed,
    /// Its value is one of the field's strings.
    Listed,
    /// Its value is a kind that each of its versions has.
    KindDefined,
    /// Its value is no deprecated kind.
    KindNotDeprecated,
    /// Its name is a reserved key of `_meta`.
    ReservedKey,
    /// Its name is an official extension.
    OfficialExtension,
}

impl McpTest {
    /// Whether it needs the MCP type of what holds the member.
    pub fn needs_type(self) -> bool {
        !matches!(self, Self::ReservedKey | Self::OfficialExtension)
    }
}

impl CheckEntry {
    /// The fields that hold a JSON Schema, as a file names them.
    pub const SCHEMAS: [&str; 4] = ["when", "where", "where-name", "schema"];

    /// The facts that it names, each with its field.
    pub fn facts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let all = [
            ("needs", &self.needs),
            ("versions", &self.versions.with),
            ("versions", &self.versions.without),
        ];
        (all.into_iter()).filter_map(|(field, fact)| Some((field, fact.as_deref()?)))
    }

    /// Whether it asks anything of MCP's types.
    pub fn reads_types(&self) -> bool {
        self.mcp.is_some() || self.versions.open.is_some() || self.facts().next().is_some()
    }
}

/// A list of strings, of which a single one can be written without the list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OneOrMore<T>(pub Vec<T>);

impl<T> Default for OneOrMore<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for OneOrMore<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: From<String>> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "write a string, or a list of strings")]
        enum Written {
            One(String),
            More(Vec<String>),
        }
        Ok(Self(match Written::deserialize(deserializer)? {
            Written::One(one) => vec![one.into()],
            Written::More(more) => more.into_iter().map(T::from).collect(),
        }))
    }
}
