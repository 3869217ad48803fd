//! Tells which rules read a part of MCP's types.

use std::collections::BTreeSet;

use mcprules_model::{CheckEntry, McpTest, McpType, McpTypes};
use mcprules_validate::Validator;

use super::part::{Part, Property};

/// The rules whose checks read a property of a part, in any of some versions.
pub(super) fn readers(
    validator: Option<&Validator>,
    part: Part,
    property: Property,
    versions: &[&str],
) -> Vec<String> {
    let Some(validator) = validator else {
        return Vec::new();
    };
    let mut rules = BTreeSet::new();
    for version in versions {
        rules.extend(
            validator.rules_reading(version, |entry, own_type, reached| {
                let names_it = || entry.facts().any(|(_, it)| is_fact(it, own_type, part));
                tests(entry, reached, part, property)
                    || (property == Property::Defined && names_it())
            }),
        );
    }
    for (rule, fact) in validator.facts_in_code() {
        if property != Property::Deprecated && code_reads(fact, validator.types(), part) {
            rules.insert(rule);
        }
    }
    rules.into_iter().map(String::from).collect()
}

/// Whether an entry tests a property of a part. `reached` has the type and the name of each member
/// that the entry can select.
fn tests(entry: &CheckEntry, reached: &[(&str, &str)], part: Part, property: Property) -> bool {
    match (part, property, entry.mcp) {
        (Part::Type(name), Property::Open, _) => {
            entry.versions.open.is_some() && reached.iter().any(|(of, _)| *of == name)
        }
        (Part::MetaKey(_), Property::Defined, Some(McpTest::ReservedKey))
        | (Part::Extension(_), _, Some(McpTest::OfficialExtension)) => true,
        (Part::Field(of, name), Property::Defined, Some(McpTest::Defined))
        | (Part::Field(of, name), Property::Required, Some(McpTest::Required))
        | (Part::Field(of, name), Property::Deprecated, Some(McpTest::NotDeprecated))
        | (Part::Field(of, name), Property::Value, Some(McpTest::Typed | McpTest::Listed))
        | (Part::Kind(of, name), Property::Defined, Some(McpTest::KindDefined))
        | (Part::Kind(of, name), Property::Deprecated, Some(McpTest::KindNotDeprecated)) => {
            reached.contains(&(of, name))
        }
        _ => false,
    }
}

/// Whether an entry's fact names a part: as `feature`, as `Type/member`, or as `/member` of the
/// subject's own type.
fn is_fact(fact: &str, own_type: Option<&McpType>, part: Part) -> bool {
    match (part, fact.split_once('/')) {
        (Part::Feature(name), None) => fact == name,
        (Part::Field(of, name) | Part::Kind(of, name), Some(("", member))) => {
            member == name && own_type.is_some_and(|it| it.name == of)
        }
        (Part::Field(of, name) | Part::Kind(of, name), Some(named)) => named == (of, name),
        _ => false,
    }
}

/// Whether a built-in function that declares a fact reads a part.
fn code_reads(fact: &str, types: &McpTypes, part: Part) -> bool {
    match part {
        Part::Feature(name) => fact == name,
        Part::MetaKey(_) => fact == "_meta",
        Part::Type(of) | Part::Field(of, _) | Part::Kind(of, _) if fact == "_meta" => {
            is_in_meta(types, of)
        }
        Part::Field(of, name) => fact == of || fact.split_once('/') == Some((of, name)),
        _ => false,
    }
}

/// Whether the value of a reserved key can hold a type.
fn is_in_meta(types: &McpTypes, name: &str) -> bool {
    let (mut waiting, mut seen) = (Vec::from_iter(types.meta.values()), BTreeSet::new());
    while let Some(field) = waiting.pop() {
        let of = types.type_of(field).filter(|it| seen.insert(&*it.name));
        waiting.extend(of.iter().flat_map(|it| it.fields.values()));
    }
    seen.contains(name)
}
