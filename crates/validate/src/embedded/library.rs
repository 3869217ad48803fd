//! A schema as the `jsonschema` crate is given it.

use std::borrow::Cow;

use mcprules_model::Value;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value as Json;

use super::ToolSchema;
use crate::cursor::{Places, address};

/// What generators put in a pointer, as in `#/definitions/Page<Item>`, though a URI can't hold it.
const NOT_IN_A_FRAGMENT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

impl ToolSchema<'_> {
    /// The schema for the library, which is told the dialect apart from it.
    pub(super) fn json(&self) -> Json {
        // A reference could lead to any part, so only a schema without one is trimmed.
        let mut json = if self.contents.references.is_empty() {
            without_prose(self.schema)
        } else {
            self.with_references()
        };
        if let (Some(root), Some(Value::String(_))) =
            (json.as_object_mut(), self.schema.get("$schema"))
        {
            root.remove("$schema");
        }
        json
    }

    fn with_references(&self) -> Json {
        let mut json = self.schema.to_serde();
        let references = self.contents.references.iter().copied();
        let loose: Vec<_> = references
            .filter(|at| matches!(encoded(at), Cow::Owned(_)))
            .collect();
        let places = Places::find(self.schema, loose.iter().copied().map(address));
        for reference in loose {
            if let Some(slot) = json.pointer_mut(&places.path(address(reference)).to_string()) {
                *slot = encoded(reference).into();
            }
        }
        json
    }
}

/// A reference as the library sees it: with a fragment that a URI can hold.
pub(super) fn encoded(reference: &Value) -> Cow<'_, str> {
    let written = reference.as_str().unwrap_or_default();
    let (document, fragment) = written.split_once('#').unwrap_or_default();
    match Cow::from(utf8_percent_encode(fragment, NOT_IN_A_FRAGMENT)) {
        same if same == fragment => written.into(),
        fragment => format!("{document}#{fragment}").into(),
    }
}

/// A schema without its titles and descriptions, which are most of its size and of no effect.
fn without_prose(schema: &Value) -> Json {
    let Value::Object(schema) = schema else {
        return schema.to_serde();
    };
    let mut kept = serde_json::Map::new();
    for (keyword, value) in schema.iter() {
        let value = match (keyword, value) {
            ("title" | "description", Value::String(_)) => continue,
            ("properties", Value::Object(properties)) => {
                let mut trimmed = serde_json::Map::new();
                trimmed.extend(
                    properties
                        .iter()
                        .map(|(name, inner)| (name.into(), without_prose(inner))),
                );
                trimmed.into()
            }
            ("items", _) => without_prose(value),
            _ => value.to_serde(),
        };
        kept.insert(keyword.into(), value);
    }
    kept.into()
}
