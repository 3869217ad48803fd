//! A tool's examples fit its schemas, and have structured content exactly when they should.

use mcprules_model::{Severity, Value};

use super::{Check, check};
use crate::cursor::Cursor;
use crate::embedded::{Fit, Mismatch, ToolSchema};
use crate::log::Judge;
use crate::mcp::{DIALECTS_SINCE, TOOL_RESULT};
use crate::subject::{Kind, Subject, schema_member};
use crate::wording::{quote, suggest};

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
    let (schema, all) = (example.owner.schema(kind)?, judge.versions);
    let misfit = || format!("the example doesn't fit `{}`", schema_member(kind));
    if let Some(legacy) = judge.among(|version| version < DIALECTS_SINCE) {
        judge.versions = legacy;
        let is_additional = |member: &str| {
            let escapes = |schema: &ToolSchema| schema.escapes_patterns(member);
            !schema.get("properties").is_some_and(|all| all.has(member))
                && (!schema.has("patternProperties")
                    || example.owner.analyzed(kind).is_some_and(escapes))
        };
        without_dialect(judge, schema, is_additional, value, name, &misfit());
        judge.versions = all;
    }
    let versions = judge.among(|version| version >= DIALECTS_SINCE)?;
    let fit = example.owner.analyzed(kind)?.fit(value.value, name)?;
    judge.versions = versions;
    judge.examine(value);
    match fit {
        Fit::Fits => {}
        Fit::Fails(mismatches) => {
            report_mismatches(judge, Severity::Error, value, &misfit(), mismatches)
        }
        Fit::BreaksFormat(mismatches) => {
            let lead = "clients that check `format` would reject the example";
            report_mismatches(judge, Severity::Warning, value, lead, mismatches);
        }
        Fit::Unknown(reason) => {
            let message = format!("the check of {name} is incomplete: {reason}");
            judge
                .warning(value, message)
                .help("make the schema simple and self-contained to have it checked");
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

/// Checks the little that means the same in every draft of JSON Schema.
fn without_dialect<'a>(
    judge: &mut Judge<'a, '_>,
    schema: Cursor<'a>,
    is_additional: impl Fn(&str) -> bool,
    value: Cursor<'a>,
    name: &str,
    misfit: &str,
) {
    judge.examine(value);
    let message = format!(
        "the check of {name} is incomplete: before MCP {DIALECTS_SINCE}, tool schemas have no dialect"
    );
    judge
        .warning(value, message)
        .help("only the object type, `required` and `additionalProperties` were checked");
    if !value.is_object() {
        if schema.text("type") == Some("object") {
            judge
                .error(value, format!("{misfit}: {name} must be an object"))
                .help("write an object");
        }
        return;
    }
    for (_, required) in schema
        .strings_of("required")
        .filter(|(_, required)| !value.has(required))
    {
        let message = format!(
            "{misfit}: {name} lacks the required member {}",
            quote(required)
        );
        judge
            .error(value, message)
            .help(format!("add {}", quote(required)));
    }
    if schema.value.get("additionalProperties") == Some(&Value::Bool(false)) {
        for (member, at) in value.members().filter(|(member, _)| is_additional(member)) {
            let declared = schema.members_of("properties").map(|(name, _)| name);
            let help = suggest(
                member,
                declared,
                "remove it, or declare it under `properties`",
            );
            judge
                .error(at, format!("{misfit}: {name} can't have {}", quote(member)))
                .on_name()
                .help(help);
        }
    }
}
