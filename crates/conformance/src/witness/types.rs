//! MCP's types as a JSON Schema, so that values are built and varied for them as for any other.

use mcprules_model::{Field, McpType, McpTypes, Named, Path, Value, ValueType};
use serde_json::{Map, json};

/// The definition that has the reserved keys of `_meta` as its members.
pub(super) const META: &str = "_meta";

/// A definition for each type, with all that any version has. It asks for little, as the schema
/// of documents comes first: only the kind of each value, and what every version requires.
pub(super) fn schema(types: &McpTypes) -> Value {
    let mut definitions =
        Map::from_iter([(META.into(), json!({"properties": members(&types.meta)}))]);
    definitions.extend((types.types.iter()).map(|(name, of)| (name.clone(), definition(of))));
    (&json!({"$defs": definitions})).into()
}

fn definition(of: &McpType) -> serde_json::Value {
    let is_required = |field: &Field| field.required.is_always() && field.defined.is_always();
    let required = of.fields.iter().filter(|(_, field)| is_required(field));
    let required = Vec::from_iter(required.map(|(name, _)| name));
    let mut schema =
        json!({"type": "object", "properties": members(&of.fields), "required": required});
    // A kind's word is in `type` or, for a request, in `mode`.
    let kind = |(word, field): (&String, &Field)| {
        let selector = if of.name.ends_with("Request") {
            "mode"
        } else {
            "type"
        };
        let test = json!({"required": [selector], "properties": {selector: {"const": word}}});
        (word.clone(), json!({"if": test, "then": of_field(field)}))
    };
    if !of.kinds.is_empty() {
        schema["allOf"] = of.kinds.iter().map(|it| kind(it).1).collect();
    }
    schema
}

fn members(fields: &Named<Field>) -> Map<String, serde_json::Value> {
    let member = |(name, field): (&String, _)| match &**name {
        META => (name.clone(), reference(META)),
        _ => (name.clone(), of_field(field)),
    };
    fields.iter().map(member).collect()
}

fn reference(name: &str) -> serde_json::Value {
    json!({"$ref": format!("#{}", Path::from_iter(["$defs", name]))})
}

fn of_field(field: &Field) -> serde_json::Value {
    let one = match &field.value_type {
        _ if !field.words.is_empty() => json!({"enum": field.words}),
        None => json!({}),
        Some(ValueType::String) => json!({"type": "string"}),
        Some(ValueType::NonEmptyString) => json!({"type": "string", "minLength": 1}),
        Some(ValueType::Uri) => json!({"type": "string", "format": "uri"}),
        Some(ValueType::Boolean) => json!({"type": "boolean"}),
        Some(ValueType::Integer) => json!({"type": "integer"}),
        Some(ValueType::Number) => json!({"type": "number"}),
        Some(ValueType::Fraction) => json!({"type": "number", "minimum": 0, "maximum": 1}),
        Some(ValueType::Object) => json!({"type": "object"}),
        Some(ValueType::Named(name)) => reference(name),
    };
    match field {
        Field { list: true, .. } => json!({"type": "array", "items": one}),
        Field { map: true, .. } => json!({"type": "object", "additionalProperties": one}),
        _ => one,
    }
}
