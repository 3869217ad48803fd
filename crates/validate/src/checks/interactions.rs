//! An interaction's steps agree with the tool's declarations, and its roots are file URIs.

use mcprules_model::{Severity, Value};

use super::tool_examples::report_mismatches;
use crate::check::{Check, Checker, Subject, check, check_with_owner};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::embedded::{Fit, fit_form};
use crate::form::{Constraints, answerable};
use crate::log::RawFinding;
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check("mcp.root.uri.file-scheme", &["Root"], file_scheme),
    check_with_owner(
        "mcpdesc.tool.interaction.client-requirements-consistency",
        &["Step"],
        &["clientRequirements"],
        requirements,
    ),
    check_with_owner(
        "mcpdesc.tool.interaction.elicitation-consistency",
        &["ElicitationStep"],
        &["elicitations"],
        |checker, step, owner| {
            checker.examine(step.node);
            declaration(checker, step, owner);
            answers(checker, step.node)
        },
    ),
];

fn file_scheme<'a>(checker: &mut Checker<'a, '_>, root: Subject<'a, '_>) -> Option<()> {
    let (at, uri) = root.node.string("uri")?;
    checker.examine(at);
    if !uri.starts_with("file://") {
        let help = "name a place in the file system, such as `file:///srv/project`";
        checker
            .error(at, "a root's `uri` must start with `file://`")
            .help(help);
    }
    None
}

fn requirements<'a>(
    checker: &mut Checker<'a, '_>,
    step: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let required = owner.node.get("clientRequirements")?;
    // Extensions are no capabilities, so with nothing else the tool declares no requirement.
    let capabilities = &checker.types().get("ClientCapabilities")?.fields;
    capabilities.keys().find(|name| required.has(name))?;
    let ((kind_at, kind), request) = (step.node.string("type")?, step.node.get("request")?);
    checker.examine(step.node);
    let Some(capability) = required.get(kind) else {
        unlisted(checker, kind_at, required, kind);
        return None;
    };
    let settings = checker.types().type_of(capabilities.get(kind)?)?;
    // A bare `elicitation` capability stands for form mode.
    let mode = (request.string("mode")).filter(|(_, mode)| *mode == "url" || capability.has("url"));
    let context = (request.string("includeContext")).filter(|(_, context)| *context != "none");
    let tools = request.get("tools").or(request.get("toolChoice"));
    let used = [
        mode,
        context.map(|(at, _)| (at, "context")),
        tools.map(|at| (at, "tools")),
    ];
    for (at, setting) in used.into_iter().flatten() {
        // Where a version has no such setting, the capability covers all that there is.
        if let Some(versions) = checker.among(|version| settings.defines(setting, version))
            && !capability.has(setting)
        {
            unlisted(checker, at, required, &format!("{kind}.{setting}")).only(versions);
        }
    }
    None
}

fn unlisted<'a, 'j>(
    checker: &'j mut Checker<'a, '_>,
    at: Cursor<'a>,
    requirements: Cursor<'a>,
    capability: &str,
) -> &'j mut RawFinding<'a> {
    let message =
        format!("this step uses `{capability}`, which the tool's `clientRequirements` leaves out");
    checker
        .warning(at, message)
        .see_also(requirements, "the requirements are here")
        .help("add it there if every call needs it")
}

fn declaration<'a>(
    checker: &mut Checker<'a, '_>,
    step: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let ((at, name), all) = (step.node.string("declaration")?, owner.elicitations());
    let Some(declared) = all.get(name) else {
        let help = suggest(
            name,
            all.names(),
            "declare it in the tool's `elicitations`, or remove `declaration`",
        );
        checker
            .error(
                at,
                format!("the tool declares no elicitation {}", quote(name)),
            )
            .help(help);
        return None;
    };
    let scope = step.versions.scope_of(declared.value);
    // A scope that leaves the tool's is an error of its own, which comes first.
    let is_nested = scope.without(step.versions).any().is_none();
    if is_nested && let Some(lacking) = checker.versions.without(scope).any() {
        let message = format!(
            "the elicitation {} doesn't apply to {}",
            quote(name),
            lacking.prose()
        );
        checker
            .error(at, message)
            .only(lacking)
            .see_also(declared.get("protocolVersions")?, "its scope")
            .help("widen its scope, or split the tool and keep the example where it applies");
    }
    let (request, context) = (step.node.get("request")?, checker.context);
    let elicitation = context.shape.get("Elicitation")?;
    for member in ["mode", "requestedSchema", "url"] {
        let expected = context.member(elicitation, declared, member);
        let (Some(asked), Some(expected)) = (request.get(member), expected) else {
            continue;
        };
        let (fault, help) = match member {
            _ if asked.value == expected.value => continue,
            "requestedSchema" => {
                let mut steps = 0;
                let [one, other] =
                    [asked, expected].map(|form| Constraints::of(form.value, &mut steps));
                context.work.add(steps * 3)?;
                if one == other {
                    continue;
                }
                (
                    "takes other answers than",
                    "give both the same fields and constraints",
                )
            }
            _ => ("differs from", "make the two the same"),
        };
        let message = format!("`{member}` {fault} that of the elicitation {}", quote(name));
        checker
            .error(asked, message)
            .see_also(expected, "declared here")
            .help(format!("{help}, or name another declaration"));
    }
    None
}

fn answers<'a>(checker: &mut Checker<'a, '_>, step: Cursor<'a>) -> Option<()> {
    let (request, response) = (step.get("request")?, step.get("response")?);
    let (is_form, accepted) = (
        request.text("mode")? == "form",
        response.text("action")? == "accept",
    );
    match response.get("content") {
        None if is_form && accepted => {
            let message = "an accepted form must have the user's answers in `content`";
            checker.error(response, message).help("add `content`");
        }
        Some(content) if is_form && accepted => {
            let form = request.get("requestedSchema")?;
            let mismatches = match fit_form(
                &answerable(form.value),
                content.value,
                &checker.context.work,
            ) {
                Fit::Fits => Vec::new(),
                Fit::Fails(mismatches) => mismatches,
                Fit::Unknown(reason) => {
                    let message = format!("the check of `content` is incomplete: {reason}");
                    checker.warning(content, message).help("simplify the form");
                    Vec::new()
                }
            };
            report_mismatches(
                checker,
                Severity::Error,
                content,
                "the answers don't fit the form",
                mismatches,
            );
            for (name, answer) in content.members() {
                if !form
                    .get("properties")
                    .is_some_and(|fields| fields.has(name))
                {
                    unasked(checker, name, answer);
                }
            }
        }
        Some(content) => {
            let message = "only an accepted form has `content`";
            checker
                .error(content, message)
                .on_name()
                .help("remove `content`");
        }
        None => {}
    }
    None
}

/// An answer that no field of the form describes is still held to MCP's `ElicitResult`.
fn unasked<'a>(checker: &mut Checker<'a, '_>, name: &str, answer: Cursor<'a>) -> Option<()> {
    let (versions, expected) = match answer.value {
        Value::String(_) | Value::Bool(_) => return None,
        Value::Number(number) if number.is_integer() => return None,
        Value::Array(items) if items.iter().all(|item| item.as_str().is_some()) => (
            checker.lacking("answer-lists")?,
            format!(
                "can be a list only from MCP {}",
                checker.since("answer-lists")
            ),
        ),
        _ => (
            checker.versions,
            "must be a string, an integer, a boolean or a list of strings".into(),
        ),
    };
    checker
        .error(answer, format!("the answer {} {expected}", quote(name)))
        .only(versions)
        .help("remove it: the form has no such field");
    None
}
