//! Holds the document schema to section 16.6: a union selects its alternative with a plain guard.

use mcprules_model::{Diagnostic, Path, Spec, Value};

use super::fault::FaultKind;
use crate::formats::subschemas;
use crate::sections::Sections;

/// Drafts from before this requirement are free to use `oneOf`.
const REQUIREMENT: &str = "req-diagnostic-union-conditionals";

pub(super) fn check(spec: &Spec, sections: &Sections) -> Vec<Diagnostic> {
    if !sections.requirements().any(|(_, it)| it.id == REQUIREMENT) {
        return Vec::new();
    }
    let fault = |path: &Path, (keyword, value): (&str, &Value)| {
        let message = match keyword {
            "anyOf" if value.items().iter().all(|it| has_only(it, &["required"])) => return None,
            "anyOf" | "oneOf" => format!("a union must use `if` and `then`, and not `{keyword}`"),
            "if" if !is_guard(value) => "a guard may only test a type, that members are there, \
                                         and the value of one of those"
                .into(),
            _ => return None,
        };
        let fault = FaultKind::Union.in_file(&spec.layout.schema, message);
        Some(
            fault
                .at(path.join(keyword))
                .help(format!("see `{REQUIREMENT}`")),
        )
    };
    let schemas = subschemas(&spec.schema);
    let keywords = (schemas.iter()).flat_map(|(path, it)| it.members().map(move |it| (path, it)));
    keywords.filter_map(|(path, it)| fault(path, it)).collect()
}

fn is_guard(guard: &Value) -> bool {
    let selects = |(name, schema): (&str, &Value)| {
        guard.strings_of("required").any(|it| it == name) && has_only(schema, &["const", "enum"])
    };
    has_only(guard, &["type", "required", "properties"])
        && guard.members_of("properties").count() <= 1
        && guard.members_of("properties").all(selects)
}

fn has_only(schema: &Value, keywords: &[&str]) -> bool {
    schema.members().len() > 0 && schema.members().all(|(name, _)| keywords.contains(&name))
}
