//! What applying one subschema costs.

use serde_json::Value as Json;

use super::steps::BYTES_PER_VALUE;

/// What one subschema costs by itself, in simple keywords.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weight {
    /// For the value that it is applied to.
    pub here: usize,
    /// For each value below that one.
    pub below: usize,
    /// Whether it has `unevaluated*`, which goes through the subschemas beside it again.
    pub repeats: bool,
    /// Whether `contains` is one of those.
    pub has_contains: bool,
}

/// The values in a part of a schema, with long texts as several.
pub(super) fn size(json: &Json) -> usize {
    1 + match json {
        Json::String(text) => text.len() / BYTES_PER_VALUE,
        Json::Array(items) => items.iter().map(size).sum(),
        Json::Object(members) => (members.iter())
            .map(|(name, member)| name.len() / BYTES_PER_VALUE + size(member))
            .sum(),
        _ => 0,
    }
}

impl Weight {
    pub fn of(schema: &Json) -> Self {
        let mut weight = Self {
            here: 1,
            has_contains: schema.get("contains").is_some(),
            ..Self::default()
        };
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            let items = value.as_array().map_or(&[][..], Vec::as_slice);
            let members = value.as_object().map_or(0, |members| members.len());
            let (here, below) = match keyword.as_str() {
                // Strings are looked up in a set.
                "enum" if items.iter().all(Json::is_string) => (2, 0),
                // These are gone through, or copied into an error.
                "enum" | "const" | "required" | "dependentRequired" | "dependencies" | "not" => {
                    (size(value), 0)
                }
                "allOf" | "anyOf" | "oneOf" | "dependentSchemas" => (items.len() + members, 0),
                "multipleOf" => (50, 0),
                "uniqueItems" => (1, 10),
                "patternProperties" => (1, 5 * members),
                "unevaluatedItems" | "unevaluatedProperties" => {
                    weight.repeats = true;
                    (1, 5)
                }
                "properties"
                | "additionalProperties"
                | "propertyNames"
                | "items"
                | "prefixItems"
                | "additionalItems"
                | "contains" => (1, 1),
                _ => (1, 0),
            };
            weight.here += here;
            weight.below += below;
        }
        weight
    }
}
