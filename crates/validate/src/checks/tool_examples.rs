//! A tool's examples fit its schemas, and have structured content exactly when they should.

use mcprules_model::{Severity, Value};

use super::{Check, check};
use crate::cursor::Cursor;
use crate::embedded::{Fit, Formats, Mismatch};
use crate::log::Judge;
use crate::mcp::{DIALECTS_SINCE, TOOL_RESULT};
use crate::subject::{Kind, Subject, schema_member};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcp.tool.structured-content.output-schema",
        &[Kind::ToolExample],
        structured_content,
    ),
    check(
        "mcpdesc.tool.example.error-result",
        &[Kind::ToolResult],
        error_result,
    ),
    check(
        "mcpdesc.tool.example.schema-conformance",
        &[Kind::ToolExample],
        conformance,
    ),
];

const STRUCTURED: &str = "structuredContent";

fn is_error(result: Cursor) -> bool {
    result.value.get("isError") == Some(&Value::Bool(true))
}

fn structured_content<'a>(judge: &mut Judge<'a, '_>, example: Subject<'a, '_>) -> Option<()> {
    example.owner.schema(Kind::OutputSchema)?;
    let result = example
        .node
        .get("result")
        .filter(|result| !is_error(*result))?;
    judge.examine(result);
    if !result.has(STRUCTURED) {
        let message =
            "the tool has an `outputSchema`, so a successful result needs `structuredContent`";
        judge
            .error(result, message)
            .help("add `structuredContent`, or set `isError` if the call failed");
    }
    None
}

fn error_result<'a>(judge: &mut Judge<'a, '_>, result: Subject<'a, '_>) -> Option<()> {
    let result = Some(result.node).filter(|result| is_error(*result))?;
    judge.examine(result);
    let draft = judge.error(
        result.get(STRUCTURED)?,
        "an error result can't have `structuredContent`",
    );
    draft
        .on_name()
        .help("remove it, and describe the error in `content`");
    None
}

fn conformance<'a>(judge: &mut Judge<'a, '_>, example: Subject<'a, '_>) -> Option<()> {
    if let Some(input) = example.node.get("input") {
        compare(judge, example, Kind::InputSchema, input, "`input`");
    }
    let result = example
        .node
        .get("result")
        .filter(|result| !is_error(*result))?;
    judge.versions = judge.among(|version| TOOL_RESULT.defines(STRUCTURED, version))?;
    compare(
        judge,
        example,
        Kind::OutputSchema,
        result.get(STRUCTURED)?,
        "`structuredContent`",
    )
}

fn compare<'a>(
    judge: &mut Judge<'a, '_>,
    example: Subject<'a, '_>,
    kind: Kind,
    value: Cursor<'a>,
    name: &str,
) -> Option<()> {
    let (schema, all) = (example.owner.analyzed(kind)?, judge.versions);
    let misfit = || format!("the example doesn't fit `{}`", schema_member(kind));
    let incomplete = |reason: &str| format!("the check of {name} is incomplete: {reason}");
    if let Some(legacy) = all.filter(|version| version < DIALECTS_SINCE).any() {
        judge.versions = legacy;
        judge.examine(value);
        let reason = format!("before MCP {DIALECTS_SINCE}, tool schemas have no dialect");
        judge
            .warning(value, incomplete(&reason))
            .help("only what every dialect of JSON Schema rejects is reported");
        for mismatch in schema.misfits_in_any_dialect(value.value, name) {
            let stray = mismatch.on_name.then(|| value.to(mismatch.at));
            let at = stray.unwrap_or(value);
            report_mismatches(judge, Severity::Error, at, &misfit(), vec![mismatch]);
        }
    }
    // An invalid schema judges nothing, and is an error of its own.
    if let Some(versions) = all.filter(|version| version >= DIALECTS_SINCE).any()
        && let Some(fit) = schema.fit(value.value, name, Formats::Ignored)
    {
        judge.versions = versions;
        judge.examine(value);
        let with_formats = (matches!(fit, Fit::Fits) && schema.has_formats())
            .then(|| schema.fit(value.value, name, Formats::Asserted));
        match (fit, with_formats.flatten()) {
            (Fit::Fails(mismatches), _) => {
                report_mismatches(judge, Severity::Error, value, &misfit(), mismatches)
            }
            (_, Some(Fit::Fails(mismatches))) => {
                let lead = "clients that check `format` would reject the example";
                report_mismatches(judge, Severity::Warning, value, lead, mismatches);
            }
            (Fit::Unknown(reason), _) | (_, Some(Fit::Unknown(reason))) => {
                judge
                    .warning(value, incomplete(reason))
                    .help("make the schema simple and self-contained to have it checked");
            }
            (Fit::Fits, _) => {}
        }
    }
    judge.versions = all;
    None
}

pub(super) fn report_mismatches<'a>(
    judge: &mut Judge<'a, '_>,
    severity: Severity,
    value: Cursor<'a>,
    lead: &str,
    mismatches: Vec<Mismatch<'a>>,
) {
    for Mismatch {
        at,
        on_name,
        failure,
    } in mismatches
    {
        let draft = judge
            .report(severity, value, format!("{lead}: {}", failure.message))
            .focus(at);
        draft.on_name = on_name;
        draft.help(
            failure
                .help
                .unwrap_or_else(|| "correct the example, or the schema if that is wrong".into()),
        );
    }
}
