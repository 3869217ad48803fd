//! Judges a value by an embedded schema, within limits.

use std::collections::HashSet;

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{Draft, Keyword, PatternOptions, ValidationError, Validator};
use mcprules_model::{Path, Value};
use serde_json::json;

use super::ToolSchema;
use super::keywords::width;
use super::references::Elsewhere;
use crate::failure::{Failure, describe, subject};
use crate::tree::Tree;
use crate::wording::{quote, suggest};

/// The most subschemas that evaluation may be inside at once, so that it fits the stack.
const DEEPEST_EVALUATION: usize = 1_500;
/// The deepest nesting of `unevaluated*` keywords over in-place subschemas.
const DEEPEST_UNEVALUATED: usize = 10;
/// The most distinct references in a schema. The time to compile a chain of them is quadratic.
const MOST_REFERENCES: usize = 4_000;
/// The most ways of binding dynamic anchors, each of which is compiled apart.
const MOST_DYNAMIC_SCOPES: usize = 256;

/// How a value stands to a schema.
pub(crate) enum Fit<'a> {
    Fits,
    /// It is valid, but breaks a `format`, which a tool's schema doesn't assert.
    BreaksFormat(Vec<Mismatch<'a>>),
    Fails(Vec<Mismatch<'a>>),
    /// It can't be told, for a reason.
    Unknown(&'static str),
}

/// One way in which a value doesn't fit.
pub(crate) struct Mismatch<'a> {
    pub at: &'a Value,
    pub on_name: bool,
    pub failure: Failure,
}

/// Stands in for a keyword that the library applies, though the dialect doesn't have it.
struct Annotation;

impl<'i> Keyword<'i, Tree> for Annotation {
    fn validate(&self, _: &'i Value) -> Result<(), ValidationError<'i>> {
        Ok(())
    }

    fn is_valid(&self, _: &'i Value) -> bool {
        true
    }
}

/// The number of values in a value, and how deeply they nest.
fn measure(value: &Value) -> (u64, usize) {
    let add = |(size, depth): (u64, usize), (more, deeper): (u64, usize)| {
        (size + more, depth.max(deeper + 1))
    };
    value.children().map(measure).fold((1, 0), add)
}

impl ToolSchema<'_> {
    fn compile(&self, json: &serde_json::Value, assert_formats: bool) -> Option<Validator<Tree>> {
        let mut options = jsonschema::options_for::<Tree>()
            .with_draft(self.draft)
            .should_validate_formats(assert_formats)
            .with_pattern_cache(self.budget.compiled_patterns.clone());
        if self.contents.has_costly_patterns {
            let (steps, bytes) = self.budget.for_pattern();
            // Only the plain engine keeps `\b` to ASCII, as ECMA-262 does.
            options = if self.contents.backtracks || !self.contents.has_word_boundaries {
                let engine = PatternOptions::fancy_regex().backtrack_limit(steps);
                options.with_pattern_options(engine.size_limit(bytes))
            } else {
                options.with_pattern_options(PatternOptions::regex().size_limit(bytes))
            };
        }
        if !self.contents.references.is_empty() {
            options = options.with_retriever(Elsewhere::default());
        }
        if self.contents.has_stray_dependencies && !self.contents.has_dependencies {
            options = options.with_keyword("dependencies", |_, _, _| Ok(Box::new(Annotation)));
        }
        if self.contents.has_content_keywords {
            options = options.without_content_media_type_support("application/json");
            let encodings = ["base64", "base64url", "base32", "base32hex", "base16"];
            options = encodings
                .into_iter()
                .fold(options, |o, name| o.without_content_encoding_support(name));
        }
        options.build(json).ok()
    }

    pub(super) fn compiled(&self) -> Option<&Validator<Tree>> {
        let compile = || (!self.is_too_intricate()).then(|| self.compile(&self.json(), false))?;
        self.compiled.get_or_init(compile).as_ref()
    }

    /// Whether a name surely matches none of the root's `patternProperties`, in any dialect.
    pub fn escapes_patterns(&self, name: &str) -> bool {
        let compile = || {
            let patterns = self.schema.get("patternProperties")?.as_object()?.iter();
            let each = patterns.map(|(pattern, _)| json!({"pattern": pattern}));
            let any: Vec<_> = each.chain([false.into()]).collect();
            let may_give_up = self.contents.backtracks || self.contents.has_unwieldy_patterns;
            (!may_give_up).then(|| self.compile(&json!({"anyOf": any}), false))?
        };
        let compiled = self.name_patterns.get_or_init(compile).as_ref();
        compiled.is_some_and(|patterns| !patterns.is_valid(&name.into()))
    }

    fn is_too_intricate(&self) -> bool {
        let uses = self.contents.dynamic_anchors.values();
        let scopes = uses.fold(1_usize, |scopes, uses| scopes.saturating_mul(uses + 1));
        let references: HashSet<_> = self.contents.references.iter().collect();
        self.contents.unevaluated_depth > DEEPEST_UNEVALUATED
            || self.contents.has_unwieldy_patterns
            || references.len() > MOST_REFERENCES
            || (self.contents.has_identifiers && scopes > MOST_DYNAMIC_SCOPES)
    }

    /// Why a value can't be judged at all.
    fn obstacle(&self, value: &Value) -> Option<&'static str> {
        match self.graph.as_ref()?.longest_chain {
            None => Some("the schema's references go round in a circle"),
            Some(chain) if chain * (measure(value).1 + 1) > DEEPEST_EVALUATION => {
                Some("the schema's references nest too deeply")
            }
            Some(_) => None,
        }
    }

    /// Judges a value, which messages call `name`. An invalid schema says nothing about values.
    pub fn fit<'v>(&self, value: &'v Value, name: &str) -> Option<Fit<'v>> {
        let evaluate = || self.faults.is_empty().then(|| self.evaluate(value, name));
        if self.external.is_empty() {
            return evaluate();
        }
        // A reference that evaluation never comes to can't save a value.
        let is_unused = self
            .graph
            .as_ref()
            .is_some_and(|graph| !graph.leads_elsewhere);
        let failure = is_unused.then(evaluate).flatten();
        let unknown = Fit::Unknown("the schema refers to another document, and nothing is fetched");
        Some(
            failure
                .filter(|fit| matches!(fit, Fit::Fails(_)))
                .unwrap_or(unknown),
        )
    }

    fn evaluate<'v>(&self, value: &'v Value, name: &str) -> Fit<'v> {
        if let Some(reason) = self.obstacle(value) {
            return Fit::Unknown(reason);
        }
        let Some(compiled) = self.compiled() else {
            return Fit::Unknown("the schema or one of its patterns is too intricate to evaluate");
        };
        if !compiled.is_valid(value) {
            return match self.explain(compiled, value, name) {
                Some(mismatches) => Fit::Fails(mismatches),
                None => Fit::Unknown("a pattern takes too many steps to match"),
            };
        }
        let with_formats = || {
            self.contents
                .has_formats
                .then(|| self.compile(&self.json(), true))?
        };
        match self.with_formats.get_or_init(with_formats) {
            Some(strict) if !strict.is_valid(value) => self
                .explain(strict, value, name)
                .map_or(Fit::Fits, Fit::BreaksFormat),
            _ => Fit::Fits,
        }
    }

    /// Why a value is invalid. `None` if it may only be that a pattern gave up.
    fn explain<'v>(
        &self,
        compiled: &Validator<Tree>,
        value: &'v Value,
        name: &str,
    ) -> Option<Vec<Mismatch<'v>>> {
        let (size, depth) = measure(value);
        let subschemas = match &self.graph {
            Some(graph) => graph.expanded_size(depth),
            None => *self.width.get_or_init(|| width(self.schema, self.draft)),
        };
        if subschemas.saturating_mul(size) > self.budget.for_explanation(size) {
            let message = format!("{name} is invalid; the schema is too intricate to say where");
            let failure = Failure {
                message,
                help: None,
            };
            let whole = Mismatch {
                at: value,
                on_name: false,
                failure,
            };
            return (!self.contents.backtracks).then(|| vec![whole]);
        }
        let mismatches = mismatches(self.schema, compiled, value, name);
        (!mismatches.is_empty()).then_some(mismatches)
    }
}

