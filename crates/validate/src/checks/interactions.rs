//! An interaction's steps agree with the tool's declarations, and its roots are file URIs.

use super::tool_examples::report_mismatches;
use super::{Check, check};
use crate::cursor::Cursor;
use crate::embedded::fit_form;
use crate::log::Judge;
use crate::subject::{Kind, Subject};
use crate::wording::{quote, suggest};
use mcprules_model::Severity;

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
            answers(judge, step.node)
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
    let ((kind_at, kind), request) = (step.node.string("type")?, step.node.get("request")?);
    judge.examine(step.node);
    let mut unlisted = |at, capability: &str| {
        let message = format!(
            "this step uses `{capability}`, which the tool's `clientRequirements` leaves out"
        );
        let draft = judge
            .warning(at, message)
            .see_also(required, "the requirements are here");
        draft.help("add it there if every call needs it");
    };
    let Some(capability) = required.get(kind) else {
        unlisted(kind_at, kind);
        return None;
    };
    // A bare `elicitation` capability stands for form mode.
    if let Some((at, mode)) = request.string("mode")
        && !capability.has(mode)
        && (mode == "url" || capability.has("url"))
    {
        unlisted(
            at,
            &format!("elicitation.{}", if mode == "url" { "url" } else { "form" }),
        );
    }
    if let Some((at, context)) = request.string("includeContext")
        && context != "none"
        && !capability.has("context")
    {
        unlisted(at, "sampling.context");
    }
    let tools = request.get("tools").or(request.get("toolChoice"))?;
    if !capability.has("tools") {
        unlisted(tools, "sampling.tools");
    }
    None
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
    let request = step.node.get("request")?;
    for member in ["mode", "requestedSchema", "url"] {
        let expected = match member {
            "requestedSchema" => step.owner.context.schema_in(declared, member),
            _ => declared.get(member),
        };
        if let (Some(asked), Some(expected)) = (request.get(member), expected)
            && asked.value != expected.value
        {
            let message = format!(
                "`{member}` differs from that of the elicitation {}",
                quote(name)
            );
            let draft = judge
                .error(asked, message)
                .see_also(expected, "declared here");
            draft.help("make the two the same, or name another declaration");
        }
    }
    None
}

fn answers<'a>(judge: &mut Judge<'a, '_>, step: Cursor<'a>) -> Option<()> {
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
            let mismatches = fit_form(request.get("requestedSchema")?.value, content.value)?;
            report_mismatches(
                judge,
                Severity::Error,
                content,
                "the answers don't fit the form",
                mismatches,
            );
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
