//! The protocol versions for which a check has nothing to report, whatever the document.
//!
//! A check that something exists in a version is quiet in the versions that have it. A check that
//! isn't listed here is taken to report everywhere, so its surviving mutants count. Nor is a
//! check excused where a fixture makes it report, and a test tries every fixture in every version.

use mcprules_model::{Field, Kind, Rule};
use mcprules_validate::{Validator, has_check, implements};

/// Whether some document could make a rule report for a version, as far as is known.
pub(crate) fn can_report(validator: &Validator, rule: &Rule, version: Option<&str>) -> bool {
    match rule.kind {
        _ if !rule.document_schema.is_empty() => true,
        Kind::Preservation if !has_check(&rule.id) => false,
        _ => !version.is_some_and(|version| is_quiet(validator, &rule.id, version)),
    }
}

/// Why switching off one `applies` cell can change no finding, if it can't. `fires` is whether
/// a fixture makes the rule report for that version.
pub(super) fn explain(
    validator: &Validator,
    rule: &Rule,
    version: &str,
    fires: bool,
) -> Option<&'static str> {
    if has_check(&rule.id) {
        let reason = "the check has nothing to report in that version";
        (!fires && is_quiet(validator, &rule.id, version)).then_some(reason)
    } else if !rule.document_schema.is_empty() {
        Some("the table doesn't gate the document schema")
    } else {
        implements(rule).then_some("the table doesn't gate views, merges and projections")
    }
}

fn is_quiet(validator: &Validator, rule: &str, version: &str) -> bool {
    let types = validator.types();
    let has = |feature| types.feature(feature).contains(version);
    let defines = |of, field| types.get(of).is_some_and(|of| of.defines(field, version));
    let has_all_but = |of: &str, others: &[&str]| {
        let mut members =
            (types.get(of).into_iter()).flat_map(|of| of.fields.iter().chain(&of.kinds));
        members.all(|(name, it)| it.defined.contains(version) || others.contains(&&**name))
    };
    let has_all = |of: &str| has_all_but(of, &[]);
    match rule {
        _ if !types.knows(version) => false,
        "mcp.annotations.members" => !defines("Annotations", "lastModified"),
        "mcp.annotations.last-modified.protocol-version" => defines("Annotations", "lastModified"),
        "mcp.capabilities.extensions.protocol-version" => {
            defines("ServerCapabilities", "extensions")
        }
        "mcp.capabilities.tasks.protocol-version" => defines("ServerCapabilities", "tasks"),
        "mcp.completion.context.protocol-version" => defines("CompleteRequest", "context"),
        "mcp.completion.protocol-version" => has("completion-examples"),
        "mcp.content-block.protocol-version" => {
            let kinds = types.get("ContentBlock").map(|of| of.kinds.values());
            let mut blocks = kinds.into_iter().flatten().filter_map(Field::type_name);
            has_all("ContentBlock") && blocks.all(has_all) && has("sampling-content-lists")
        }
        "mcp.declaration.field.protocol-version" => {
            [
                "Tool",
                "Resource",
                "ResourceTemplate",
                "Prompt",
                "PromptArgument",
            ]
            .into_iter()
            .all(has_all)
                && has_all_but("ServerCapabilities", &["tasks", "extensions"])
                && defines("InputSchema", "$schema")
                && defines("OutputSchema", "$schema")
        }
        "mcp.elicitation.protocol-version" => has_all("ElicitRequest"),
        "mcp.resource-contents.meta.protocol-version" => defines("ResourceContents", "_meta"),
        "mcp.root.meta.protocol-version" => defines("Root", "_meta"),
        "mcp.sampling.tools.protocol-version" => {
            has_all_but("CreateMessageRequest", &["task", "_meta"])
        }
        "mcp.tool.output-schema.protocol-version" => defines("Tool", "outputSchema"),
        "mcp.transport.streamable-http.protocol-version" => has_all("Transport"),
        _ => false,
    }
}
