//! Rule records, in the published rule format 1.3.0.
//!
//! Reading is lenient, so that a draft can change the format: only the ID is needed, and unknown
//! fields and words are kept. The records of the first drafts, whose format had no number, are read
//! too. The gate holds records to the format's schema.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::words::{
    ArbitrationStatus, Enforcement, Kind, Level, Outcome, Owner, Resolution, Severity, Status,
    UncheckedReason,
};

/// Fields by name.
pub type Fields = BTreeMap<String, serde_json::Value>;

fn is_absent<T: Default + PartialEq>(field: &T) -> bool {
    *field == T::default()
}

/// The objects of the format. Each keeps the fields that it doesn't know.
macro_rules! open_objects {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $($fields)*
            /// The fields that mcprules doesn't know.
            #[serde(flatten)]
            pub unknown: Fields,
        }
    )*};
}

open_objects! {
    /// One rule of a catalog.
    pub struct Rule {
        /// The permanent ID: an owner, then dotted words.
        #[serde(deserialize_with = "rule_id")]
        pub id: String,
        /// Whose requirement it is.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub owner: Owner,
        /// A short name, in plain text.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub title: String,
        /// The requirement, stated exactly.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub summary: String,
        /// An explanation for authors, in Markdown.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub description: String,
        /// The type that the rule concerns.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub surface: String,
        /// The field that the rule concerns.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub path: Option<String>,
        /// The places in the document schema whose failures the rule reports, as `#/...`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub document_schema: Vec<String>,
        /// The sort of check.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub kind: Kind,
        /// How strongly the source words it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub requirement: Option<Level>,
        /// Where it is checked. A retired rule may have none.
        #[serde(default, deserialize_with = "applicability", skip_serializing_if = "Option::is_none")]
        pub applicability: Option<Applicability>,
        /// The MCP Description requirements and decisions behind it.
        #[serde(default)]
        pub specification: Vec<Reference>,
        /// Outside evidence.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub sources: Vec<Evidence>,
        /// What performs the check.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub enforcement: Enforcement,
        /// Where it stands in its life.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub status: Status,
        /// The fixtures that show it.
        #[serde(default, deserialize_with = "citations")]
        pub fixtures: Vec<Citation>,
        /// Known differences between the rule and what is checked.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub gaps: Vec<Gap>,
        /// Decisions between sources that disagree.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub arbitrations: Vec<Arbitration>,
        /// Remarks for maintainers.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub notes: Option<String>,
    }

    /// The versions and dialects that a rule concerns.
    pub struct Applicability {
        /// The behavior per protocol version.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub protocol_versions: Table,
        /// The JSON Schema dialects concerned, for information.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub schema_dialects: Vec<String>,
    }

    /// A labelled group of places in the specification.
    pub struct Reference {
        /// The label.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub reference: String,
        /// Paths from the spec folder, most with an anchor.
        #[serde(default)]
        pub locations: Vec<String>,
    }

    /// A labelled group of outside sources.
    pub struct Evidence {
        /// Its authority, from 1, the highest, to 7.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub tier: u8,
        /// The label.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub reference: String,
        /// URLs, or line ranges in the pinned MCP schemas.
        #[serde(default)]
        pub locations: Vec<String>,
    }

    /// A fragment of a fixture, and what a rule does there.
    pub struct Citation {
        /// The fixture. [`Spec::fixture_path`](crate::Spec::fixture_path) finds its file.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub path: String,
        /// A JSON Pointer to the fragment.
        #[serde(default)]
        pub pointer: String,
        /// What the rule does there.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub outcome: Outcome,
    }

    /// A known difference between a rule and what is checked.
    pub struct Gap {
        /// The versions concerned. Formats before 1.3.0 call them `revisions`.
        #[serde(default, alias = "revisions", skip_serializing_if = "Vec::is_empty")]
        pub protocol_versions: Vec<String>,
        /// What happens instead.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub behavior: String,
        /// Whether it will be closed.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub resolution: Resolution,
        /// Where that was decided.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reference: Option<String>,
    }

    /// A decision between sources that disagree.
    pub struct Arbitration {
        /// The versions concerned. Formats before 1.3.0 call them `revisions`.
        #[serde(default, alias = "revisions")]
        pub protocol_versions: Vec<String>,
        /// What disagrees.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub conflict: String,
        /// The source that wins.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub authority: String,
        /// What is done as a result.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub behavior: String,
        /// Why.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub rationale: String,
        /// What would reopen the decision.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub review_trigger: String,
        /// Whether it is in force.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub status: ArbitrationStatus,
        /// Where the conflict is reported.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub upstream: Option<String>,
    }

    /// A requirement that no rule checks.
    pub struct Unchecked {
        /// Its anchor, as a path from the spec folder.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub location: String,
        /// The sort of reason.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub reason: UncheckedReason,
        /// The reason in words.
        #[serde(default, skip_serializing_if = "is_absent")]
        pub note: String,
    }
}

impl Rule {
    /// Whether the rule is still checked.
    pub fn is_active(&self) -> bool {
        self.status != Status::Retired
    }

