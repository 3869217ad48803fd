//! The model's table of keywords, in terms of the library's drafts.

use jsonschema::Draft;
use mcprules_model::Value;
pub(super) use mcprules_model::keywords::Target;
use mcprules_model::keywords::{Dialect, Role};

fn table_of(draft: Draft) -> Dialect {
    match draft {
        Draft::Draft4 => Dialect::Draft4,
        Draft::Draft6 => Dialect::Draft6,
        Draft::Draft7 => Dialect::Draft7,
        Draft::Draft201909 => Dialect::Draft201909,
        _ => Dialect::Draft202012,
    }
}

/// A keyword's target, and whether it holds a map of subschemas rather than one or a list.
pub(super) fn role(keyword: &str, draft: Draft) -> Option<(Target, bool)> {
    match table_of(draft).role(keyword)? {
        Role::Schemas(target) => Some((target, false)),
        Role::SchemaMap(target) => Some((target, true)),
        _ => None,
    }
}

pub(super) fn is_reference(keyword: &str, draft: Draft) -> bool {
    keyword.starts_with('$') && table_of(draft).role(keyword) == Some(Role::Reference)
}

/// The subschemas that one keyword holds, leaving out `true` and `false`.
pub(crate) fn subschemas<'a>(
    keyword: &str,
    value: &'a Value,
    draft: Draft,
) -> impl Iterator<Item = &'a Value> + use<'a> {
    let all = table_of(draft).subschemas(keyword, value);
    all.filter_map(|(_, schema)| schema.as_object().and(Some(schema)))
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
    schema.text("$schema").and_then(dialect).unwrap_or(outer)
}
