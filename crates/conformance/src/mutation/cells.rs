//! The protocol versions for which a check has nothing to report, whatever the document.
//!
//! A check that something exists in a version is quiet in the versions that have it. A check that
//! isn't listed here is taken to report everywhere, so its surviving mutants count.

use mcprules_model::{Kind, Rule};
use mcprules_validate::check_ids;
use mcprules_validate::mcp::{self, Type};

/// Whether some document could make a rule report for a version, as far as is known.
pub(crate) fn can_report(rule: &Rule, version: Option<&str>) -> bool {
    let has_check = check_ids().any(|id| id == rule.id);
    let is_quiet = |version| mcp::is_known(version) && is_quiet(&rule.id, version);
    match rule.kind {
        Kind::Preservation if !has_check => false,
        _ => !rule.document_schema.is_empty() || !version.is_some_and(is_quiet),
    }
}

/// Why switching off one `applies` cell can change no finding, if it can't.
pub(super) fn explain(rule: &Rule, version: &str) -> Option<&'static str> {
    if !mcprules_validate::implements(rule) {
        None
    } else if check_ids().any(|id| id == rule.id) {
        (mcp::is_known(version) && is_quiet(&rule.id, version))
            .then_some("the check has nothing to report in that version")
    } else if !rule.document_schema.is_empty() {
        Some("the table doesn't gate the document schema")
    } else {
        Some("the table doesn't gate views, merges and projections")
    }
}

fn is_quiet(rule: &str, version: &str) -> bool {
    let has_all_but = |of: &Type, others: &[&str]| {
        (of.fields.iter()).all(|field| field.exists_in(version) || others.contains(&field.name))
    };
    let has_all = |of: &Type| has_all_but(of, &[]);
    match rule {
        "mcp.annotations.last-modified.protocol-version" => has_all(&mcp::ANNOTATIONS),
        "mcp.capabilities.extensions.protocol-version" => {
            mcp::SERVER_CAPABILITIES.defines("extensions", version)
        }
        "mcp.capabilities.tasks.protocol-version" => {
            mcp::SERVER_CAPABILITIES.defines("tasks", version)
        }
        "mcp.completion.context.protocol-version" => has_all(&mcp::COMPLETION_REQUEST),
        "mcp.completion.protocol-version" => version >= mcp::COMPLETION_EXAMPLES_SINCE,
        "mcp.content-block.protocol-version" => {
            has_all(&mcp::CONTENT_KINDS)
                && has_all(&mcp::CONTENT_BLOCK)
                && version >= mcp::SAMPLING_LISTS_SINCE
        }
        "mcp.declaration.field.protocol-version" => {
            let types = [
                &mcp::TOOL,
                &mcp::RESOURCE,
                &mcp::RESOURCE_TEMPLATE,
                &mcp::PROMPT,
                &mcp::PROMPT_ARGUMENT,
            ];
            types.into_iter().all(has_all)
                && has_all_but(&mcp::SERVER_CAPABILITIES, &["tasks", "extensions"])
                && version >= mcp::DIALECTS_SINCE
        }
        "mcp.elicitation.protocol-version" => has_all(&mcp::ELICITATION_MODES),
        "mcp.resource-contents.meta.protocol-version" => has_all(&mcp::RESOURCE_CONTENTS),
        "mcp.root.meta.protocol-version" => has_all(&mcp::ROOT),
        "mcp.sampling.tools.protocol-version" => has_all(&mcp::SAMPLING_REQUEST),
        "mcp.tool.output-schema.protocol-version" => mcp::TOOL.defines("outputSchema", version),
        "mcp.transport.streamable-http.protocol-version" => has_all(&mcp::TRANSPORTS),
        _ => false,
    }
}
