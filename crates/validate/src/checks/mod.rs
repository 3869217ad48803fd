//! The semantic checks, each registered under its rule's ID in the file of its surface.

mod annotations;
mod availability;
mod capabilities;
mod client_requirements;
mod completions;
mod content;
mod elicitation;
mod forms;
mod interactions;
mod mcp_header;
mod meta;
mod prompts;
mod references;
mod resources;
mod results;
mod sampling;
mod scopes;
mod security;
mod tags;
mod tool_examples;
mod tool_schemas;
mod transports;

pub(crate) use meta::META_KEY_HELP;

use crate::log::Judge;
use crate::subject::{Kind, Subject};

/// A check reports to the judge. Its result means nothing: the `Option` lets it leave with `?`
/// as soon as its subject has nothing more to check.
type Run = for<'a> fn(&mut Judge<'a, '_>, Subject<'a, '_>) -> Option<()>;

/// The code of one rule.
pub(crate) struct Check {
    pub id: &'static str,
    /// What older tags call the rule.
    former_id: Option<&'static str>,
    /// The kinds of subject that it runs on.
    pub on: &'static [Kind],
    pub run: Run,
    /// Whether the document schema checks the rest of its rule.
    pub completes_schema: bool,
}

const fn check(id: &'static str, on: &'static [Kind], run: Run) -> Check {
    Check {
        id,
        former_id: None,
        on,
        run,
        completes_schema: false,
    }
}

impl Check {
    const fn completing_schema(mut self) -> Self {
        self.completes_schema = true;
        self
    }

    const fn formerly(mut self, id: &'static str) -> Self {
        self.former_id = Some(id);
        self
    }
}

const PRIMITIVES: &[Kind] = &[
    Kind::Tool,
    Kind::Resource,
    Kind::ResourceTemplate,
    Kind::Prompt,
];

pub(crate) fn all() -> impl Iterator<Item = &'static Check> {
    let surfaces = [
        annotations::CHECKS,
        availability::CHECKS,
        capabilities::CHECKS,
        client_requirements::CHECKS,
        completions::CHECKS,
        content::CHECKS,
        elicitation::CHECKS,
        forms::CHECKS,
        interactions::CHECKS,
        mcp_header::CHECKS,
        meta::CHECKS,
        prompts::CHECKS,
        references::CHECKS,
        resources::CHECKS,
        results::CHECKS,
        sampling::CHECKS,
        scopes::CHECKS,
        security::CHECKS,
        tags::CHECKS,
        tool_examples::CHECKS,
        tool_schemas::CHECKS,
        transports::CHECKS,
    ];
    surfaces.into_iter().flatten()
}

pub(crate) fn find(id: &str) -> Option<&'static Check> {
    all().find(|check| check.id == id || check.former_id == Some(id))
}
