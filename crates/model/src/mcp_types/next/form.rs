//! What a pinned schema says of a field's value, as far as the types can say it too.

use std::collections::BTreeSet;
use std::fmt;

use crate::keywords::{applied_by, with_applied};
use crate::text::listed;
use crate::{Field, PinnedSchema, Value, ValueType};

const ALTERNATIVES: [&str; 3] = ["allOf", "anyOf", "oneOf"];

/// The form of a value. An object has no name here, whatever its type.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Form {
    pub value_type: Option<ValueType>,
    pub words: BTreeSet<String>,
    pub list: bool,
    pub map: bool,
}

impl Form {
    /// The form that some schemas give a value.
    pub fn of(pinned: PinnedSchema, schemas: &[&Value]) -> Self {
        let parts = leaves(pinned, schemas);
        let entries = |keyword| {
            let entries = parts.iter().map(|part| part.get(keyword));
            let entries = Option::<Vec<_>>::from_iter(entries).unwrap_or_default();
            Self::single(&leaves(pinned, &entries))
        };
        match json_type(&parts) {
            Some("array") => Self {
                list: true,
                ..entries("items")
            },
            Some("object") if pinned.objects(schemas).is_empty() => {
                match entries("additionalProperties") {
                    any if any == Self::default() => Self::single(&parts),
                    entry => Self { map: true, ..entry },
                }
            }
            _ => Self::single(&parts),
        }
    }

    fn single(parts: &[&Value]) -> Self {
        let all = |keyword, value: &str| {
            let has = |part: &&Value| part.get(keyword).is_some_and(|it| it.to_string() == value);
            parts.iter().all(has)
        };
        let words_of = |part: &&Value| {
            let words = part.strings_of("enum").chain(part.text("const"));
            Some(Vec::from_iter(words.map(String::from))).filter(|it| !it.is_empty())
        };
        let words = Option::<Vec<_>>::from_iter(parts.iter().map(words_of));
        let value_type = match json_type(parts) {
            _ if words.is_some() => None,
            Some("string") if all("format", "\"uri\"") => Some(ValueType::Uri),
            Some("string") => Some(ValueType::String),
            Some("boolean") => Some(ValueType::Boolean),
            Some("integer") => Some(ValueType::Integer),
            Some("number") if all("minimum", "0") && all("maximum", "1") => {
                Some(ValueType::Fraction)
            }
            Some("number") => Some(ValueType::Number),
            Some("object") => Some(ValueType::Object),
            _ => None,
        };
        Self {
            value_type,
            words: words.into_iter().flatten().flatten().collect(),
            ..Self::default()
        }
    }

    /// Whether every value of another form has this one too.
    pub fn accepts(&self, other: &Self) -> bool {
        use ValueType::*;
        let plain_object = self.value_type == Some(Object) && !self.list && !self.map;
        if *self == Self::default() || (plain_object && other.map) {
            return true;
        }
        let has_words = !other.words.is_empty();
        let accepts_entries = match (&self.value_type, &other.value_type) {
            _ if !self.words.is_empty() => has_words && other.words.is_subset(&self.words),
            (None, _) | (Some(Number), Some(Integer | Fraction)) => true,
            // The types know more of a string than MCP's schema states.
            (Some(String | NonEmptyString | Uri), None) => has_words,
            (Some(String | NonEmptyString | Uri), Some(String | Uri)) => true,
            (ours, theirs) => ours == theirs,
        };
        accepts_entries && (self.list, self.map) == (other.list, other.map)
    }
}

impl From<&Field> for Form {
    fn from(field: &Field) -> Self {
        Self {
            value_type: match field.type_name() {
                Some(_) => Some(ValueType::Object),
                None => field.value_type.clone(),
            },
            words: field.words.iter().cloned().collect(),
            list: field.list,
            map: field.map,
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.words.iter().map(|word| format!("\"{word}\""));
        let entry = match &self.value_type {
            Some(value_type) => format!("`{value_type}`"),
            None if self.words.is_empty() => "a value of several types".into(),
            None => listed(words, "or"),
        };
        match (self.list, self.map) {
            (true, _) => write!(f, "a list of {entry}"),
            (_, true) => write!(f, "a map of {entry}"),
            _ => f.write_str(&entry),
        }
    }
}

/// The parts of some schemas that don't just lead to others.
fn leaves<'a>(pinned: PinnedSchema<'a>, schemas: &[&'a Value]) -> Vec<&'a Value> {
    let mut parts = with_applied(pinned.root, schemas, &ALTERNATIVES);
    parts.retain(|part| applied_by(pinned.root, part, &ALTERNATIVES).is_empty());
    parts
}

/// The one JSON type that all parts have.
fn json_type<'a>(parts: &[&'a Value]) -> Option<&'a str> {
    let first = parts.first()?.text("type")?;
    (parts.iter().all(|part| part.text("type") == Some(first))).then_some(first)
}
