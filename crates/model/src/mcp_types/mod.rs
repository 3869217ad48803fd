//! What each MCP version defines. Checks and native projection ask this, and compare no dates.

mod next;
mod pinned;
mod typing;
mod when;

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

pub use next::{Change, NextTypes, TypeChange};
pub use pinned::PinnedSchema;
pub use typing::{Typing, Violation};
pub use when::{VersionRange, When};
pub(crate) use when::{check_order, is_between};

use crate::named::{error_at, require_among};
use crate::{Diagnostic, Named, SubjectShape};

/// The content of a types file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct McpTypes {
    /// The versions that it describes. Nothing is guessed about any other.
    pub versions: Vec<String>,
    /// What versions can do that no one field shows.
    pub features: Named<When>,
    /// The identifiers of the official extensions.
    pub extensions: Vec<String>,
    /// The reserved keys of `_meta`.
    pub meta: Named<Field>,
    /// The object types.
    #[serde(deserialize_with = "with_names")]
    pub types: Named<McpType>,
}

/// An object type of MCP.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct McpType {
    /// Its name, which is its key in the file.
    #[serde(skip)]
    pub name: String,
    /// Its places in MCP's `schema.json`, each a definition and perhaps some fields below it. By
    /// default it is the definition of its own name.
    pub pinned: Option<Vec<String>>,
    /// When it exists, apart from when the fields that hold it do.
    #[serde(default = "When::always")]
    pub defined: When,
    /// When it accepts fields that it doesn't define.
    pub open: When,
    /// The fields that any version defines.
    pub fields: Named<Field>,
    /// For a union, its alternatives, by the word that selects each.
    pub kinds: Named<Field>,
}

fn with_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Named<McpType>, D::Error> {
    let mut types = Named::<McpType>::deserialize(deserializer)?;
    for (name, of) in &mut types {
        of.name.clone_from(name);
    }
    Ok(types)
}

/// A field or a kind of a type, or a reserved key.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    /// What it holds; any value by default.
    #[serde(rename = "type")]
    pub value_type: Option<ValueType>,
    /// The strings that it can be, if it is one of a few.
    #[serde(rename = "enum")]
    pub words: Vec<String>,
    /// Whether it is an array of such values.
    pub list: bool,
    /// Whether it is an object whose members are such values.
    pub map: bool,
    /// When it exists.
    #[serde(default = "When::always")]
    pub defined: When,
    /// When it is required, if it exists.
    pub required: When,
    /// When it is deprecated.
    pub deprecated: When,
    /// When it takes any value after all.
    pub untyped: When,
    /// For a reserved key, the only messages that can have it.
    pub belongs: Option<Messages>,
}

/// The type of a field's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ValueType {
    /// A string.
    String,
    /// A string of at least one character.
    NonEmptyString,
    /// A string that is a URI.
    Uri,
    /// `true` or `false`.
    Boolean,
    /// A number without a fraction.
    Integer,
    /// Any number.
    Number,
    /// A number from 0 to 1.
    Fraction,
    /// An object with any members.
    Object,
    /// An object of the type with this name.
    #[serde(untagged)]
    Named(String),
}

/// As the types file writes it.
impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A sort of MCP message.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Messages {
    /// Requests, which no description carries.
    Requests,
    /// Results.
    Results,
    /// The notifications of a subscription, which no description carries.
    Subscriptions,
}

impl Field {
    /// Whether a version defines and requires it.
    pub fn is_required_in(&self, version: &str) -> bool {
        self.required.contains(version) && self.defined.contains(version)
    }

    /// The name of the type of its value or its entries, if that is one of the object types.
    pub fn type_name(&self) -> Option<&str> {
        match &self.value_type {
            Some(ValueType::Named(name)) => Some(name),
            _ => None,
        }
    }
}

impl McpType {
    /// The names of its fields.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.keys().map(String::as_str)
    }

    /// The field or the kind with a name.
    pub fn member(&self, name: &str) -> Option<&Field> {
        self.fields.get(name).or_else(|| self.kinds.get(name))
    }

    /// Whether a version defines a field.
    pub fn defines(&self, field: &str, version: &str) -> bool {
        (self.fields.get(field)).is_some_and(|field| field.defined.contains(version))
    }
}

impl McpTypes {
    /// Whether a version is one that these describe.
    pub fn knows(&self, version: &str) -> bool {
        self.versions.iter().any(|known| known == version)
    }

    /// The type with a name.
    pub fn get(&self, name: &str) -> Option<&McpType> {
        self.types.get(name)
    }

    /// The type of a field's value or of its entries, if that is one of the object types.
    pub fn type_of(&self, field: &Field) -> Option<&McpType> {
        self.get(field.type_name()?)
    }

    /// The type of a subject of the shape, if it has one.
    pub fn of_subject(&self, subject: &SubjectShape) -> Option<&McpType> {
        self.get(subject.mcp_type.as_ref()?)
    }

    /// The versions that have a feature.
    pub fn feature(&self, name: &str) -> &When {
        debug_assert!(self.features.contains_key(name), "no feature `{name}`");
        self.features.get(name).unwrap_or(&When::Always(false))
    }

    /// The versions of a fact: a feature's name, `Type/member` for a field or a kind, or `/member`
    /// for one of the type `own`.
    pub fn fact<'a>(&'a self, name: &str, own: Option<&'a McpType>) -> Option<&'a When> {
        let (of, member) = match name.split_once('/') {
            None => return self.features.get(name),
            Some(("", member)) => (own, member),
            Some((of, member)) => (self.get(of), member),
        };
        Some(&of?.member(member)?.defined)
    }

    /// Fails at a name that no type has, or a version that isn't a date.
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        for (index, version) in self.versions.iter().enumerate() {
            let at_index = |cause| Diagnostic::new("", cause).under(index).under("versions");
            check_date(version).map_err(at_index)?;
        }
        for (name, when) in &self.features {
            check_ranges(when, ["features", name])?;
        }
        for (key, field) in &self.meta {
            self.check_field(field, ["meta", key])?;
        }
        for (name, of) in &self.types {
            check_ranges(&of.defined, ["types", name])?;
            check_ranges(&of.open, ["types", name])?;
            for (part, fields) in [("fields", &of.fields), ("kinds", &of.kinds)] {
                for (member, field) in fields {
                    self.check_field(field, ["types", name, part, member])?;
                }
            }
        }
        Ok(())
    }

    fn check_field<const N: usize>(&self, of: &Field, steps: [&str; N]) -> Result<(), Diagnostic> {
        for when in [&of.defined, &of.required, &of.deprecated, &of.untyped] {
            check_ranges(when, steps)?;
        }
        match of.type_name() {
            Some(name) => require_among(name, "type", &self.types, steps),
            None => Ok(()),
        }
    }
}

fn check_ranges<const N: usize>(when: &When, steps: [&str; N]) -> Result<(), Diagnostic> {
    for VersionRange { from, until } in when.ranges() {
        for version in from.iter().chain(until) {
            check_date(version).map_err(|cause| error_at(steps, cause))?;
        }
        check_order(from, until).map_err(|cause| error_at(steps, cause))?;
    }
    Ok(())
}

/// Fails, saying why, unless a text has the form of a protocol version.
pub fn check_date(version: &str) -> Result<(), String> {
    match version.replace(|c: char| c.is_ascii_digit(), "0").as_str() {
        "0000-00-00" => Ok(()),
        _ => Err(format!(
            "`{version}` is no protocol version: write a date such as 2026-07-28"
        )),
    }
}
