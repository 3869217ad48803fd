//! Spares the maintainer the search for a fixture that can't exist, by showing that dropping a
//! schema constraint changes no finding's rule or location.
//!
//! Only the two commonest reasons are tried. In doubt, a constraint matters.

use mcprules_model::{Path, Value};

use super::graph::{Constraint, Graph};

/// How many subschemas one search may visit, which also ends cycles of references.
const BUDGET: usize = 2_000;

/// Why no expectation can notice that a constraint is gone, if that can be shown.
pub(super) fn explain(graph: &Graph, constraint: &Constraint) -> Option<String> {
    let subschema = &graph.subschemas[constraint.subschema];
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

/// An `if` that only lets values through that meet the constraint, provided that every way to a
/// subschema has one. `members` lead from that subschema's value to the constraint's.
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
        ("const", "type" | "const" | "enum") => meets(value),
        ("enum", "type" | "const" | "enum") => value.items().iter().all(meets),
        _ => false,
    }
}
