//! The JSON Schema keywords that hold subschemas, in 2020-12 and draft-07.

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
    let modern = draft != Draft::Draft7;
    Some(match keyword {
        "properties" => (Target::OwnChild, true),
        "items" | "additionalProperties" | "contains" | "propertyNames" => {
            (Target::AnyChild, false)
        }
        "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" => (Target::Here, false),
        "definitions" => (Target::Nothing, true),
        "$defs" if modern => (Target::Nothing, true),
        "patternProperties" => (Target::AnyChild, true),
        "dependencies" if modern => (Target::Nothing, true),
        "dependencies" => (Target::Here, true),
        "additionalItems" if !modern => (Target::AnyChild, false),
        "dependentSchemas" if modern => (Target::Here, true),
        "prefixItems" if modern => (Target::OwnChild, false),
        "unevaluatedItems" | "unevaluatedProperties" if modern => (Target::AnyChild, false),
        "contentSchema" if modern => (Target::Nothing, false),
        _ => return None,
    })
}

/// Whether a keyword of 2020-12 holds a map of subschemas.
pub(crate) fn holds_map(keyword: &str) -> bool {
    role(keyword, Draft::Draft202012).is_some_and(|(_, is_map)| is_map)
}

/// Whether a schema applies subschemas to the same value.
pub(super) fn has_alternatives(schema: &Value) -> bool {
    let mut roles = schema
        .members()
        .filter_map(|(keyword, _)| role(keyword, Draft::Draft202012));
    roles.any(|(target, _)| target == Target::Here)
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

/// The most subschemas that a schema without references applies along one path through a value.
pub(super) fn width(schema: &Value, draft: Draft) -> u64 {
    let of_keyword = |(keyword, value)| {
        let widths = subschemas(keyword, value, draft).map(|inner| width(inner, draft));
        match role(keyword, draft) {
            Some((Target::OwnChild, _)) => widths.max().unwrap_or(0),
            Some((Target::Here | Target::AnyChild, _)) => widths.sum(),
            _ => 0,
        }
    };
    1 + schema.members().map(of_keyword).sum::<u64>()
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
