//! Stands in for MCP's `schema.json`, so that a test can release a version.

use mcprules::model::{Field, ValueType};
use serde_json::{Map, Value, json};

/// The newest version of our spec.
pub const LAST: &str = "2026-07-28";

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

fn schema_of(field: &Field) -> Value {
    let entry = match &field.value_type {
        _ if field.untyped.contains(LAST) => json!({}),
        Some(ValueType::Named(name)) => reference(name),
        Some(ValueType::String | ValueType::NonEmptyString | ValueType::Uri) => {
            json!({"type": "string"})
        }
        Some(ValueType::Boolean) => json!({"type": "boolean"}),
        Some(ValueType::Integer) => json!({"type": "integer"}),
        Some(ValueType::Number) => json!({"type": "number"}),
        Some(ValueType::Fraction) => json!({"type": "number", "minimum": 0, "maximum": 1}),
        Some(ValueType::Object) => json!({"type": "object"}),
        None if field.words.is_empty() => json!({}),
        None => json!({"type": "string", "enum": field.words}),
    };
    match (field.list, field.map) {
        (true, _) => json!({"type": "array", "items": entry}),
        (_, true) => json!({"type": "object", "additionalProperties": entry}),
        _ => entry,
    }
}

/// The definitions of a version that changes nothing since [`LAST`], by name.
pub fn definitions() -> Value {
    let (types, mut all) = (mcprules::builtin().types, json!({}));
    for (name, of) in types.types.iter().filter(|(_, of)| of.kinds.is_empty()) {
        let fields = of.fields.iter().filter(|(_, it)| it.defined.contains(LAST));
        let required = fields.clone().filter(|(_, it)| it.is_required_in(LAST));
        let object = json!({
            "type": "object",
            "properties": Map::from_iter(fields.map(|(name, it)| (name.clone(), schema_of(it)))),
            "required": Vec::from_iter(required.map(|(name, _)| name)),
        });
        all[name] = match of.pinned.as_deref() {
            Some([place]) if place.ends_with("/params") => {
                json!({"properties": {"params": object}})
            }
            _ => object,
        };
    }
    let mut blocks = Vec::new();
    for (kind, field) in &types.types["ContentBlock"].kinds {
        let name = field.type_name().unwrap();
        all[name]["properties"]["type"]["const"] = kind.as_str().into();
        blocks.push(reference(name));
    }
    all["ContentBlock"] = json!({"anyOf": blocks});
    all
}

/// Gives `Tool` the field `timeoutMs`, drops the `logging` capability, and adds `video` content.
pub fn release(all: &mut Value) {
    all["Tool"]["properties"]["timeoutMs"] = json!({"type": "integer"});
    remove(&mut all["ServerCapabilities"]["properties"], "logging");
    all["VideoContent"] = all["AudioContent"].clone();
    all["VideoContent"]["properties"]["type"]["const"] = "video".into();
    let blocks = all["ContentBlock"]["anyOf"].as_array_mut().unwrap();
    blocks.push(reference("VideoContent"));
}

pub fn remove(object: &mut Value, name: &str) -> Value {
    object.as_object_mut().unwrap().remove(name).unwrap()
}

/// The path and the text of a version's pinned schema.
pub fn pinned(version: &str, definitions: &Value) -> (String, String) {
    let path = format!("validation/mcp-schemas/{version}/schema.json");
    (path, json!({"$defs": definitions}).to_string())
}