/// The ways in which a form's answers don't fit it; `None` if the form can't be evaluated.
pub(crate) fn fit_form<'v>(form: &Value, answers: &'v Value) -> Option<Vec<Mismatch<'v>>> {
    let mut json = form.to_serde();
    json.as_object_mut()?.remove("$schema");
    let options = jsonschema::options_for::<Tree>().with_draft(Draft::Draft202012);
    let compiled = options.should_validate_formats(true).build(&json).ok()?;
    Some(mismatches(form, &compiled, answers, "`content`"))
}

fn mismatches<'v>(
    schema: &Value,
    compiled: &Validator<Tree>,
    value: &'v Value,
    name: &str,
) -> Vec<Mismatch<'v>> {
    let errors = compiled.iter_errors(value);
    let certain = errors.filter(|e| !matches!(e.kind(), Kind::BacktrackLimitExceeded { .. }));
    certain
        .map(|error| mismatch(schema, &error, value, name))
        .collect()
}

fn mismatch<'v>(
    schema: &Value,
    error: &ValidationError,
    whole: &'v Value,
    name: &str,
) -> Mismatch<'v> {
    let path = Path::resolve(error.instance_path().as_str(), whole).unwrap_or_default();
    let at = whole.at(&path).unwrap_or(whole);
    let mut failure = describe(error.kind(), &subject(&path, name), at);
    let (holder, keyword) = error
        .schema_path()
        .as_str()
        .rsplit_once('/')
        .unwrap_or_default();
    let stray = match error.kind() {
        Kind::AdditionalProperties { unexpected } => unexpected.first().map(String::as_str),
        Kind::FalseSchema if keyword == "additionalProperties" => {
            at.members().next().map(|(name, _)| name)
        }
        _ => None,
    };
    let Some((stray, member)) = stray.and_then(|stray| Some((stray, at.get(stray)?))) else {
        return Mismatch {
            at,
            on_name: false,
            failure,
        };
    };
    if matches!(error.kind(), Kind::FalseSchema) {
        failure.message = format!("{} can't have {}", subject(&path, name), quote(stray));
    }
    let declared = schema
        .pointer(holder)
        .and_then(|holder| holder.get("properties"));
    let declared = declared
        .into_iter()
        .flat_map(Value::members)
        .map(|(name, _)| name);
    failure.help = Some(suggest(
        stray,
        declared,
        "remove it, or declare it under `properties`",
    ));
    Mismatch {
        at: member,
        on_name: true,
        failure,
    }
}
