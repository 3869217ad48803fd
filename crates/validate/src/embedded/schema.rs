//! Examines one schema in one dialect.

use jsonschema::Draft;
use mcprules_model::Value;

use super::contents::Contents;
use super::links::Links;
use super::{Evaluator, Work, library, meta_schema, steps};
use crate::failure::Defect;

/// The steps for each value of a schema: to go through it, to follow its references, and to find
/// its faults.
const READ: usize = 50;
const FOLLOW: usize = 250;
const FIND_FAULTS: usize = 500;
/// The steps for each value in each copy of a schema that is shared or large. They bound the memory.
const UPKEEP: usize = 700;
const LARGE: usize = 50_000;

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
    pub(super) size: usize,
    pub(super) evaluator: Evaluator,
}

/// A schema that has been gone through, but not yet held to its meta-schema.
pub(super) struct Unjudged<'a> {
    root: &'a Value,
    draft: Draft,
    usage: Use,
    contents: Contents<'a>,
    link_faults: Vec<Defect<'a>>,
    external: Vec<&'a Value>,
    pub evaluator: Evaluator,
}

impl<'a> Unjudged<'a> {
    /// `None` if the document has taken too many steps.
    pub fn new(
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
            usage,
            evaluator: Evaluator::new(json, draft, &contents, graph, upkeep),
            contents,
            link_faults: links.faults,
            external: links.external,
        })
    }

    pub fn judge(self, work: &Work) -> Option<Schema<'a>> {
        let (contents, evaluator) = (self.contents, self.evaluator);
        let is_one_dialect = contents.inner_dialects == 0;
        // Compiling checks the meta-schema too, so a schema that compiles is not checked again.
        let is_compiled = self.usage == Use::WithExamples && contents.has.compiles_as_it_is();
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
        Unjudged::new(root, draft, contents, usage, work)?.judge(work)
    }

    /// What evaluates values, unless the schema is invalid.
    pub fn evaluator(&self) -> Option<&Evaluator> {
        self.faults.is_empty().then_some(&self.evaluator)
    }
}
