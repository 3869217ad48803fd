//! The JSON Schemas inside a document: whether each is valid, and whether a value fits it.
//!
//! A [`Schema`] is any schema in one dialect, and its [`Evaluator`] evaluates values. Both count their
//! steps towards a [`Work`].

mod bundle;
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
mod recent_patterns;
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

/// A schema that has been gone through, but not yet held to its meta-schema.
struct Unjudged<'a> {
    root: &'a Value,
    draft: Draft,
    contents: Contents<'a>,
    link_faults: Vec<Defect<'a>>,
    external: Vec<&'a Value>,
    evaluator: Evaluator,
}

impl<'a> Unjudged<'a> {
    fn new(
        root: &'a Value,
        draft: Draft,
        contents: Contents<'a>,
        usage: Use,
        work: &Work,
    ) -> Option<Self> {
        let (size, is_linked) = (contents.size, contents.has.links());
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
        Some(Self {
            root,
            draft,
            evaluator: Evaluator::new(json, draft, &contents, graph, upkeep),
            contents,
            link_faults: links.faults,
            external: links.external,
        })
    }

    fn judge(self, usage: Use, work: &Work) -> Option<Schema<'a>> {
        let (contents, evaluator) = (self.contents, self.evaluator);
        let is_one_dialect = contents.inner_dialects == 0;
        // Compiling checks the meta-schema too, so a schema that compiles is not checked again.
        let is_compiled = usage == Use::WithExamples && contents.has.compiles_as_it_is();
        let fits = (is_compiled && evaluator.compiles(work))
            || (is_one_dialect && meta_schema::accepts(&evaluator.json, self.draft));
        let mut search = meta_schema::Search::default();
        if !fits {
            work.add(FIND_FAULTS * contents.size)?;
            search.visit(self.root, self.draft, &[]);
        }
        for &(outlier, draft) in &contents.outliers {
            work.add(READ * steps::size(outlier))?;
            if !is_one_dialect || !meta_schema::accepts(&outlier.to_serde(), draft) {
                work.add(FIND_FAULTS * steps::size(outlier))?;
                search.visit(outlier, draft, &[]);
            }
        }
        let mut faults = contents.faults;
        faults.extend(search.faults.into_iter().chain(self.link_faults));
        if faults.iter().any(|fault| fault.is_dialect) {
            faults.retain(|fault| fault.is_dialect);
        }
        Some(Schema {
            faults,
            doubts: contents.doubts,
            external: self.external,
            outliers: contents.outliers,
            size: contents.size,
            evaluator,
        })
    }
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
        let Some(contents) = Contents::of(root, draft, steps::LARGEST_SCHEMA) else {
            work.refuse(&name());
            return work.add(READ * steps::LARGEST_SCHEMA).and(None);
        };
        Unjudged::new(root, draft, contents, usage, work)?.judge(usage, work)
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
