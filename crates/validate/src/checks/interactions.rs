//! An interaction's steps agree with the tool's declarations, and its roots are file URIs.

use mcprules_model::{Severity, Value};

use super::tool_examples::report_mismatches;
use super::{Check, check};
use crate::cursor::Cursor;
use crate::embedded::{Fit, Work, fit_form};
use crate::form::{Constraints, answerable};
use crate::log::{Draft, Judge};
use crate::mcp::{ANSWER_LISTS_SINCE, CLIENT_CAPABILITIES, Shape};
use crate::subject::{Kind, Subject};
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] = &[
    check("mcp.root.uri.file-scheme", &[Kind::Root], file_scheme),
    check(
        "mcpdesc.tool.interaction.client-requirements-consistency",
        &[Kind::ElicitationStep, Kind::SamplingStep, Kind::RootsStep],
        requirements,
    ),
    check(
        "mcpdesc.tool.interaction.elicitation-consistency",
        &[Kind::ElicitationStep],
        |judge, step| {
            judge.examine(step.node);
            declaration(judge, step);
            answers(judge, step.node, &step.owner.context.work)
        },
    ),
];

fn file_scheme<'a>(judge: &mut Judge<'a, '_>, root: Subject<'a, '_>) -> Option<()> {
    let (at, uri) = root.node.string("uri")?;
    judge.examine(at);
    if !uri.starts_with("file://") {
        let help = "name a place in the file system, such as `file:///srv/project`";
        judge
            .error(at, "a root's `uri` must start with `file://`")
            .help(help);
    }
    None
}

fn requirements<'a>(judge: &mut Judge<'a, '_>, step: Subject<'a, '_>) -> Option<()> {
    let required = step.owner.node.get("clientRequirements")?;
    // Extensions are no capabilities, so with nothing else the tool declares no requirement.
    let mut capabilities = CLIENT_CAPABILITIES.fields.iter();
    capabilities.find(|capability| required.has(capability.name))?;
    let ((kind_at, kind), request) = (step.node.string("type")?, step.node.get("request")?);
    judge.examine(step.node);
    let Some(capability) = required.get(kind) else {
        unlisted(judge, kind_at, required, kind);
        return None;
    };
    let Shape::Type(settings) = CLIENT_CAPABILITIES.field(kind)?.shape else {
        return None;
    };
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
        if let Some(versions) = judge.among(|version| settings.defines(setting, version))
            && !capability.has(setting)
        {
            unlisted(judge, at, required, &format!("{kind}.{setting}")).only(versions);
        }
    }
    None
}

fn unlisted<'a, 'j>(
    judge: &'j mut Judge<'a, '_>,
    at: Cursor<'a>,
    requirements: Cursor<'a>,
    capability: &str,
) -> &'j mut Draft<'a> {
    let message =
        format!("this step uses `{capability}`, which the tool's `clientRequirements` leaves out");
    judge
        .warning(at, message)
        .see_also(requirements, "the requirements are here")
        .help("add it there if every call needs it")
}

fn declaration<'a>(judge: &mut Judge<'a, '_>, step: Subject<'a, '_>) -> Option<()> {
    let ((at, name), all) = (step.node.string("declaration")?, step.owner.elicitations());
    let Some(declared) = all.get(name) else {
        let help = suggest(
            name,
            all.names(),
            "declare it in the tool's `elicitations`, or remove `declaration`",
        );
        judge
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
    if is_nested && let Some(lacking) = judge.versions.without(scope).any() {
        let message = format!(
            "the elicitation {} doesn't apply to {}",
            quote(name),
            lacking.prose()
        );
        judge
            .error(at, message)
            .only(lacking)
            .see_also(declared.get("protocolVersions")?, "its scope")
            .help("widen its scope, or split the tool and keep the example where it applies");
    }
    let (request, context) = (step.node.get("request")?, step.owner.context);
    for member in ["mode", "requestedSchema", "url"] {
        let expected = match member {
            "requestedSchema" => context.schema_in(declared, member),
            _ => declared.get(member),
        };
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
        judge
            .error(asked, message)
            .see_also(expected, "declared here")
            .help(format!("{help}, or name another declaration"));
    }
    None
}

fn answers<'a>(judge: &mut Judge<'a, '_>, step: Cursor<'a>, work: &Work) -> Option<()> {
    let (request, response) = (step.get("request")?, step.get("response")?);
    let (is_form, accepted) = (
        request.text("mode")? == "form",
        response.text("action")? == "accept",
    );
    match response.get("content") {
        None if is_form && accepted => {
            let message = "an accepted form must have the user's answers in `content`";
            judge.error(response, message).help("add `content`");
        }
        Some(content) if is_form && accepted => {
            let form = request.get("requestedSchema")?;
            let mismatches = match fit_form(&answerable(form.value), content.value, work) {
                Fit::Fits => Vec::new(),
                Fit::Fails(mismatches) => mismatches,
                Fit::Unknown(reason) => {
                    let message = format!("the check of `content` is incomplete: {reason}");
                    judge.warning(content, message).help("simplify the form");
                    Vec::new()
                }
            };
            report_mismatches(
                judge,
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
                    unasked(judge, name, answer);
                }
            }
        }
        Some(content) => {
            let message = "only an accepted form has `content`";
            judge
                .error(content, message)
                .on_name()
                .help("remove `content`");
        }
        None => {}
    }
    None
}

/// An answer that no field of the form describes is still held to MCP's `ElicitResult`.
fn unasked<'a>(judge: &mut Judge<'a, '_>, name: &str, answer: Cursor<'a>) -> Option<()> {
    let (versions, expected) = match answer.value {
        Value::String(_) | Value::Bool(_) => return None,
        Value::Number(number) if number.is_integer() => return None,
        Value::Array(items) if items.iter().all(|item| item.as_str().is_some()) => (
            judge.among(|version| version < ANSWER_LISTS_SINCE)?,
            format!("can be a list only from MCP {ANSWER_LISTS_SINCE}"),
        ),
        _ => (
            judge.versions,
            "must be a string, an integer, a boolean or a list of strings".into(),
        ),
    };
    judge
        .error(answer, format!("the answer {} {expected}", quote(name)))
        .only(versions)
        .help("remove it: the form has no such field");
    None
}
