//! Carried results and responses, held field by field to each version's type (section 3.6).

use mcprules_model::{Field, McpType, Number, ValueType, When};

use super::availability::lifetime;
use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::wording::{names, quote, show, suggest};

pub(super) const CHECKS: &[Check] = &[
    check(
        "mcpdesc.example.completed-result-form",
        &["Result"],
        completed,
    ),
    check(
        "mcpdesc.example.result.protocol-fidelity",
        &["Result"],
        fidelity,
    ),
    check(
        "mcp.result.additional-properties.preserve",
        &["Result", "Response"],
        undefined_but_open,
    ),
    check(
        "mcp.input-response.closed",
        &["Response"],
        undefined_and_closed,
    ),
];

const ENVELOPE: [&str; 3] = ["jsonrpc", "id", "error"];
const UNFINISHED: [&str; 3] = ["task", "inputRequests", "requestState"];

fn completed<'a>(checker: &mut Checker<'a, '_>, result: Subject<'a, '_>) -> Option<()> {
    checker.examine(result.node);
    for (name, at) in result.node.members() {
        let (belongs, help) = match name {
            _ if ENVELOPE.contains(&name) => (
                "the JSON-RPC envelope",
                "show only what is inside the response's `result`",
            ),
            _ if UNFINISHED.contains(&name) => (
                "a call that is still under way",
                "show the final result, without it",
            ),
            _ => continue,
        };
        let message = format!("`{name}` belongs to {belongs}, not to a completed result");
        checker.error(at, message, help).on_name();
    }
    None
}

fn fidelity<'a>(checker: &mut Checker<'a, '_>, result: Subject<'a, '_>) -> Option<()> {
    checker.examine(result.node);
    for (name, field) in &checker.need(result.mcp_type)?.fields {
        let member = result.node.get(name);
        if member.is_none()
            && let Some(versions) = checker.among(|version| field.is_required_in(version))
        {
            let when = if field.required.is_always() {
                &field.defined
            } else {
                &field.required
            };
            let message = format!(
                "the result lacks `{name}`, which is required from MCP {}",
                when.first()
            );
            let help = how_to_add(name, field);
            checker.error(result.node, message, help).only(versions);
        }
        // The document schema checks the types that are the same in every version.
        let is_typed =
            |version: &str| field.defined.contains(version) && !field.untyped.contains(version);
        if field.untyped != When::Always(false)
            && field.value_type == Some(ValueType::Object)
            && let Some(at) = member.filter(|at| !at.is_object())
            && let Some(versions) = checker.among(is_typed)
        {
            let message = format!(
                "`{name}` must be an object before MCP {}",
                field.untyped.first()
            );
            let help = "wrap the value in an object, or narrow the tool's `protocolVersions`";
            checker.error(at, message, help).only(versions);
        }
    }
    cache_hints(checker, result.node)
}

/// Section 3.6 asks this of every result, and the document schema checks it only on some.
fn cache_hints<'a>(checker: &mut Checker<'a, '_>, result: Cursor<'a>) -> Option<()> {
    let is_lifetime = |number: &Number| number.is_integer() && number.as_f64() >= 0.0;
    if let Some(at) = result.get("ttlMs")
        && !at.value.as_number().is_some_and(is_lifetime)
    {
        let message = format!(
            "`ttlMs` must be an integer of at least 0, but it is {}",
            show(at.value)
        );
        checker.error(at, message, "give it in whole milliseconds, or remove it");
    }
    let at = result.get("cacheScope")?;
    let field = checker.need_field_of("ReadResourceResult", "cacheScope")?;
    if !field.words.iter().any(|scope| at.str() == Some(scope)) {
        let (scopes, given) = (choices(field), show(at.value));
        let message = format!("`cacheScope` must be {scopes}, but it is {given}");
        checker.error(at, message, "use one of the two, or remove it");
    }
    None
}

fn how_to_add(name: &str, field: &Field) -> String {
    match name {
        "resultType" => "add `resultType` as `complete`".into(),
        "ttlMs" => "add `ttlMs`: for how many milliseconds the result may be cached".into(),
        _ if field.words.is_empty() => format!("add `{name}`"),
        _ => format!("add `{name}` as {}", choices(field)),
    }
}

fn choices(field: &Field) -> String {
    names(field.words.iter().map(String::as_str), "or")
}

fn undefined(of: &McpType, name: &str) -> String {
    match of.fields.get(name) {
        Some(field) => format!("`{name}` on `{}` {}", of.name, lifetime(field)),
        None => format!("`{}` has no field {}", of.name, quote(name)),
    }
}

fn undefined_but_open<'a>(checker: &mut Checker<'a, '_>, value: Subject<'a, '_>) -> Option<()> {
    let of = checker.need(value.mcp_type)?;
    checker.narrow(|version| of.open.contains(version))?;
    checker.examine(value.node);
    let has_own_rule = |name| {
        value.shape.counts_as("Result") && (ENVELOPE.contains(&name) || UNFINISHED.contains(&name))
    };
    for (name, at) in value.node.members() {
        if let Some(versions) = checker.among(|version| !of.defines(name, version))
            && !has_own_rule(name)
        {
            let (meaning, help) = match of.fields.get(name) {
                Some(_) => (
                    "earlier versions keep it without meaning",
                    "accept this, or split the declaration by `protocolVersions`".into(),
                ),
                None => (
                    "it is kept without meaning",
                    suggest(name, of.field_names(), "put data of your own in `_meta`"),
                ),
            };
            let message = format!("{}; {meaning}", undefined(of, name));
            checker.warning(at, message, help).only(versions).on_name();
        }
    }
    None
}

fn undefined_and_closed<'a>(
    checker: &mut Checker<'a, '_>,
    response: Subject<'a, '_>,
) -> Option<()> {
    let of = checker.need(response.mcp_type)?;
    checker.narrow(|version| !of.open.contains(version))?;
    checker.examine(response.node);
    for (name, at) in response.node.members() {
        if let Some(versions) = checker.among(|version| !of.defines(name, version)) {
            let message = format!(
                "{}, and the response is closed to others",
                undefined(of, name)
            );
            let help = suggest(name, of.field_names(), "remove it");
            checker.error(at, message, help).only(versions).on_name();
        }
    }
    None
}
