//! The JSON Schemas inside a document: whether each is valid, and whether a value fits it.

mod budget;
mod contents;
mod evaluate;
mod keywords;
mod library;
mod meta_schema;
mod patterns;
mod references;

use std::sync::{Arc, OnceLock};

use jsonschema::Draft;
use mcprules_model::Value;
use rustc_hash::FxHashSet;

pub(crate) use budget::Budget;
pub(crate) use evaluate::{Fit, Mismatch, fit_form};
pub(crate) use keywords::{dialect_of, holds_map, subschemas};

use crate::cursor::address;
use crate::failure::Failure;
use crate::tree::Tree;
use crate::wording::{quote, suggest};
use contents::Contents;
use references::Graph;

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

impl<'a> Fault<'a> {
    fn new(at: &'a Value, message: String, help: impl Into<String>) -> Self {
        Self {
            at,
            failure: Failure::new(message, help),
            is_dialect: false,
        }
    }
}

/// A tool's input or output schema, examined under its dialect.
pub(crate) struct ToolSchema<'a> {
    schema: &'a Value,
    draft: Draft,
    budget: Arc<Budget<'a>>,
    pub faults: Vec<Fault<'a>>,
    /// Its references to other documents, which are never fetched.
    pub external: Vec<&'a Value>,
    contents: Contents<'a>,
    /// Only a schema with references has one.
    graph: Option<Graph>,
    /// For a schema without a graph, the most subschemas along one path through a value.
    width: OnceLock<u64>,
    compiled: OnceLock<Option<jsonschema::Validator<Tree>>>,
    with_formats: OnceLock<Option<jsonschema::Validator<Tree>>>,
    name_patterns: OnceLock<Option<jsonschema::Validator<Tree>>>,
}

impl<'a> ToolSchema<'a> {
    /// `has_examples` tells that the schema is going to be compiled anyway.
    pub fn new(schema: &'a Value, has_examples: bool, budget: Arc<Budget<'a>>) -> Self {
        let draft = dialect_of(schema, DEFAULT_DIALECT);
        let mut contents = Contents::of(schema, draft);
        let mut this = Self {
            schema,
            budget,
            draft,
            faults: std::mem::take(&mut contents.faults),
            external: Vec::new(),
            contents,
            graph: None,
            width: OnceLock::new(),
            compiled: OnceLock::new(),
            with_formats: OnceLock::new(),
            name_patterns: OnceLock::new(),
        };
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
        this.faults
            .extend(meta_schema::faults(schema, &json, draft));
        for &outlier in &this.contents.outliers {
            let draft = dialect_of(outlier, draft);
            this.faults
                .extend(meta_schema::faults(outlier, &outlier.to_serde(), draft));
        }
        if !is_plain {
            this.follow_references(&json);
        }
        // One outlier can lie inside another.
        let mut seen = FxHashSet::default();
        this.faults
            .retain(|fault| seen.insert((address(fault.at), fault.failure.message.clone())));
        this
    }

    /// The subschemas that no keyword holds, but that a reference leads to.
    pub fn outliers(&self) -> &[&'a Value] {
        &self.contents.outliers
    }

    fn follow_references(&mut self, json: &serde_json::Value) {
        let mut graph = match Graph::new(json, self.draft) {
            Ok(graph) => graph,
            Err(message) => {
                let help = "give each a valid URI of its own";
                self.faults.push(Fault::new(self.schema, message, help));
                return;
            }
        };
        let mut unplaced = graph.dangling.clone();
        for at in self.contents.references.clone() {
            let reference = &*library::encoded(at);
            if graph.external.contains(reference) {
                self.external.push(at);
            } else if graph.dangling.contains(reference) {
                unplaced.remove(reference);
                self.dangling(at, at.as_str().unwrap_or_default());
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
        self.faults
            .push(Fault::new(at, message, suggest(name, siblings, advice)));
    }
}
