//! A tool's examples fit its schemas, and have structured content exactly when they should.

use mcprules_model::{Severity, Value};

use crate::check::{Check, Checker, Subject, check, check_with_owner};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::embedded::{Fit, Formats, Mismatch};

pub(super) const CHECKS: &[Check] = &[
    check_with_owner(
        "mcp.tool.structured-content.output-schema",
        &["ToolExample"],
        &["outputSchema"],
        structured_content,
    ),
    check(
        "mcpdesc.tool.example.error-result",
        &["ToolResult"],
        error_result,
    ),
    check_with_owner(
        "mcpdesc.tool.example.schema-conformance",
        &["ToolExample"],
        &["inputSchema", "outputSchema"],
        conformance,
    ),
];

const STRUCTURED: &str = "structuredContent";

fn is_error(result: Cursor) -> bool {
    result.value.get("isError") == Some(&Value::Bool(true))
}

fn structured_content<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    owner.node.get("outputSchema")?;
    let result = example
        .node
        .get("result")
        .filter(|result| !is_error(*result))?;
    checker.examine(result);
    if !result.has(STRUCTURED) {
        let message =
            "the tool has an `outputSchema`, so a successful result needs `structuredContent`";
        checker
            .error(result, message)
            .help("add `structuredContent`, or set `isError` if the call failed");
    }
    None
}

fn error_result<'a>(checker: &mut Checker<'a, '_>, result: Subject<'a, '_>) -> Option<()> {
    let result = Some(result.node).filter(|result| is_error(*result))?;
    checker.examine(result);
    let finding = checker.error(
        result.get(STRUCTURED)?,
        "an error result can't have `structuredContent`",
    );
    finding
        .on_name()
        .help("remove it, and describe the error in `content`");
    None
}

fn conformance<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    if let Some(input) = example.node.get("input") {
        compare(checker, owner, "inputSchema", input, "`input`");
    }
    let result = example
        .node
        .get("result")
        .filter(|result| !is_error(*result))?;
    let of = checker.types().get("CallToolResult")?;
    checker.versions = checker.among(|version| of.defines(STRUCTURED, version))?;
    compare(
        checker,
        owner,
        "outputSchema",
        result.get(STRUCTURED)?,
        "`structuredContent`",
    )
}

fn compare<'a>(
    checker: &mut Checker<'a, '_>,
    owner: &Declaration<'a>,
    member: &str,
    value: Cursor<'a>,
    name: &str,
) -> Option<()> {
    let schema = checker
        .context
        .member(owner.shape, owner.node, member)
        .filter(|it| it.is_object())?;
    let schema = owner.tool_schemas.get(checker.context, schema);
    let (all, dialects) = (checker.versions, checker.types().feature("schema-dialects"));
    let misfit = || format!("the example doesn't fit `{member}`");
    let incomplete = |reason: &str| format!("the check of {name} is incomplete: {reason}");
    if let Some(legacy) = all.filter(|version| !dialects.contains(version)).any() {
        checker.versions = legacy;
        checker.examine(value);
        let reason = format!(
            "before MCP {}, tool schemas have no dialect",
            dialects.first()
        );
        checker
            .warning(value, incomplete(&reason))
            .help("only what every dialect of JSON Schema rejects is reported");
        for mismatch in schema.misfits_in_any_dialect(value.value, name) {
            let stray = mismatch.on_name.then(|| value.to(mismatch.at));
            let at = stray.unwrap_or(value);
            report_mismatches(checker, Severity::Error, at, &misfit(), vec![mismatch]);
        }
    }
    // An invalid schema judges nothing, and is an error of its own.
    if let Some(versions) = all.filter(|version| dialects.contains(version)).any()
        && let Some(fit) = schema.fit(value.value, name, Formats::Ignored)
    {
        checker.versions = versions;
        checker.examine(value);
        let with_formats = (matches!(fit, Fit::Fits) && schema.has_formats())
            .then(|| schema.fit(value.value, name, Formats::Asserted));
        match (fit, with_formats.flatten()) {
            (Fit::Fails(mismatches), _) => {
                report_mismatches(checker, Severity::Error, value, &misfit(), mismatches)
            }
            (_, Some(Fit::Fails(mismatches))) => {
                let lead = "clients that check `format` would reject the example";
                report_mismatches(checker, Severity::Warning, value, lead, mismatches);
            }
            (Fit::Unknown(reason), _) | (_, Some(Fit::Unknown(reason))) => {
                checker
                    .warning(value, incomplete(reason))
                    .help("make the schema simple and self-contained to have it checked");
            }
            (Fit::Fits, _) => {}
        }
    }
    checker.versions = all;
    None
}

pub(super) fn report_mismatches<'a>(
    checker: &mut Checker<'a, '_>,
    severity: Severity,
    value: Cursor<'a>,
    lead: &str,
    mismatches: Vec<Mismatch<'a>>,
) {
    for Mismatch {
        at,
        on_name,
        explanation,
    } in mismatches
    {
        let finding = checker
            .report(severity, value, format!("{lead}: {}", explanation.message))
            .focus(at);
        finding.on_name = on_name;
        finding.help(
            explanation
                .help
                .unwrap_or_else(|| "correct the example, or the schema if that is wrong".into()),
        );
    }
}