    /// The severity of a violation: a warning under `should` and `may`, or else an error.
    pub fn severity(&self) -> Severity {
        match self.requirement {
            Some(Level::Should | Level::May) => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// The behavior per protocol version; `None` where the rule doesn't depend on the version.
    pub fn table(&self) -> Option<&BTreeMap<String, String>> {
        static NO_CELLS: BTreeMap<String, String> = BTreeMap::new();
        match &self.applicability.as_ref()?.protocol_versions {
            Table::Independent => None,
            Table::ByVersion(cells) => Some(cells),
            Table::Other(_) => Some(&NO_CELLS),
        }
    }

    /// The [table](Rule::table), to change in place.
    pub fn table_mut(&mut self) -> Option<&mut BTreeMap<String, String>> {
        match &mut self.applicability.as_mut()?.protocol_versions {
            Table::ByVersion(cells) => Some(cells),
            _ => None,
        }
    }

    /// Whether the rule is active and checked for a protocol version.
    pub fn applies_to(&self, version: &str) -> bool {
        let is_in_table = match self.table() {
            Some(cells) => cells.get(version).is_some_and(|cell| cell == APPLIES),
            None => true,
        };
        self.is_active() && is_in_table
    }

    /// Whether a word of its table means something: it is a standard one, or the description has it.
    pub fn explains(&self, cell: &str) -> bool {
        let spaced = |text: &str| text.replace('-', " ");
        STANDARD_CELLS.contains(&cell)
            || spaced(&self.description.to_lowercase()).contains(&spaced(cell))
    }

    /// The name of the rule's page: its ID without the owner, with hyphens for dots.
    pub fn slug(&self) -> String {
        let (_, name) = self.id.split_once('.').unwrap_or_default();
        name.replace('.', "-")
    }

    /// The owner that its ID names.
    pub fn id_prefix(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    /// The fields that mcprules doesn't know, at every level, by paths such as `sources/0/since`.
    pub fn unknown_fields(&self) -> Fields {
        let mut all = self.unknown.clone();
        let mut add = |parent: String, fields: &Fields| {
            for (name, value) in fields {
                all.insert(format!("{parent}/{name}"), value.clone());
            }
        };
        macro_rules! add_lists {
            ($($list:ident),*) => {$(for (index, entry) in self.$list.iter().enumerate() {
                add(format!("{}/{index}", stringify!($list)), &entry.unknown);
            })*};
        }
        add_lists!(specification, sources, fixtures, gaps, arbitrations);
        (self.applicability.iter()).for_each(|it| add("applicability".into(), &it.unknown));
        all
    }

    /// The words that mcprules doesn't know, in the fields that decide how a rule is checked.
    pub fn unknown_words(&self) -> impl Iterator<Item = &'static str> {
        let words = [
            self.kind.unknown(),
            self.status.unknown(),
            self.enforcement.unknown(),
            self.requirement.and_then(Level::unknown),
        ];
        words.into_iter().flatten()
    }
}

/// Whether a text has the form of a rule ID.
pub fn is_rule_id(id: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && (word.bytes()).all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    id.contains('.') && id.split(['.', '-']).all(is_word)
}

/// A visitor, because its errors carry the line of the ID and not that of the record.
fn rule_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Id;
    impl Visitor<'_> for Id {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a rule ID: an owner such as `mcp`, then lowercase dotted words")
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

/// The first drafts write the cells directly under `applicability`, without `protocolVersions`.
fn applicability<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Applicability>, D::Error> {
    let mut read = Option::<Applicability>::deserialize(from)?;
    if let Some(it) = read.as_mut().filter(|it| is_absent(&it.protocol_versions)) {
        let mut cells = BTreeMap::new();
        for (name, value) in &it.unknown {
            if name.starts_with(|first: char| first.is_ascii_digit())
                && let Some(word) = value.as_str()
            {
                cells.insert(name.clone(), word.to_owned());
            }
        }
        if !cells.is_empty() {
            it.unknown.retain(|name, _| !cells.contains_key(name));
            it.protocol_versions = Table::ByVersion(cells);
        }
    }
    Ok(read)
}

/// The first drafts can cite a whole fixture by its name alone.
fn citations<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Citation>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "a citation has a `path`, a `pointer` and an `outcome`, all strings"
    )]
    enum Written {
        Fragment(Citation),
        Whole(String),
    }
    let citation = |written| match written {
        Written::Fragment(citation) => citation,
        Written::Whole(path) => Citation {
            path,
            pointer: String::new(),
            outcome: Outcome::default(),
            unknown: Fields::new(),
        },
    };
    Ok(Vec::deserialize(from)?.into_iter().map(citation).collect())
}

/// The cell of a [`Table`] under which a rule is checked.
pub const APPLIES: &str = "applies";

/// The cells that need no explaining.
pub const STANDARD_CELLS: [&str; 3] = [APPLIES, "not-applicable", "opaque"];

/// How a rule depends on the protocol version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Table {
    /// It doesn't.
    Independent,
    /// A cell per version: `applies`, `not-applicable`, `opaque` or a word of the record's own.
    #[serde(untagged)]
    ByVersion(BTreeMap<String, String>),
    /// In a way that mcprules doesn't know, so that the rule is checked for no version.
    #[serde(untagged)]
    Other(serde_json::Value),
}

impl Default for Table {
    fn default() -> Self {
        Self::Other(serde_json::Value::Null)
    }
}

/// A file of rule records, or a whole published `rules.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    /// The records.
    pub rules: Vec<Rule>,
    /// The requirements that no rule checks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchecked_requirements: Vec<Unchecked>,
}
