//! The JSON Schemas inside a document: whether each is valid, and whether a value fits it.

mod evaluate;
mod keywords;
mod patterns;
mod references;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{Draft, ValidationError};
use mcprules_model::{Path, Value};

pub(crate) use evaluate::{Fit, Mismatch, fit_form};
pub(crate) use keywords::{dialect_of, holds_map, subschemas};
pub(crate) use patterns::Patterns;

use crate::failure::{Failure, describe, plain_advice, subject};
use crate::tree::Tree;
use crate::wording::{quote, suggest};
use references::{Graph, is_reference};

/// The dialect of a schema that names none.
pub(crate) const DEFAULT_DIALECT: Draft = Draft::Draft202012;

/// Builds the meta-schema that every validation needs. A program can call this on a spare thread
/// as it starts; otherwise the first [`Validator`](crate::Validator) does it.
pub fn warm_up() {
    drop(jsonschema::draft202012::meta::validator());
}

/// One way in which a schema is invalid.
pub(crate) struct Fault<'a> {
    pub at: &'a Value,
    pub failure: Failure,
    /// Whether it is the choice of dialect that is wrong.
    pub is_dialect: bool,
}

/// A tool's input or output schema, examined under its dialect.
pub(crate) struct ToolSchema<'a> {
    schema: &'a Value,
    draft: Draft,
    patterns: Arc<Patterns<'a>>,
    pub faults: Vec<Fault<'a>>,
    /// Its references to other documents, which are never fetched.
    pub external: Vec<&'a Value>,
    contents: Contents<'a>,
    /// Only a schema with references has one.
    graph: Option<Graph>,
    compiled: OnceLock<Option<jsonschema::Validator<Tree>>>,
    with_formats: OnceLock<Option<jsonschema::Validator<Tree>>>,
}

/// What one walk over a schema finds in it.
#[derive(Default)]
struct Contents<'a> {
    references: Vec<&'a Value>,
    has_identifiers: bool,
    has_formats: bool,
    has_content_keywords: bool,
    /// Whether some pattern needs a backtracking engine.
    backtracks: bool,
    has_costly_patterns: bool,
    /// How deeply `unevaluatedProperties` and `unevaluatedItems` nest. Each level doubles the work.
    unevaluated_depth: usize,
    /// How often each name is a `$dynamicAnchor`.
    dynamic_anchors: HashMap<&'a str, usize>,
}

impl<'a> ToolSchema<'a> {
    /// `has_examples` tells that the schema is going to be compiled anyway.
    pub fn new(schema: &'a Value, has_examples: bool, patterns: Arc<Patterns<'a>>) -> Self {
        let mut this = Self {
            schema,
            patterns,
            draft: dialect_of(schema, DEFAULT_DIALECT),
            faults: Vec::new(),
            external: Vec::new(),
            contents: Contents::default(),
            graph: None,
            compiled: OnceLock::new(),
            with_formats: OnceLock::new(),
        };
        this.scan(schema, this.draft, 0);
        if this.faults.iter().any(|fault| fault.is_dialect) {
            this.faults.retain(|fault| fault.is_dialect);
            return this;
        }
        let is_plain = this.contents.references.is_empty() && !this.contents.has_identifiers;
        // Compiling checks the meta-schema too, so a schema that compiles needs no second look.
        if is_plain && has_examples && this.compiled().is_some() {
            return this;
        }
        let json = this.json();
        this.check_meta_schema(&json);
        if !is_plain {
            this.follow_references(&json);
        }
        this
    }

    /// The schema for the library, which is told the dialect apart from it.
    fn json(&self) -> serde_json::Value {
        // A reference could lead to any part, so only a schema without one is trimmed.
        let mut json = if self.contents.references.is_empty() {
            without_prose(self.schema)
        } else {
            self.schema.to_serde()
        };
        if let (Some(root), Some(Value::String(_))) =
            (json.as_object_mut(), self.schema.get("$schema"))
        {
            root.remove("$schema");
        }
        json
    }

