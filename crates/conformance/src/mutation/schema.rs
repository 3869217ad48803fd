//! The mutations that drop one constraint of the document schema.

use mcprules_model::{Spec, Step, Value};

use super::change::{Change, Mutation};
use super::graph::{Constraint, Graph};
use super::report::Mutant;
use crate::tree::DIALECT;
use crate::witness::{Lost, Place};

pub(super) fn mutations<'a>(spec: &'a Spec, graph: &Graph<'a>) -> Vec<Mutation<'a>> {
    let mutation = |constraint: Constraint<'a>| {
        let (pointer, owner) = (&constraint.pointer, graph.owner(&constraint.pointer));
        Mutation {
            mutant: Mutant {
                pointer: Some(format!("#{pointer}")),
                name: constraint.required_name().map(Into::into),
                ..Mutant::new("schema", owner, constraint.describe("#"))
            },
            written_at: (&spec.layout.schema, constraint.path.clone()),
            place: Place::Schema(pointer.to_string()),
            lost: Lost::Unknown,
            can_add_findings: false,
            title: title(graph, &constraint, "root"),
            identity: identity(&spec.schema, &constraint),
            change: Change::Schema(constraint),
        }
    };
    graph.constraints().into_iter().map(mutation).collect()
}

/// A constraint's place and value. An item of a list is known by its `if` or `$ref`, as its index can shift.
fn identity(schema: &Value, constraint: &Constraint) -> String {
    let (mut identity, mut here) = (String::new(), schema);
    for step in constraint.pointer.iter() {
        here = here.child(step).unwrap_or(&Value::Null);
        identity += &match (step, here.get("if").or(here.get("$ref"))) {
            (Step::Name(name), _) => format!("/{name}"),
            (Step::Index(_), Some(mark)) => format!("/{}", mark.to_serde()),
            (Step::Index(index), None) => format!("/{index}"),
        };
    }
    let list = constraint.path.parent().unwrap_or_default();
    let cause = list
        .name()
        .filter(|_| constraint.keyword == "dependentRequired");
    format!("{identity} {cause:?} {}", constraint.value.to_serde())
}

/// Words for a fixture that breaks a constraint, such as `tag name empty`: the names on the way to
/// it, or `root` if there are none, and then the fault.
pub(super) fn title(graph: &Graph, constraint: &Constraint, root: &str) -> String {
    let mut words = vec![fault(constraint)];
    let mut subschema = &graph.subschemas[constraint.subschema];
    while let Some((parent, keyword)) = subschema.parent {
        let holder = &graph.subschemas[parent];
        let word = match keyword {
            "then" => holder.value.get("if").and_then(variant),
            "items" | "prefixItems" => Some("item"),
            "propertyNames" => Some("name"),
            "additionalProperties" | "patternProperties" if constraint.keyword != "false" => {
                Some("entry")
            }
            _ if DIALECT.holds_map(keyword) => subschema.path.name(),
            _ => None,
        };
        words.extend(word.map(String::from));
        subschema = holder;
    }
    if words.len() == 1 {
        words.push(root.into());
    }
    words.reverse();
    words.join(" ")
}

/// The word or the member that an `if` tests for.
fn variant(test: &Value) -> Option<&str> {
    let mut members = test.members_of("properties");
    let word = members.find_map(|(_, it)| it.text("const").or(it.strings_of("enum").next()));
    word.or(test.strings_of("required").next())
}

fn fault(constraint: &Constraint) -> String {
    if let Some(name) = constraint.required_name() {
        return format!("without {name}");
    }
    let words = match constraint.keyword {
        "type" => "wrong type",
        "enum" | "const" => "wrong value",
        "false" => "stray member",
        "format" | "pattern" | "$ref" => "malformed",
        "minimum" | "exclusiveMinimum" => "too small",
        "maximum" | "exclusiveMaximum" => "too large",
        "minLength" | "minItems" | "minProperties" if constraint.value.to_string() == "1" => {
            "empty"
        }
        "minLength" | "minItems" | "minProperties" => "too short",
        "maxLength" | "maxItems" | "maxProperties" => "too long",
        "uniqueItems" => "repeated",
        "not" => "forbidden",
        keyword => return format!("breaks {keyword}"),
    };
    words.into()
}
