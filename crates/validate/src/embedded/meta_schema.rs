//! Holds a schema to the meta-schema of its dialect.

use std::collections::HashSet;
use std::sync::OnceLock;

use jsonschema::error::ValidationErrorKind as Failed;
use jsonschema::{Draft, ValidationError, Validator};
use mcprules_model::{Edit, Fix, NodeId, Path, Step, Value};
use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::keywords::{dialect_of, role};

use crate::failure::{Defect, KeywordError, describe, naming, plain_advice, type_names};
use crate::slips::{self, Advice};
use crate::wording::did_you_mean;

/// Uses a meta-schema that asserts no formats: patterns and references get a check of their own.
fn with_meta_schema<T>(draft: Draft, work: impl FnOnce(&Validator) -> T) -> T {
    static OLDER: [OnceLock<Validator>; 3] = [const { OnceLock::new() }; 3];
    let (built, number) = match draft {
        Draft::Draft4 => (&OLDER[0], 4),
        Draft::Draft6 => (&OLDER[1], 6),
        Draft::Draft7 => (&OLDER[2], 7),
        Draft::Draft201909 => return work(jsonschema::draft201909::meta::validator().as_ref()),
        _ => return work(jsonschema::draft202012::meta::validator().as_ref()),
    };
    work(built.get_or_init(|| {
        let schema = json!({"$ref": format!("http://json-schema.org/draft-0{number}/schema#")});
        let options = jsonschema::options()
            .with_draft(draft)
            .should_validate_formats(false);
        options
            .build(&schema)
            .expect("the library has these meta-schemas built in")
    }))
}

/// Whether a schema fits, if all of it is in one dialect.
pub(super) fn accepts(json: &Json, draft: Draft) -> bool {
    with_meta_schema(draft, |meta| meta.is_valid(json))
}

/// Checks one subschema at a time, so that no error holds a long path or a part of the schema.
#[derive(Default)]
pub(super) struct Search<'a> {
    pub faults: Vec<Defect<'a>>,
    visited: FxHashSet<NodeId>,
}

impl<'a> Search<'a> {
    /// Finds the faults in and below a schema, which messages name by the last steps to it.
    pub fn visit(&mut self, schema: &'a Value, draft: Draft, last_steps: &[Step]) {
        if !self.visited.insert(NodeId::of(schema)) {
            return;
        }
        let json = match schema {
            Value::Object(object) => (object.iter())
                .filter(|(keyword, value)| *keyword != "$schema" || value.as_str().is_none())
                .map(|(keyword, value)| (keyword, self.hollow(keyword, value, draft)))
                .collect(),
            Value::Array(_) => json!([]),
            scalar => scalar.to_serde(),
        };
        let mut seen = HashSet::new();
        with_meta_schema(draft, |meta| {
            if meta.is_valid(&json) {
                return;
            }
            for error in meta.iter_errors(&json) {
                each_cause(&error, &mut |cause| {
                    if seen.insert(cause.instance_path().as_str().to_owned()) {
                        self.faults.push(fault(schema, last_steps, cause));
                    }
                });
            }
        });
    }

    /// Visits the subschemas of a keyword, and gives its value with `{}` in their places.
    fn hollow(&mut self, keyword: &str, value: &'a Value, draft: Draft) -> Json {
        let mut visit = |inner: &'a Value, last_steps: &[Step]| match inner {
            // Whether these may stand for a schema depends on the keyword.
            Value::Bool(_) => inner.to_serde(),
            Value::Array(_) if keyword == "dependencies" => inner.to_serde(),
            _ => {
                self.visit(inner, dialect_of(inner, draft), last_steps);
                json!({})
            }
        };
        match (role(keyword, draft), value) {
            (Some((_, true)), Value::Object(map)) => (map.iter())
                .map(|(name, inner)| (name, visit(inner, &[name.into()])))
                .collect(),
            (Some((_, false)), Value::Array(list)) => (list.iter().enumerate())
                .map(|(index, inner)| visit(inner, &[keyword.into(), index.into()]))
                .collect(),
            (Some((_, false)), Value::Object(_)) => visit(value, &[keyword.into()]),
            _ => value.to_serde(),
        }
    }
}

