//! A tool's schema, which each protocol version reads in a dialect of its own or in none.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, OnceLock};

use jsonschema::Draft;
use mcprules_model::{NodeId, Object, Value};
use serde_json::json;

use super::contents::{Contents, unknown_dialect};
use super::evaluate::{ELSEWHERE, TOO_COSTLY};
use super::pattern::Pattern;
use super::schema::Unjudged;
use super::{
    DEFAULT_DIALECT, Fit, Formats, Schema, Use, Work, bundle, dialect_of, meta_schema, steps,
};
use crate::failure::Defect;
use crate::wording::quote;

/// The dialects that a schema without one may be meant in.
const DIALECTS: [Draft; 5] = [
    Draft::Draft202012,
    Draft::Draft7,
    Draft::Draft4,
    Draft::Draft6,
    Draft::Draft201909,
];

/// The steps for each value of a schema of which an outline is made.
const OUTLINE: usize = 200;

/// A tool's input or output schema.
pub(crate) struct ToolSchema<'a> {
    schema: &'a Value,
    tool: &'a str,
    usage: Use,
    work: Arc<Work>,
    dialect: Draft,
    dialect_fault: Option<Defect<'a>>,
    /// The schema in each of [`DIALECTS`].
    readings: [OnceLock<Option<Box<Schema<'a>>>>; DIALECTS.len()],
}

impl<'a> ToolSchema<'a> {
    pub fn new(schema: &'a Value, tool: &'a str, usage: Use, work: Arc<Work>) -> Self {
        Self {
            schema,
            tool,
            usage,
            work,
            dialect: dialect_of(schema, DEFAULT_DIALECT),
            dialect_fault: unknown_dialect(schema),
            readings: Default::default(),
        }
    }

    /// Reads some schemas in their declared dialects, as far as they can share a bundle.
    pub fn read_together(schemas: &[Arc<Self>]) {
        for (index, &draft) in DIALECTS.iter().enumerate() {
            let (mut owners, mut unjudged) = (Vec::new(), Vec::new());
            for schema in schemas.iter().filter(|it| it.dialect == draft) {
                if let Some(read) = schema.read_for_bundle() {
                    owners.push(schema);
                    unjudged.push(read);
                }
            }
            bundle::compile(
                unjudged.iter_mut().map(|it| &mut it.evaluator).collect(),
                draft,
            );
            for (owner, read) in owners.into_iter().zip(unjudged) {
                owner.readings[index].get_or_init(|| read.judge(&owner.work).map(Box::new));
            }
        }
    }

