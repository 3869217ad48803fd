//! What an elicitation form asks of its answers, apart from how it is written.

use std::collections::{BTreeMap, HashSet};

use mcprules_model::{Number, Value};

/// The values that a choice offers; `None` if it is no choice.
pub(crate) fn choices(schema: &Value) -> Option<Vec<&Value>> {
    if let Some(values) = schema.get("enum") {
        return Some(values.items().iter().collect());
    }
    let options = schema.get("oneOf").or(schema.get("anyOf"))?.items();
    Some(options.iter().filter_map(|it| it.get("const")).collect())
}

/// A form as a JSON Schema. MCP lets a choice have no options, where `oneOf` and `anyOf` need one,
/// so each choice becomes an `enum`.
pub(crate) fn answerable(schema: &Value) -> Value {
    let keywords = schema.members().map(|(keyword, value)| match keyword {
        "oneOf" | "anyOf" => (
            "enum",
            choices(schema).into_iter().flatten().cloned().collect(),
        ),
        "items" => (keyword, answerable(value)),
        "properties" if let Value::Object(fields) = value => {
            (keyword, fields.map_values(answerable).into())
        }
        _ => (keyword, value.clone()),
    });
    Value::Object(keywords.collect())
}

/// The constraints of a form or of a field. Two forms with equal ones take the same answers.
#[derive(Default, PartialEq)]
pub(crate) struct Constraints<'a> {
    choices: Option<HashSet<&'a Value>>,
    required: HashSet<&'a Value>,
    fields: BTreeMap<&'a str, Self>,
    items: Option<Box<Self>>,
    others: BTreeMap<&'a str, &'a Value>,
}

impl<'a> Constraints<'a> {
    /// Adds the work that it does to `steps`.
    pub fn of(schema: &'a Value, steps: &mut usize) -> Self {
        let mut set = |values: Vec<&'a Value>| {
            let bytes: usize = values
                .iter()
                .map(|it| it.as_str().map_or(0, str::len))
                .sum();
            *steps += 20 + values.len() * 8 + bytes / 8;
            HashSet::from_iter(values)
        };
        let mut constraints = Self {
            required: set(schema.items_of("required").iter().collect()),
            choices: choices(schema).map(set),
            ..Self::default()
        };
        for (keyword, value) in schema.members() {
            match keyword {
                "title" | "description" | "enumNames" | "default" | "$schema" => {}
                "required" | "enum" | "oneOf" | "anyOf" => {}
                // The options are all strings.
                "type" if constraints.choices.is_some() && value.as_str() == Some("string") => {}
                "minLength" | "minItems" if value.as_number() == Some(&Number::Integer(0)) => {}
                "items" => constraints.items = Some(Box::new(Self::of(value, steps))),
                "properties" => {
                    for (name, field) in value.members() {
                        constraints.fields.insert(name, Self::of(field, steps));
                    }
                }
                _ => {
                    constraints.others.insert(keyword, value);
                }
            }
        }
        constraints
    }
}