fn fault<'a>(schema: &'a Value, last_steps: &[Step], error: &ValidationError) -> Defect<'a> {
    let KeywordError { path, value, .. } = KeywordError::new(error, schema);
    let path: Path = last_steps.iter().cloned().chain(path.0).collect();
    let cause = match error.kind() {
        Failed::AnyOf { context } => context.iter().flatten().next().unwrap_or(error),
        _ => error,
    };
    let defect = describe(cause.kind(), &naming(&path, "the schema"), value);
    let wrong_type = matches!(cause.kind(), Failed::Type { .. });
    let keyword = path.name().filter(|_| path.len() > last_steps.len());
    let help = match (keyword, value) {
        (Some("required"), Value::Bool(_)) => {
            "list the name in the `required` array of the object around it"
        }
        (Some("items"), Value::Array(_)) => "in 2020-12, a tuple's schemas go in `prefixItems`",
        (Some("exclusiveMinimum" | "exclusiveMaximum"), Value::Bool(_)) => {
            "give the bound itself here, as a number"
        }
        (Some("properties" | "$defs" | "definitions"), _) if wrong_type => {
            "write it in the form `{NAME: {type: string}}`"
        }
        _ if let Some(advice) = advice_on_type_name(cause.kind(), value) => {
            return defect.advised(advice);
        }
        _ if defect.help.is_some() => return cautious(defect),
        _ if wrong_type && keyword.is_none() => "write a schema, such as `{type: string}`",
        _ => plain_advice(cause.kind()),
    };
    defect.advised(Advice::new(help, None))
}

/// An object in a list of schemas or of values may well be meant otherwise.
fn cautious(mut defect: Defect) -> Defect {
    if let (Some(fix), Value::Object(_)) = (&mut defect.fix, defect.at) {
        fix.is_safe = false;
    }
    defect
}

/// For a type's name in another language, and for a name that stands in place of a whole schema.
fn advice_on_type_name(failed: &Failed, value: &Value) -> Option<Advice> {
    let written = value.as_str()?;
    let meant = match (failed, written.to_lowercase().as_str()) {
        (
            Failed::Type { kind },
            "string" | "number" | "integer" | "boolean" | "object" | "array",
        ) if type_names(kind).iter().any(|it| it == "object") => {
            let nest = Edit::Nest(Path::default(), "type".into());
            let fix = Fix::guess("make it the `type` of a schema", [nest]);
            return Some(Advice::new(
                format!("write a schema: `{{type: {written}}}`"),
                fix,
            ));
        }
        (Failed::Enum { .. }, "float" | "double" | "decimal") => "number",
        (Failed::Enum { .. }, "long" | "int32" | "int64") => "integer",
        (Failed::Enum { .. }, "dict" | "map" | "record") => "object",
        (Failed::Enum { .. }, "list" | "tuple" | "set") => "array",
        (Failed::Enum { .. }, "text") => "string",
        (Failed::Enum { .. }, "none" | "nil" | "~") => "null",
        _ => return None,
    };
    Some(Advice::new(
        did_you_mean(meant),
        slips::set(meant.into(), false),
    ))
}

/// Calls `visit` with an error or, where alternatives failed further down, with those failures.
fn each_cause(error: &ValidationError, visit: &mut impl FnMut(&ValidationError)) {
    let depth = |error: &ValidationError| error.instance_path().as_str().len();
    let is_deeper = |cause: &&ValidationError| depth(cause) > depth(error);
    match error.kind() {
        Failed::AnyOf { context } if context.iter().flatten().any(|it| is_deeper(&it)) => {
            (context.iter().flatten().filter(is_deeper)).for_each(|cause| each_cause(cause, visit));
        }
        _ => visit(error),
    }
}
