//! The stages that evaluate the spec's document schema.

mod failed_keyword;
mod findings;
mod reached;
mod resolved;
mod sketch;
mod vetting;

use std::sync::OnceLock;

use jsonschema::{Draft, ValidationError};
use mcprules_model::keywords::Dialect;
use mcprules_model::{Diagnostic, FEW_FINDINGS, Files, Owners, Path, Spec, Value, max_findings};

use crate::catalog::Catalog;
use crate::context::Context;
use crate::cursor::Cursor;
use crate::log::Log;
use crate::tree::{Tree, with_most_errors};
use crate::versions::Versions;
use failed_keyword::FailedKeyword;
use findings::{SchemaFinding, without_duplicates};
use reached::{OWNER, OwnerKeyword, Reached, RulesByValue};

/// A spec's document schema, with the owners of its parts.
pub(crate) struct Structure {
    schema: Value,
    /// The index of the rule that owns each pointer.
    owners: Owners<usize>,
    rules: usize,
    /// Where the schema is written, for the error of one that doesn't compile.
    files: Files,
    file: String,
    compiled: OnceLock<Result<jsonschema::Validator<Tree>, Diagnostic>>,
}

/// What the schema says of a document.
pub(crate) struct Evaluation {
    findings: Vec<SchemaFinding>,
    reached: Vec<Reached>,
}

impl Structure {
    pub fn new(spec: &Spec, catalog: &Catalog) -> Self {
        Self {
            schema: spec.schema.clone(),
            owners: Owners::new(spec.rules.iter().zip(0..), catalog.default_owner),
            rules: spec.rules.len(),
            files: spec.files.clone(),
            file: spec.layout.schema.clone(),
            compiled: OnceLock::new(),
        }
    }

    /// Whether the two give the same findings.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.rules, &self.owners, &self.schema) == (other.rules, &other.owners, &other.schema)
    }

    /// Compiles the schema, the first time. Nothing can be checked unless this succeeds.
    pub fn compiled(&self) -> Result<&jsonschema::Validator<Tree>, Diagnostic> {
        let compiled = self.compiled.get_or_init(|| self.compile());
        compiled.as_ref().map_err(Clone::clone)
    }

    fn compile(&self) -> Result<jsonschema::Validator<Tree>, Diagnostic> {
        let mut marked = self.schema.to_serde();
        for (pointer, index) in self.owners.iter() {
            if let Some(serde_json::Value::Object(owned)) = marked.pointer_mut(pointer)
                && !is_map_of_schemas(pointer)
            {
                owned.insert(OWNER.into(), index.into());
            }
        }
        let rules = self.rules;
        jsonschema::options_for::<Tree>()
            .with_draft(Draft::Draft202012)
            .should_validate_formats(true)
            .with_keyword(OWNER, move |_, rule, _| match rule.as_u64() {
                Some(rule) if rule < rules as u64 => Ok(Box::new(OwnerKeyword(rule as usize))),
                _ => Err(ValidationError::schema("this keyword is reserved")),
            })
            .build(&marked)
            .map_err(|error| self.unusable(&error))
    }

    fn unusable(&self, error: &ValidationError) -> Diagnostic {
        let pointer = error.instance_path().as_str();
        let message = format!(
            "the document schema is unusable at `#{pointer}`: {}",
            error.masked()
        );
        let path = Path::resolve(pointer, &self.schema).unwrap_or_default();
        (self.files).error_in(&self.file, Diagnostic::new("", message).at(path))
    }

    /// `None` if the findings are past their limit.
    pub fn evaluate(&self, document: &Value) -> Option<Evaluation> {
        self.evaluate_vetted(document, vetting::MOST_TURNS)
    }

    fn evaluate_vetted(&self, document: &Value, turns: usize) -> Option<Evaluation> {
        let mut evaluation = self.evaluate_as_is(document)?;
        let evaluate =
            |fixed: &Value| Some(self.evaluate_vetted(fixed, turns.checked_sub(1)?)?.findings);
        vetting::vet(&mut evaluation.findings, document, evaluate);
        Some(evaluation)
    }

    fn evaluate_as_is(&self, document: &Value) -> Option<Evaluation> {
        let compiled = self.compiled().ok()?;
        let within = |limit: usize| {
            // A union's parent and its variant can both report one finding.
            let (most, mut findings) = (2 * limit, Vec::new());
            let (errors, reached) =
                reached::record(|| with_most_errors(most, || compiled.iter_errors(document)));
            for error in errors? {
                let failed = FailedKeyword::new(&self.schema, &self.owners, document, &error);
                failed.explain(&mut findings, most);
                if findings.len() > most {
                    return None;
                }
            }
            let findings = without_duplicates(findings);
            Some(Evaluation { findings, reached })
        };
        // Finding the document's own limit takes a walk, which few documents need.
        within(FEW_FINDINGS).or_else(|| within(max_findings(document)))
    }
}

impl Evaluation {
    /// Logs the evaluation of the document as it is written.
    pub fn log<'a>(self, catalog: &Catalog, context: &Context<'a>, log: &mut Log<'a>) {
        let Context { root, declared, .. } = *context;
        let (findings, mut reached) = (self.findings, self.reached);
        log.findings
            .extend(findings.iter().map(|it| it.as_written(context)));
        // A value's place matters only to a trace, or where it decides among several versions.
        let (tracing, several) = (log.trace.is_some(), declared.bits.count_ones() > 1);
        reached.retain(|&Reached { rule, .. }| {
            let needs_place = tracing || (several && catalog.rules[rule].table.is_some());
            if !needs_place {
                log.examine(rule, root, declared.bits);
            }
            needs_place
        });
        if !reached.is_empty() {
            examine(root, declared, &reached::by_value(reached), context, log);
        }
    }
}

/// Notes each value at or below a place as examined by the rules that reached it.
fn examine<'a>(
    at: Cursor<'a>,
    outer: Versions<'a>,
    reached: &RulesByValue,
    context: &Context<'a>,
    log: &mut Log<'a>,
) {
    let scope = context.own_scope(at.value).unwrap_or(outer);
    for &rule in reached.get(&at.id()).map_or(&[][..], Vec::as_slice) {
        log.examine(rule, at, scope.bits);
    }
    for child in at.value.children() {
        examine(at.to(child), scope, reached, context, log);
    }
}

/// Whether a pointer ends at a keyword such as `properties`, where a new member would be a name.
fn is_map_of_schemas(pointer: &str) -> bool {
    let holds_map = |segment| Dialect::Draft202012.holds_map(segment);
    (pointer.split('/')).fold(false, |in_map, segment| !in_map && holds_map(segment))
}
