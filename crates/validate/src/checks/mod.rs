//! The checks that need code, each registered under its rule's ID in the file of its surface. The
//! others are entries, in `rules/checks`.

mod annotations;
mod completions;
mod content;
mod forms;
mod interactions;
mod mcp_header;
mod meta;
mod prompts;
mod references;
mod resources;
mod sampling;
mod scopes;
mod security;
mod tool_examples;
mod tool_schemas;
mod transports;

use crate::check::Check;

pub(crate) fn all() -> impl Iterator<Item = &'static Check> {
    let surfaces = [
        annotations::CHECKS,
        completions::CHECKS,
        content::CHECKS,
        forms::CHECKS,
        interactions::CHECKS,
        mcp_header::CHECKS,
        meta::CHECKS,
        prompts::CHECKS,
        references::CHECKS,
        resources::CHECKS,
        sampling::CHECKS,
        scopes::CHECKS,
        security::CHECKS,
        tool_examples::CHECKS,
        tool_schemas::CHECKS,
        transports::CHECKS,
    ];
    surfaces.into_iter().flatten()
}

pub(crate) fn find(id: &str) -> Option<&'static Check> {
    all().find(|check| check.id == id)
}
