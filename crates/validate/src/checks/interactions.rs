//! An interaction's steps agree with the tool's declarations.

use mcprules_model::{SCOPE, Value};

use crate::check::{Check, Checker, Subject, check_with_owner};
use crate::cursor::Cursor;
use crate::declaration::Declaration;
use crate::embedded::{Fit, fit_form};
use crate::form::{Constraints, answerable};
use crate::log::RawFinding;
use crate::wording::quote;

pub(super) const CHECKS: &[Check] = &[
    check_with_owner(
        "mcpdesc.tool.interaction.client-requirements-consistency",
        &["Step"],
        &["clientRequirements"],
        requirements,
    )
    .reading(&["ClientCapabilities", "ClientElicitation", "ClientSampling"]),
    check_with_owner(
        "mcpdesc.tool.interaction.elicitation-consistency",
        &["ElicitationStep"],
        &["elicitations"],
        |checker, step, owner| {
            checker.examine(step.node);
            declaration(checker, step, owner);
            answers(checker, step.node)
        },
    )
    .reading(&["answer-lists"]),
];

fn requirements<'a>(
    checker: &mut Checker<'a, '_>,
    step: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let (context, types) = (checker.context, checker.types());
    let required = context.member(owner.node, "clientRequirements")?;
    // Extensions are no capabilities, so with nothing else the tool declares no requirement.
    let capabilities = &checker.need(types.get("ClientCapabilities"))?.fields;
    if !capabilities.keys().any(|name| required.has(name)) {
        return None;
    }
    let (kind_at, kind) = step.node.string("type")?;
    let request = context.member(step.node, "request")?;
    checker.examine(step.node);
    let Some(capability) = required.get(kind) else {
        unlisted(checker, kind_at, required, kind);
        return None;
    };
    let settings = types.type_of(checker.need(capabilities.get(kind))?)?;
    // A bare `elicitation` capability stands for form mode.
    let mode = (request.string("mode")).filter(|(_, mode)| *mode == "url" || capability.has("url"));
    let included = (request.string("includeContext")).filter(|(_, which)| *which != "none");
    let tools = request.get("tools").or(request.get("toolChoice"));
    let used = [
        mode,
        included.map(|(at, _)| (at, "context")),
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

fn unlisted<'a, 'c>(
    checker: &'c mut Checker<'a, '_>,
    at: Cursor<'a>,
    requirements: Cursor<'a>,
    capability: &str,
) -> &'c mut RawFinding<'a> {
    let message =
        format!("this step uses `{capability}`, which the tool's `clientRequirements` leaves out");
    let help = "add it there if every call needs it";
    checker
        .violation(at, message, help)
        .see_also(requirements, "the requirements are here")
}

/// The elicitation that a step names is declared, in its versions and with the same request.
fn declaration<'a>(
    checker: &mut Checker<'a, '_>,
    step: Subject<'a, '_>,
    owner: &Declaration<'a>,
) -> Option<()> {
    let (at, name) = step.node.string("declaration")?;
    let all = owner.elicitations();
    let Some(declared) = all.get(name) else {
        let help = "declare it in the tool's `elicitations`, or remove `declaration`";
        let message = format!("the tool declares no elicitation {}", quote(name));
        checker
            .violation(at, message, help)
            .suggest(name, all.names());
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
        let help = "widen its scope, or split the tool and keep the example where it applies";
        checker
            .violation(at, message, help)
            .only(lacking)
            .see_also(declared.get(SCOPE)?, "its scope");
    }
    same_request(checker, step.node, name, declared)
}

fn same_request<'a>(
    checker: &mut Checker<'a, '_>,
    step: Cursor<'a>,
    name: &str,
    declared: Cursor<'a>,
) -> Option<()> {
    let context = checker.context;
    let request = context.member(step, "request")?;
    for member in ["mode", "requestedSchema", "url"] {
        let [Some(asked), Some(expected)] =
            [request, declared].map(|it| context.member(it, member))
        else {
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
                let help = "give both the same fields and constraints";
                ("takes other answers than", help)
            }
            _ => ("differs from", "make the two the same"),
        };
        let message = format!("`{member}` {fault} that of the elicitation {}", quote(name));
        let help = format!("{help}, or name another declaration");
        checker
            .violation(asked, message, help)
            .see_also(expected, "declared here");
    }
    None
}

fn answers<'a>(checker: &mut Checker<'a, '_>, step: Cursor<'a>) -> Option<()> {
    let context = checker.context;
    let request = context.member(step, "request")?;
    let response = context.member(step, "response")?;
    let is_answered = request.text("mode")? == "form" && response.text("action")? == "accept";
    match response.get("content") {
        None if is_answered => {
            let message = "an accepted form must have the user's answers in `content`";
            checker.violation(response, message, "add `content`");
        }
        Some(content) if is_answered => {
            fit_answers(
                checker,
                context.member(request, "requestedSchema")?,
                content,
            );
        }
        Some(content) => {
            let message = "only an accepted form has `content`";
            let help = "remove `content`";
            checker.violation(content, message, help).on_name();
        }
        None => {}
    }
    None
}

fn fit_answers<'a>(checker: &mut Checker<'a, '_>, form: Cursor<'a>, content: Cursor<'a>) {
    match fit_form(
        &answerable(form.value),
        content.value,
        &checker.context.work,
    ) {
        Fit::Fits => {}
        Fit::Fails(defects) => {
            let lead = "the answers don't fit the form:";
            for defect in &defects {
                checker.defect(content, lead, defect);
            }
        }
        Fit::Unknown(reason) => {
            let message = format!("the check of `content` is incomplete: {reason}");
            checker.advisory(content, message, "simplify the form");
        }
    }
    let fields = form.get("properties");
    for (name, answer) in content.members() {
        if !fields.is_some_and(|fields| fields.has(name)) {
            unasked(checker, name, answer);
        }
    }
}

/// An answer that no field of the form describes is still held to MCP's `ElicitResult`.
fn unasked<'a>(checker: &mut Checker<'a, '_>, name: &str, answer: Cursor<'a>) -> Option<()> {
    let (versions, expected) = match answer.value {
        Value::String(_) | Value::Bool(_) => return None,
        Value::Number(number) if number.is_integer() => return None,
        Value::Array(items) if items.iter().all(|item| item.as_str().is_some()) => {
            let lists = checker.types().feature("answer-lists");
            let expected = format!("can be a list only from MCP {}", lists.first());
            (checker.among(|version| !lists.contains(version))?, expected)
        }
        _ => (
            checker.versions,
            "must be a string, an integer, a boolean or a list of strings".into(),
        ),
    };
    let message = format!("the answer {} {expected}", quote(name));
    let help = "remove it: the form has no such field";
    checker.violation(answer, message, help).only(versions);
    None
}
