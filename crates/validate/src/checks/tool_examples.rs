//! A tool's examples fit its schemas.

use mcprules_model::Value;

use crate::check::{Check, Checker, Subject, check_with_owner};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::embedded::{Fit, Formats};
use crate::failure::Defect;

pub(super) const CHECKS: &[Check] = &[check_with_owner(
    "mcpdesc.tool.example.schema-conformance",
    &["ToolExample"],
    &["inputSchema", "outputSchema"],
    conformance,
)
.reading(&["CallToolResult/structuredContent", "schema-dialects"])];

const STRUCTURED: &str = "structuredContent";

fn conformance<'a>(
    checker: &mut Checker<'a, '_>,
    example: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    if let Some(input) = example.node.get("input") {
        compare(checker, owner, "inputSchema", input, "`input`");
    }
    let result = example.node.get("result")?;
    if result.value.get("isError") == Some(&Value::Bool(true)) {
        return None;
    }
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
    let is_shared = checker.context.one_of_several_uses(value).is_some();
    let report = |checker: &mut Checker<'a, '_>, at, defect: &Defect<'a>| {
        let finding = checker.defect(at, &format!("the example doesn't fit `{member}`:"), defect);
        // Another tool's schema may want the value as it is.
        if let Some((_, fix)) = &mut finding.fix {
            fix.is_safe &= !is_shared;
        }
    };
    let incomplete = |reason: &str| format!("the check of {name} is incomplete: {reason}");
    if let Some(legacy) = all.filter(|version| !dialects.contains(version)).any() {
        checker.versions = legacy;
        checker.examine(value);
        let reason = format!(
            "before MCP {}, tool schemas have no dialect",
            dialects.first()
        );
        let help = "only what every dialect of JSON Schema rejects is reported";
        checker.advisory(value, incomplete(&reason), help);
        for defect in schema.misfits_in_any_dialect(value.value, name) {
            let at = if defect.on_name {
                value.to(defect.at)
            } else {
                value
            };
            report(checker, at, &defect);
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
                for defect in &defects {
                    report(checker, value, defect);
                }
            }
            (_, Some(Fit::Fails(defects))) => {
                let lead = "clients that check `format` would reject the example:";
                for defect in &defects {
                    checker.doubt(value, lead, defect);
                }
            }
            (Fit::Unknown(reason), _) | (_, Some(Fit::Unknown(reason))) => {
                let help = "make the schema simple and self-contained to have it checked";
                checker.advisory(value, incomplete(reason), help);
            }
            (Fit::Fits, _) => {}
        }
    }
    checker.versions = all;
    None
}
