//! The protocol versions for which a check has nothing to report, whatever the document.
//!
//! A check that something exists in a version is quiet in the versions that have it. A check that
//! isn't listed here is taken to report everywhere, so its surviving mutants count. Nor is a
//! check excused where a fixture makes it report, and a test tries every fixture in every version.

use mcprules_model::{Kind, Rule, Source, Stage};
use mcprules_validate::mcp::{self, Type};
use mcprules_validate::{Validator, has_check, implements};

/// A description with an empty result of each sort.
const EMPTY_RESULTS: &str = "
tools: [{examples: {a: {result: {}}}}]
resources: [{examples: {a: {result: {}}}}]
resourceTemplates: [{examples: {a: {result: {}}}}]
prompts: [{examples: {a: {result: {}}}, completionExamples: {a: {result: {}}}}]
";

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

/// Whether the document schema already rejects a result that lacks a field that a version requires.
fn schema_requires_result_fields(validator: &Validator, version: &str) -> bool {
    let report = validator.validate(&Source::new("results.yaml", EMPTY_RESULTS));
    let Some(report) = report
        .ok()
        .filter(|report| report.stopped_at == Some(Stage::Schema))
    else {
        return false;
    };
    let results = [
        ("/tools/0/examples", &mcp::TOOL_RESULT),
        ("/resources/0/examples", &mcp::READ_RESULT),
        ("/resourceTemplates/0/examples", &mcp::READ_RESULT),
        ("/prompts/0/examples", &mcp::PROMPT_RESULT),
        ("/prompts/0/completionExamples", &mcp::COMPLETION_RESULT),
    ];
    results.into_iter().all(|(examples, of)| {
        let there = report
            .errors()
            .filter(|error| error.path.to_string() == format!("{examples}/a/result"));
        let missing: Vec<_> = there
            .filter_map(|error| error.detail.as_ref()?.member.as_deref())
            .collect();
        (of.fields.iter())
            .all(|field| !field.is_required_in(version) || missing.contains(&field.name))
    })
}

fn is_quiet(validator: &Validator, rule: &str, version: &str) -> bool {
    let has_all_but = |of: &Type, others: &[&str]| {
        (of.fields.iter()).all(|field| field.exists_in(version) || others.contains(&field.name))
    };
    let has_all = |of: &Type| has_all_but(of, &[]);
    match rule {
        _ if !mcp::is_known(version) => false,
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
        "mcpdesc.example.result.protocol-fidelity" => {
            !mcp::TOOL_RESULT.defines("structuredContent", version)
                && schema_requires_result_fields(validator, version)
        }
        _ => false,
    }
}
