//! The JSON Schemas inside a document: whether each is valid, and whether a value fits it.
//!
//! A [`Schema`] is any schema in one dialect, and its [`Evaluator`] evaluates values. Both count their
//! steps towards a [`Work`].

mod contents;
mod cost;
mod evaluate;
mod keywords;
mod lasting;
mod library;
mod links;
mod meta_schema;
mod name_patterns;
mod pattern;
mod references;
mod scopes;
mod steps;
mod tool;
mod trial;
mod uris;
mod weight;

use jsonschema::Draft;
use mcprules_model::Value;

pub(crate) use evaluate::{CORRECT, Evaluator, Fit};
pub(crate) use keywords::{dialect_of, subschemas};
pub(crate) use lasting::{FORMATS, Lasting};
pub(crate) use library::Formats;
pub(crate) use steps::{Work, size};
pub(crate) use tool::ToolSchema;

use crate::failure::Defect;
use contents::Contents;
use links::Links;

/// The steps for each value of a schema: to go through it, to follow its references, and to find
/// its faults.
const READ: usize = 50;
const FOLLOW: usize = 250;
const FIND_FAULTS: usize = 500;
/// The steps for each value in each copy of a schema that is shared or large. They bound the memory.
const UPKEEP: usize = 700;
const LARGE: usize = 50_000;

/// The dialect of a schema that names none.
pub(crate) const DEFAULT_DIALECT: Draft = Draft::Draft202012;

/// Builds what every validation needs, such as the meta-schema. A program can call this on a spare
/// thread as it starts; otherwise the first [`Validator`](crate::Validator) does it.
pub fn warm_up() {
    mcprules_model::Spec::warm_up();
    drop(jsonschema::draft202012::meta::validator());
}

/// How a schema is going to be used.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    Alone,
    WithExamples,
    /// By several tools, as a component.
    Shared,
}

/// A schema, examined under a dialect.
pub(crate) struct Schema<'a> {
    pub faults: Vec<Defect<'a>>,
    /// What is valid, but not for every reader.
    pub doubts: Vec<Defect<'a>>,
    /// Its references to other documents, which are never fetched.
    pub external: Vec<&'a Value>,
    /// The subschemas that no keyword holds, but that a reference leads to, with their dialects.
    pub outliers: Vec<(&'a Value, Draft)>,
    size: usize,
    evaluator: Evaluator,
}

impl<'a> Schema<'a> {
    /// Examines a schema in a dialect, whatever its root declares. Past a limit it gives `None`,
    /// and `work` has the refusal, which calls the schema `name`.
    pub fn new(
        root: &'a Value,
        draft: Draft,
        usage: Use,
        name: impl FnOnce() -> String,
        work: &Work,
    ) -> Option<Self> {
        work.add(0)?;
        let Some(mut contents) = Contents::of(root, draft) else {
            work.refuse(&name());
            return work.add(READ * steps::LARGEST_SCHEMA).and(None);
        };
        let (size, has) = (contents.size, contents.has);
        let is_linked = has.references || has.identifiers;
        let upkeep = if usage == Use::Shared || size > LARGE {
            UPKEEP
        } else {
            0
        };
        work.add(size * (READ + upkeep + if is_linked { FOLLOW } else { 0 }))?;
        let json = library::json(root, &contents);
        let mut links = Links {
            root,
            work,
            faults: Vec::new(),
            external: Vec::new(),
        };
        let graph = is_linked
            .then(|| links.follow(&json, draft, &contents))
            .flatten();
        work.add(READ * graph.as_ref().map_or(0, |graph| graph.scopes.size))?;
        let evaluator = Evaluator::new(json, draft, &contents, graph, upkeep);
        // Compiling checks the meta-schema too, so a schema that compiles is not checked again.
        let is_compiled =
            usage == Use::WithExamples && !is_linked && !has.unevaluated && !has.name_patterns;
        let fits = (is_compiled && evaluator.compiles(work))
            || (contents.inner_dialects == 0 && meta_schema::accepts(&evaluator.json, draft));
        let mut search = meta_schema::Search::default();
        if !fits {
            work.add(FIND_FAULTS * size)?;
            search.visit(root, draft, &[]);
        }
        for &(outlier, draft) in &contents.outliers {
            work.add(READ * steps::size(outlier))?;
            if contents.inner_dialects > 0 || !meta_schema::accepts(&outlier.to_serde(), draft) {
                work.add(FIND_FAULTS * steps::size(outlier))?;
                search.visit(outlier, draft, &[]);
            }
        }
        let mut faults = std::mem::take(&mut contents.faults);
        faults.extend(search.faults.into_iter().chain(links.faults));
        if faults.iter().any(|fault| fault.is_dialect) {
            faults.retain(|fault| fault.is_dialect);
        }
        Some(Self {
            faults,
            doubts: contents.doubts,
            external: links.external,
            outliers: contents.outliers,
            size,
            evaluator,
        })
    }

    /// What evaluates values, unless the schema is invalid.
    pub fn evaluator(&self) -> Option<&Evaluator> {
        self.faults.is_empty().then_some(&self.evaluator)
    }
}

/// How a form's answers stand to it. Forms assert their formats.
pub(crate) fn fit_form<'v>(form: &Value, answers: &'v Value, work: &Work) -> Fit<'v> {
    let schema = Schema::new(form, DEFAULT_DIALECT, Use::Alone, || "a form".into(), work);
    match schema.as_ref().and_then(Schema::evaluator) {
        Some(evaluator) => evaluator.fit(answers, "`content`", Formats::Asserted, work),
        None => Fit::Unknown("the form is not a valid JSON Schema"),
    }
}
