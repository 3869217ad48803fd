//! MCP's types as a JSON Schema, so that values are built and varied for them as for any other.

use mcprules_model::{Field, McpType, Named, Path, Spec, Value, ValueType};
use serde_json::{Map, json};

use super::compiled::in_uri;
use super::schema::{Node, Schema};

/// The definition that has the reserved keys of `_meta` as its members.
pub(super) const META: &str = "_meta";

/// A definition for each type, with all that any version has.
pub(super) fn schema(spec: &Spec) -> Value {
    let meta = json!({"properties": members(&spec.types.meta)});
    let mut definitions = Map::from_iter([(META.into(), meta)]);
    for (name, of) in &spec.types.types {
        let is_subject = (spec.shape.subjects()).any(|it| it.mcp_type.as_ref() == Some(name));
        definitions.insert(name.clone(), definition(of, is_subject));
    }
    (&json!({"$defs": definitions})).into()
}

/// A type's definition in the [`schema`] of the types.
pub(super) fn defined<'a>(types: &'a Schema, name: &str) -> Option<Node<'a>> {
    Some(types.node(types.root().value.get("$defs")?.get(name)?))
}

/// The part of that definition for one kind, if the type is a union that has it.
pub(super) fn of_kind<'a>(
    types: &'a Schema,
    spec: &Spec,
    name: &str,
    kind: &str,
) -> Option<Node<'a>> {
    let index = spec.types.get(name)?.kinds.get_index_of(kind)?;
    defined(types, name)?.all("allOf").nth(index)?.get("then")
}

/// What a subject requires is left to the document schema, as a description omits some of it.
fn definition(of: &McpType, is_subject: bool) -> serde_json::Value {
    let required = of
        .fields
        .iter()
        .filter(|(_, it)| !is_subject && it.required.is_always());
    let required = Vec::from_iter(required.map(|(name, _)| name));
    let mut schema =
        json!({"type": "object", "properties": members(&of.fields), "required": required});
    let kind = |(word, field): (&String, &Field)| {
        let test = json!({"required": ["type"], "properties": {"type": {"const": word}}});
        json!({"if": test, "then": of_field(field)})
    };
    if !of.kinds.is_empty() {
        schema["allOf"] = of.kinds.iter().map(kind).collect();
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
    json!({"$ref": format!("#{}", in_uri(&Path::from_iter(["$defs", name])))})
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