    fn read_for_bundle(&self) -> Option<Unjudged<'a>> {
        let contents = Contents::of(self.schema, self.dialect, bundle::LARGEST_SCHEMA);
        let contents = contents.filter(bundle::takes)?;
        Unjudged::new(self.schema, self.dialect, contents, self.usage, &self.work)
    }

    fn reading(&self, draft: Draft) -> Option<&Schema<'a>> {
        let read = || {
            let name = || match self.usage {
                Use::Shared => "a schema in `components`".into(),
                _ => format!("a schema of the tool {}", quote(self.tool)),
            };
            Schema::new(self.schema, draft, self.usage, name, &self.work).map(Box::new)
        };
        let index = DIALECTS.iter().position(|&dialect| dialect == draft)?;
        self.readings[index].get_or_init(read).as_deref()
    }

    /// The schema in its declared or default dialect. `None` if the document is being refused.
    pub fn declared(&self) -> Option<&Schema<'a>> {
        self.reading(self.dialect)
    }

    /// Why the schema is invalid in that dialect, or why that dialect is.
    pub fn faults(&self) -> &[Defect<'a>] {
        match &self.dialect_fault {
            Some(fault) => std::slice::from_ref(fault),
            None => self.declared().map_or(&[], |schema| &schema.faults),
        }
    }

    /// Evaluates a value in that dialect. An invalid schema says nothing about values.
    pub fn fit<'v>(&self, value: &'v Value, name: &str, formats: Formats) -> Option<Fit<'v>> {
        let schema = self.declared().filter(|_| self.dialect_fault.is_none())?;
        let Some(evaluator) = schema.evaluator() else {
            return (!schema.external.is_empty()).then_some(Fit::Unknown(ELSEWHERE));
        };
        Some(match evaluator.fit(value, name, formats, &self.work) {
            // A costly part of a schema excuses no plain fault elsewhere.
            Fit::Unknown(TOO_COSTLY) if formats == Formats::Ignored => {
                let plain = self.misfits_of_outline(value, name);
                if plain.is_empty() {
                    Fit::Unknown(TOO_COSTLY)
                } else {
                    Fit::Fails(plain)
                }
            }
            fit => fit,
        })
    }

    /// Whether asserting formats can make a difference.
    pub fn has_formats(&self) -> bool {
        self.declared()
            .is_some_and(|schema| schema.evaluator.has.formats)
    }

    /// How a value fails, if it does so in every dialect in which the schema is valid.
    pub fn misfits_in_any_dialect<'v>(&self, value: &'v Value, name: &str) -> Vec<Defect<'v>> {
        let (mut failures, mut is_undecided) = (Vec::new(), false);
        for evaluator in DIALECTS
            .iter()
            .filter_map(|&draft| self.reading(draft)?.evaluator())
        {
            match evaluator.fit(value, name, Formats::Ignored, &self.work) {
                Fit::Fits => return Vec::new(),
                Fit::Fails(mismatches) => failures.push(mismatches),
                Fit::Unknown(_) => {
                    is_undecided = true;
                    break;
                }
            }
        }
        let agreed = failures
            .into_iter()
            .reduce(in_common)
            .filter(|_| !is_undecided);
        agreed.unwrap_or_else(|| self.misfits_of_outline(value, name))
    }

    fn misfits_of_outline<'v>(&self, value: &'v Value, name: &str) -> Vec<Defect<'v>> {
        let fit = || {
            let (size, work) = (self.declared()?.size, &self.work);
            work.add(steps::size(value).saturating_add(OUTLINE * size))?;
            let (outline, usage) = (outline(self.schema), Use::WithExamples);
            let schema = Schema::new(&outline, DEFAULT_DIALECT, usage, String::new, work)?;
            Some(schema.evaluator()?.fit(value, name, Formats::Ignored, work))
        };
        match fit() {
            Some(Fit::Fails(mismatches)) => mismatches,
            _ => Vec::new(),
        }
    }
}

/// The mismatches that two dialects agree on or, if each has its own, those of the first.
fn in_common<'v>(mut first: Vec<Defect<'v>>, second: Vec<Defect<'v>>) -> Vec<Defect<'v>> {
    let key = |mismatch: &Defect| (NodeId::of(mismatch.at), mismatch.message.clone());
    let second: HashSet<_> = second.iter().map(key).collect();
    if first.iter().any(|mismatch| second.contains(&key(mismatch))) {
        first.retain(|mismatch| second.contains(&key(mismatch)));
    }
    first
}

/// The well-formed keywords of a schema that mean the same in every dialect, and that nothing else
/// in it can undo. What fails these fails the schema, however the rest is read.
fn outline<'s>(schema: &'s Value) -> Value {
    let has = |keyword| schema.get(keyword).is_some();
    let mut patterns = schema.members_of("patternProperties");
    let knows_names = patterns.all(|(source, _)| Pattern::new(source).is_ok());
    let kept = |(keyword, value): (&'s str, &Value)| {
        let kept = match (keyword, value) {
            _ if has("$ref") => return None,
            ("properties", Value::Object(map)) => map.map_values(outline).into(),
            ("patternProperties", Value::Object(map)) if knows_names => {
                map.map_values(|_| Value::Bool(true)).into()
            }
            ("additionalProperties", Value::Bool(false)) if knows_names => value.clone(),
            ("additionalProperties", Value::Object(_)) if knows_names => outline(value),
            ("items", Value::Object(_)) if !has("prefixItems") => outline(value),
            ("allOf", Value::Array(parts)) if !parts.is_empty() => {
                parts.iter().map(outline).collect()
            }
            ("required", Value::Array(_)) => {
                let names: BTreeSet<_> = schema.strings_of(keyword).collect();
                names.into_iter().map(Value::from).collect()
            }
            (
                "type" | "enum" | "minimum" | "maximum" | "minLength" | "maxLength" | "minItems"
                | "maxItems",
                _,
            ) if meta_schema::accepts(&json!({keyword: value}), DEFAULT_DIALECT) => value.clone(),
            _ => return None,
        };
        Some((keyword, kept))
    };
    Object::from_iter(schema.members().filter_map(kept)).into()
}