    fn fault(&mut self, at: &'a Value, message: String, help: impl Into<String>) -> &mut Fault<'a> {
        let failure = Failure {
            message,
            help: Some(help.into()),
        };
        self.faults.push_mut(Fault {
            at,
            failure,
            is_dialect: false,
        })
    }

    fn scan(&mut self, schema: &'a Value, outer: Draft, outer_unevaluated: usize) {
        let draft = dialect_of(schema, outer);
        let is_unevaluated = schema
            .members()
            .any(|(keyword, _)| keyword.starts_with("unevaluated"));
        let unevaluated =
            outer_unevaluated + usize::from(is_unevaluated && keywords::has_alternatives(schema));
        self.contents.unevaluated_depth = self.contents.unevaluated_depth.max(unevaluated);
        for (keyword, value) in schema.members() {
            match (keyword, value.as_str()) {
                ("$schema", Some(uri)) if keywords::dialect(uri).is_none() => {
                    let message = format!(
                        "the dialect {} is neither JSON Schema 2020-12 nor draft-07",
                        quote(uri)
                    );
                    let help =
                        "remove `$schema` to use 2020-12, and adapt the keywords that differ";
                    self.fault(value, message, help).is_dialect = true;
                }
                ("pattern", Some(pattern)) => self.scan_pattern(value, pattern),
                ("format", Some(_)) => self.contents.has_formats = true,
                ("$dynamicAnchor", Some(name)) => {
                    *self.contents.dynamic_anchors.entry(name).or_default() += 1
                }
                ("$id", Some(_)) => self.contents.has_identifiers = true,
                ("contentEncoding" | "contentMediaType", _) => {
                    self.contents.has_content_keywords = true
                }
                (_, Some(_)) if is_reference(keyword, draft) => {
                    self.contents.references.push(value)
                }
                (_, Some(_)) => {}
                ("patternProperties", _) => {
                    value
                        .members()
                        .for_each(|(pattern, at)| self.scan_pattern(at, pattern));
                }
                _ => {}
            }
            if value.as_str().is_none() {
                subschemas(keyword, value, draft)
                    .for_each(|inner| self.scan(inner, draft, unevaluated));
            }
        }
    }

    fn scan_pattern(&mut self, at: &'a Value, pattern: &str) {
        if !jsonschema_regex::is_valid_ecma_regex(pattern) {
            let message = format!("{} is not a regular expression of ECMA-262", quote(pattern));
            self.fault(
                at,
                message,
                "use the syntax of JavaScript with the `u` flag",
            );
        }
        self.contents.has_costly_patterns |= patterns::is_costly(pattern);
        self.contents.backtracks |= patterns::backtracks(pattern);
    }

    fn check_meta_schema(&mut self, json: &serde_json::Value) {
        let meta = match self.draft {
            Draft::Draft7 => jsonschema::draft7::meta::validator(),
            _ => jsonschema::draft202012::meta::validator(),
        };
        if meta.is_valid(json) {
            return;
        }
        let mut seen = std::collections::HashSet::new();
        for error in meta.iter_errors(json) {
            each_cause(&error, &mut |cause| {
                let pointer = cause.instance_path().as_str();
                // Patterns and references get a closer look than their `format` gives.
                if !matches!(cause.kind(), Kind::Format { .. }) && seen.insert(pointer.to_owned()) {
                    self.meta_fault(
                        Path::resolve(pointer, self.schema).unwrap_or_default(),
                        cause,
                    );
                }
            });
        }
    }

    fn meta_fault(&mut self, path: Path, error: &ValidationError) {
        let at = self.schema.at(&path).unwrap_or(self.schema);
        let cause = match error.kind() {
            Kind::AnyOf { context } => context.iter().flatten().next().unwrap_or(error),
            _ => error,
        };
        let mut failure = describe(cause.kind(), &subject(&path, "the schema"), at);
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
        let help = help.map(Into::into).or(failure.help);
        failure.help = Some(help.unwrap_or_else(|| plain_advice(cause.kind()).into()));
        self.faults.push(Fault {
            at,
            failure,
            is_dialect: false,
        });
    }

    fn follow_references(&mut self, json: &serde_json::Value) {
        let mut graph = match Graph::new(json, self.draft) {
            Ok(graph) => graph,
            Err(message) => {
                self.fault(self.schema, message, "give each a valid URI of its own");
                return;
            }
        };
        let mut unplaced = graph.dangling.clone();
        for at in self.contents.references.clone() {
            let reference = at.as_str().unwrap_or_default();
            if graph.external.contains(reference) {
                self.external.push(at);
            } else if graph.dangling.contains(reference) {
                unplaced.remove(reference);
                self.dangling(at, reference);
            }
        }
        // These sit under a keyword that holds no schemas, yet another reference leads there.
        if let Some(reference) = unplaced.iter().min() {
            self.dangling(self.schema, reference);
        }
        if self.external.is_empty() && !graph.external.is_empty() {
            self.external.push(self.schema);
        }
        graph.dangling.clear();
        self.graph = Some(graph);
    }

    fn dangling(&mut self, at: &'a Value, reference: &str) {
        let (folder, name) = reference.rsplit_once('/').unwrap_or_default();
        let siblings = folder
            .strip_prefix('#')
            .and_then(|pointer| self.schema.pointer(pointer));
        let siblings = siblings
            .into_iter()
            .flat_map(Value::members)
            .map(|(name, _)| name);
        let advice = if reference.starts_with("#/components/") {
            "`$ref` can't reach components: copy the target under `$defs`, or replace the whole schema with a `$componentRef`"
        } else {
            "define the target under `$defs`: `#` is the root of this schema, not of the document"
        };
        let message = format!("the reference {} leads to no schema", quote(reference));
        self.fault(at, message, suggest(name, siblings, advice));
    }
}

/// A schema without its titles and descriptions, which are most of its size and of no effect.
fn without_prose(schema: &Value) -> serde_json::Value {
    let Value::Object(schema) = schema else {
        return schema.to_serde();
    };
    let mut kept = serde_json::Map::new();
    for (keyword, value) in schema.iter() {
        let value = match (keyword, value) {
            ("title" | "description", Value::String(_)) => continue,
            ("properties", Value::Object(properties)) => {
                let mut trimmed = serde_json::Map::new();
                trimmed.extend(
                    properties
                        .iter()
                        .map(|(name, inner)| (name.into(), without_prose(inner))),
                );
                trimmed.into()
            }
            ("items", _) => without_prose(value),
            _ => value.to_serde(),
        };
        kept.insert(keyword.into(), value);
    }
    kept.into()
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
