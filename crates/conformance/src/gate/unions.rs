//! Holds the document schema to section 16.6: a union selects its alternative with a plain guard.

use mcprules_model::{Diagnostic, Spec, Value};

use super::fault::FaultKind;
use crate::sections::Sections;
use crate::tree::subschemas;

/// Drafts from before this requirement are free to use `oneOf`.
const REQUIREMENT: &str = "req-diagnostic-union-conditionals";
const NO_GUARD: &str =
    "a guard may only test a type, that members are there, and the value of one of those";

pub(super) fn check(spec: &Spec, sections: &Sections) -> Vec<Diagnostic> {
    if !sections.requirements().any(|(_, it)| it.id == REQUIREMENT) {
        return Vec::new();
    }
    let mut faults = Vec::new();
    for (path, schema) in subschemas(&spec.schema) {
        for (keyword, value) in schema.members() {
            let message = match keyword {
                // This asks for one of some members, and is no union.
                "anyOf" if value.items().iter().all(|it| has_only(it, &["required"])) => continue,
                "anyOf" | "oneOf" => {
                    format!("a union must use `if` and `then`, and not `{keyword}`")
                }
                "if" if !is_guard(value) => NO_GUARD.into(),
                _ => continue,
            };
            let fault = FaultKind::Union.in_file(&spec.layout.schema, message);
            let help = format!("see `{REQUIREMENT}`");
            faults.push(fault.at(path.join(keyword)).help(help));
        }
    }
    faults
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
