//! The JSON Schema keywords that hold subschemas, from draft-04 to 2020-12.

use jsonschema::Draft;
use mcprules_model::Value;

/// What a keyword applies its subschemas to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    /// The same value.
    Here,
    /// A child of the value, each subschema to another one.
    OwnChild,
    /// Any child of the value.
    AnyChild,
    /// Nothing: they are there to be referred to.
    Nothing,
}

/// A keyword's target, and whether it holds a map of subschemas rather than one or a list.
pub(super) fn role(keyword: &str, draft: Draft) -> Option<(Target, bool)> {
    let (modern, latest) = (draft > Draft::Draft7, draft >= Draft::Draft202012);
    Some(match keyword {
        "properties" => (Target::OwnChild, true),
        "items" | "additionalProperties" => (Target::AnyChild, false),
        "contains" | "propertyNames" if draft >= Draft::Draft6 => (Target::AnyChild, false),
        "allOf" | "anyOf" | "oneOf" | "not" => (Target::Here, false),
        "if" | "then" | "else" if draft >= Draft::Draft7 => (Target::Here, false),
        "definitions" => (Target::Nothing, true),
        "$defs" if modern => (Target::Nothing, true),
        "patternProperties" => (Target::AnyChild, true),
        "dependencies" if modern => (Target::Nothing, true),
        "dependencies" => (Target::Here, true),
        "additionalItems" if !latest => (Target::AnyChild, false),
        "dependentSchemas" if modern => (Target::Here, true),
        "prefixItems" if latest => (Target::OwnChild, false),
        "unevaluatedItems" | "unevaluatedProperties" if modern => (Target::AnyChild, false),
        "contentSchema" if modern => (Target::Nothing, false),
        _ => return None,
    })
}

/// Whether a keyword of 2020-12 holds a map of subschemas.
pub(crate) fn holds_map(keyword: &str) -> bool {
    role(keyword, Draft::Draft202012).is_some_and(|(_, is_map)| is_map)
}

pub(super) fn is_reference(keyword: &str, draft: Draft) -> bool {
    match keyword {
        "$dynamicRef" => draft >= Draft::Draft202012,
        "$recursiveRef" => draft == Draft::Draft201909,
        _ => keyword == "$ref",
    }
}

/// The subschemas that one keyword holds, leaving out `true` and `false`.
pub(crate) fn subschemas<'a>(
    keyword: &str,
    value: &'a Value,
    draft: Draft,
) -> impl Iterator<Item = &'a Value> + use<'a> {
    let (map, list) = match (role(keyword, draft), value) {
        (Some((_, true)), map) => (map, &[][..]),
        (Some(_), Value::Array(list)) => (&Value::Null, &list[..]),
        (Some(_), one) => (&Value::Null, std::slice::from_ref(one)),
        (None, _) => (&Value::Null, &[][..]),
    };
    let all = map.members().map(|(_, schema)| schema).chain(list);
    all.filter(|schema| schema.as_object().is_some())
}

/// The dialect that a `$schema` names, if it is one of the two that MCP Description allows.
pub(super) fn dialect(uri: &str) -> Option<Draft> {
    let rest = (uri.strip_prefix("https://")).or_else(|| uri.strip_prefix("http://"))?;
    match rest.strip_suffix('#').unwrap_or(rest) {
        "json-schema.org/draft/2020-12/schema" => Some(Draft::Draft202012),
        "json-schema.org/draft-07/schema" => Some(Draft::Draft7),
        _ => None,
    }
}

/// The dialect of a schema inside one of dialect `outer`.
pub(crate) fn dialect_of(schema: &Value, outer: Draft) -> Draft {
    let declared = schema.get("$schema").and_then(Value::as_str);
    declared.and_then(dialect).unwrap_or(outer)
}
