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

use crate::check::Check;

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
