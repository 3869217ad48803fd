//! Spares the maintainer the search for a fixture that can't exist, by showing that dropping a
//! schema constraint changes no finding's rule or location.
//!
//! Only the commonest reasons are tried. In doubt, a constraint matters.

use mcprules_model::keywords::Role;
use mcprules_model::{Path, Value};

use super::graph::{Constraint, Graph};
use crate::tree::DIALECT;

/// How many subschemas one search may visit, which also ends cycles of references.
const BUDGET: usize = 2_000;
const LONGEST_CHAIN: usize = 20;

/// Why no expectation can notice that a constraint is gone, if that can be shown.
pub(super) fn explain(graph: &Graph, constraint: &Constraint) -> Option<String> {
    let subschema = &graph.subschemas[constraint.subschema];
    let is_idle = match constraint.keyword {
        "$ref" => subschema
            .target
            .is_some_and(|target| accepts_all(graph, target, LONGEST_CHAIN)),
        keyword => always_holds(keyword, constraint.value),
    };
    if is_idle {
        return Some("every value meets it".into());
    }
    let mut siblings = (subschema.value.members()).filter(|(it, _)| *it != constraint.keyword);
    if let Some((keyword, _)) = siblings.find(|(it, value)| implies(it, value, constraint)) {
        let path = subschema.path.join(keyword);
        return Some(format!("`#{path}` reports the same values"));
    }
    let mut budget = if graph.is_closed { BUDGET } else { 0 };
    let path = guard(graph, constraint, constraint.subschema, &[], &mut budget)?;
    Some(format!(
        "the guard `#{path}` leaves it nothing of its own to report"
    ))
}

/// Whether no value fails a subschema. A chain of references is followed for so many `hops`.
fn accepts_all(graph: &Graph, index: usize, hops: usize) -> bool {
    let subschema = &graph.subschemas[index];
    let holds = |(keyword, value)| match (keyword, subschema.target) {
        ("$ref", Some(target)) => hops > 0 && accepts_all(graph, target, hops - 1),
        _ => always_holds(keyword, value),
    };
    *subschema.value != Value::Bool(false) && subschema.value.members().all(holds)
}

fn always_holds(keyword: &str, value: &Value) -> bool {
    let has = |name: &str| value.items().contains(&name.into());
    match DIALECT.role(keyword) {
        _ if keyword == "false" => false,
        None | Some(Role::Annotation) => true,
        Some(Role::Minimum(least)) => value.as_number().is_some_and(|it| it.as_f64() == least),
        _ if keyword == "type" => ["object", "array", "string", "number", "boolean", "null"]
            .into_iter()
            .all(has),
        _ => keyword == "uniqueItems" && *value == Value::Bool(false),
    }
}

/// Looks upward from a subschema for an `if` that already demands the constraint, and gives one if
/// every way to the subschema passes such an `if`. `members` are the names that lead from the
/// subschema's value down to the value that the constraint is about.
fn guard(
    graph: &Graph,
    constraint: &Constraint,
    index: usize,
    members: &[&str],
    budget: &mut usize,
) -> Option<Path> {
    *budget = budget.checked_sub(1)?;
    let subschema = &graph.subschemas[index];
    let (parent, keyword) = subschema.parent?;
    let holder = &graph.subschemas[parent];
    let condition = (members.iter()).fold(holder.value.get("if"), |schema, name| {
        schema?.get("properties")?.get(name)
    });
    let mut asserted = condition.into_iter().flat_map(Value::members);
    let mut search = |index, members: &[&str]| guard(graph, constraint, index, members, budget);
    let mut found = match keyword {
        "$defs" | "definitions" => None,
        "then" if asserted.any(|(it, value)| implies(it, value, constraint)) => {
            Some(holder.path.join("if"))
        }
        "then" | "else" | "allOf" => Some(search(parent, members)?),
        "properties" => Some(search(
            parent,
            &[&[subschema.path.name()?], members].concat(),
        )?),
        _ => return None,
    };
    for &referrer in &subschema.referrers {
        found = Some(search(referrer, members)?);
    }
    found
}

/// Whether every value that passes a keyword meets a constraint too.
fn implies(keyword: &str, value: &Value, constraint: &Constraint) -> bool {
    let meets = |value: &Value| match constraint.keyword {
        "type" => constraint.value.as_str() == Some(value.type_name()),
        "const" => constraint.value == value,
        _ => constraint.value.items().contains(value),
    };
    match (keyword, constraint.keyword) {
        ("required", "required") => value.items().contains(constraint.value),
        ("type", "type") => value == constraint.value,
        // All that is no object passes `required`.
        ("not", "type") => {
            constraint.value.as_str() == Some("object")
                && value.members().all(|(it, _)| it == "required")
        }
        ("const", "type" | "const" | "enum") => meets(value),
        ("enum", "type" | "const" | "enum") => value.items().iter().all(meets),
        _ => false,
    }
}
