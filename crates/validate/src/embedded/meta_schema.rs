//! Holds a schema to the meta-schema of its dialect.

use std::collections::HashSet;

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{Draft, ValidationError};
use mcprules_model::{Path, Value};

use super::Fault;
use crate::failure::{describe, plain_advice, subject};

/// The faults of `schema`, which the library is given as `json`.
pub(super) fn faults<'a>(
    schema: &'a Value,
    json: &serde_json::Value,
    draft: Draft,
) -> Vec<Fault<'a>> {
    let meta = match draft {
        Draft::Draft7 => jsonschema::draft7::meta::validator(),
        _ => jsonschema::draft202012::meta::validator(),
    };
    if meta.is_valid(json) {
        return Vec::new();
    }
    let (mut faults, mut seen) = (Vec::new(), HashSet::new());
    for error in meta.iter_errors(json) {
        each_cause(&error, &mut |cause| {
            let pointer = cause.instance_path().as_str();
            // Patterns and references get a closer look than their `format` gives.
            if !matches!(cause.kind(), Kind::Format { .. }) && seen.insert(pointer.to_owned()) {
                faults.push(fault(schema, cause));
            }
        });
    }
    faults
}

fn fault<'a>(schema: &'a Value, error: &ValidationError) -> Fault<'a> {
    let path = Path::resolve(error.instance_path().as_str(), schema).unwrap_or_default();
    let at = schema.at(&path).unwrap_or(schema);
    let cause = match error.kind() {
        Kind::AnyOf { context } => context.iter().flatten().next().unwrap_or(error),
        _ => error,
    };
    let failure = describe(cause.kind(), &subject(&path, "the schema"), at);
    let help = match (path.name(), at) {
        (Some("required"), Value::Bool(_)) => {
            Some("list the name in the `required` array of the object around it")
        }
        (Some("items"), Value::Array(_)) => {
            Some("in 2020-12, a tuple's schemas go in `prefixItems`")
        }
        (Some("exclusiveMinimum" | "exclusiveMaximum"), Value::Bool(_)) => {
            Some("give the bound itself here, as a number")
        }
        _ => None,
    };

    let help = help.or(failure.help.as_deref());
    Fault::new(
        at,
        failure.message,
        help.unwrap_or(plain_advice(cause.kind())),
    )
}

/// Calls `visit` with an error or, where alternatives failed further down, with those failures.
fn each_cause(error: &ValidationError, visit: &mut impl FnMut(&ValidationError)) {
    let depth = |error: &ValidationError| error.instance_path().as_str().len();
    let deeper: Vec<_> = match error.kind() {
        Kind::AnyOf { context } => context
            .iter()
            .flatten()
            .filter(|e| depth(e) > depth(error))
            .collect(),
        _ => Vec::new(),
    };
    if deeper.is_empty() {
        visit(error);
    }
    deeper
        .into_iter()
        .for_each(|cause| each_cause(cause, visit));
}
