//! A tool's examples fit its schemas, and have structured content exactly when they should.

use mcprules_model::{Severity, Value};

use crate::check::{Check, Checker, Subject, check, check_with_owner};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::embedded::{Fit, Formats};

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

fn successful_result(example: Cursor) -> Option<Cursor> {
    example.get("result").filter(|result| !is_error(*result))
}

fn structured_content<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    owner.node.get("outputSchema")?;
    let result = successful_result(example.node)?;
    checker.examine(result);
    if !result.has(STRUCTURED) {
        let message =
            "the tool has an `outputSchema`, so a successful result needs `structuredContent`";
        let help = "add `structuredContent`, or set `isError` if the call failed";
        checker.error(result, message, help);
    }
    None
}

fn error_result<'a>(checker: &mut Checker<'a, '_>, result: Subject<'a, '_>) -> Option<()> {
    let result = Some(result.node).filter(|result| is_error(*result))?;
    checker.examine(result);
    let message = "an error result can't have `structuredContent`";
    let help = "remove it, and describe the error in `content`";
    checker
        .error(result.get(STRUCTURED)?, message, help)
        .on_name();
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
    let result = successful_result(example.node)?;
    let output = result.get(STRUCTURED)?;
    let field = checker.need_field_of("CallToolResult", STRUCTURED)?;
    checker.narrow(|version| field.defined.contains(version))?;
    compare(
        checker,
        owner,
        "outputSchema",
        output,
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
    let schema = (checker.context.member(owner.node, member)).filter(|it| it.is_object())?;
    let schema = owner.tool_schemas.get(checker.context, schema);
    let (all, dialects) = (checker.versions, checker.types().feature("schema-dialects"));
    let misfit = || format!("the example doesn't fit `{member}`:");
    let incomplete = |reason: &str| format!("the check of {name} is incomplete: {reason}");
    if let Some(legacy) = all.filter(|version| !dialects.contains(version)).any() {
        checker.versions = legacy;
        checker.examine(value);
        let reason = format!(
            "before MCP {}, tool schemas have no dialect",
            dialects.first()
        );
        let help = "only what every dialect of JSON Schema rejects is reported";
        checker.warning(value, incomplete(&reason), help);
        for defect in schema.misfits_in_any_dialect(value.value, name) {
            let at = if defect.on_name {
                value.to(defect.at)
            } else {
                value
            };
            checker.defect(Severity::Error, at, &misfit(), &defect);
        }
    }
    // An invalid schema says nothing of examples, and is an error of its own.
    if let Some(versions) = all.filter(|version| dialects.contains(version)).any()
        && let Some(fit) = schema.fit(value.value, name, Formats::Ignored)
    {
        checker.versions = versions;
        checker.examine(value);
        let with_formats = (matches!(fit, Fit::Fits) && schema.has_formats())
            .then(|| schema.fit(value.value, name, Formats::Asserted));
        match (fit, with_formats.flatten()) {
            (Fit::Fails(defects), _) => {
                (defects.iter())
                    .for_each(|it| checker.defect(Severity::Error, value, &misfit(), it));
            }
            (_, Some(Fit::Fails(defects))) => {
                let lead = "clients that check `format` would reject the example:";
                (defects.iter()).for_each(|it| checker.defect(Severity::Warning, value, lead, it));
            }
            (Fit::Unknown(reason), _) | (_, Some(Fit::Unknown(reason))) => {
                let help = "make the schema simple and self-contained to have it checked";
                checker.warning(value, incomplete(reason), help);
            }
            (Fit::Fits, _) => {}
        }
    }
    checker.versions = all;
    None
}
